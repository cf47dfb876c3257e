"""Mistakes that can be made in any exercise. Each is named only if the results bear it out."""

import operator
import re
from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function
from nnlib.exercises.running import run
from nnlib.exercises.trials import Trial, failures
from nnlib.exercises.values import floats, has_parts_of, same

Cause = tuple[str, str]  # a name that never changes, and what the learner reads

SENTENCES = {
    "endless": "Your function did not finish, so it was stopped. Does one of its loops never end?",
    "arguments": "Your function takes the wrong number of arguments. Keep its first line as `def {}({}):`",
    "helper": "Your function calls your `{}`, which does not pass its own check yet. Correct that one first.",
    "unfinished": "Replace each `...` that is left with your answer.",
    "one number": "`int`, `float` and the `math` functions take one number, but here is a whole array. "
    "NumPy's functions, such as `np.exp`, take whole arrays.",
    "one truth": "`if`, `and`, `or`, Python's own `max` and `min`, and a chain such as `a >= b == c` need "
    "one True or False, but here is a whole array. `np.where` and `np.maximum` decide for each entry.",
    "brackets": "A shape is one argument, so it needs brackets of its own, as in `np.zeros((2, 3))`.",
    "caret": "In Python, `^` is not a power. Write `**` for a power.",
    "in place": "An array of integers cannot hold fractions, so `*=` and the like fail on it. "
    "Make a new array, or start from `.astype(float)`.",
    "misfit": "The shapes of two arrays do not fit together. Print the `.shape` of each.",
    "prints": "Your function prints, but returns nothing. `print` shows a value; `return` hands it back.",
    "no return": "Your function returns nothing here. Does every path through it end in `return`?",
    "keys": "Return a dict with these keys: {}.",
    "count": "The number of values should be {}, but it is {}.",
    "order": "The values are right, but in the wrong order.",
    "not called": "You give a function, not its result. Call it, with brackets.",
    "not numbers": "The result should be a number, or numbers in rows of equal length.",
    "transposed": "Rows and columns have changed places: you give the transpose of the right result.",
    "first only": "You give only the first of the answers. Is `return` inside a loop?",
    "broadcast": "The shape should be {}, but it is {}. A column, (m, 1), combined with a flat array, (m,), "
    "makes an (m, m) table. Print the `.shape` of each array.",
    "only shape": "The numbers are right here, but the shape should be {}, and it is {}.",
    "shape": "The shape should be {}, but it is {}.",
    "not single": "The result should be one number, but it is an array of shape {}.",
    "single": "The result should be an array of shape {}, but it is one number.",
    "nan": "You give a `nan` (not a number). It comes from 0 / 0, ∞ − ∞ or the log of a negative number.",
    "inf": "You give an `inf` (infinity). It comes from dividing by 0, the log of 0 or an overflow.",
    "integers": "Your numbers have lost their fractions. An array of integers cannot hold them, and a "
    "`.copy()` or `np.zeros_like` of integers is one too.",
    "sign": "The sign is flipped: you always give the negative of the right result.",
    "factor": "A constant factor is off: you always give {:.4g} times the right result.",
    "rounded": "Your numbers have been rounded. Return every digit, and round only when you print.",
}


def cause(name: str, *details: object) -> Cause:
    return name, SENTENCES[name].format(*details)


def known_error(error: str) -> Cause | None:
    name = _known_errors().get(_without_sizes(error))
    return cause(name) if name else None


@cache
def _known_errors() -> dict[str, str]:
    """Each error is made here on purpose, because its words change between versions of NumPy."""
    two, three = np.ones(2), np.ones(3)
    in_place = operator.iadd, operator.isub, operator.imul, operator.itruediv
    calls: list[tuple[Any, ...]] = [
        ("one number", float, two),
        ("one truth", bool, two),
        ("brackets", np.zeros, 2, 3),
        ("caret", operator.xor, two, 2),
        *(("misfit", combine, two, three) for combine in (np.add, np.matmul, np.dot)),
        *(("in place", change, np.arange(2), 0.5) for change in in_place),
    ]
    return {_without_sizes(run(call, tuple(given)).error): name for name, call, *given in calls}


def _without_sizes(error: str) -> str:
    return re.sub(r"\([\d, ]*\)|\d+", "", error)


def wrong_result(trials: list[Trial], tolerance: float) -> Cause | None:
    """The cause of the first failure among `trials`, none of which raised an error."""
    shown = failures(trials)[0]
    if shown.outcome.value is None:
        return cause("prints" if shown.outcome.printed else "no return")
    if shown.complaint:
        return None
    if not isinstance(shown.expected, Mapping | tuple | list):
        return _wrong_form(shown, trials, tolerance) or _wrong_numbers(trials, tolerance)
    if has_parts_of(shown.gave, shown.expected):
        return None
    if isinstance(shown.expected, Mapping):
        return cause("keys", ", ".join(f"`{key!r}`" for key in shown.expected))
    return cause("count", len(shown.expected), len(shown.gave) if isinstance(shown.gave, tuple | list) else 1)


def wrong_order(trials: list[Trial], tolerance: float) -> Cause | None:
    """`trials` are of whole results that have the same parts."""
    first = trials[0].expected
    for order in permutations(range(len(first))) if isinstance(first, tuple) and len(first) <= 4 else ():
        if all(same(trial.gave, [trial.expected[i] for i in order], tolerance) for trial in trials):
            return cause("order")
    return None


def _wrong_form(shown: Trial, trials: list[Trial], tolerance: float) -> Cause | None:
    def always(change: Function) -> bool:
        return all(same(trial.gave, change(np.atleast_1d(trial.expected)), tolerance) for trial in trials)

    gave, expected = floats(shown.gave), floats(shown.expected)
    if expected is None:
        return None
    if gave is None:
        return cause("not called" if callable(shown.gave) else "not numbers")
    if expected.ndim == 2 and always(np.transpose):
        return cause("transposed")
    if expected.ndim == 0 and gave.size != 1:
        return cause("not single", gave.shape)
    if expected.ndim and gave.shape != expected.shape:
        if expected.size > 1 and (always(lambda rows: rows[0]) or always(lambda rows: rows[:1])):
            return cause("first only")
        if gave.ndim == 0:
            return cause("single", expected.shape)
        if same(gave.ravel(), expected.ravel(), tolerance):
            return cause("only shape", expected.shape, gave.shape)
        square = all(np.shape(floats(trial.gave)) == (np.size(trial.expected),) * 2 for trial in trials)  # type: ignore[arg-type]
        return cause("broadcast" if square else "shape", expected.shape, gave.shape)
    if np.isfinite(expected).all() and not np.isfinite(gave).all():
        return cause("nan" if np.isnan(gave).any() else "inf")
    return None


def _wrong_numbers(trials: list[Trial], tolerance: float) -> Cause | None:
    pairs: list[tuple[Any, Any]] = [(floats(trial.gave), floats(trial.expected)) for trial in trials]
    if any(a is None or b is None or a.size != b.size for a, b in pairs):
        return None
    gave, expected = (np.concatenate([array.ravel() for array in side]) for side in zip(*pairs, strict=True))
    # Any one number is some multiple of any other, so a pattern needs at least two.
    if np.count_nonzero(expected) < 2 or not np.isfinite([gave, expected]).all():
        return None
    wrong = failures(trials)
    if (gave.any() and len(trials) > 1) and all(
        np.asarray(trial.gave).dtype.kind == "i" and same(trial.gave, np.trunc(trial.expected), tolerance)
        for trial in wrong
    ):
        return cause("integers")
    with np.errstate(all="ignore"):
        factor = gave @ expected / (expected @ expected)
        if abs(factor) > tolerance and same(gave / factor, expected, tolerance):
            return cause("sign") if same(factor, -1.0, tolerance) else cause("factor", factor)
    if len(np.unique(gave)) > 2 and any(same(gave, expected.round(n), tolerance / 100) for n in range(5)):
        return cause("rounded")
    return None
