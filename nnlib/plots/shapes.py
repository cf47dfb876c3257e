"""Lines, fills and markers with nothing to configure, at a third of the cost of matplotlib's own."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from nnlib.plots.style import INK

_marker: Any = cache(MarkerStyle)


class Shape(Artist):
    """A path that adds itself to `ax`. With a `marker`, one is drawn at each corner, `size` points wide."""

    def __init__(
        self,
        ax: Axes,
        path: Path,
        zorder: float,
        fill: Any = None,
        edge: Any = INK,
        width: float = 0,
        marker: str | None = None,
        size: float = 0,
    ) -> None:
        super().__init__()
        self.path, self.zorder, self.marker, self.size = path, zorder, marker, size
        self.fill, self.edge, self.width = None if fill is None else to_rgba(fill), edge, width
        ax.add_artist(self)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        pen, where = renderer.new_gc(), self.get_transform()
        pen.set_clip_rectangle(self.get_clip_box())
        pen.set_foreground(self.edge)
        pen.set_linewidth(self.width)
        path = where.transform_path_non_affine(self.path), where.get_affine()
        if self.marker:
            mark, pixels = _marker(self.marker), renderer.points_to_pixels(self.size)
            pen.set_joinstyle(mark.get_joinstyle())
            pen.set_snap(pixels >= (mark.get_snap_threshold() or np.inf))
            renderer.draw_markers(pen, mark.get_path(), mark.get_transform().scale(pixels), *path, self.fill)
        else:
            renderer.draw_path(pen, *path, self.fill)
        pen.restore()
