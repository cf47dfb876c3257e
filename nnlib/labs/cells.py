"""Lets go of a cell's labs, and the widgets made with them, when the cell is run again or deleted."""

import gc
from collections.abc import Callable
from typing import Any

import comm
from IPython import get_ipython
from ipywidgets import Widget, widget_serialization

_closers: dict[str, list[Callable[[], None]]] = {}  # by the cell's id
_made: list[Callable[[], None]] = []  # in the cell that is running
_open_before = set(comm.get_comm_manager().comms)


def on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is now running is run again or deleted."""
    if _in_kernel:
        _made.append(close)


def _request() -> dict[str, Any]:
    return _shell.get_parent().get("metadata", {})


def _before_cell(_: object) -> None:
    request = _request()
    cells = [request.get("cellId", ""), *request.get("deletedCells", [])]
    if closers := [close for cell in cells for close in _closers.pop(cell, [])]:
        while closers:
            closers.pop()()
        gc.collect()  # figures are full of cycles, and their pixels are too big to wait
    _open_before.clear()
    _open_before.update(comm.get_comm_manager().comms)


def _after_cell(_: object) -> None:
    if _made and (cell := _request().get("cellId")):
        new = set(comm.get_comm_manager().comms) - _open_before
        found = [widget_serialization["from_json"](f"IPY_MODEL_{name}", None) for name in new]
        _closers[cell] = [*_made, *(widget.close for widget in found if isinstance(widget, Widget))]
    _made.clear()


_shell: Any = get_ipython()
_in_kernel = hasattr(_shell, "kernel")
if _in_kernel:
    _shell.events.register("pre_run_cell", _before_cell)
    _shell.events.register("post_run_cell", _after_cell)
