"""Mistakes that can be made in any exercise. Each is named only if the results bear it out."""

import operator
import re
from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.exercise import Function
from nnlib.exercises.running import run
from nnlib.exercises.trials import Trial, failures
from nnlib.exercises.values import floats, has_parts_of, leaves, same

# For a loss, whose mean hides the table. Each exercise says what this mistake gives there.
EVERY_PAIR = (
    "You pair every label with every prediction. A column, (m, 1), combined with a flat array, (m,), makes "
    "an (m, m) table. Print the `.shape` of each array."
)

Cause = tuple[str, str]  # a name that never changes, and what the learner reads

SENTENCES = {
    "endless": "Your function did not finish, so it was stopped. Does one of its loops never end?",
    "arguments": "Your function takes the wrong number of arguments. Keep its first line as `def {}({}):`",
    "helper": "Your function calls your `{}`, which does not pass its own check yet. Correct that one first.",
    "unrepeatable": "The same inputs give a different result each time. Do you draw random numbers of your "
    "own, or change a list or a variable that was made outside your function?",
    "name": "Your line uses a name that has no value there. Check its spelling, and that it gets a value "
    "before that line runs. NumPy's functions need `np.` in front. After a restart, run the cells above.",
    "index": "An index is past the end, or there are too many indices. Positions count from 0, so the last "
    "one is the length minus 1. Print the index, and the `.shape` or `len` of what you index.",
    "axis": "That array has no such `axis`. A table has 0 and 1, a flat array only 0, and −1 is the last.",
    "append": "An array has no `append`. Collect the values in a list, and make an array of it at the end.",
    "call": "Round brackets straight after a value mean a call, but this value is not a function. Is a `*` "
    "missing? An index needs square brackets, and `.shape` and `.T` need none.",
    "whole number": "A count or a position must be an integer, but here is something else. `/` always gives "
    "a float, and `//` does not. To count the items of an array, use `len`.",
    "none": "Your line uses a value that is `None`. A list's `append`, `reverse` and `sort` change the list "
    "and give `None`, and so does a function with no `return`.",
    "attribute": "The value before the dot is not of the kind that you expect, or the name after the dot is "
    "misspelt. Print the value's `type`. It may be a plain number, or a whole list where you want each item.",
    "loop": "One number stands where a list or an array is needed. To repeat `n` times, use `range(n)`.",
    "near miss": "Your results are those of a solution that has `{}` in place of `{}`. Look at that step.",
    "unfinished": "Replace each `...` that is left with your answer.",
    "one number": "`int`, `float` and the `math` functions take one number, but here is a whole array. "
    "NumPy's functions, such as `np.exp`, take whole arrays, and so does `.astype(int)`.",
    "one truth": "`if`, `and`, `or`, Python's own `max` and `min`, and a chain such as `a >= b == c` need "
    "one True or False, but here is a whole array. `np.where` and `np.maximum` decide for each entry.",
    "brackets": "A shape is one argument, so it needs brackets of its own, as in `np.zeros((2, 3))`.",
    "caret": "In Python, `^` is not a power. Write `**` for a power.",
    "in place": "An array of integers cannot hold fractions, so `*=` and the like fail on it. "
    "Make a new array, or start from `.astype(float)`.",
    "product": "For `A @ B`, `A` needs as many columns as `B` has rows. Print the `.shape` of each. Are they "
    "in the wrong order? Is a `.T` missing, or one too many? Or do you want `*`, entry by entry?",
    "misfit": "Two arrays are combined entry by entry, but their shapes do not fit. Print the `.shape` of "
    "each. Is an `axis` wrong, or `keepdims` missing? Or do you want the matrix product, `@`?",
    "prints": "Your function prints, but returns nothing. `print` shows a value; `return` hands it back.",
    "no return": "Your function returns nothing here. Does every path through it end in `return`?",
    "keys": "Return a dict with these keys: {}.",
    "count": "The number of values should be {}, but it is {}.",
    "one array": "Return {} values, with commas between them. You give one array.",
    "unchanged": "You always give back `{}` as it came in. Do you keep the new value, and return it?",
    "order": "The values are right, but in the wrong order.",
    "not called": "You give a function, not its result. Call it, with brackets.",
    "not numbers": "The result should be a number, or numbers in rows of equal length.",
    "transposed": "Rows and columns have changed places: you give the transpose of the right result.",
    "first only": "You give only the first of the answers. Is `return` inside a loop?",
    "broadcast": "The shape should be {}, but it is {}. Do you combine a column, (m, 1), with a flat "
    "array, (m,)? That makes an (m, m) table.",
    "only shape": "The numbers are right, but the shape should be {}, and it is {}.",
    "shape": "The shape should be {}, but it is {}.",
    "not single": "The result should be one number, but it is an array of shape {}.",
    "single": "The result should be an array of shape {}, but it is one number.",
    "nan": "You give a `nan` (not a number). It comes from 0 / 0, ∞ − ∞ or the log of a negative number.",
    "inf": "You give an `inf` (infinity). It comes from the log of 0, dividing by 0 or an overflow.",
    "integers": "Your numbers have lost their fractions. `//` and `int` drop them. So does storing them "
    "in an array of integers, such as a `.copy()` or `np.zeros_like` of an input that holds integers.",
    "constant": "On every test, the only number that you give is {:.4g}.",
    "sum": "That is a total, where a mean is wanted: it is always `len({})` times too large.",
    "negative sum": "The sign is flipped. It is also a total, where a mean is wanted: divide by `len({})`.",
    "divided": "You divide by `len({})` once too often. Do you take the mean of what is already divided?",
    "sign": "The sign is flipped: you always give the negative of the right result.",
    "factor": "A constant factor is off: you always give {:.4g} times the right result.",
    "rounded": "Your numbers have been rounded. Return every digit, and round only when you print.",
}
KINDS_OF_ERROR = {
    "NameError": "name",
    "UnboundLocalError": "name",
    "IndexError": "index",
    "AxisError": "axis",
    "AttributeError": "attribute",
}


def cause(name: str, *details: object) -> Cause:
    return name, SENTENCES[name].format(*details)


def known_error(error: str) -> Cause | None:
    kind = error.partition(":")[0]
    name = _known_errors().get(_without_sizes(error)) or KINDS_OF_ERROR.get(kind)
    for special, value in {"none": None, "unfinished": ...}.items():
        name = special if f"'{type(value).__name__}'" in error else name
    return cause(name) if name else None


@cache
def _known_errors() -> dict[str, str]:
    """Each error is made here on purpose, because its words change between versions of NumPy."""
    two, three, empty = np.ones(2), np.ones(3), list[int]()
    in_place = operator.iadd, operator.isub, operator.imul, operator.itruediv
    calls: list[tuple[Any, ...]] = [
        ("one number", float, two),
        ("one truth", bool, two),
        ("brackets", np.zeros, 2, 3),
        *(("caret", operator.xor, base, power) for base, power in [(two, 2), (np.e, 2.0), (0.5, 2)]),
        ("append", getattr, two, "append"),
        *(("call", operator.call, value) for value in (2, 0.5, two, two[0], two.shape, empty)),
        *(("whole number", range, count) for count in (0.5, two[0], two, two.shape, empty)),
        *(("whole number", operator.getitem, two, place) for place in (0.5, two, slice(0.5))),
        *(("loop", use, number) for use in (iter, len) for number in (2, 0.5, two[0], np.int64(2))),
        ("misfit", np.add, two, three),
        *(("product", multiply, two, three) for multiply in (np.matmul, np.dot)),
        *(("in place", change, np.arange(2), 0.5) for change in in_place),
    ]
    return {_without_sizes(run(call, tuple(given)).error): name for name, call, *given in calls}


def _without_sizes(error: str) -> str:
    return re.sub(r"\([\d, ]*\)|\d+", "", error)


def wrong_result(trials: list[Trial], key: AnswerKey) -> Cause | None:
    """The cause of the first failure among `trials`, none of which raised an error."""
    shown = failures(trials)[0]
    if shown.gave is None:
        return cause("prints" if shown.outcome.printed else "no return")
    if any(map(callable, leaves(shown.gave))):
        return cause("not called")
    if shown.complaint:
        return None
    found = _wrong_parts(shown.gave, shown.expected)
    if found or any(floats(trial.expected) is None for trial in trials):
        return found
    return _wrong_form(shown, trials, key) or _wrong_numbers(trials, key)


def wrong_order(trials: list[Trial], key: AnswerKey) -> Cause | None:
    """`trials` are of whole results that have the same parts."""
    first = trials[0].expected
    for order in permutations(range(len(first))) if isinstance(first, tuple) and len(first) <= 4 else ():
        if all(same(trial.gave, [trial.expected[i] for i in order], key.tolerance) for trial in trials):
            return cause("order")
    return None


def _wrong_parts(gave: Any, expected: Any) -> Cause | None:
    if not isinstance(expected, Mapping | tuple | list):
        return None
    if has_parts_of(gave, expected):
        places = expected if isinstance(expected, Mapping) else range(len(expected))
        return next(filter(None, (_wrong_parts(gave[place], expected[place]) for place in places)), None)
    if isinstance(expected, Mapping):
        return cause("keys", ", ".join(f"`{key!r}`" for key in expected))
    if isinstance(gave, np.ndarray):
        return cause("one array", len(expected)) if isinstance(expected, tuple) else None
    return cause("count", len(expected), len(gave) if isinstance(gave, tuple | list) else 1)


def _wrong_form(shown: Trial, trials: list[Trial], key: AnswerKey) -> Cause | None:
    def always(change: Function) -> bool:
        return all(same(trial.gave, change(np.atleast_1d(trial.expected)), key.tolerance) for trial in trials)

    gave, expected = floats(shown.gave), np.asarray(shown.expected, float)
    if gave is None:
        return cause("not numbers")
    for place, name in enumerate(key.input_names[: min(map(len, key.inputs))] if len(trials) > 1 else ()):
        if all(same(trial.gave, trial.arguments[place], key.tolerance) for trial in trials):
            return cause("unchanged", name)
    if expected.ndim == 2 and always(np.transpose):
        return cause("transposed")
    if expected.ndim == 0 and gave.size != 1:
        return cause("not single", gave.shape)
    if expected.ndim and gave.shape != expected.shape:
        if expected.size > 1 and (always(lambda rows: rows[0]) or always(lambda rows: rows[:1])):
            return cause("first only")
        if gave.ndim == 0:
            return cause("single", expected.shape)
        if all(same(_flat(trial.gave), _flat(trial.expected), key.tolerance) for trial in trials):
            return cause("only shape", expected.shape, gave.shape)
        square = gave.ndim == 2 and all(_flat(t.gave).size == _flat(t.expected).size ** 2 for t in trials)
        return cause("broadcast" if square else "shape", expected.shape, gave.shape)
    if np.isfinite(expected).all() and not np.isfinite(gave).all():
        return cause("nan" if np.isnan(gave).any() else "inf")
    return None


def _wrong_numbers(trials: list[Trial], key: AnswerKey) -> Cause | None:
    if any(_flat(trial.gave).size != _flat(trial.expected).size for trial in trials):
        return None
    gave = np.concatenate([_flat(trial.gave) for trial in trials])
    expected = np.concatenate([_flat(trial.expected) for trial in trials])
    # Any one number is some multiple of any other, so a pattern needs at least two.
    if np.count_nonzero(expected) < 2 or not np.isfinite(np.append(gave, expected)).all():
        return None
    if len(trials) > 1 and np.ptp(gave) == 0:
        return cause("constant", gave[0] + 0.0)
    if len(trials) > 1 and all(same(t.gave, np.trunc(t.expected), key.tolerance) for t in failures(trials)):
        return cause("integers")
    with np.errstate(all="ignore"):
        factor = gave @ expected / (expected @ expected)
        if abs(factor) > key.tolerance and same(gave / factor, expected, key.tolerance):
            return cause("sign") if same(factor, -1.0, key.tolerance) else cause("factor", factor)
    if all(trial.arguments and isinstance(trial.arguments[0], np.ndarray) for trial in trials):
        m = np.concatenate([np.full(np.size(t.expected), t.arguments[0].shape[:1] or 1) for t in trials])
        for name, times in {"sum": m, "negative sum": -m, "divided": 1 / m}.items():
            if same(gave / times, expected, key.tolerance):
                return cause(name, key.input_names[0])
    if len(np.unique(gave)) > 2 and any(same(gave, expected.round(n), key.tolerance / 100) for n in range(5)):
        return cause("rounded")
    return None


def _flat(value: Any) -> Array:
    numbers = floats(value)
    return np.empty(0) if numbers is None else numbers.ravel()
