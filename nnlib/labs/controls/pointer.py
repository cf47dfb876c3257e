"""The mouse, a finger or the keyboard's crosshair, as a control."""

from collections.abc import Callable
from typing import Any, Literal

import ipywidgets
import numpy as np

from nnlib.arrays import Array
from nnlib.labs.render.panels import Place

TREMBLE = 8  # pixels: a press that moves no further is a click, and replaces no stroke


class OnFigure:
    """A control that lives on one panel: the first, unless `on` names another."""

    cursor = "crosshair"
    hovers = False

    def __init__(self, value: Any, on: str | None) -> None:
        self.value, self.start, self.on = value, value, on

    def press(self, place: Place, pixel: Array) -> bool:
        """Return True to take this press, and the drag that follows it."""
        raise NotImplementedError

    def drag(self, place: Place, pixel: Array) -> None:
        raise NotImplementedError

    def hover(self, place: Place, pixel: Array) -> None:
        """Called only if `hovers` is true."""

    def widgets(self, refresh: Callable[[], None]) -> list[ipywidgets.Widget]:
        """Any buttons that go with the control."""
        return []

    def _button(self, label: str, value: Callable[[], Any], refresh: Callable[[], None]) -> Any:
        def clicked(_: object) -> None:
            self.value = value()
            refresh()

        button = ipywidgets.Button(description=label)
        button.on_click(clicked)
        return button


class Pointer(OnFigure):
    """Where the learner points, in data coordinates. The value is `start` until they do. By `kind`:

    "click"    the last (x, y) that was clicked or dragged over
    "hover"    the (x, y) under the pointer, and `start` again when it leaves the panel
    "stroke"   the last stroke, an (n, 2) array
    "strokes"  a list of all the strokes, with a button that clears it
    """

    def __init__(
        self,
        on: str | None = None,
        kind: Literal["click", "hover", "stroke", "strokes"] = "click",
        start: Any = None,
    ) -> None:
        if kind not in ("click", "hover", "stroke", "strokes"):
            raise ValueError(f'kind must be "click", "hover", "stroke" or "strokes", not {kind!r}')
        super().__init__([] if kind == "strokes" and start is None else start, on)
        self.kind, self.hovers = kind, kind == "hover"

    def press(self, place: Place, pixel: Array) -> bool:
        if self.kind == "stroke":
            self._stroke, self._from = np.empty((0, 2)), pixel
        elif self.kind == "strokes":
            self.value = [*self.value, np.empty((0, 2))]
        self.drag(place, pixel)
        return not self.hovers

    def drag(self, place: Place, pixel: Array) -> None:
        point = place.to_data(pixel)
        if self.kind == "stroke":
            begun = self.value is self._stroke or np.hypot(*(pixel - self._from)) > TREMBLE
            self._stroke = np.vstack([self._stroke, point])
            if begun:
                self.value = self._stroke
        elif self.kind == "strokes":
            *earlier, stroke = self.value or [np.empty((0, 2))]
            self.value = [*earlier, np.vstack([stroke, point])]
        else:
            self.value = tuple(point.tolist())

    def hover(self, place: Place, pixel: Array) -> None:
        self.value = tuple(place.to_data(pixel).tolist()) if place.holds(pixel) else self.start

    def widgets(self, refresh: Callable[[], None]) -> list[ipywidgets.Widget]:
        return [self._button("clear", list, refresh)] if self.kind == "strokes" else []
