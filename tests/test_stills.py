import nbformat
import pytest

from nnlib.labs.cells import STILL, WIDGET
from tools.browser import write_notebook
from tools.refresh import CellExecutionError, UnfitOutput, refresh

BUNDLE = {WIDGET: {"model_id": "abc"}, "image/png": "AAAA", "text/plain": "a lab"}
LAB = f"""\
import ipywidgets
bundle = {BUNDLE} | {{"{WIDGET}": {{"model_id": ipywidgets.IntSlider().model_id}}}}
display(bundle, metadata={STILL}, raw=True)"""


def test_refresh_stores_stills_and_the_same_bytes_every_time(tmp_path):
    sources = [LAB, "print(1, flush=True); print(2)", "3", "3"]
    path = write_notebook(tmp_path / "a.ipynb", sources)
    assert refresh(path)
    stored = path.read_bytes()
    assert b"widget-state" not in stored
    cells = nbformat.read(path, as_version=4).cells
    assert set(cells[0].outputs[0].data) == {"image/png", "text/plain"}
    assert [output.text for output in cells[1].outputs] == ["1\n2\n"]
    assert len({cell.id for cell in cells}) == 4

    assert not refresh(path)
    assert path.read_bytes() == stored


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("1 / 0", CellExecutionError, "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", UnfitOutput, "cell 1 wrote to stderr"),
        ("import ipywidgets; ipywidgets.IntSlider()", UnfitOutput, "widget with no still"),
    ],
)
def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path, source, error, message):
    path = write_notebook(tmp_path / "a.ipynb", [source])
    before = path.read_bytes()
    with pytest.raises(error, match=message):
        refresh(path)
    assert path.read_bytes() == before
