"""A lab: a drawing function, its controls, and the frames that they make together."""

import inspect
import math
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display

from nnlib.arrays import Array
from nnlib.jupyter import remarks
from nnlib.jupyter.printing import listening
from nnlib.labs import cells
from nnlib.labs.controls.play import Play
from nnlib.labs.controls.pointer import OnFigure
from nnlib.labs.controls.widgets import put, read, watched_trait, widget_for
from nnlib.labs.feedback import explain
from nnlib.labs.holding import Held
from nnlib.labs.page import view
from nnlib.labs.render.canvas import Canvas
from nnlib.labs.render.panels import Panels
from nnlib.labs.render.same import same

Event = tuple[Any, ...]  # ("press" | "drag" | "hover", x, y), or an action of Play's and its amount
PREVIEW = 0.3  # seconds that a learner waits, at most, while a run is played on for its still
_one_at_a_time = threading.RLock()  # the kernel may answer views on another thread than runs the cells
_one_core: Callable[[], Any] = nullcontext
if sys.platform != "emscripten":  # in the browser there is only one
    from threadpoolctl import ThreadpoolController

    # A frame's matrices are small. Shared among threads, they wait for cores that the browser is using.
    _one_core = partial(ThreadpoolController().limit, limits=1)


@dataclass(frozen=True)
class Frame:
    pixels: Array | None  # (height, width, 4), or None after an error
    error: str
    notes: str
    printed: str
    description: str
    play: dict[str, Any] | None

    def words(self) -> dict[str, Any]:
        """What goes to the page beside the picture."""
        words = {name: value for name, value in vars(self).items() if name != "pixels"}
        return words if self.pixels is None else words | {"shape": self.pixels.shape}


class Lab:
    """What `live` makes.

    An app may give `arrange(view)`, which returns its own layout of the view and the controls, and
    `notice(values)`, which sees the controls' values before each frame does.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        panels: Panels,
        controls: dict[str, Any],
        arrange: Callable[[widgets.Widget], widgets.Widget] | None = None,
        notice: Callable[[dict[str, Any]], None] = lambda values: None,
    ) -> None:
        self._held = Held(draw)
        self.draw = self._held.hold(draw)
        self.panels, self.canvas, self.notice = panels, Canvas(panels), notice
        self.summary = " ".join((inspect.getdoc(draw) or draw.__name__.replace("_", " ")).split())
        plays = [control for control in controls.values() if isinstance(control, Play)]
        if len(plays) > 1:
            raise ValueError("A lab has one Play. To run several trainers, have it return a list of them")
        self.play = plays[0] if plays else None
        self.controls, self._wanted = self._match(controls)
        # The page asks for a frame whenever one of these changes.
        self.watched = {name: c for name, c in self.controls.items() if isinstance(c, widgets.Widget)}
        self.on_figure = [control for control in self.controls.values() if isinstance(control, OnFigure)]
        for control in self.on_figure:
            if control.on not in (None, *panels.names):
                raise ValueError(f"on={control.on!r} is not one of this lab's panels, {panels.names}")
        if self.play:
            self.play.start, self.play.update = self._held.hold((self.play.start, self.play.update))
            self.play.followers.append(self.refresh)
        self._held.hold([getattr(control, "options", None) for control in self.watched.values()], depth=4)
        self._holder: OnFigure | None = None
        self._said: list[remarks.Remark] = []  # by the run; it stays on show while the run is paused
        self._has_words = self._cell_ran = False
        self._sent: Any = None  # the values of the picture that the page has, if nothing else has changed

        self.view = view.View()
        self.view.on_msg(self._answer)
        layout = (arrange or self._arrange)(self.view)
        self.widget = (widgets.Box([layout]) if layout is self.view else layout).add_class("nn-lab")
        cells.on_rerun(self.close, self.after_cell)

    def _match(self, controls: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The controls, with shorthands made into widgets, and the names of those that `draw` takes."""
        parameters = list(inspect.signature(self.draw).parameters.values())
        takes_all = any(p.kind is p.VAR_KEYWORD for p in parameters)
        axes = parameters[: len(self.panels.names)]
        if not any(p.kind is p.VAR_POSITIONAL for p in axes) and (
            len(axes) < len(self.panels.names) or any(p.name in controls for p in axes)
        ):
            raise TypeError(f"{self.draw.__name__} must take its Axes first: {', '.join(self.panels.names)}")
        own = {p.name: p for p in parameters}
        readers = [own, *([self.play.starting, self.play.updating] if self.play else [])]
        made = {}
        for name, control in controls.items():
            defaults = [reader[name].default for reader in readers if name in reader]
            if not defaults and not takes_all:
                raise TypeError(
                    f"{name} is a control, but {self.draw.__name__} has no parameter of that name"
                )
            given = [default for default in defaults if default is not inspect.Parameter.empty]
            made[name] = (
                control if isinstance(control, Play | OnFigure) else widget_for(name, control, *given[:1])
            )
        return made, [name for name in controls if takes_all or name in own]

    def _arrange(self, picture: widgets.Widget) -> widgets.Widget:
        shown = [control for control in self.controls.values() if isinstance(control, widgets.DOMWidget)]
        shown += [button for control in self.on_figure for button in control.widgets(self.refresh)]
        box = widgets.Box([widgets.Box(shown).add_class("nn-controls"), picture] if shown else [picture])
        return box.add_class("nn-wide" if self.panels.pixels[0] > 600 else "nn-narrow")

    def set(self, **values: Any) -> None:
        """Move controls from Python."""
        for name, value in values.items():
            if name not in self.controls or self.controls[name] is self.play:
                raise ValueError(
                    f"{name} is not a control that can be set; the lab has {list(self.controls)}"
                )
            put(name, self.controls[name], value)
        self.refresh()

    def advance(self, amount: int = 1) -> Frame:
        """Play on by this many epochs, or steps of a list."""
        frame = self.frame([("advance", amount)])
        self.refresh()
        return frame

    def refresh(self) -> None:
        """Have the page ask for a new frame, after a change that it cannot see."""
        self._sent = None
        self.view.send({"refresh": True})

    def after_cell(self) -> None:
        """Any cell may define an answer that a remark speaks of, or a name that an error does."""
        if self._has_words:
            self._cell_ran = True
            self.refresh()

    def frame(
        self,
        events: Iterable[Event] = (),
        in_browser: dict[str, Any] | None = None,
        density: float = 1,
        moving: bool = False,
    ) -> Frame:
        """Apply these events and draw. The page's requests and Python's calls both come through here."""
        notes: list[remarks.Remark] = []
        pixels, error, play = None, "", None

        def values() -> dict[str, Any]:
            found = self._read(self.controls, in_browser or {})
            return {name: self._held.hold(value, depth=0) for name, value in found.items()}

        def draw(*axes: Any) -> None:
            printed.truncate(printed.seek(0))  # a frame that starts over should not print twice
            self.draw(*axes, **{name: now[name] for name in self._wanted})

        with _one_at_a_time, _one_core(), listening() as printed:
            outer = remarks.heard.set(notes)
            try:
                self.notice(values())
                for action, *details in events:
                    if action in ("press", "drag", "hover"):
                        self._point(action, np.array(details, dtype=float))
                    elif self.play:
                        self.play.do(action, details[0], values())
                if self.play:
                    self.play.follow(values())
                    self.play.share(self.refresh)
                    if self._cell_ran and self._said:
                        self.play.look_again(values())
                    self._said = list(notes) or self._said
                    notes[:] = self._said
                    play = self.play.state()
                self._cell_ran, now = False, values()
                pixels = self.canvas.render(draw, density, moving).copy()
                self._said = notes[: len(self._said)]  # the drawing may have had newer words on their topics
            except Exception as problem:
                error = explain(problem)
            finally:
                remarks.heard.reset(outer)
                self._held.give_back()
            self._has_words = bool(notes or error)
            description = " ".join([self.summary, *([] if error else self.canvas.titles())])
        return Frame(pixels, error, " ".join(notes), printed.getvalue(), description, play)

    @staticmethod
    def _read(controls: dict[str, Any], in_browser: dict[str, Any]) -> dict[str, Any]:
        return {name: read(control, in_browser.get(name)) for name, control in controls.items()}

    def _point(self, action: str, pixel: Array) -> None:
        if action == "press":
            self._holder = None
        for control in self.on_figure if self.canvas.places else []:
            place = self.canvas.places[control.on or self.panels.names[0]]
            if action == "press" and not self._holder and place.holds(pixel):
                self._holder = control if control.press(place, pixel) else None
            elif action == "drag" and control is self._holder:
                control.drag(place, pixel)
            elif action == "hover" and control.hovers:
                control.hover(place, pixel)

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        start, values = time.perf_counter(), self._read(self.watched, request["values"])
        if not request["sharp"] and not request["events"] and same(values, self._sent):
            self.view.send({"id": request["id"], "same": True})
            return
        self._sent = None
        frame = self.frame(request["events"], request["values"], request["density"], not request["sharp"])
        images = [] if frame.pixels is None else [view.encode(frame.pixels, request["sharp"])]
        ms = 1000 * (time.perf_counter() - start)
        self.view.send({"id": request["id"], "sharp": request["sharp"], "ms": ms, **frame.words()}, images)
        self._sent = values

    def _ipython_display_(self) -> None:
        """Show the live lab and, for readers without a kernel, a still of it."""
        frame = shown = self.frame()
        if (play := self.play) and play.preview and play.run and not play.run.position:
            own, play.run = play.sample and play.run, play.sample or play.run
            shown = self.frame([] if own else [("preview", PREVIEW if cells.running() else math.inf)])
            play.sample, play.run = play.run, own
            frame = self.frame()
        bundle = self.widget._repr_mimebundle_() | {
            "text/plain": f"Lab: {self.summary} {frame.error}".strip()
        }
        if frame.pixels is not None and shown.pixels is not None:
            bundle["image/png"] = view.still(shown.pixels)
            self.view.first = view.encode(frame.pixels, sharp=False)
        self.view.setup = {
            "size": self.panels.pixels,
            "controls": [(name, c.model_id, watched_trait(c)) for name, c in self.watched.items()],
            "cursor": self.on_figure[0].cursor if self.on_figure else None,
            "hovers": any(control.hovers for control in self.on_figure),
            "speed": self.play.speed if self.play else None,
            "first": frame.words(),
        }
        cells.show(bundle, alt=self.summary)

    def close(self) -> None:
        """Stop answering the page, and free the figure."""
        self.view.on_msg(self._answer, remove=True)
        if self.play:
            self.play.followers = [other for other in self.play.followers if other != self.refresh]
        self.canvas = Canvas(self.panels)


def live(panels: Any = None, /, **controls: Any) -> Callable[[Callable[..., object]], Lab]:
    """Show a matplotlib function as a live figure. Every keyword is a control, passed in under its name.

        @live(slope=(-2.0, 2.0))
        def tilt(ax, slope=1.0):
            ax.plot([-1, 1], [-slope, slope])

    A control is (low, high), (low, high, step), a list or dict of choices, True or False, any ipywidget,
    or a `Draggable`, `Pointer` or `Play`. For more than one Axes, put `Panels(...)` first.
    """
    if not isinstance(panels, Panels | None):
        raise TypeError("Write @live(name=control, ...) with brackets; only Panels(...) may come before them")

    def show(draw: Callable[..., object]) -> Lab:
        lab = Lab(draw, panels or Panels(), controls)
        display(lab)
        return lab

    return show
