import pytest
from answers import assert_recognised, assert_right, assert_solution_equals, written

from nnlib.exercises import check
from nnlib.exercises.catalogue import named

WALK = """
def answer(values):
    values[-1].grad = 1
    for v in values[::-1]:
        if v.rule is None: continue
        shares = v.rule(v.grad)
        for i in range(len(v.inputs)):
            v.inputs[i].grad = v.inputs[i].grad + shares[i]
"""
LOOP = """
def answer(parameters, loss_of, batches, epochs, rate):
    seen = []
    for e in range(epochs):
        pass
        for batch in batches:
            loss = loss_of(*batch)
            for p in parameters: p.grad = None
            loss.backward()
            for p in parameters: p.data = p.data - rate * p.grad
            seen.append(loss.item())
    return seen
"""


def test_the_rule_for_division_is_what_nudging_gives():
    def nudged(a, b, g, h=1e-5):
        return g * ((a + h) / b - (a - h) / b) / (2 * h), g * (a / (b + h) - a / (b - h)) / (2 * h)

    assert_solution_equals("divide_backward", nudged)
    assert_right("divide_backward", lambda a, b, g: [g * b**-1, -(g / b) * (a / b)])


def test_mistakes_in_the_rule():
    assert_recognised(
        "divide_backward",
        {
            "slope alone": lambda a, b, g: [b**-1.0, -a / b / b],
            "plain numbers": lambda a, b, g: [g / b.data, -g * a.data / b.data / b.data],
            "minus sign": lambda a, b, g: [g / b, a / b / b * g],
            "below the line": lambda a, b, g: [g / b, -a / b * g],
            "cancel": lambda a, b, g: [g / b, g * -a / b * b],
            "leaves out a": lambda a, b, g: [g / b, -1 / b / b * g],
            "rule for a × b": lambda a, b, g: [b * g, a * g],
            "You add": lambda a, b, g: [1 / b + g, -a / b**2 + g],
            "by the result": lambda a, b, g: [a / b * g, -a / b / b * g],
        },
    )


def test_the_walk_gives_the_gradients_worked_by_hand():
    exercise = named("walk_back")  # E = ab(ab + b), so ∂E/∂a = 2ab² + b² and ∂E/∂b = 2a²b + 2ab
    grads = exercise.driver(exercise.solution, 2, 3, "h = a × b, s = h + b, E = h × s")
    assert grads == {"a.grad": 45, "b.grad": 36}
    assert_right("walk_back", written(WALK), written(WALK + "    return values\n"))


def test_mistakes_in_the_walk():
    changes = {
        "No gradient reaches": ("values[-1].grad = 1", "pass"),
        "first Value that has": ("continue", "break"),
        "own gradient. It": ("shares[i]", "v.grad"),
        "the first Value.": ("values[-1]", "values[0]"),
        "own number": ("grad = 1", "grad = values[-1].data"),
        "Only the loss": ("values[::-1]", "values"),
        "replaces": ("v.inputs[i].grad + ", ""),
        "Skip those": ("continue", "pass"),
        "a 1": ("rule(v.grad)", "rule(1)"),
        "`.data`": ("rule(v.grad)", "rule(v.data)"),
        "again": ("shares[i]", "shares[i] * v.grad"),
        "Only the first": ("len(v.inputs)", "1"),
        "the first share": ("shares[i]", "shares[0]"),
    }
    assert_recognised("walk_back", {words: written(WALK, change) for words, change in changes.items()})


def test_the_loop_may_clear_before_or_after():
    clear = "            for p in parameters: p.grad = None\n"
    after = written(LOOP, (clear, ""), ("            seen.append", clear + "            seen.append"))
    assert_right("training_loop", written(LOOP), after, written(LOOP, ("None", "0"), ("item()", "data")))


def test_mistakes_in_the_loop():
    clear, move = "for p in parameters: p.grad = None", "for p in parameters: p.data = p.data - rate * p.grad"
    changes = {
        "last parameter": [(move, move.replace("parameters", "parameters[-1:]"))],
        "belongs outside": [
            ("e in range(epochs)", "X"),
            ("batch in batches", "e in range(epochs)"),
            ("for X", "for batch in batches"),
        ],
        "only the last loss": [("return seen", "return seen[-1]")],
        "never cleared": [(clear, "")],
        "cleared once": [(clear, ""), ("pass", clear)],
        "is None": [("backward()", "backward")],
        "never move": [("p.data = p.data", "p = p")],
        "uphill": [("- rate", "+ rate")],
        "whole gradient": [("rate * ", "")],
        "move once": [(move, ""), ("    return", f"        {move}\n    return")],
        "only once": [("    return", "        return")],
        "off by one": [("range(epochs)", "range(1, epochs)")],
        "one loss for each": [("    seen.append", "seen.append")],
        "starts again": [("pass", "seen = []")],
        "after the move": [("append(loss.", "append(loss_of(*batch).")],
    }
    assert_recognised("training_loop", {words: written(LOOP, *some) for words, some in changes.items()})


@pytest.mark.parametrize("change", [("loss.item()", "loss"), ("return seen", "return")])
def test_a_loop_that_trains_but_returns_no_numbers_fails(change):
    assert check(written(LOOP, change), named("training_loop")).status == "wrong"
