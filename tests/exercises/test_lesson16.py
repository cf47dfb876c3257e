import numpy as np
import pytest
from answers import assert_recognised, assert_right, written

from nnlib.exercises.catalogue import named

ADAM = """
def answer(w, g, v, s, t, rate):
    v1 = v * 0.9 + g * 0.1
    s1 = s * 0.999 + g * g * 0.001
    top = v1 / (1 - 0.9 ** t)
    below = s1 / (1 - 0.999 ** t)
    return w - rate * top / (below ** 0.5 + 1e-8), v1, s1
"""


def test_the_solution_is_pytorchs_adam():
    torch = pytest.importorskip("torch")
    w, v, s = np.array([1.0, -2.0]), 0, 0
    theirs = torch.tensor(w, requires_grad=True)
    optimiser = torch.optim.Adam([theirs], lr=0.1)
    for t, g in enumerate(np.random.default_rng(0).normal(size=(20, 2)), start=1):
        w, v, s = named("adam_step").solution(w, g, v, s, t, 0.1)
        theirs.grad = torch.tensor(g)
        optimiser.step()
    np.testing.assert_allclose(w, theirs.detach())


def test_adam_written_another_way_and_its_mistakes():
    assert_right("adam_step", written(ADAM))
    changes = {
        "plain momentum": [("g * 0.1", "g")],
        "swapped": [("v * 0.9 + g * 0.1", "g * 0.9 + v * 0.1")],
        "square of g": [("g * g", "g")],
        "shares in s": [("* 0.001", "* 0.01")],
        "add up": [("g * g", "np.vdot(g, g)")],
        "without its correction": [("rate * top", "rate * v1")],
        "power t": [(" ** t", " * t")],
        "add 1": [("** t", "** (t + 1)")],
        "correct s with": [("1 - 0.999", "1 - 0.9")],
        "old v": [("v1 /", "v /"), ("s1 /", "s /")],
        "which is a square": [(" ** 0.5", "")],
        "0 by 0": [(" + 1e-8", "")],
        "under the square root": [("below ** 0.5 + 1e-8", "np.sqrt(below + 1e-8)")],
        "uphill": [("w - ", "w + ")],
        "never use": [("rate * ", "")],
        "g above": [("* top", "* g")],
        "return the corrected": [("v1, s1", "top, below")],
    }
    assert_recognised("adam_step", {words: written(ADAM, *some) for words, some in changes.items()})


def test_any_fair_way_to_draw_is_dropout():
    def in_place(h, share, rng):
        h[rng.uniform(size=h.shape) < share] = 0
        return h / (1 - share)

    assert_right(
        "dropout",
        in_place,
        lambda h, share, rng: np.where(rng.random(h.shape) < 1 - share, h / (1 - share), 0),
        lambda h, share, rng: h * rng.binomial(1, 1 - share, h.shape) / (1 - share),
        lambda h, share, rng: [[0 if rng.random() < share else x / (1 - share) for x in row] for row in h],
    )


def test_mistakes_in_dropout():
    drop = "h * (rng.uniform(size=h.shape) > share) / (1 - share)"
    right = f"def answer(h, share, rng): return {drop}"
    changes = {
        "drop nothing": ("> share", "> 0"),
        "many entries": ("size=h.shape", "size=(len(h), 1)"),
        "Turn the comparison": ("> share", "< share"),
        "table itself": ("h * ", ""),
        "do not enlarge": (" / (1 - share)", ""),
        "You multiply by 1": (" / (", " * ("),
        "share that is dropped": ("(1 - share)", "share"),
        "numbers themselves": (" > share", ""),
        "brackets": ("(1 - share)", "1 - share"),
        "not `share`": ("> share", "> 0.5"),
        "array of integers": (drop, f"np.asarray({drop}, h.dtype)"),
        "fixed seed": ("rng.uniform", "np.random.default_rng(42).uniform"),
    }
    assert_recognised("dropout", {words: written(right, change) for words, change in changes.items()})
