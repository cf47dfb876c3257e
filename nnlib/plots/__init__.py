"""Functions that take a matplotlib Axes, live or not, and draw on it."""

from nnlib.plots.charts import bars, confusion, log_axis, loss_curves
from nnlib.plots.diagram import network
from nnlib.plots.fields import field, grid, regions
from nnlib.plots.letters import letters, word_list
from nnlib.plots.picture import picture
from nnlib.plots.plane import arrow, frame, line, points, ring
from nnlib.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    chance,
    colour,
    drawable,
    marker,
    number,
)

__all__ = [
    "BLUE", "GREEN", "GREY", "INK", "ORANGE", "PINK", "RED", "SKY", "arrow", "bars", "chance", "colour",
    "confusion", "drawable", "field", "frame", "grid", "letters", "line", "log_axis", "loss_curves", "marker",
    "network", "number", "picture", "points", "regions", "ring", "word_list",
]  # fmt: skip
