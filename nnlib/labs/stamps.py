"""Pixels of things that are slow to draw and seldom change, kept so that they can be stamped again."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from PIL import Image

from nnlib.labs.same import look

MOST = 400
_scratch = lru_cache(maxsize=16)(RendererAgg)  # labs of one size share a blank sheet to cut stamps from


class Stamps:
    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer
        self.scratch = _scratch(renderer.width, renderer.height, renderer.dpi)
        self.kept: dict[Hashable, Any] = {}

    def draw(self, artist: Artist, key: Hashable) -> None:
        """Draw an artist that looks like every other with this key."""
        x, y, pixels = self.kept[key] = self.kept.pop(key, None) or self._cut(artist)  # the newest go last
        self.renderer.draw_image(self.renderer.new_gc(), x, y, pixels)
        if len(self.kept) > MOST:
            del self.kept[next(iter(self.kept))]

    def _cut(self, artist: Artist) -> tuple[int, int, Any]:
        self.scratch.clear()
        artist.draw(self.scratch)
        pixels = np.asarray(self.scratch.buffer_rgba())
        left, top, right, bottom = Image.fromarray(pixels).getbbox() or (0, 0, 1, 1)
        return left, len(pixels) - bottom, pixels[top:bottom, left:right][::-1].copy()


def text_key(text: Text) -> Hashable:
    """Everything that decides a text's pixels."""
    patch = text.get_bbox_patch()
    card = (look(patch), repr([type(shape := patch.get_boxstyle()), vars(shape)])) if patch else None
    where = text.get_transform().transform(text.get_unitless_position())
    font = hash(text.get_fontproperties())
    return look(text), font, str(text.get_color()), where.tobytes(), card
