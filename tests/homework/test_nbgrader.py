"""The one line for nbgrader's test cells, with the real nbgrader."""

import shutil
from pathlib import Path

import nbformat
import pytest

from tools.model_class import ANSWERS, filled
from tools.nbgrader_course import nbgrader, release, scores, submit


@pytest.mark.skipif(not shutil.which("nbgrader"), reason="needs nbgrader on PATH")
def test_only_right_answers_get_points_and_the_mistake_is_named(tmp_path):
    handout, released = nbformat.read(Path(__file__).with_name("format-1.json"), 4), release(tmp_path)
    right = [next(iter(bodies)) for bodies in ANSWERS]
    submit(tmp_path, released, "right", filled(handout, right))
    submit(tmp_path, released, "mixed", filled(handout, ["return X @ w + b", "...", right[2]]))
    nbgrader(tmp_path, "autograde", "hw")
    assert scores(tmp_path) == {"right": 3, "mixed": 1}
    assert "Those are the scores" in (tmp_path / "autograded/mixed/hw/hw.ipynb").read_text("utf-8")
