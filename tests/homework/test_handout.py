"""A hand-out names mistakes, and gives nothing away."""

import base64
import json
import zlib
from pathlib import Path

import nbformat
import pytest

from nnlib.exercises.showing import plain_source
from nnlib.jupyter.homework import checker
from nnlib.jupyter.homework.handout import make
from nnlib.jupyter.homework.homework import load
from tools.lessons import NUMBERS, run_notebook
from tools.model_class import HOMEWORK

OWN = '''
import numpy as np
from nnlib.exercises import Exercise
def cube(x): return x**3
def slope(f, x, h=0.001):
    """Say "how steep"."""
    return (f(x + h) - f(x - h)) / (2 * h)
def secret(): return 314159
def factors(n): return 2, n // 2
EXERCISES = [
    Exercise(slope, [(cube, 2.0), (np.sin, 1.0), (cube, 0.123456)], tolerance=1e-4,
             mistakes={"Halve it.": lambda f, x: (f(x + 0.001) - f(x - 0.001)) / 0.001}),
    Exercise(secret, hints=["Think of a circle."]),
    Exercise(factors, [(12,), (30,)], mistakes={"1 does not count.": lambda n: (1, n)},
             rule=lambda pair, n: None if pair[0] * pair[1] == n and 1 not in pair else "Not factors."),
]
'''


def handed_out(homework, tmp_path):
    make(homework := load(str(homework)), tmp_path / "out.ipynb")
    notebook = nbformat.read(tmp_path / "out.ipynb", 4)
    packed = zlib.decompress(base64.b64decode(notebook.cells[1].source.split('"""')[1])).decode()
    return homework, run_notebook(notebook), nbformat.writes(notebook) + packed


def as_answer(name, function):
    def answer(*arguments):
        return function(*arguments)

    answer.__name__ = name
    return answer


def test_the_example_names_each_mistake_and_holds_no_solution(tmp_path):
    homework, student, text = handed_out(HOMEWORK, tmp_path)
    assert [verdict.status for verdict in student.results] == ["not attempted"] * 3
    assert "return" not in text and "lambda" not in text and "-4.5" not in text and "-1.0" in text
    for exercise in homework.exercises:
        assert student["check"](exercise.solution)
        for sentence, wrong in exercise.wrong_functions():
            verdict = student["check"](as_answer(exercise.name, wrong))
            assert (verdict.cause, verdict.solution, verdict.hints) == (sentence, "", list(exercise.hints))


def test_functions_as_inputs_rules_and_answers_with_no_arguments(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    homework, student, text = handed_out(tmp_path / "own.py", tmp_path)
    assert not [secret for secret in ("314159", "0.123456", "x + h", "pair[0]") if secret in text]
    assert student["slope"].__doc__ == 'Say "how steep".'

    def check(name, function):
        return student["check"](as_answer(name, function))

    assert check("slope", homework.exercises[0].solution)
    assert check("slope", lambda f, x: (f(x + 1e-5) - f(x - 1e-5)) / 1e-5).cause == "Halve it."
    assert check("secret", lambda: 314159).status == check("factors", lambda n: (3, 4)).status == "undecided"
    assert check("factors", lambda n: (1, n)).cause == "1 does not count."
    assert check("factors", lambda n: None).status == "wrong"


@pytest.mark.parametrize("number", NUMBERS[:-1])
def test_a_lesson_can_be_handed_out(number, tmp_path):
    homework, student, text = handed_out(number, tmp_path)
    for exercise in homework.exercises:
        assert student["check"](exercise.solution).status in ("correct", "undecided")
        line = max(plain_source(exercise.solution).splitlines()[1:], key=len).strip()
        assert line not in text or line in " ".join(exercise.hints)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "EXERCISES"),
        ("def f(:", "SyntaxError"),
        ("def f(x): return x\nEXERCISES = [Exercise(f, [(1,)])]", "two inputs"),
        ("def f(x): return x\nEXERCISES = [Exercise(f, [(1,), (2,)])] * 2", "name of its own"),
        ("def f(x): return object()\nEXERCISES = [Exercise(f, [(1,), (2,)])]", "must return numbers"),
    ],
)
def test_a_faulty_homework_is_refused(tmp_path, source, message):
    (tmp_path / "bad.py").write_text("from nnlib.exercises import Exercise\n" + source)
    with pytest.raises(ValueError, match=message):
        handed_out(tmp_path / "bad.py", tmp_path)
    assert not (tmp_path / "out.ipynb").exists()


def test_a_notebook_is_never_overwritten(tmp_path):
    (tmp_path / "out.ipynb").write_text("mine")
    with pytest.raises(ValueError, match="exists"):
        handed_out(HOMEWORK, tmp_path)
    assert (tmp_path / "out.ipynb").read_text() == "mine"


def test_format_1_opens_and_a_newer_or_damaged_one_says_so():
    student = run_notebook(nbformat.read(Path(__file__).with_name("format-1.json"), 4))
    assert "length of w" in student["check"](as_answer("distances", lambda X, w, b: X @ w + b)).cause
    with pytest.raises(ValueError, match="Upgrade"):
        checker(base64.b64encode(zlib.compress(json.dumps({"format": 2}).encode())))
    with pytest.raises(ValueError, match="changed"):
        checker("abcd")
