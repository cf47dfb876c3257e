"""The playground's figure. Its panels are placed by hand, so that nothing shifts when the network changes."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nnlib.apps.playground.layout import HEIGHT, WIDTH
from nnlib.labs.render.panels import DPI, Panels

FULL_WIDTH = 980
BOXES = {  # left, bottom, width and height, in pixels
    "network": (0, 0, WIDTH, HEIGHT),
    "output": (630, 204, 328, 328),
    "loss": (630, 44, 328, 88),
}


class FixedPanels(Panels):
    placed_by_hand = True

    def __init__(self) -> None:
        super().__init__(*BOXES, size=(FULL_WIDTH / DPI, HEIGHT / DPI))

    def figure(self, kind: type[Axes] = Axes) -> tuple[Figure, list[Any]]:
        figure = Figure(self.size, DPI, facecolor="white")
        shares = [(x / FULL_WIDTH, y / HEIGHT, w / FULL_WIDTH, h / HEIGHT) for x, y, w, h in BOXES.values()]
        return figure, [figure.add_axes(box, axes_class=kind) for box in shares]
