"""Charts of numbers: loss curves, bars and the confusion matrix."""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.path import Path
from numpy.typing import ArrayLike

from nnlib import arrays
from nnlib.plots.picture import picture, tint
from nnlib.plots.shapes import Shape
from nnlib.plots.style import COLOURS, INK, RED, number, plain
from nnlib.training import History

PLACES = {
    "upper right": (1, 1), "lower left": (0, 0), "center right": (1, 0.5), "lower right": (1, 0),
    "upper center": (0.5, 1), "upper left": (0, 1),
}  # fmt: skip


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return number(value, format_spec)


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20…, so that a growing axis moves only now and then."""
    decade = 10.0 ** np.floor(np.log10(value))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= value)


def log_axis(ax: Axes, which: Literal["x", "y"], low: float, high: float) -> None:
    """A logarithmic axis between two powers of ten, labelled in plain text such as 10⁻³."""
    powers = range(round(np.log10(low)), round(np.log10(high)) + 1)
    powers = powers[:: 1 + len(powers) // 8]
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    labels = [f"{10.0**k:g}" if abs(k) < 3 else "10" + str(k).translate(raised) for k in powers]
    getattr(ax, f"set_{which}scale")("log")
    getattr(ax, f"set_{which}ticks")([10.0**k for k in powers], labels)
    getattr(ax, f"set_{which}ticks")([], minor=True)
    getattr(ax, f"set_{which}lim")(low, high)


def loss_curves(
    ax: Axes,
    history: History | Mapping[str, History],
    top: float | None = None,
    bottom: float = 0,
    held_out: str = "test",
) -> None:
    """The loss over time for one run (with its `held_out` loss, if any), or for several runs by name."""
    if isinstance(history, History):
        in_steps, curves = history.in_steps, {"training": (history.times, history.loss, INK)}
        if history.test_loss:
            curves[held_out] = (history.times[-len(history.test_loss) :], history.test_loss, RED)
    else:  # not orange or blue, which mean classes
        in_steps = any(h.in_steps for h in history.values())
        curves = {name: (h.times, h.loss, COLOURS[2 + i % 9]) for i, (name, h) in enumerate(history.items())}
    right = round_up(max(50, *(times[-1] for times, _, _ in curves.values())))
    top = top or round_up(max(1e-3, *(1.05 * loss[0] for _, loss, _ in curves.values())))
    ax.set_xlim(0, right)
    ax.set_ylim(bottom, top)
    lines = []
    for times, loss, ink in curves.values():
        heights = np.minimum(loss, 10 * top)  # a diverging loss leaves the frame without overflowing
        lines += ax.plot(times, heights, color=ink, lw=1.6, marker="o", ms=4, markevery=[-1])
    ax.set_xlabel("step" if in_steps else "epoch")
    ax.set_ylabel("loss E")
    if list(curves) != ["training"]:
        names = [plain(name) for name in curves]
        ax.legend(handles=lines, labels=names, loc=_clear_place(ax, lines, names))


def _clear_place(ax: Axes, lines: Sequence[Line2D], names: Sequence[str]) -> Any:
    """Where a legend hides least of these curves. matplotlib's "best" would cost more than a whole frame."""
    points = np.array([34 + 5.5 * max(map(len, names)), 10 + 12 * len(names)])
    size = points * ax.figure.dpi / 72 / ax.bbox.size  # as a share of the Axes
    left, bottom, width, height = ax.viewLim.bounds
    x = np.linspace(0, 1, 100)
    curves: Any = [np.transpose(line.get_xydata()) for line in lines]
    y = [np.interp(left + x * width, xs, ys, right=np.nan) for xs, ys in curves]
    corners = np.array(list(PLACES.values())) * (1 - size)
    across = (x >= corners[:, :1]) & (x <= corners[:, :1] + size[0])
    above = (np.array(y)[:, None] - bottom) / height - corners[:, 1:]
    return list(PLACES)[(across & (above >= 0) & (above <= size[1])).sum(axis=(0, 2)).argmin()]


def bars(
    ax: Axes,
    heights: ArrayLike,
    names: Sequence[str],
    limits: tuple[float, float] = (0, 1),
    colours: Sequence[str] | None = None,
    label: str | Callable[[float], str] = "{:.2f}",
) -> None:
    """A bar for each name, in the classes' colours, with its height written on it in the `label` format."""
    heights = arrays.column("heights", heights, len(names))
    low, high = limits
    shown = np.clip(heights, low, high)
    boxes = np.array(
        [[(i - 0.36, 0), (i - 0.36, h), (i + 0.36, h), (i + 0.36, 0)] for i, h in enumerate(shown)]
    )
    fills = np.resize(to_rgba_array(colours or COLOURS), (len(names), 4))
    for fill in dict.fromkeys(map(tuple, fills.tolist())):
        Shape(ax, Path.make_compound_path_from_polys(boxes[(fills == fill).all(axis=1)]), 1, fill)
    for i, height in enumerate(heights if label else []):
        text = label(height) if callable(label) else _Numbers().format(label, height)
        ax.text(i, max(shown[i], 0) + 0.015 * (high - low), text, ha="center", va="bottom", size=9)
    if low < 0:
        ax.axhline(0, color=INK, lw=0.8)
    ax.set_xticks(range(len(names)), [plain(name) for name in names])
    ax.set_xlim(-0.6, len(names) - 0.4)
    ax.set_ylim(low, high + 0.1 * (high - low))


def confusion(ax: Axes, y: ArrayLike, predicted: ArrayLike, classes: Sequence[str]) -> None:
    """How many examples of each true class (a row) were given each class (a column)."""
    k = len(classes)
    y = arrays.classes("y", y, k)
    pairs = y * k + arrays.classes("predicted", predicted, k, len(y))
    counts = np.bincount(pairs, minlength=k * k).reshape(k, k)
    share = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    green, red = 2, 4
    cells = tint(np.where(np.eye(k), green, red), 0.6 * np.sqrt(share))
    picture(ax, cells, (-0.5, k - 0.5, k - 0.5, -0.5))
    for row, column in np.argwhere(counts).tolist() if k <= 20 else []:
        ax.text(column, row, str(counts[row, column]), ha="center", va="center", size=10 if k <= 6 else 8)
    names = [plain(name if len(name) <= 20 else name[:19] + "…") for name in map(str, classes)]
    slant = {"rotation": 35, "ha": "right"} if k * max(map(len, names)) > 30 else {}
    ax.set_xticks(range(k), names, **slant)  # type: ignore[arg-type]
    ax.set_yticks(range(k), names)
    ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), xlabel="predicted", ylabel="true", aspect="equal")
