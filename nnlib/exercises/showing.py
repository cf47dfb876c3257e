"""Values and solutions as short plain text, the same on every run."""

import ast
import inspect
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function

MOST_ITEMS = 12


def show(value: Any, digits: int = 4, depth: int = 5) -> str:
    """`value` as a learner would type it, with arrays as lists and functions by name."""
    if isinstance(value, np.ndarray) and value.size > 10 * MOST_ITEMS:
        return f"an array of shape {value.shape} that begins {show(value.flat[: MOST_ITEMS + 1], digits)}"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if value is ...:
        return "..."
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}" if not 1e3 <= abs(value) < 1e9 else f"{value:.{digits + 5}g}"
    if not isinstance(value, tuple | list | Mapping):
        return getattr(value, "__name__", "a function") if callable(value) else tidy(repr(value))
    if depth == 0:
        return "…"
    items = [show(item, digits, depth - 1) for item in list(value)[:MOST_ITEMS]]
    if isinstance(value, Mapping):
        items = [
            f"{key}: {show(v, digits, depth - 1)}" for key, v in zip(items, value.values(), strict=False)
        ]
    inside = ", ".join(items + ["…"] * (len(value) > MOST_ITEMS))
    if isinstance(value, tuple):
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return f"[{inside}]" if isinstance(value, list) else f"{{{inside}}}"


def tidy(text: str) -> str:
    """Cut a long text short, and drop memory addresses, which change from run to run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text.strip())
    return text if len(text) <= 300 else text[:300] + "…"


def table(rows: Sequence[tuple[str, str]]) -> str:
    """Labels on the left, and their texts, of any number of lines, on the right."""
    width = max((len(label) for label, text in rows if text), default=0)
    return "\n".join(
        f"{'' if i else label:<{width}}  {line}"
        for label, text in rows
        for i, line in enumerate(text.splitlines())
    )


def plain_source(function: Function) -> str:
    """The function as written, less the type annotations of its first line. Empty if there is no source."""
    try:
        lines = textwrap.dedent(inspect.getsource(function)).splitlines()
        node = ast.parse("\n".join(lines)).body[0]
    except OSError, TypeError, SyntaxError:
        return ""
    if not isinstance(node, ast.FunctionDef) or node.body[0].lineno == node.lineno:
        return "\n".join(lines)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    start = node.body[0].lineno - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return "\n".join([f"def {node.name}({ast.unparse(node.args)}):", *lines[start:]])
