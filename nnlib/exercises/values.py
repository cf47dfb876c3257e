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
    except TypeError, ValueError, OverflowError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def has_parts_of(value: Any, model: Any) -> bool:
    """Does `value` have the keys of a dict `model`, or the length of a tuple or list?"""
    if isinstance(model, Mapping):
        return isinstance(value, Mapping) and model.keys() <= value.keys()
    if isinstance(value, np.ndarray):  # its rows must be like the parts, so `w` alone is not `(w, b)`
        alike = all(part.shape == value.shape[1:] for part in model if isinstance(part, np.ndarray))
        return (alike or value.dtype == object) and value.shape[:1] == (len(model),)
    return isinstance(value, tuple | list) and len(value) == len(model)


def conform(value: Any, model: Any) -> Any:
    """The numbers of `value` in the containers and types of `model`. No number is changed."""
    if isinstance(model, Mapping | tuple | list) and not has_parts_of(value, model):
        raise Mismatch
    if isinstance(model, Mapping):
        return {key: conform(value[key], model[key]) for key in model}
    if isinstance(model, tuple | list):
        parts = map(conform, value, model, strict=True)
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


def usable(value: Any, model: Any) -> Any:
    """`value` in the form of `model`. None if it has another form, or is not finite where `model` is."""
    try:
        result = conform(value, model)
    except Mismatch:
        return None
    return result if finite(result) or not finite(model) else None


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
