"""Follows a learner's function as the notebook changes: its newest definition, and all that it uses."""

import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function
from nnlib.exercises.watchdog import is_learners
from nnlib.jupyter.namespaces import names_in, notebook_of


def name_of(function: Function) -> str:
    return getattr(function, "__name__", type(function).__name__)


def cell_of(function: Any) -> str:
    """The text of the cell that defined `function`. Empty if that is not known, or if it was a file."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (
        "".join(linecache.getlines(code.co_filename))
        if code and "__file__" not in notebook_of(function)
        else ""
    )


def newest(function: Function) -> Function:
    """The function that its notebook has most lately defined under the same name."""
    names = notebook_of(function)
    found: Any = names.get(getattr(function, "__qualname__", ""))
    return found if notebook_of(found) is names else function


class Fingerprint:
    """Equal to an earlier one until the function changes, or a helper or a variable that it uses does."""

    def __init__(self, function: Function) -> None:
        found, seen = [function], set()
        for thing in islice(found, 1000):  # the list grows as it is read
            if id(thing) not in seen:
                seen.add(id(thing))
                found.extend(_inside(thing))
        # A function is known by what is inside it, so running its cell again unchanged changes nothing.
        self.things = [thing for thing in found if not _is_learners_function(thing)]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Fingerprint)
            and len(self.things) == len(other.things)
            and all(map(_unchanged, self.things, other.things, strict=True))
        )


def _unchanged(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and isinstance(a, CodeType | bytes | str | int | float) and a == b)


def _is_learners_function(thing: Any) -> bool:
    return isinstance(thing, FunctionType) and is_learners(thing.__code__)


def _inside(thing: Any) -> Iterator[Any]:
    if _is_learners_function(thing):
        yield from (thing.__code__, *(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values())
        yield from map(thing.__globals__.get, names_in(thing.__code__))
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # not given a value yet
                yield cell.cell_contents
    elif isinstance(thing, np.ndarray):
        yield thing.flat[:1000].tobytes()
    elif isinstance(thing, list | tuple | dict):
        yield from (len(thing), *islice(thing.values() if isinstance(thing, dict) else thing, 50))
    elif not isinstance(thing, ModuleType):  # an object or a class, with its attributes
        yield from islice(getattr(thing, "__dict__", {}).values(), 50)
