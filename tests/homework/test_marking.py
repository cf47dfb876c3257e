"""`nnlib-homework mark`, run as an instructor runs it."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from nnlib.exercises.showing import plain_source
from nnlib.jupyter.homework.handout import make
from nnlib.jupyter.homework.homework import load
from nnlib.jupyter.homework.marking import find_submissions, mark_all
from tools.lessons import NUMBERS, read_lesson
from tools.model_class import ANSWERS, HOMEWORK, filled, write_class

RELEASED = json.loads(Path(__file__).parents[1].joinpath("lessons/released.json").read_text("utf-8"))
RIGHT = [next(iter(bodies)) for bodies in ANSWERS]


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    make(load(str(HOMEWORK)), path := tmp_path_factory.mktemp("handout") / "hw.ipynb")
    return nbformat.read(path, 4)


def command(*arguments):
    program = Path(sys.executable).with_name("nnlib-homework")
    return subprocess.run([program, *arguments], capture_output=True, text=True)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_class_of_100_is_marked_as_a_reader_would_and_the_same_twice(handout, tmp_path):
    expected = write_class(handout, folder := tmp_path / "export", 100, trouble=True)
    before = contents(folder)
    for name in "one", "two":
        (tmp_path / name).mkdir()
        done = command("mark", HOMEWORK, folder, "--csv", tmp_path / name / "marks.csv", "--seconds", "5")
        assert "57 of 100" in done.stdout and not done.stderr
    assert contents(folder) == before

    with (tmp_path / "one/marks.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert header == ["file", "distances", "odds_to_probability", "mean_surprise", "total", "note"]
    assert len(rows) == 100 and not [row for row in rows if row[0][0] == "=" or row[-1][:1] == "="]
    for name, *marks, total, note in rows:
        right, words = expected[name.removeprefix("'")]
        assert ([*map(int, marks)], int(total)) == (right, sum(right)), (name, note)
        assert words in note and bool(note) == (bool(words) or sum(right) < 3), (name, note)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")

    pages = contents(tmp_path / "one/marks-feedback")
    assert len(pages) == 101 and not [p for p in pages.values() if b"<script" in p or b"<b>" in p]
    scores = sum("Those are the scores" in row[-1] for row in rows)
    assert scores > 5 and "Those are the scores" in (page := pages[Path("class.html")].decode())
    assert page.split("Those are the scores")[1].split("</i>")[1].startswith(f"{scores}<")


def marked(homework, folder, *notebooks):
    for n, notebook in enumerate(notebooks):
        nbformat.write(notebook, folder / f"{n}.ipynb")
    return list(mark_all(load(str(homework)), folder, sorted(folder.glob("*.ipynb")), 10))


def test_its_process_has_no_solution_and_leaves_nothing_running(handout, tmp_path):
    spy = f"""
import gc, subprocess, sys, types
from nnlib.exercises.answer_key import AnswerKey
things = gc.get_objects()
keys = [t.expected for t in things if isinstance(t, AnswerKey)]
code = [t for t in things if type(t) is types.FunctionType and t.__code__.co_filename == {str(HOMEWORK)!r}]
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
raise ValueError(f"{{keys}} {{code}} {{child.pid}}")
"""
    (result,) = marked(HOMEWORK, tmp_path, filled(handout, RIGHT, spy))
    seen, _, pid = result.notes[0].rpartition(" ")
    assert seen.endswith("[[], [], []] []") and all(result.verdicts.values())
    children = [p for p in psutil.process_iter() if p.pid == int(pid[:-1]) and p.status() != "zombie"]
    assert not psutil.wait_procs(children, 5)[1] or children[0].status() == "zombie"


def test_a_broken_line_does_not_cost_the_answer_in_its_cell(handout, tmp_path):
    notebook = filled(handout, RIGHT)
    answers = [cell for cell in notebook.cells if cell.source.startswith("def ")]
    answers[0].source = "print(nothing)\n" + answers[0].source
    answers[1].source += "\nthis is not Python ("
    answers[2].source = "%%time\n" + answers[2].source
    assert all(marked(HOMEWORK, tmp_path, notebook)[0].verdicts.values())


@pytest.mark.parametrize("number", NUMBERS[:-1])
def test_the_courses_own_lessons_now_and_as_released(number, tmp_path):
    copies = [[cell.source for cell in read_lesson(number).cells if cell.cell_type == "code"]]
    copies += [cells for name, cells in RELEASED.items() if name.startswith(number)]
    solved = {f"\ncheck({e.name})": plain_source(e.solution) for e in load(number).exercises}
    notebooks = [
        new_notebook(
            cells=[new_code_cell("\n".join([c, *(s for n, s in answers.items() if n in c)])) for c in cells]
        )
        for cells in copies
        for answers in ({}, solved)
    ]
    found = [{v.status for v in result.verdicts.values()} for result in marked(number, tmp_path, *notebooks)]
    assert found == [{"not attempted"}, {"correct"}] * len(copies)


def test_which_files_are_submissions(tmp_path):
    wanted = ["ann/hw.ipynb", "bob/scan.pdf", "cy.ipynb", "dee-checkpoint.ipynb", "eve.py"]
    others = ["ann/data.csv", "ann/hw-checkpoint.ipynb", "__MACOSX/ann/hw.ipynb", "._cy.ipynb", "marks.csv"]
    for name in wanted + others:
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).touch()
    assert find_submissions(tmp_path, {tmp_path / "marks.csv"}) == [tmp_path / name for name in wanted]


def test_the_command_refuses_in_words(tmp_path):
    (tmp_path / "grades.csv").write_text("name,grade")
    assert (
        "not a table of marks" in command("mark", HOMEWORK, tmp_path, "--csv", tmp_path / "grades.csv").stderr
    )
    assert "no submissions" in command("mark", HOMEWORK, tmp_path / "no", "--csv", tmp_path / "m.csv").stderr
    assert "neither a file" in command("make", "99", tmp_path / "out.ipynb").stderr
    assert (tmp_path / "grades.csv").read_text() == "name,grade"
