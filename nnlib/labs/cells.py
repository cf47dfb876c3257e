"""Each cell's labs: closed when the cell runs again or is deleted, and shown again after a reload."""

import gc
import json
from collections.abc import Callable
from typing import Any

import comm
from IPython import get_ipython
from IPython.display import display
from ipywidgets import Widget, widget_serialization

WIDGET = "application/vnd.jupyter.widget-view+json"
STILL = {"nnlib": {"still": True}}  # the output metadata that marks a lab

_closers: dict[str, list[Callable[[], None]]] = {}  # by the cell's id
_made: list[Callable[[], None]] = []  # in the cell that is running
_followers: dict[Callable[[], None], Callable[[], None]] = {}  # by their lab's closer
_shown: dict[str, list[dict[str, Any]]] = {}  # each cell's labs, as outputs
_open_before = set(comm.get_comm_manager().comms)


def on_rerun(close: Callable[[], None], after_cell: Callable[[], None] = lambda: None) -> None:
    """Call `close` when the cell that is now running is run again or deleted.

    Until then, call `after_cell` whenever another cell has run.
    """
    if _in_kernel:
        _made.append(close)
        _followers[close] = after_cell


def show(bundle: dict[str, Any], alt: str) -> None:
    """Display a lab's widget and its still as one output."""
    metadata = {**STILL, "image/png": {"alt": alt}}
    display(bundle, raw=True, metadata=metadata)
    if cell := running():
        output = {"output_type": "display_data", "data": bundle, "metadata": metadata}
        _shown.setdefault(cell, []).append(output)


def live_outputs() -> str:
    """What jupyter/extension/labs.js asks for when a notebook is opened on a kernel that is still alive."""
    alive = comm.get_comm_manager().comms
    return json.dumps(
        {cell: [o for o in labs if o["data"][WIDGET]["model_id"] in alive] for cell, labs in _shown.items()}
    )


def running() -> str | None:
    """The id of the cell that someone is running in an editor."""
    return _request().get("cellId") if _in_kernel else None


def _request() -> dict[str, Any]:
    return _shell.kernel.get_parent().get("metadata", {})


def _before_cell(_: object) -> None:
    request = _request()
    cells = [request.get("cellId", ""), *request.get("deletedCells", [])]
    for cell in cells:
        _shown.pop(cell, None)
    if closers := [close for cell in cells for close in _closers.pop(cell, [])]:
        while closers:
            _followers.pop(closers[-1], None)
            closers.pop()()
        gc.collect()  # figures are full of cycles, and their pixels are too big to wait
    _open_before.clear()
    _open_before.update(comm.get_comm_manager().comms)


def _after_cell(_: object) -> None:
    for close, follow in _followers.items():
        if close not in _made:
            follow()
    if _made and (cell := running()):
        new = set(comm.get_comm_manager().comms) - _open_before
        found = [widget_serialization["from_json"](f"IPY_MODEL_{name}", None) for name in new]
        _closers[cell] = [*_made, *(widget.close for widget in found if isinstance(widget, Widget))]
    _made.clear()


_shell: Any = get_ipython()
_in_kernel = hasattr(_shell, "kernel")
if _in_kernel:
    _shell.events.register("pre_run_cell", _before_cell)
    _shell.events.register("post_run_cell", _after_cell)
