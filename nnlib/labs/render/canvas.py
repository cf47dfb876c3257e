"""Turns a drawing function into pixels, drawing again only what can have changed."""

from collections.abc import Callable, Iterator
from itertools import combinations, takewhile
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.legend import Legend
from matplotlib.spines import Spine
from matplotlib.text import Text

from nnlib.arrays import Array
from nnlib.labs.render.axes import LiveAxes, OtherSettings
from nnlib.labs.render.lettering import Lettering
from nnlib.labs.render.panels import DPI, Panels, Place
from nnlib.labs.render.stamps import Group, Stamps, text_key


class Sheet:
    """The pixels at one density, with the background (ticks and labels) that was last drawn on them."""

    def __init__(self, panels: Panels, density: float) -> None:
        width, height = (int(inches * (DPI * density) + 1e-8) for inches in panels.size)
        self.renderer = RendererAgg(width, height, DPI * density)
        self.stamps = Stamps(self.renderer)
        self.lettering = Lettering(self.renderer)
        self.scene: Any = None
        self.background: Any = None
        self.steady: tuple[list[Any], Any] = [], None  # the lowest stamps' keys, and the picture up to them
        self.hidden: list[Artist] = []


class Canvas:
    def __init__(self, panels: Panels) -> None:
        self.panels = panels
        self.sheets: dict[float, Sheet] = {}
        self.places: dict[str, Place] = {}
        self.reusable = False

    def render(self, draw: Callable[..., object], density: float = 1, moving: bool = False) -> Array:
        """Call `draw` with the Axes, and return (height, width, 4) pixels, good until the next call.

        They are plain matplotlib's, except that a `moving` frame's new texts are set by `Lettering`.
        """
        if density not in self.sheets:
            self.sheets = dict(list(self.sheets.items())[-1:])  # two are in use: moving, and at rest
            self.sheets[density] = Sheet(self.panels, density)
        sheet = self.sheets[density]
        reuse, self.reusable = self.reusable, False  # stays so if this frame fails or is interrupted
        if not (reuse and self._call(draw, density)):
            self._start()
            reuse = self._call(draw, density)
            self._lay_out()
            if reuse and any(ax.get_adjustable() == "datalim" for ax in self.axes):
                self._call(draw, density)  # as after axis("equal"), where the limits depend on the layout
        if reuse:
            self._draw_changes(sheet, moving)
        else:
            self.figure.draw(sheet.renderer)
        self.places = {name: Place(ax) for name, ax in zip(self.panels.names, self.axes, strict=True)}
        self.reusable = reuse
        return np.asarray(sheet.renderer.buffer_rgba())

    def titles(self) -> list[str]:
        return [title for ax in self.axes if (title := ax.get_title() or ax.get_title("left"))]

    def _start(self) -> None:
        self.figure, axes = self.panels.figure(LiveAxes)
        self.axes: list[LiveAxes] = axes
        FigureCanvasAgg(self.figure)
        for ax in self.axes:
            ax.prepare()

    def _call(self, draw: Callable[..., object], density: float) -> bool:
        """Run the lab. True if it changed nothing that the next frame could not undo."""
        self.figure.dpi = DPI * density
        try:
            for ax in self.axes:
                ax.begin()
            draw(*self.axes)
            for ax in self.axes:
                ax.end()
        except OtherSettings:
            return False
        for ax in self.axes:
            ax.new = False
        return len(self.figure.get_children()) == 1 + len(self.axes) and not any(
            ax.touched() for ax in self.axes
        )

    def _lay_out(self) -> None:
        for ax in self.axes:
            for artist in ax.added():
                artist.set_in_layout(isinstance(artist, Legend) or artist in ax.child_axes)
        # Axes with equal scales change shape as they are given room, and may then need more.
        for _ in range(0 if self.panels.placed_by_hand else 3):
            self.figure.tight_layout(pad=0.9, w_pad=1.6)
            if not self._crowded():
                break
        for sheet in self.sheets.values():
            sheet.scene = None

    def _crowded(self) -> bool:
        """Whether longer tick labels or a taller title now run off the figure, or into a neighbour."""
        boxes: list[Any] = [
            ax.get_tightbbox(bbox_extra_artists=[], for_layout_only=True)
            for ax in self.axes
            if ax.get_visible()
        ]
        page = self.figure.bbox
        outside = any(np.any(box.min < page.min) or np.any(box.max > page.max) for box in boxes)
        return outside or any(a.fully_overlaps(b) for a, b in combinations(boxes, 2))

    def _draw_changes(self, sheet: Sheet, moving: bool) -> None:
        scene = [
            (ax.viewLim.bounds, [len(title.get_text().splitlines()) for title in ax.titles])
            for ax in self.axes
        ]
        if scene != sheet.scene:
            if sheet.scene is not None and not self.panels.placed_by_hand and self._crowded():
                self._lay_out()
            self._draw_background(sheet)
            sheet.scene = scene
        layers = list(self._layers(sheet, moving))
        keys, stamps = [key for _, key, _ in layers], sheet.stamps
        stamps.next_frame()
        # The lowest layers, for as long as they are the last frame's stamps, become part of the background.
        steady = list(takewhile(stamps.before.get, keys))
        start = len(steady) if steady == sheet.steady[0] else 0
        sheet.renderer.restore_region(sheet.steady[1] if start else sheet.background)
        stamps.now |= {key: stamps.before[key] for key in steady}
        for i, (artist, key, if_new) in enumerate(layers[start:], start + 1):
            if key is None:
                artist.draw(sheet.renderer)
            else:
                stamps.draw(artist, key, if_new)
            if i == len(steady):
                sheet.steady = steady, sheet.renderer.copy_from_bbox(self.figure.bbox)
        for ax in self.axes:
            ax.accept()  # drawing makes some parts stale too

    def _layers(self, sheet: Sheet, moving: bool) -> Iterator[tuple[Artist, Any, Any]]:
        """From the bottom up: each artist, its key if it can be stamped, and what draws it if it is new."""
        lettering, renderer = (sheet.lettering, sheet.renderer) if moving else (None, None)
        for ax in self.axes:
            legends = [legend for legend, _ in ax.legends.values()]
            layers = [a for a in ax.get_children() if a not in ax.furniture or a in sheet.hidden]
            for artist in sorted(layers, key=Artist.get_zorder) if ax.get_visible() else []:
                if type(artist) is Text and not artist.get_path_effects():
                    if artist.get_text():
                        yield artist, text_key(artist), lettering
                elif isinstance(artist, Spine | Axis) or artist in legends:
                    yield artist, artist, renderer
                else:
                    yield artist, (artist, artist.key) if isinstance(artist, Group) else None, renderer

    def _draw_background(self, sheet: Sheet) -> None:
        """Everything but the lab's artists and the furniture that may have to lie on top of them."""
        sheet.hidden = []
        for ax in self.axes:
            sheet.hidden += ax.titles
            if ax.axison:
                sheet.hidden += ax.spines.values() if ax.get_frame_on() else []
                sheet.hidden += [axis for axis in (ax.xaxis, ax.yaxis) if _reaches_inside(axis)]
        shown = [a for a in sheet.hidden + [a for ax in self.axes for a in ax.added()] if a.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self.figure.draw(sheet.renderer)
        for artist in shown:
            artist.set_visible(True)
        sheet.background = sheet.renderer.copy_from_bbox(self.figure.bbox)
        sheet.stamps.now.clear()
        sheet.steady = [], None
        for ax in self.axes:
            ax.settle()


def _reaches_inside(axis: Axis) -> bool:
    """Whether an axis has grid lines or inward ticks."""
    ticks = [axis.majorTicks[0], axis.minorTicks[0]]
    return any(tick.gridline.get_visible() or tick.get_tickdir() != "out" for tick in ticks)
