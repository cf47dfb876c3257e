"""Points that the learner can move and, if the lab allows it, add, remove and relabel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets
import numpy as np

from nnlib.arrays import Array, numbers
from nnlib.labs.controls.pointer import OnFigure
from nnlib.labs.render.panels import Place

REACH = 18  # pixels: enough for a fingertip


class Draggable(OnFigure):
    """One point (x, y), an (m, 2) array, or a Dataset. The value is a changed copy, of the same kind.

    The lab draws the points itself. With `edit=True`, a Dataset gets tools to add, remove and relabel.
    """

    cursor = "grab"

    def __init__(self, points: Any, on: str | None = None, edit: bool = False) -> None:
        self.labelled = hasattr(points, "classes")
        super().__init__(points if self.labelled else numbers("points", points).copy(), on)
        if self._positions().shape[1:] != (2,):
            raise ValueError(f"points must have two columns to be dragged, not {self._positions().shape}")
        if edit and not self.labelled:
            raise ValueError("edit=True needs a Dataset, so that new points can have a class")
        self.tool = ipywidgets.Dropdown(description="on a click", options=self._tools()) if edit else None
        self.held = 0

    def load(self, points: Any) -> None:
        """Start again from another Dataset."""
        self.value = self.start = points
        if self.tool and list(self.tool.options) != self._tools():
            self.tool.options = self._tools()
            self.tool.index = 0

    def _tools(self) -> list[tuple[str, Any]]:
        names = self.value.classes
        adding = [(f"add: {name}", k) for k, name in enumerate(names)] or [("add: −1", -1), ("add: +1", 1)]
        return [("move", "move"), *adding, ("remove", "remove"), *([("relabel", "relabel")] if names else [])]

    def _positions(self) -> Array:
        return self.value.X if self.labelled else np.array(self.value, float, ndmin=2)

    def press(self, place: Place, pixel: Array) -> bool:
        data, tool = self.value, self.tool.value if self.tool else "move"
        if not isinstance(tool, str):
            self.value = replace(data, X=np.vstack([data.X, place.to_data(pixel)]), y=np.append(data.y, tool))
            self.held = len(data.X)
            return True
        distances = np.hypot(*(place.to_pixels(self._positions()) - pixel).T)
        self.held = int(distances.argmin())
        if not self.labelled and np.ndim(data) == 1:  # a lone point comes to wherever you click
            self.drag(place, pixel)
        elif distances[self.held] > REACH:
            return False
        elif tool == "remove" and len(data.X) > 1:
            self.value = replace(data, X=np.delete(data.X, self.held, 0), y=np.delete(data.y, self.held))
        elif tool == "relabel":
            y = data.y.copy()
            y[self.held] = (y[self.held] + 1) % len(data.classes)
            self.value = replace(data, y=y)
        return tool == "move"

    def drag(self, place: Place, pixel: Array) -> None:
        X = self._positions().copy()
        X[self.held] = place.to_data(pixel)
        self.value = replace(self.value, X=X) if self.labelled else X.reshape(np.shape(self.value))

    def widgets(self, refresh: Callable[[], None]) -> list[ipywidgets.Widget]:
        restore = [self._button("put points back", lambda: self.start, refresh)] if self.labelled else []
        return [self.tool, *restore] if self.tool else restore
