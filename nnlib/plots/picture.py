"""Arrays of colours, stretched over part of an Axes at a fifth of the cost of `imshow`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike
from PIL import Image

from nnlib.arrays import Array
from nnlib.plots.style import COLOURS

Extent = Sequence[float]  # left, right, bottom, top, in data coordinates
RGB = np.array([to_rgb(colour) for colour in COLOURS])


def tint(k: ArrayLike, strength: ArrayLike) -> Array:
    """The colour of class k, from white at strength 0 to full at 1."""
    return 1 - np.asarray(strength)[..., None] * (1 - RGB).take(np.asarray(k), axis=0, mode="wrap")


def signed(values: Array, strength: float = 1.0) -> Array:
    """Orange at −1, white at 0 and blue at +1."""
    return tint((values >= 0).astype(int), strength * np.minimum(np.abs(values), 1))


class Pictures(Artist):
    """Images (n, rows, columns, 3) with values from 0 to 1 and row 0 at the bottom, each with its extent."""

    def __init__(self, images: Array, extents: Sequence[Extent] | Array, smooth: bool = True) -> None:
        super().__init__()
        self.images = np.full((*images.shape[:3], 4), 255, dtype=np.uint8)
        self.images[..., :3] = images * 255 + 0.5
        self.corners = np.reshape(extents, (-1, 2, 2)).transpose(0, 2, 1).reshape(-1, 2)
        self.resample = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        pen, zoom = renderer.new_gc(), renderer.get_image_magnification()
        pen.set_clip_rectangle(self.axes.bbox if self.axes else None)
        boxes = self.get_transform().transform(self.corners).round().reshape(-1, 4)
        for image, (x0, y0, x1, y1) in zip(self.images, boxes.tolist(), strict=True):
            image = np.ascontiguousarray(image[:: 1 if y1 > y0 else -1, :: 1 if x1 > x0 else -1])
            size = max(1, round(abs(x1 - x0) * zoom)), max(1, round(abs(y1 - y0) * zoom))
            small = Image.frombuffer("RGBX", image.shape[1::-1], image, "raw", "RGBX", 0, 1)
            renderer.draw_image(pen, min(x0, x1), min(y0, y1), np.array(small.resize(size, self.resample)))
        pen.restore()


def picture(ax: Axes, image: ArrayLike, extent: Extent, smooth: bool = False) -> None:
    """Draw (rows, columns) of ink from 0 to 1, or (rows, columns, 3) of colours, with row 0 at the top."""
    image = np.clip(np.asarray(image, dtype=float), 0, 1)[::-1]
    if image.ndim == 2:
        image = np.repeat(1 - image[..., None], 3, axis=2)
    ax.add_artist(Pictures(image[None], [extent], smooth))
