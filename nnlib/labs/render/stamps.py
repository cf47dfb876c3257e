"""Pixels of things that are slow to draw and seldom change, kept so that they can be stamped again."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from PIL import Image

from nnlib.arrays import Array
from nnlib.labs.render.same import look

Stamp = tuple[int, int, Array]  # left, bottom, and pixels from the bottom up
_scratch = lru_cache(maxsize=16)(RendererAgg)  # labs of one size share a blank sheet to cut stamps from


def cut(sheet: RendererAgg) -> Stamp:
    """Whatever has been drawn on a blank sheet."""
    pixels = np.asarray(sheet.buffer_rgba())
    left, top, right, bottom = Image.fromarray(pixels).getbbox() or (0, 0, 1, 1)
    return left, len(pixels) - bottom, pixels[top:bottom, left:right][::-1].copy()


class Stamps:
    """A stamp is kept for as long as every frame uses it."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer
        self.now: dict[Hashable, Stamp | None] = {}
        self.before = self.now

    def next_frame(self) -> None:
        self.before, self.now = self.now, {}

    def draw(self, artist: Artist, key: Hashable, if_new: RendererBase | None = None) -> None:
        """Draw an artist that looks like every other with this key.

        One that the last frame lacked may never come again. With `if_new`, that renderer draws it, uncut.
        """
        if if_new and key not in self.before:
            self.now[key] = None
            artist.draw(if_new)
            return
        stamp = self.now[key] = self.before.get(key) or self._cut(artist)
        self.renderer.draw_image(self.renderer.new_gc(), *stamp)

    def _cut(self, artist: Artist) -> Stamp:
        sheet = _scratch(self.renderer.width, self.renderer.height, self.renderer.dpi)
        sheet.clear()
        artist.draw(sheet)
        return cut(sheet)


class Group(Artist):
    """Artists in data coordinates that a lab stamps as one. Give it a new `key` whenever they change."""

    def __init__(self, ax: Axes, parts: Sequence[Any], zorder: float) -> None:
        super().__init__()
        self.parts, self.zorder = parts, zorder
        self.key: Hashable = None
        for part in parts:
            part.set(figure=ax.figure, transform=ax.transData)

    def draw(self, renderer: Any) -> None:
        for part in self.parts if self.get_visible() else []:
            part.draw(renderer)


def text_key(text: Text) -> Hashable:
    """Everything that decides a text's pixels."""
    patch = text.get_bbox_patch()
    card = (look(patch), repr([type(shape := patch.get_boxstyle()), vars(shape)])) if patch else None
    where = text.get_transform().transform(text.get_unitless_position())
    font = hash(text.get_fontproperties())
    return look(text), font, str(text.get_color()), where.tobytes(), card
