"""Mistakes that can be made in any exercise. Each is named only if the results bear it out."""

import inspect
import re
from collections.abc import Mapping
from itertools import permutations
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.running import Outcome
from nnlib.exercises.showing import parameters
from nnlib.exercises.trials import Trial
from nnlib.exercises.values import floats, is_sequence, same

Pairs = list[tuple[Any, Any]]  # what was given and what was expected; the first pair is the one on show


def common_mistake(function: Function, exercise: Exercise, shown: Trial, trials: list[Trial]) -> str | None:
    """The cause of the failure `shown`, if it is a common one."""
    if shown.outcome.error is not None:
        return _wrong_arguments(function, exercise, shown) or _known_error(shown.outcome)
    if shown.outcome.value is None:
        if shown.outcome.printed:
            return "Your function prints, but returns nothing. `print` shows a value; `return` hands it back."
        return "Your function returns nothing here. Does every path through it end in `return` and a value?"
    others = [trial for trial in trials if trial is not shown and trial.outcome.error is None]
    return _wrong_result([(trial.outcome.value, trial.expected) for trial in (shown, *others)], exercise)


def _wrong_arguments(function: Function, exercise: Exercise, trial: Trial) -> str | None:
    try:
        inspect.signature(function).bind(*trial.arguments)
    except TypeError:
        line = f"def {exercise.name}({', '.join(parameters(exercise.solution))}):"
        return f"Your function takes the wrong number of arguments. Keep its first line as `{line}`"
    except ValueError:  # some built-in functions have no signature
        pass
    return None


def _known_error(outcome: Outcome) -> str | None:
    text = str(outcome.error)
    if outcome.line_uses_math and "arrays can be converted to Python scalars" in text:
        return "The `math` functions take one number at a time. NumPy's, such as `np.exp`, take whole arrays."
    if re.fullmatch(r"Cannot interpret '\d+' as a data type", text):
        return "A shape is one argument, so it needs brackets of its own, as in `np.zeros((2, 3))`."
    if "truth value of an array" in text:
        return (
            "`if`, `and`, `or` and Python's own `max` and `min` need one yes or no, but got a whole array. "
            "`np.where` and `np.maximum` decide for each element."
        )
    return None


def _wrong_result(pairs: Pairs, exercise: Exercise, it: str = "your result") -> str | None:
    """Find the first wrong part of a dict or a tuple, then look at its numbers. `it` names that part."""
    gave, expected = pairs[0]
    if isinstance(expected, Mapping):
        if not isinstance(gave, Mapping) or not expected.keys() <= gave.keys():
            return f"Make {it} a dict with the keys {', '.join(f'`{key!r}`' for key in expected)}."
        names = {key: f"your `{key!r}`" for key in expected}
    elif isinstance(expected, tuple | list):
        # One array can hold several results only if they all have one shape: `w` alone is not `(w, b)`.
        mixed = len({getattr(part, "shape", ()) for part in expected}) > 1
        several = is_sequence(gave) and not (mixed and floats(gave) is not None and np.ndim(gave) == 1)
        count = len(gave) if several or isinstance(gave, tuple) else 1
        if count != len(expected) or not is_sequence(gave):
            return f"There should be {len(expected)} values in {it}, but there {_are(count)}."
        if exercise.rule is None and _reordered(pairs, exercise.tolerance):
            return f"The values in {it} are right, but in the wrong order."
        names = {i: f"part {i + 1} of {it}" for i in range(count)}
    else:
        return _wrong_form(pairs, exercise.tolerance, it) or (
            None if exercise.rule else _wrong_numbers(pairs, exercise.tolerance, it)
        )
    for key, name in names.items():
        if not same(gave[key], expected[key], exercise.tolerance):
            try:
                parts = [(a[key], b[key]) for a, b in pairs]
            except (LookupError, TypeError):
                return None
            if cause := _wrong_result(parts, exercise, name):
                return cause
    return None


def _are(count: int) -> str:
    return "is 1" if count == 1 else f"are {count}"


def _reordered(pairs: Pairs, tolerance: float) -> bool:
    count = len(pairs[0][1])
    return count <= 4 and any(
        all(len(b) == count and same(a, [b[i] for i in order], tolerance) for a, b in pairs)
        for order in permutations(range(count))
    )


def _wrong_form(pairs: Pairs, tolerance: float, it: str) -> str | None:
    gave, expected = map(floats, pairs[0])
    if expected is None:
        return None
    if callable(pairs[0][0]):
        return f"There is a function in {it}, not what it gives. Call it, with brackets."
    if gave is None:
        return f"Make {it} {'numbers, in rows of equal length' if expected.ndim else 'a number'}."

    def always(change: Function) -> bool:
        return all(same(a, change(np.asarray(b)), tolerance) for a, b in pairs)

    if expected.ndim == 2 and always(np.transpose):
        return f"Rows and columns have changed places: {it} is the transpose of the right one."
    if gave.shape != expected.shape and not (expected.ndim == 0 and gave.size == 1):
        if expected.size > 1 and (
            always(lambda b: np.atleast_1d(b)[0]) or always(lambda b: np.atleast_1d(b)[:1])
        ):
            return f"Only the first of the answers is in {it}. Is `return` inside a loop?"
        shapes = f"{it} should be {_shape(expected)}, but is {_shape(gave)}"
        if gave.size == expected.size and same(gave.ravel(), expected.ravel(), tolerance):
            return f"The numbers are right here, but {shapes}."
        return f"Look at the shape: {shapes}."
    if np.isnan(gave).any() and not np.isnan(expected).any():
        return (
            f"There is a `nan` (not a number) in {it}, as from 0 / 0, ∞ − ∞ or the log of a negative number."
        )
    if np.isinf(gave).any() and not np.isinf(expected).any():
        return f"There is an `inf` (infinity) in {it}, as from dividing by 0, the log of 0 or an overflow."
    return None


def _shape(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def _wrong_numbers(pairs: Pairs, tolerance: float, it: str) -> str | None:
    arrays = [
        (a, b) for a, b in ((floats(a), floats(b)) for a, b in pairs) if a is not None and b is not None
    ]
    if len(arrays) < len(pairs) or any(a.size != b.size for a, b in arrays):
        return None
    gave, expected = (np.concatenate([array.ravel() for array in side]) for side in zip(*arrays, strict=True))
    # Any one number is some multiple of any other, so a pattern needs at least two.
    if np.count_nonzero(expected) < 2 or not np.isfinite([gave, expected]).all():
        return None
    with np.errstate(all="ignore"):
        factor = gave @ expected / (expected @ expected)
        if same(gave, -expected, tolerance):
            return f"The sign is flipped: {it} is always the negative of the right one."
        if abs(factor) > tolerance and same(gave / factor, expected, tolerance):
            return f"A constant factor is off: {it} is always {factor:.4g} times the right one."
    if len(np.unique(gave)) > 2 and any(same(gave, expected.round(n), tolerance / 100) for n in range(5)):
        return f"The numbers in {it} have been rounded. Return every digit, and round only when you print."
    return None
