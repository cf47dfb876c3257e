"""Draw a digit, and watch a network read it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib import plots
from nnlib.arrays import Array, examples
from nnlib.labs import Lab, Panels, Pointer
from nnlib.labs.render.panels import Place
from nnlib.network import Network

PEN = 1.3  # its radius in pixels, which gives a drawing as much ink as MNIST's digits have


def to_picture(strokes: Sequence[ArrayLike]) -> Array:
    """Strokes, each (n, 2) with y upwards, as 28 × 28 ink from 0 to 1, prepared as `datasets.mnist` was.

    The drawing is fitted into 20 × 20 pixels, and its centre of mass goes to the middle. One that leans or
    is very wide is first brought part of the way to the usual shape.
    """
    lines = _lines(strokes)
    if not lines:
        return np.zeros((28, 28))
    lines = _straightened(lines)
    width, height = np.ptp(np.vstack(lines), axis=0)
    across = np.clip(0.7 * height / max(width, 1e-9), 0.4, 1) ** 0.7
    lines = [line * (20 - 2 * PEN) for line in _fitted([line * (across, 1) for line in lines])]
    ink = np.clip(PEN + 0.5 - _distances(lines, 28), 0, 1)
    middle = np.arange(28) - 14  # MNIST's middle is pixel (14, 14)
    shift = np.array([-middle @ ink.sum(axis=0), middle @ ink.sum(axis=1)]) / ink.sum()
    return np.clip(PEN + 0.5 - _distances([line + shift for line in lines], 28), 0, 1)


def to_pixels(strokes: Sequence[ArrayLike]) -> Array:
    """The same as 8 × 8 ink, prepared as `datasets.digits` was.

    Those were bitmaps of 32 × 32 dots, with the ink counted in blocks of 4 × 4. They fill the height, are
    about 21 dots wide, and have about 313 dots of ink whichever digit they are.
    """
    lines = _lines(strokes)
    if not lines:
        return np.zeros((8, 8))
    lines = _fitted(_straightened(lines))
    width, height = np.maximum(np.ptp(np.vstack(lines), axis=0), 1e-9)
    pen = 3.0  # its radius sets the margins, and the margins set its radius: a second pass settles both
    for _ in range(2):
        up = (33 - 2 * pen) / max(height, width / 2)
        across = min((21 - 2 * pen) / width, 1.3 * up)  # widened no more, so that a wobbly 1 stays a 1
        distances = _distances([line * (across, up) for line in lines], 32)
        pen = min(np.sort(distances, axis=None)[313], 5.0)
    return np.clip(pen + 0.5 - distances, 0, 1).reshape(8, 4, 8, 4).mean(axis=(1, 3))


def _lines(strokes: Sequence[ArrayLike]) -> list[Array]:
    """The strokes, checked. One tap is not yet a drawing."""
    lines = [examples(stroke, 2) for stroke in strokes if np.size(stroke)]
    return lines if lines and np.ptp(np.vstack(lines), axis=0).any() else []


def _fitted(lines: Sequence[Array]) -> list[Array]:
    """Centred on (0, 0), with a longer side of 1."""
    low, high = np.vstack(lines).min(axis=0), np.vstack(lines).max(axis=0)
    return [(line - (low + high) / 2) / (high - low).max() for line in lines]


def _straightened(lines: Sequence[Array]) -> list[Array]:
    """With half the slant taken out. A leaning 6 is read as a 4, but a 7 needs some of its lean."""
    spacing = np.ptp(np.vstack(lines), axis=0).max() / 100
    path = np.concatenate([_evenly(line, spacing) for line in lines])
    path -= path.mean()
    slant = np.clip(path.real @ path.imag / (path.imag @ path.imag + spacing**2), -1, 1)
    return [line @ [[1, 0], [-slant / 2, 1]] for line in lines]


def _evenly(line: Array, spacing: float) -> Array:
    """Points x + iy at equal steps along a line, however fast each part of it was drawn."""
    along = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
    steps = np.linspace(0, along[-1], 2 + int(along[-1] / spacing))
    return np.interp(steps, along, line[:, 0] + 1j * line[:, 1])


def _distances(lines: Sequence[Array], side: int) -> Array:
    """From each pixel of a square picture, whose centre is (0, 0), to the nearest line."""
    # Snapped to quarter pixels, so that the work is bounded however long the scribble.
    path = np.unique(np.round(4 * np.concatenate([_evenly(line, 0.5) for line in lines]))) / 4
    places = np.arange(side) - (side - 1) / 2
    across, up = (places - path.real[:, None]) ** 2, (places[::-1] - path.imag[:, None]) ** 2
    return np.sqrt((up[:, :, None] + across[:, None, :]).min(axis=0))


def _example() -> Array:
    """A 3, as two arcs."""
    upper, lower = np.radians(np.linspace(150, -90, 30)), np.radians(np.linspace(90, -150, 30))
    x = np.append(0.46 + 0.19 * np.cos(upper), 0.46 + 0.23 * np.cos(lower))
    y = np.append(0.68 + 0.15 * np.sin(upper), 0.35 + 0.18 * np.sin(lower))
    return np.column_stack([x, y])


class Pen(Pointer):
    """Strokes on a pad that runs from 0 to 1. They begin as a 3, which the first press wipes away."""

    def __init__(self, on: str | None = None) -> None:
        super().__init__(on, "strokes", [_example()])

    def press(self, place: Place, pixel: Array) -> bool:
        if self.value is self.start:
            self.value = []
        return super().press(place, pixel)


def draw_strokes(pad: Axes, strokes: Sequence[Array]) -> None:
    """The pad, with what a `Pen` has drawn on it."""
    gap = np.full((1, 2), np.nan)
    path = np.vstack([gap, *(part for stroke in strokes for part in (stroke, gap))])
    ends = np.reshape([stroke[0] for stroke in strokes if len(stroke)], (-1, 2))  # a tap has no length
    pad.plot(*path.T, color=plots.INK, lw=9, solid_capstyle="round")
    pad.plot(*ends.T, "o", color=plots.INK, ms=9, mew=0)
    pad.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal", title="draw here")


def draw_reading(ax: Axes, p: Array) -> None:
    """The ten digits' probabilities, which are all 0 while there is nothing to read."""
    colours = [plots.GREEN if k == p.argmax() else plots.GREY for k in range(10)]
    plots.bars(ax, p, list("0123456789"), colours=colours, label="")
    verdict = f"reads {p.argmax()}, with probability {plots.chance(p.max())}"
    ax.set(xlabel="digit", ylabel="probability", title=verdict if p.any() else "nothing to read yet")


PREPARE = {  # by a network's number of inputs
    784: to_picture,
    196: lambda strokes: to_picture(strokes).reshape(14, 2, 14, 2).mean(axis=(1, 3)),
    64: to_pixels,
}


def digit_pad(network: Network) -> Lab:
    """A pad to draw on, for a network that reads digits.

    It was trained on `datasets.mnist()`, whole or halved to 14 × 14, or on `datasets.digits()` divided by 16.
    """
    if not isinstance(network, Network):
        raise TypeError(f"digit_pad needs a Network, not {type(network).__name__}")
    if network.sizes[0] not in PREPARE or (network.sizes[-1], network.output) != (10, "softmax"):
        raise ValueError(f"digit_pad needs 784, 196 or 64 inputs and 10 softmax outputs, not {network}")

    def read_digit(pad: Axes, seen: Axes, chances: Axes, strokes: list[Array]) -> None:
        """A pad to draw a digit on, the small picture made from it, and the network's ten probabilities."""
        pixels = PREPARE[network.sizes[0]](strokes)
        draw_strokes(pad, strokes)
        plots.picture(seen, pixels, (0, 1, 0, 1))
        seen.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal", title="what it sees")
        draw_reading(chances, network.predict_proba(pixels.reshape(1, -1))[0] * pixels.any())

    panels = Panels("pad", "seen", "chances", size=(8.4, 3.3), widths=(3, 1.6, 3))
    return Lab(read_digit, panels, {"strokes": Pen()})
