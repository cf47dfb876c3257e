"""Values as JSON. They pass this way into a hand-out, and out of a submission's process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib.exercises.showing import show


@dataclass(frozen=True, repr=False)
class Opaque:
    """Something that is not data, as it looked."""

    looks: str

    def __repr__(self) -> str:
        return self.looks


def to_plain(value: Any, other: Callable[[Any], list[Any]] = lambda value: ["other", show(value)]) -> Any:
    """A number or a text stays as it is. Anything else becomes a list that begins with its kind."""
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    if value is ...:
        return ["..."]
    if isinstance(value, Mapping):
        return ["dict", *(to_plain(pair, other) for pair in value.items())]
    if isinstance(value, tuple | list | range | set | frozenset):
        kind = "tuple" if isinstance(value, tuple) else "list" if isinstance(value, list | range) else "set"
        return [kind, *(to_plain(item, other) for item in value)]
    if hasattr(value, "__array__") and (array := np.asarray(value)).dtype.kind in "biufUO":
        items = array.ravel().tolist()
        items = [to_plain(item, other) for item in items] if array.dtype == object else items
        return ["array", array.dtype.name, array.shape, items]
    return other(value)


def from_plain(data: Any, other: Callable[..., Any] = lambda kind, looks: Opaque(str(looks))) -> Any:
    if not isinstance(data, list):
        return data
    kind, *parts = data
    if kind == "array":
        dtype, shape, items = parts
        array = np.fromiter((from_plain(item, other) for item in items), object, len(items))
        return array.astype(str if dtype.startswith("str") else dtype).reshape(shape)
    containers = {"tuple": tuple, "list": list, "set": frozenset, "dict": dict, "...": lambda _: ...}
    if kind in containers:
        return containers[kind](from_plain(part, other) for part in parts)  # type: ignore[operator]
    return other(kind, *parts)
