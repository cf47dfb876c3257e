"""`check`: verdicts, common mistakes, fairness, and what the learner sees."""

import math
import subprocess
import sys
import threading
import warnings
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from nnlib.exercises import Exercise, check
from tools.lessons import run_page


def grow(z: np.ndarray, rate: float = 1.0) -> np.ndarray:
    # faster and faster
    return np.exp(rate * z)


def nudge(w, b):
    return w + 1, b - 1


def slope(f, x):
    return (f(x + 1e-6) - f(x - 1e-6)) / 2e-6


GROW = Exercise(
    grow,
    inputs=[([[1.0, -2.0, 0.0], [0.5, 2.0, 3.0]], 0.5), ([1.0, -1.0], 2.0)],
    hints=["First <hint>.", "Use `np.exp`."],
    mistakes={"No rate.": lambda z, rate: np.exp(z), "Own negative.": lambda z, rate: -np.exp(rate * z)},
)
NUDGE = Exercise(nudge, inputs=[([1.0, 2.0], 5.0), ([0.5, -3.0], -2.0)])


def docstring_and_dots(z, rate):
    """Say something."""
    ...


def passes(z, rate):
    pass


def not_implemented(z, rate):
    raise NotImplementedError


@pytest.mark.parametrize(
    "function",
    [docstring_and_dots, passes, not_implemented, lambda z, r: ..., lambda z, r: {"a": (..., ...)}],
)
def test_not_attempted(function):
    verdict = check(function, GROW)
    assert verdict.status == "not attempted"
    assert "warn" not in verdict._repr_html_()


def forgets_to_return(z, rate):
    np.exp(rate * z)


def returns_in_the_loop(z, rate):
    for item in z:
        return np.exp(rate * item)


@pytest.mark.parametrize(
    ("exercise", "function", "cause"),
    [
        (GROW, lambda z, r: print(np.exp(r * z)), "prints"),
        (GROW, forgets_to_return, "no return"),
        (GROW, returns_in_the_loop, "first only"),
        (GROW, lambda z, r: np.exp(r * z).T, "transposed"),
        (GROW, lambda z, r: np.exp(r * z)[..., None], "only shape"),
        (GROW, lambda z, r: np.exp(r * z).sum(), "single"),
        (GROW, lambda z, r: np.exp(r * z) / 2, "factor"),
        (GROW, lambda z, r: np.exp(r * z).round(2), "rounded"),
        (GROW, lambda z, r: math.exp(r * z), "one number"),
        (GROW, lambda z, r: 1 if z > 0 else 0, "one truth"),
        (GROW, lambda z, r: np.ones(len(z), 3), "brackets"),
        (GROW, lambda z, r: np.exp(r * z).copy, "not called"),
        (NUDGE, lambda w, b: (np.repeat(w, 20), b), "shape"),
        (GROW, lambda z, r: 0 * z, "constant"),
        (GROW, lambda z, r: z, "unchanged"),
        (GROW, lambda z, r: z + ..., "unfinished"),
        (GROW, lambda z: z, "arguments"),
        (GROW, lambda z, r: np.log(z), "nan"),
        (GROW, lambda z, r: z / 0, "inf"),
        (GROW, lambda z, r: np.exp(r * z).astype(str), "not numbers"),
        (GROW, lambda z, r: -(np.e ** (r * z)), "Own negative."),
        (NUDGE, lambda w, b: w + 1, "one array"),
        (NUDGE, lambda w, b: (w + 1, b - 1, 0), "count"),
        (NUDGE, lambda w, b: (b - 1, w + 1), "order"),
        (NUDGE, lambda w, b: (w + 1, 1 - b), "sign"),
    ],
)
def test_the_cause_is_named(exercise, function, cause):
    verdict = check(function, exercise)
    assert verdict.status == "wrong"
    assert verdict.cause == cause


@pytest.mark.parametrize(
    "function",
    [
        lambda z, r: z + r,
        lambda z, r: np.exp(z) if z.ndim == 1 else z,  # a known mistake, but on one input only
        lambda z, r: np.exp(r * z) * r,  # a factor, but not a constant one
        lambda z, r: sys.exit(),
    ],
)
def test_no_cause_is_named_unless_the_results_match(function):
    verdict = check(function, GROW)
    assert verdict.status == "wrong"
    assert verdict.cause is None


def test_mistakes_that_cannot_be_told_apart_are_not_named():
    exercise = Exercise(grow, GROW.inputs, mistakes={"A.": lambda z, r: z * 2, "B.": lambda z, r: z + z})
    assert check(lambda z, r: 2 * z, exercise).cause is None


def test_the_smallest_failing_input_is_shown():
    assert repr(check(lambda z, r: np.exp(z), GROW)).splitlines() == [
        "Not yet. No rate.",
        "    For       z = [1, -1]",
        "              rate = 2",
        "    You gave  [2.718, 0.3679]",
        "    Expected  [7.389, 0.1353]",
    ]


def test_an_error_is_shown_with_the_learners_own_line():
    def mine(z, rate):
        stacked = np.concatenate([z, rate])
        return stacked

    assert "stacked = np.concatenate([z, rate])" in check(mine, GROW).message


def test_functions_are_shown_by_name_and_addresses_never():
    message = check(lambda f, x: (object(), f), Exercise(slope, [(np.sin, 1.0)])).message
    assert "f = sin" in message
    assert "0x" not in message


def test_an_answer_worked_by_hand_is_not_given_away():
    assert "0.375" not in check(lambda: 1, Exercise(lambda: 0.375)).message


@pytest.mark.parametrize(
    "result", [None, "1", [[1], [1, 2]], {1: 2}, 1j, 10**400, [None, None], iter([]), np.zeros((0, 2)), ()]
)
def test_no_result_makes_check_raise(result):
    def gates():
        return {"AND": (1.0, 2.0)}

    for exercise in (GROW, NUDGE, Exercise(gates, rule=lambda gates: None)):
        assert check(lambda *_: result, exercise).status == "wrong"


def test_containers_and_number_types_do_not_matter():
    assert check(lambda v, c: [list(np.float32(v + 1)), np.array([c - 1])], NUDGE).status == "correct"


def test_a_function_cannot_spoil_the_next_check(capsys):
    def messy(z, rate):
        print("debugging")
        warnings.warn("careful", stacklevel=1)
        np.seterr(all="raise")
        z *= rate
        return np.exp(z)

    before = np.geterr()
    assert [check(messy, GROW).status for _ in range(2)] == ["correct", "correct"]
    assert GROW.inputs[1][0].tolist() == [1, -1]
    assert np.geterr() == before
    assert capsys.readouterr().out == ""


def test_what_another_thread_prints_gets_through(capsys):
    def mine(z, rate):
        cell = threading.Thread(target=print, args=["from a cell"])
        cell.start()
        cell.join()

    check(mine, GROW)
    assert "from a cell" in capsys.readouterr().out


def test_an_interrupt_gets_out_with_everything_intact():
    def endless(z, rate):
        z[:] = 0
        raise KeyboardInterrupt

    before = sys.stdout, list(warnings.filters), np.geterr()
    with pytest.raises(KeyboardInterrupt):
        check(endless, GROW)
    assert (sys.stdout, warnings.filters, np.geterr()) == before
    assert "z = [1, -1]" in check(lambda z, r: z, GROW).message


def test_a_renamed_or_called_function_gets_advice():
    assert "No exercise is called `passes`" in check(passes).message
    assert "no brackets" in check(np.ones(2)).message


def test_an_authors_slip_is_refused_by_name():
    with pytest.raises(ValueError, match="inputs must hold tuples"):
        Exercise(grow, inputs=[[1.0, 2.0]])


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: found.append(tag)
    parser.handle_endtag = lambda tag: found.append(f"/{tag}")
    parser.feed(html)
    return found


def test_the_learners_values_and_messages_stay_text():
    def raises(z, rate):
        print("<img src=x>")
        raise ValueError("</pre><b>bold</b>")

    for function in (raises, lambda z, r: "<b>bold</b>"):
        html = check(function, GROW)._repr_html_()
        assert "&lt;b&gt;bold" in html
        assert not {"b", "img", "hint"} & set(tags(html))


def test_hints_unfold_one_at_a_time_with_the_solution_last():
    html = check(passes, GROW)._repr_html_()
    assert [tag for tag in tags(html) if "details" in tag] == ["details"] * 3 + ["/details"] * 3
    assert html.index("First") < html.index("<code>np.exp</code>") < html.index("def grow")


def test_the_solution_is_shown_without_annotations():
    assert (
        check(grow, GROW).solution
        == "def grow(z, rate=1.0):\n    # faster and faster\n    return np.exp(rate * z)"
    )


def test_the_checker_loads_nothing_heavy():
    code = "import sys, nnlib.exercises.catalogue as c; list(c.course_exercises()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"matplotlib", "ipywidgets", "pandas", "nnlib.labs", "nnlib.plots"} & set(loaded.split())


def test_the_instructors_page_runs_and_shows_what_it_says():
    page = Path(__file__).parents[1] / "docs" / "exercises.md"
    names = run_page(page)
    assert f"```text\n{check(names['distance'], names['exercise'])}\n```" in page.read_text("utf-8")


def test_a_verdict_is_true_and_can_be_required_only_when_correct():
    right = check(GROW.solution, GROW)
    assert right and right.require() is right
    for verdict in (check(lambda *_: 0, GROW), check(lambda *_: ..., GROW)):
        assert not verdict
        with pytest.raises(AssertionError) as raised:
            verdict.require()
        assert str(raised.value) == verdict.message
