"""Where each part of the network's diagram lies, what is under the pointer, and what a click there means."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nnlib.apps.playground.setup import FEATURES, MOST_LAYERS, MOST_UNITS, Setup
from nnlib.arrays import Array
from nnlib.plots.diagram import unit_positions

WIDTH, HEIGHT = 572, 560  # in pixels
TOP, BOTTOM = 466, 28  # of the units
HEADING, COUNTS = 508, 480
REACH = 7


class Spot(NamedTuple):
    """A "feature" i, a "unit" i, a "weight" from i to j, or a button that adds i "layers" or "units"."""

    kind: str
    layer: int = 0
    i: int = 0
    j: int = 0


class Layout:
    """`locked` may hold "features" and "hidden", which then offer nothing to click."""

    def __init__(
        self, features: tuple[str, ...], hidden: tuple[int, ...], outputs: int, locked: frozenset[str]
    ) -> None:
        self.hidden, self.locked = hidden, locked
        self.offered = features if "features" in locked else tuple(FEATURES)
        self.active = np.isin(self.offered, features)
        sizes = [len(self.offered), *hidden, outputs]
        self.columns = np.linspace(80, WIDTH - 32, len(sizes))
        largest = min(54, 0.56 * (self.columns[1] - self.columns[0]))
        self.tiles: list[Array] = []  # the centres in each column
        self.halves: list[float] = []  # half the side of a tile in each column
        for x, n in zip(self.columns, sizes, strict=True):
            pitch = min(1.5 * largest, (TOP - BOTTOM) / n)
            steps = (unit_positions([n])[0][:, 1] - 0.5) * max(n, 1 / 0.42)
            self.tiles.append(np.column_stack([np.full(n, x), (TOP + BOTTOM) / 2 + pitch * steps]))
            self.halves.append(min(largest, 0.8 * pitch) / 2)
        units = [self.tiles[0][self.active], *self.tiles[1:]]
        self.ports = [
            (left + np.array([a, 0]), right - np.array([b, 0]))
            for (left, a), (right, b) in pairwise(zip(units, self.halves, strict=True))
        ]
        self.buttons: dict[Spot, tuple[float, float]] = {}
        for change in () if "hidden" in locked else (-1, 1):
            self.buttons[Spot("layers", 0, change)] = (self.columns.mean() + 70 * change, HEADING)
            for layer, x in enumerate(self.columns[1:-1]):
                self.buttons[Spot("units", layer, change)] = (x + 20 * change, COUNTS)

    def box(self, layer: int, i: int) -> tuple[float, float, float, float]:
        """A tile's left, right, bottom and top."""
        (x, y), half = self.tiles[layer][i], self.halves[layer]
        return x - half, x + half, y - half, y + half

    def usable(self, button: Spot) -> bool:
        if button.kind == "layers":
            return 0 <= len(self.hidden) + button.i <= MOST_LAYERS
        return 1 <= self.hidden[button.layer] + button.i <= MOST_UNITS

    def find(self, point: Any, reach: float = REACH) -> Spot | None:
        """The button or tile at this point, or else the nearest weight within `reach`."""
        point = np.asarray(point)
        for button, centre in self.buttons.items():
            if np.hypot(*(point - centre)) <= 11:
                return button
        for layer, (centres, half) in enumerate(zip(self.tiles, self.halves, strict=True)):
            for i in np.flatnonzero(np.abs(centres - point).max(axis=1) <= half + 1):
                return Spot("unit" if layer else "feature", layer, int(i))
        layer = int(np.clip(np.searchsorted(self.columns, point[0]) - 1, 0, len(self.ports) - 1))
        left, right = self.ports[layer]
        along, offset = right[None] - left[:, None], point - left[:, None]
        share = np.clip(np.sum(offset * along, axis=2) / np.sum(along**2, axis=2), 0, 1)
        distances = np.linalg.norm(offset - share[..., None] * along, axis=2)
        i, j = np.unravel_index(distances.argmin(), distances.shape)
        return Spot("weight", layer, int(i), int(j)) if distances[i, j] <= reach else None

    def change_for(self, spot: Spot, setup: Setup) -> dict[str, Any]:
        """The settings that a click on a feature or a button changes, if it can."""
        hidden = list(setup.hidden)
        if spot.kind == "feature":
            features = set(setup.features) ^ {self.offered[spot.i]}
            return {"features": tuple(features)} if features and "features" not in self.locked else {}
        if not self.usable(spot):
            return {}
        if spot.kind == "units":
            hidden[spot.layer] += spot.i
        else:
            hidden = hidden[:-1] if spot.i < 0 else hidden + (hidden[-1:] or [2])
        return {"hidden": tuple(hidden)}


layout_for = lru_cache(maxsize=16)(Layout)
