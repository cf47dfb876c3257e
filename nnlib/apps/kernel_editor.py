"""A convolution's kernel as a control, whose weights are changed by clicking on them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array
from nnlib.labs.controls.pointer import OnFigure
from nnlib.labs.render.panels import Place


class KernelEditor(OnFigure):
    """A click adds 1 in the top half of a weight's square, and takes 1 in the bottom half.

    The lab draws the squares, one unit wide, with (0, 0) at the top left. Each preset gets a button.
    """

    cursor = "pointer"

    def __init__(self, presets: Mapping[str, ArrayLike], on: str) -> None:
        self.presets = {name: np.array(kernel) for name, kernel in presets.items()}
        super().__init__(next(iter(self.presets.values())), on)

    def press(self, place: Place, pixel: Array) -> bool:
        x, y = np.clip(place.to_data(pixel), 0, len(self.value) - 0.01)
        self.value = self.value.copy()
        self.value[int(y), int(x)] += 1 if y % 1 < 0.5 else -1
        return False

    def widgets(self, refresh: Callable[[], None]) -> list[Any]:
        return [self._button(name, kernel.copy, refresh) for name, kernel in self.presets.items()]
