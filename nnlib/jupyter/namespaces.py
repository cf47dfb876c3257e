"""Where a notebook's function looks names up, and which names it may use."""

import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any


def notebook_of(function: Any) -> dict[str, Any]:
    """The names among which `function` was defined. A lab's copy of a function wraps the original."""
    return getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", {})


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)
