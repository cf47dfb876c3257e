"""Input is checked and converted here, once, so that the formulas elsewhere stay bare."""

from collections.abc import Collection
from functools import lru_cache
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
ones = lru_cache(maxsize=32)(np.ones)  # to add up by a product, which on short rows is quicker than sum


def numbers(name: str, values: ArrayLike, infinite: bool = False) -> Array:
    """`values` as floats. NaN is refused, and so is infinity unless allowed."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of equal length ({error})") from None
    if not np.isfinite(array).all():
        if np.isnan(array).any():
            raise ValueError(f"{name} contains NaN (not a number); fill or drop the gaps first")
        if not infinite:
            raise ValueError(f"{name} contains an infinite value")
    return array


def examples(X: ArrayLike, columns: int | None = None) -> Array:
    """`X` as an (m, d) table of floats."""
    X = numbers("X", X)
    if X.ndim != 2 or len(X) == 0 or columns not in (None, X.shape[1]):
        raise ValueError(f"X must have shape (m, {columns or 'd'}), a row for each example, not {X.shape}")
    return X


def column(name: str, values: ArrayLike, rows: int | None = None) -> Array:
    """One float for each example. (m, 1) is flattened, or it would broadcast to m × m."""
    array = numbers(name, values)
    if array.ndim == 0 or array.shape[1:] == (1,):
        array = array.reshape(-1)
    if array.ndim != 1 or rows not in (None, len(array)):
        raise ValueError(f"{name} must have shape ({rows or 'm'},), one for each example, not {array.shape}")
    return array


def classes(name: str, values: ArrayLike, n_classes: int, rows: int | None = None) -> Array:
    """One whole number from 0 to n_classes − 1 for each example."""
    array = column(name, values, rows)
    strays = array[(array < 0) | (array >= n_classes) | (array != array.round())]
    if len(strays):
        raise ValueError(f"{name} must hold classes from 0 to {n_classes - 1}, but contains {strays[0]:g}")
    return array.astype(int)


def shares(name: str, array: Array) -> Array:
    """`array` itself, if it all lies between 0 and 1."""
    strays = array[(array < 0) | (array > 1)]
    if len(strays):
        raise ValueError(f"{name} must lie between 0 and 1, but contains {strays[0]:g}")
    return array


def count(name: str, value: Any, least: int = 1) -> int:
    """A whole number that is at least `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)


def targets(y: ArrayLike, rows: int, outputs: int, kind: str) -> Array:
    """`y` as the (m, k) table that an output layer of this kind should produce."""
    y = numbers("y", y)
    if outputs == 1:
        y = column("y", y, rows)[:, None]
    elif y.shape != (rows, outputs):
        if kind == "linear" or y.shape[1:] not in ((), (1,)):
            raise ValueError(f"y must have shape ({rows}, {outputs}) to match the outputs, not {y.shape}")
        return np.eye(outputs)[classes("y", y, outputs, rows)]
    if kind == "softmax" and not np.allclose(y.sum(axis=1), 1):
        raise ValueError("y must hold a class for each example, or rows that add up to 1")
    return y if kind == "linear" else shares("y", y)


def paired(y: ArrayLike, name: str, outputs: ArrayLike, kind: str) -> tuple[Array, Array]:
    """Targets and a model's outputs, both (m, k)."""
    outputs = numbers(name, outputs)
    if outputs.ndim > 2 or outputs.size == 0:
        raise ValueError(f"{name} must have shape (m,) or (m, k), not {outputs.shape}")
    outputs = outputs if outputs.ndim == 2 else outputs.reshape(-1, 1)
    m, k = outputs.shape
    return targets(y, m, k, "sigmoid" if kind == "softmax" and k == 1 else kind), outputs


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}")
    return value
