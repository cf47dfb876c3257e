"""What went wrong in a lab, in the learner's terms."""

import inspect
import sys
import traceback
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import matplotlib
from matplotlib.axes import Axes

PYPLOT = "matplotlib.pyplot"
HARMLESS = ("get_cmap", "setp", "getp", "imread", "rc_context")
LIBRARIES = (
    str(Path(__file__).parents[1]),
    str(Path(matplotlib.__file__).parents[1]),
    str(Path(inspect.__file__).parent),
)


def explain(error: Exception) -> str:
    """The error, and the last line of the learner's own code on the way to it."""
    own = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(LIBRARIES)]
    where = f"\nin {own[-1].name}, line {own[-1].lineno}:  {own[-1].line}" if own else ""
    advice = "\nHave the cells above been run?" if type(error) is NameError else ""
    return f"{type(error).__name__}: {error}{where}{advice}"


class _Pyplot(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return without_pyplot(getattr(sys.modules[PYPLOT], name))


def without_pyplot(value: Any) -> Any:
    """`value`, unless it is pyplot or a function of it that draws: those say what to write instead."""
    if isinstance(value, ModuleType) and value.__name__ == PYPLOT:
        return _Pyplot(PYPLOT)
    if not isinstance(value, FunctionType) or value.__module__ != PYPLOT or value.__name__ in HARMLESS:
        return value

    def refuse(*_: Any, **__: Any) -> None:
        name = value.__name__
        raise TypeError(f"A lab draws on its own Axes, which plt.{name} cannot reach. {_instead(name)}")

    return refuse


def _instead(name: str) -> str:
    if name in ("show", "figure", "subplots", "subplot", "gca", "gcf", "tight_layout", "close", "clf"):
        return "Remove it and use ax: the lab makes and shows the figure. For several Axes, use Panels."
    for method in (f"set_{name}", name):
        if hasattr(Axes, method):
            return f"Write ax.{method}(...) instead."
    return f"Write ax.figure.{name}(...) instead."
