"""What went wrong in a lab, in the learner's terms."""

import dis
import inspect
import traceback
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes

LIBRARIES = (
    str(Path(__file__).parents[1]),
    str(Path(matplotlib.__file__).parents[1]),
    str(Path(inspect.__file__).parent),
)


def explain(error: Exception) -> str:
    """The error, and the last line of the learner's own code on the way to it."""
    own = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(LIBRARIES)]
    where = f"\nin {own[-1].name}, line {own[-1].lineno}:  {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error}{where}"


def pyplot_advice(function: Callable[..., Any], seen: tuple[Any, ...] = ()) -> str:
    """What to write instead, if this function or a helper of it calls pyplot, which draws elsewhere."""
    if not inspect.isfunction(function) or function in seen:
        return ""
    for this, following in pairwise(dis.get_instructions(function)):
        used = function.__globals__.get(this.argval) if this.opname == "LOAD_GLOBAL" else None
        if inspect.ismodule(used) and following.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            used = vars(used).get(following.argval)
        if not inspect.isfunction(used):
            continue
        if used.__globals__ is function.__globals__:
            if advice := pyplot_advice(used, (*seen, function)):
                return advice
        elif used.__module__ == "matplotlib.pyplot" and used.__name__ not in ("get_cmap", "setp"):
            return f"A lab draws on its own Axes, which plt.{used.__name__} cannot reach. {_instead(used)}"
    return ""


def _instead(call: Callable[..., Any]) -> str:
    name = call.__name__
    if name in ("show", "figure", "subplots", "subplot", "gca", "gcf", "tight_layout", "close", "clf"):
        return "Remove it and use ax: the lab makes and shows the figure. For several Axes, use Panels."
    for method in (f"set_{name}", name):
        if hasattr(Axes, method):
            return f"Write ax.{method}(...) instead."
    return f"Write ax.figure.{name}(...) instead."
