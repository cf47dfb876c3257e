"""A lab holds what it was made with, whatever a later cell gives the same names to.

It runs copies of the notebook's functions, and the copies look names up in a namespace of the lab's own.
No data is copied, so a change in place is still seen.
"""

import builtins
import functools
from contextlib import suppress
from types import CellType, FunctionType
from typing import Any

from nnlib.jupyter.namespaces import names_in, notebook_of
from nnlib.labs.feedback import without_pyplot

FEW = 50  # a longer list or dict is data, and is not searched for functions


class Held(dict[str, Any]):
    """The notebook's names, each as it was when the lab was made, or else when it was first defined."""

    def __init__(self, draw: Any) -> None:
        self.notebook = notebook_of(draw)
        self.own_name = getattr(draw, "__name__", None)  # about to be given to the lab itself
        self.found: dict[str, Any] = {}
        self.given: dict[str, Any] = {}
        self.copies: dict[Any, Any] = {}
        self["__name__"] = self.given["__name__"] = self.notebook.get("__name__")

    def __missing__(self, name: str) -> Any:
        if name not in self.found:
            self.found[name] = self.notebook[name] if name in self.notebook else vars(builtins)[name]
        value = self.hold(self.found[name])
        # A list or dict of functions is copied at each use, so that it too can be changed in place.
        if value is self.found[name] or not isinstance(value, list | dict):
            self[name] = self.given[name] = value
        return value

    def hold(self, value: Any, depth: int = 3) -> Any:
        """`value`, with a copy in place of each of the notebook's functions in it."""
        if isinstance(value, FunctionType) and value.__globals__ is self.notebook:
            return self.copies.get(value) or self._copy(value)
        if isinstance(value, functools._lru_cache_wrapper):
            if value not in self.copies and (inner := self.hold(value.__wrapped__)) is not value.__wrapped__:
                self.copies[value] = functools.lru_cache(**value.cache_parameters())(inner)
            return self.copies.get(value, value)
        if type(value) is functools.partial and (inner := self.hold(value.func)) is not value.func:
            return functools.partial(inner, *value.args, **value.keywords)
        if type(value) in (list, tuple, dict) and depth and len(value) <= FEW:
            parts = list(value.items() if isinstance(value, dict) else value)
            held = [self.hold(part, depth - 1) for part in parts]
            return value if all(a is b for a, b in zip(parts, held, strict=True)) else type(value)(held)
        return without_pyplot(value)

    def _copy(self, function: Any) -> Any:
        cells = function.__closure__ or ()
        closure = tuple(CellType() if _holds_function(cell) else cell for cell in cells)
        copy = self.copies[function] = FunctionType(function.__code__, self, closure=closure)
        functools.update_wrapper(copy, function)
        copy.__defaults__, copy.__kwdefaults__ = self.hold((function.__defaults__, function.__kwdefaults__))
        for new, old in zip(closure, cells, strict=True):
            if new is not old:
                new.cell_contents = self.hold(old.cell_contents)
        for name in set(names_in(function.__code__)) - {self.own_name}:
            with suppress(KeyError):  # an attribute's name, or one that is not defined yet
                self[name]
        return copy

    def give_back(self) -> None:
        """Let the notebook see what the lab has assigned with `global`."""
        for name, value in self.items():
            if name not in self.given or value is not self.given[name]:
                self.notebook[name] = self.given[name] = value


def _holds_function(cell: CellType) -> bool:
    return cell != CellType() and isinstance(cell.cell_contents, FunctionType)
