import errno
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.parse
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from nnlib.jupyter import copies, launcher
from tools.browser import private_environment, serve, write_notebook

FIRST, SECOND = "00_start.ipynb", "01_next.ipynb"
LESSONS = copies.LESSONS
# Lesson 1 as commit 2029305 copied, ran and saved it, with one answer right and one wrong.
RELEASED_COPY = Path(__file__).parent / "lessons" / "released_copy.json"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    """Two small lessons in place of the real ones, and a Jupyter home of their own."""
    course = tmp_path / "course"
    course.mkdir()
    write_notebook(course / FIRST, ["print('σ')"])
    write_notebook(course / SECOND, ["x = 1\nx"])
    monkeypatch.setattr(copies, "LESSONS", course)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return course


@pytest.fixture
def launch(monkeypatch, capsys):
    """Run the command up to the point where JupyterLab would start, and return what it printed."""

    def launch(*arguments):
        monkeypatch.setattr(launcher, "run_jupyterlab", lambda options: print("LAB", *options))
        launcher.main(list(arguments))
        return capsys.readouterr().out

    return launch


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my-lessons"


def command(*arguments):
    """The whole command, for a process of its own."""
    code = "import sys, pathlib; from nnlib.jupyter import copies, launcher; "
    code += "copies.LESSONS = pathlib.Path(sys.argv.pop(1)); launcher.main()"
    return [sys.executable, "-c", code, str(copies.LESSONS), *arguments, "--no-browser", "--ip=127.0.0.1"]


def refusal(command, home):
    done = subprocess.run(command, env=private_environment(home), capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def edit(path):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += "  # edited"
    nbformat.write(notebook, path)
    return path.read_bytes()


def test_options_are_not_mistaken_for_the_folder(launch, folder):
    assert launch("--port", "9000").endswith("--port 9000\n")
    assert sorted(path.name for path in folder.iterdir()) == [FIRST, SECOND]


@pytest.mark.parametrize("options", [["--port", "8899"], ["--port=8899"], ["--no-browser"]])
def test_the_folder_may_come_after_an_option(launch, folder, options):
    assert launch(*options, "mine").endswith(f"{' '.join(options)}\n")
    assert (folder.parent / "mine" / FIRST).exists()
    assert not folder.exists()


def test_two_folders_are_refused(launch):
    with pytest.raises(SystemExit, match="one folder"):
        launch("my", "lessons")


def test_a_protected_folder_is_tried_once(launch, folder, monkeypatch):
    """On Windows, `tempfile` takes this error to mean that its name is in use, and tries 2**31 others."""
    tries = []

    def protected(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "open", protected)
    with pytest.raises(SystemExit, match="cannot write"):
        launch()
    assert [Path(path).name[:7] for path in tries] == [".nnlib-"]


def test_the_learners_option_replaces_ours(launch):
    assert launch("--LabApp.default_url=/lab").count("default_url") == 1


def test_missing_lessons_are_added_and_edited_ones_kept(launch, folder):
    launch()
    mine = edit(folder / FIRST)
    (folder / SECOND).unlink()
    said = launch()
    assert (folder / FIRST).read_bytes() == mine
    assert (folder / SECOND).exists()
    assert "1 added" in said
    assert "newer" not in said


def test_an_upgrade_is_reported_and_its_advice_works(launch, folder, course):
    launch()
    mine = edit(folder / SECOND)
    write_notebook(course / FIRST, ["print('σ')"])  # new cell ids, the same lesson
    write_notebook(course / SECOND, ["x = 2"])
    said = launch()
    assert f"untouched:\n  {SECOND}\n{launcher.NEWER}" in said
    assert (folder / SECOND).read_bytes() == mine

    assert "--newer" not in launch("--newer")
    (beside,) = folder.glob("*-new-*")
    assert "x = 2" in beside.read_text()
    theirs = edit(beside)
    assert "newer" not in launch() + launch("--newer")
    assert [(folder / SECOND).read_bytes(), beside.read_bytes()] == [mine, theirs]


def opened(said):
    return urllib.parse.unquote(re.search(r"default_url=/lab/tree/(\S+)", said)[1])


def save_place(path, time):
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.nnlib.place = {"cell": notebook.cells[0].id, "time": time}
    nbformat.write(notebook, path)


def test_a_lesson_that_was_only_copied_is_not_where_they_left_off(launch, folder, course):
    assert opened(launch()) == FIRST
    edit(folder / SECOND)
    os.utime(folder / SECOND, (1000, 1000))
    write_notebook(course / FIRST, ["newer"])
    write_notebook(course / "02_added.ipynb", ["added"])
    write_notebook(folder / "notes.ipynb", ["no lesson"])
    assert opened(launch("--newer")) == SECOND


def test_the_last_action_counts_and_not_the_last_save(launch, folder):
    launch()
    save_place(folder / SECOND, "2026-03-01T10:01:00.000Z")
    save_place(folder / FIRST, "2026-03-01T10:00:00.000Z")
    assert opened(launch()) == SECOND
    (folder / SECOND).rename(folder / "mine #2 é.ipynb")
    assert opened(launch()) == "mine #2 é.ipynb"
    save_place(folder / "mine #2 é.ipynb", "damaged")
    assert opened(launch()) == FIRST


def test_a_folder_from_the_release_is_kept_whole_and_gains_the_rest(launch, folder, monkeypatch):
    monkeypatch.setattr(copies, "LESSONS", LESSONS)
    folder.mkdir()
    own = Path(shutil.copy(RELEASED_COPY, folder / "01_perceptron.ipynb"))
    said = launch()
    assert f"untouched:\n  {own.name}\n{launcher.NEWER}" in said
    assert opened(said) == opened(launch("--newer")) == own.name
    assert own.read_bytes() == RELEASED_COPY.read_bytes()
    assert len(list(folder.iterdir())) == len(copies.lessons()) + 1


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"\xff\x00\x81", b"[]", b"{}", b'{"metadata": 3}'])
def test_a_damaged_copy_is_named_and_left_alone(launch, folder, content):
    folder.mkdir()
    (folder / FIRST).write_bytes(content)
    said = launch()
    assert f"left as they are:\n  {FIRST}" in said
    assert launcher.FRESH_COPY in said
    assert "LAB" in said
    assert (folder / FIRST).read_bytes() == content


def test_a_full_disk_leaves_no_half_lesson(launch, folder, monkeypatch):
    def write_half(path, text, **_):
        path.write_bytes(text[:20].encode())
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", write_half)
    with pytest.raises(SystemExit, match="No space left"):
        launch()
    assert list(folder.iterdir()) == []


def test_a_file_that_appears_during_the_copy_is_kept(course, folder, monkeypatch):
    folder.mkdir()
    monkeypatch.setattr(copies, "version", lambda _: (folder / FIRST).write_text("theirs"))
    assert not copies.add_copy(course / FIRST, folder / FIRST)
    assert (folder / FIRST).read_text() == "theirs"


def test_only_fresh_copies_are_trusted(launch, folder):
    folder.mkdir()
    write_notebook(folder / SECOND, ["from somewhere import else_"])
    launch()
    notary = NotebookNotary()
    assert notary.check_signature(nbformat.read(folder / FIRST, as_version=4))
    assert not notary.check_signature(nbformat.read(folder / SECOND, as_version=4))


def test_a_file_is_refused_as_the_folder(launch, folder):
    folder.write_text("notes")
    with pytest.raises(SystemExit, match=r"is a file, not a folder\.\nName a folder"):
        launch()


@pytest.mark.parametrize("arguments", [("mine", "--copy-only"), ("--copy-only", "mine")])
def test_copy_only_starts_nothing(launch, tmp_path, arguments):
    assert launch(*arguments) == f"Your lessons are in {tmp_path / 'mine'} (2 added)\n"
    assert (tmp_path / "mine" / FIRST).exists()


def test_help_starts_and_copies_nothing(launch, folder):
    assert launch("--help") == launcher.HELP + "\n"
    assert not folder.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_folder_is_refused_even_with_every_lesson_in_it(launch, folder, tmp_path):
    launch()
    folder.chmod(0o555)
    ordinary_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if ordinary_user and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere, and setpriv is not here to stop that")
    said = refusal(ordinary_user + command("--port=0"), tmp_path)
    assert f"cannot write to {folder}" in said
    assert launcher.ELSEWHERE in said


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_busy_port_with_no_retries_says_what_to_do(busy_port, tmp_path):
    assert "If the port is busy" in refusal(command(f"--port={busy_port}", "--port-retries=0"), tmp_path)


def test_a_real_launch(busy_port, tmp_path, course, monkeypatch):
    other_python = tmp_path / "data/kernels/python3/kernel.json"
    other_python.parent.mkdir(parents=True)
    other_python.write_text(json.dumps({"argv": ["other"], "display_name": "Other", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")

    with serve(command("我的 课程", f"--port={busy_port}"), tmp_path) as server:
        assert server.port != busy_port
        assert server.root == tmp_path / "我的 课程"
        assert server.api("kernelspecs")["kernelspecs"]["python3"]["spec"]["argv"][0] == sys.executable
        with pytest.raises(urllib.error.HTTPError, match="403"):
            replace(server, token="").api("contents")
        server.api(f"contents/{FIRST}", "PUT", server.api(f"contents/{FIRST}"))
    assert f"/lab/tree/{FIRST}?token=" in (tmp_path / "server.log").read_text()
    assert copies.recorded_version(server.root / FIRST) == copies.version(course / FIRST)
