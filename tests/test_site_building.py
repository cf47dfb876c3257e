"""`nnlib-site` leaves no half of a site, and harms no one's files."""

import pytest

from nnlib.jupyter.site.command import main, publish
from nnlib.jupyter.site.course import Refusal
from tools.site import hosting


def folder(path, **files):
    path.mkdir(exist_ok=True)
    for name, text in files.items():
        (path / name).write_text(text)
    return path


def texts(path):
    return {file.name: file.read_text() for file in path.iterdir() if file.name[0] != "."}


def test_a_failed_download_says_so_and_leaves_nothing(tmp_path, tmp_path_factory):
    pytest.importorskip("jupyterlite_pyodide_kernel")
    with hosting(tmp_path_factory.mktemp("empty")) as host, pytest.raises(SystemExit, match="Could not get"):
        main([str(tmp_path / "out"), "--pyodide", host.url()])
    assert not list(tmp_path.iterdir())


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    with pytest.raises(Refusal, match="left alone"):
        publish(folder(tmp_path / "draft", index="new"), folder(tmp_path / "out", thesis="mine"))
    assert texts(tmp_path / "out") == {"thesis": "mine"}


def test_building_again_replaces_its_own_files_and_no_others(tmp_path):
    publish(folder(tmp_path / "a", index="old", gone="old"), out := tmp_path / "out")
    folder(out, CNAME="mine")
    publish(folder(tmp_path / "b", index="new"), out)
    assert texts(out) == {"index": "new", "CNAME": "mine"}
    with pytest.raises(Refusal, match="your own file"):
        publish(folder(tmp_path / "c", index="newer", CNAME="theirs"), out)
    assert texts(out) == {"index": "new", "CNAME": "mine"}
