"""Changing numbers, set from kept pictures of digits and words as a printer sets type.

matplotlib takes a millisecond or two over each new text. This takes a fraction of that, and puts each piece
within half a pixel of its place. It serves for frames that are moving.
"""

import re
from functools import lru_cache
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from nnlib.labs.render.stamps import Stamp, cut

STEPS = 4  # places to a pixel
LARGEST = 20  # points; larger type would take too much memory to keep
PIECE = re.compile(r"[0-9]|[^0-9]+")
# Digits are equally wide, so zeros can be measured in their place.
ZEROS = str.maketrans("123456789", "0" * 9)


@lru_cache(maxsize=2048)
def _size(text: str, font: FontProperties, dpi: float) -> tuple[float, float, float]:
    return RendererAgg(1, 1, dpi).get_text_width_height_descent(text, font, False)


@lru_cache(maxsize=512)
def _offsets(text: str, font: FontProperties, dpi: float) -> list[float]:
    """Where each piece starts. The bars make spaces at either end count."""
    widths = [_size(f"|{text[: piece.start()]}|", font, dpi)[0] for piece in PIECE.finditer(text)]
    return [width - widths[0] for width in widths]


@lru_cache(maxsize=1024)
def _type(piece: str, font: FontProperties, dpi: float, ink: Any, right: float, up: float) -> Stamp:
    """A piece that starts a fraction of a pixel from the origin."""
    margin = round(2 * font.get_size_in_points() * dpi / 72)
    sheet = RendererAgg(round(_size(f"|{piece}|", font, dpi)[0]) + 2 * margin, 2 * margin, dpi)
    pen = sheet.new_gc()
    pen.set_foreground(ink)
    sheet.draw_text(pen, margin + right, margin - up, piece, font, 0)
    left, bottom, pixels = cut(sheet)
    return left - margin, bottom - margin, pixels


class Lettering(RendererBase):
    """Draws a Text on `renderer`, which keeps formulas, and large, slanting or clipped lines, for itself."""

    def __init__(self, renderer: RendererAgg) -> None:
        super().__init__()
        self.renderer = renderer
        for name in ("draw_path", "draw_tex", "points_to_pixels", "get_canvas_width_height"):
            setattr(self, name, getattr(renderer, name))

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        if ismath:
            return self.renderer.get_text_width_height_descent(s, prop, ismath)
        return _size(s.translate(ZEROS), prop.copy(), self.renderer.dpi)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or angle or gc.get_clip_rectangle() or prop.get_size_in_points() > LARGEST:
            self.renderer.draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        font, dpi, ink = prop.copy(), self.renderer.dpi, gc.get_rgb()  # a title's own font changes later
        pen = self.renderer.new_gc()
        row, up = divmod(round(STEPS * (self.renderer.height - y)) / STEPS, 1)
        for piece, offset in zip(PIECE.findall(s), _offsets(s.translate(ZEROS), font, dpi), strict=True):
            column, right = divmod(round(STEPS * (x + offset)) / STEPS, 1)
            left, bottom, pixels = _type(piece, font, dpi, ink, right, up)
            self.renderer.draw_image(pen, column + left, row + bottom, pixels)
