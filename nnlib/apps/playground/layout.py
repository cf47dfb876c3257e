"""Where each part of the network's diagram lies, what is under the pointer, and what a click there means."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nnlib.apps.playground.setup import FEATURES, MOST_LAYERS, MOST_UNITS
from nnlib.arrays import Array
from nnlib.network import Network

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

    def parameter(self, network: Network) -> tuple[Array, tuple[int, ...]]:
        """The array and the index of this weight, or of this unit's bias."""
        if self.kind == "weight":
            return network.weights[self.layer], (self.i, self.j)
        return network.biases[self.layer - 1], (self.i,)


class Layout:
    """`locked` may hold "features" and "hidden", which then offer nothing to click."""

    def __init__(
        self, features: tuple[str, ...], hidden: tuple[int, ...], outputs: int, locked: frozenset[str]
    ) -> None:
        self.features, self.hidden, self.locked = features, hidden, locked
        self.offered = features if "features" in locked else tuple(FEATURES)
        sizes = [len(self.offered), *hidden, outputs]
        self.columns = np.linspace(80, WIDTH - 32, len(sizes))
        largest = min(54, 0.56 * (self.columns[1] - self.columns[0]))
        self.tiles: list[Array] = []  # the centres in each column
        self.halves: list[float] = []  # half the side of a tile in each column
        for x, n in zip(self.columns, sizes, strict=True):
            pitch = min(1.5 * largest, (TOP - BOTTOM) / n)
            steps = (n - 1) / 2 - np.arange(n)
            self.tiles.append(np.column_stack([np.full(n, x), (TOP + BOTTOM) / 2 + pitch * steps]))
            self.halves.append(min(largest, 0.8 * pitch) / 2)
        (xs, ys), half = np.concatenate(self.tiles).T, np.repeat(self.halves, sizes)
        self.boxes = np.column_stack([xs - half, xs + half, ys - half, ys + half])  # of all tiles in turn
        chosen = np.isin(self.offered, features)
        self.active = np.append(chosen, [True] * sum(sizes[1:]))
        units = [self.tiles[0][chosen], *self.tiles[1:]]
        self.ports = [
            (left + np.array([a, 0]), right - np.array([b, 0]))
            for (left, a), (right, b) in pairwise(zip(units, self.halves, strict=True))
        ]
        self.buttons: dict[Spot, tuple[float, float]] = {}
        for change in () if "hidden" in locked else (-1, 1):
            self.buttons[Spot("layers", 0, change)] = (self.columns.mean() + 72 * change, HEADING)
            for layer, x in enumerate(self.columns[1:-1]):
                self.buttons[Spot("units", layer, change)] = (x + 20 * change, COUNTS)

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

    def change_for(self, spot: Spot) -> dict[str, Any]:
        """The settings that a click on a feature or a button changes, if it can."""
        hidden = list(self.hidden)
        if spot.kind == "feature":
            features = set(self.features) ^ {self.offered[spot.i]}
            return {"features": tuple(features)} if features and "features" not in self.locked else {}
        if spot.kind == "units":
            hidden[spot.layer] += spot.i
        else:
            hidden = hidden[:-1] if spot.i < 0 else hidden + (hidden[-1:] or [2])
        fits = len(hidden) <= MOST_LAYERS and all(1 <= n <= MOST_UNITS for n in hidden)
        return {"hidden": tuple(hidden)} if fits and tuple(hidden) != self.hidden else {}


layout_for = lru_cache(maxsize=16)(Layout)
