"""Compare results by their numbers, whatever container or number type they came in."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from nnlib.arrays import Array


class Mismatch(ValueError):
    """A result that does not have the form of the solution's."""


def floats(value: Any) -> Array | None:
    """`value` as an array of floats, or None if it is not numbers in rows of equal length."""
    try:
        array = np.asarray(value)
        if array.dtype == object and not any(item is None or isinstance(item, str) for item in array.flat):
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def conform(value: Any, model: Any) -> Any:
    """The numbers of `value` in the containers and types of `model`. No number is changed."""
    if isinstance(model, Mapping):
        if not isinstance(value, Mapping) or not model.keys() <= value.keys():
            raise Mismatch
        return {key: conform(value[key], model[key]) for key in model}
    if isinstance(model, tuple | list):
        if not is_sequence(value) or len(value) != len(model):
            raise Mismatch
        parts = map(conform, value, model)
        return list(parts) if isinstance(model, list) else tuple(parts)
    array, like = floats(value), np.asarray(model)
    if like.dtype.kind not in "biuf":
        if not isinstance(value, type(model)):
            raise Mismatch
        return value
    if array is None or not (array.shape == like.shape or (like.ndim == 0 and array.size == 1)):
        raise Mismatch
    array = array.reshape(like.shape)
    with np.errstate(all="ignore"):
        cast = array.astype(like.dtype)
    array = cast if np.array_equal(cast, array) else array  # 0.5 stays 0.5 where the model has integers
    return array if isinstance(model, np.ndarray) else array[()] if hasattr(model, "dtype") else array.item()


def leaves(value: Any, depth: int = 6) -> Iterator[Any]:
    """The arrays and single values inside any nest of tuples, lists and dicts."""
    if isinstance(value, tuple | list | Mapping) and depth:  # a list can hold itself
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(part, depth - 1)
    else:
        yield value


def same(value: Any, model: Any, tolerance: float) -> bool:
    try:
        pairs = zip(leaves(conform(value, model)), leaves(model), strict=True)
    except Mismatch:
        return False
    return all(_close(a, b, tolerance) for a, b in pairs)


def _close(a: Any, b: Any, tolerance: float) -> bool:
    x, y = floats(a), floats(b)
    if x is None or y is None:
        return np.array_equal(a, b)
    with np.errstate(all="ignore"):
        return np.allclose(x, y, rtol=tolerance, atol=tolerance, equal_nan=True)


def finite(value: Any) -> bool:
    return all(array is None or np.isfinite(array).all() for array in map(floats, leaves(value)))


def size(value: Any) -> int:
    """How many numbers `value` holds."""
    return sum(leaf.size if isinstance(leaf, np.ndarray) else 1 for leaf in leaves(value))
