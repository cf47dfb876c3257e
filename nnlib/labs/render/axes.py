"""An Axes that can be used again for the next frame, and that notices when it cannot.

What a lab does to its Axes falls into three kinds:

- Artists, titles and limits are made anew in each frame, and undone by `begin`.
- Settings (`set_xlabel`, `grid`…) are kept, and skipped for as long as each frame repeats them.
- Anything else, such as reaching into `ax.spines`, spoils the Axes: it serves for this frame alone.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text

from nnlib.labs.render.same import SIMPLE, look, same

EACH_FRAME = {
    "set_title", "set_xlim", "set_ylim", "set_xbound", "set_ybound", "set_prop_cycle", "set_autoscale_on",
    "set_autoscalex_on", "set_autoscaley_on", "set_xinverted", "set_yinverted",
}  # fmt: skip
SETTINGS = {name for name in dir(Axes) if name.startswith("set_")} - EACH_FRAME | {
    "grid", "tick_params", "ticklabel_format", "locator_params", "minorticks_on", "minorticks_off",
    "label_outer",
}  # fmt: skip


class OtherSettings(BaseException):
    """This frame needs a new Axes. Not an Exception, so that a lab's own `except` lets it through."""


class LiveAxes(Axes):
    recording, new = False, True

    def prepare(self) -> None:
        """Take note of how the Axes looks when new."""
        self.script: list[tuple[Any, Any]] = []  # each setting's call, and what it returned
        self.legends: dict[str, tuple[Legend, list[Artist]]] = {}
        # The same transform, which matplotlib would build again to clip each new artist.
        self.patch.get_transform = lambda: self.transAxes  # type: ignore[method-assign]
        self.furniture = set(self.get_children())
        self.titles = {title: Text(*title.get_position()) for title in self.furniture if type(title) is Text}
        for title, blank in self.titles.items():
            blank.update_from(title)
        self.spoiled = False
        self.settle()

    def settle(self) -> None:
        """Accept the present state of the kept parts, so that `touched` can tell a later change."""
        roots = [self.figure.patch, *(part for part in self.furniture if part not in self.titles)]
        self.parts = [
            part for root in roots for part in root.findobj() if part not in (self.xaxis, self.yaxis)
        ]
        _freshen(self.parts)
        self.known = self._outline()

    def accept(self) -> None:
        """Forget the changes that drawing itself made."""
        _freshen(self.parts)
        for _, parts in self.legends.values():
            _freshen(parts)

    def _outline(self) -> list[Any]:
        """What can change without making any part stale."""
        tickers = [ticker for axis in (self.xaxis, self.yaxis) for ticker in (axis.major, axis.minor)]
        return [
            [(ticker.locator, ticker.formatter) for ticker in tickers],
            [(axis.get_visible(), axis.get_units()) for axis in (self.xaxis, self.yaxis)],
            (self.get_xmargin(), self.get_ymargin(), self.use_sticky_edges, len(self.child_axes)),
        ]

    def touched(self) -> bool:
        return self.spoiled or self.known != self._outline() or any(part.stale for part in self.parts)

    def added(self) -> list[Artist]:
        return [child for child in self.get_children() if child not in self.furniture]

    def begin(self) -> None:
        """Undo the last frame."""
        for artist in self.added():
            artist.remove()
        self.containers.clear()
        for title, blank in self.titles.items():
            if title.get_text():
                title.update_from(blank)
                title.set_position(blank.get_position())
                title.set_text("")
                title.set_bbox(None)
        self.set_prop_cycle(None)
        self.relim()
        self.viewLim.set_points(np.array([[0.0, 0.0], [1.0, 1.0]]))
        self.set_autoscale_on(True)
        self.recording, self.done = True, 0

    def end(self) -> None:
        self.recording = False
        if self.done < len(self.script):
            raise OtherSettings
        self.legends = {key: kept for key, kept in self.legends.items() if not any(p.stale for p in kept[1])}
        if self.get_adjustable() == "datalim":
            self.apply_aspect()

    def _setting(self, method: Callable[..., Any], name: str, args: Any, options: Any) -> Any:
        call, self.done = (name, args, options), self.done + 1
        self.recording = False  # the calls that a setting makes in turn are part of it
        try:
            if self.new:
                self.spoiled = self.touched()
                self.script.append((call, method(self, *args, **options)))
                self.settle()
            elif self.done > len(self.script) or not same(call, self.script[self.done - 1][0]):
                raise OtherSettings
            elif name in ("set_xscale", "set_yscale"):  # these two kinds also move the limits
                self.autoscale_view(scalex=name == "set_xscale", scaley=name == "set_yscale")
            elif name in ("set_xticks", "set_yticks"):
                axis = self.xaxis if name == "set_xticks" else self.yaxis
                if len(ticks := args[0] if args else options["ticks"]):
                    axis.set_view_interval(min(ticks), max(ticks))
            return self.script[self.done - 1][1]
        finally:
            self.recording = True

    def _limits(self, name: str, given: Any, options: Any) -> Any:
        """Set plain limits directly. matplotlib's way, by units and autoscaling, takes a tenth of a frame."""
        match given[0] if len(given) == 1 else given:
            case (int() | float() as low, int() | float() as high) if (
                not (self.new or options)
                and getattr(self, f"get_{name}scale")() == "linear"
                and 1e-9 * (1 + abs(low)) < abs(high - low) < np.inf
            ):
                setattr(self._viewLim, f"interval{name}", (low, high))  # type: ignore[attr-defined]
                getattr(self, f"set_autoscale{name}_on")(False)
                return low, high
        return getattr(super(), f"set_{name}lim")(*given, **options)

    def set_xlim(self, *given: Any, **options: Any) -> Any:
        return self._limits("x", given, options)

    def set_ylim(self, *given: Any, **options: Any) -> Any:
        return self._limits("y", given, options)

    def legend(self, *args: Any, **options: Any) -> Legend:
        """As usual, but a legend of the same lines in the same place is built only once."""
        lines: Any = options.get("handles") or self.get_legend_handles_labels()[0]
        rest = [value for name, value in options.items() if name not in ("handles", "labels")]
        plain = all(type(line) is Line2D for line in lines) and all(type(value) in SIMPLE for value in rest)
        if args or not plain or options.get("loc", "best") in ("best", 0) or len(self.legends) > 20:
            return super().legend(*args, **options)
        inks = [(look(x), x.get_marker(), x.get_color(), x.get_mfc(), x.get_mec()) for x in lines]
        key = repr([inks, {**options, "handles": None}])
        if key not in self.legends:
            legend = super().legend(**options)
            self.legends[key] = legend, legend.findobj()
            _freshen(self.legends[key][1])
        self.legend_ = self.legends[key][0]
        return self.legends[key][0]


def _freshen(parts: list[Artist]) -> None:
    for part in parts:
        part.stale = False  # matplotlib sets this again whenever the part is changed


def _recorded(name: str) -> Callable[..., Any]:
    method = getattr(Axes, name)

    @wraps(method)
    def setting(self: LiveAxes, *args: Any, **options: Any) -> Any:
        return (
            self._setting(method, name, args, options) if self.recording else method(self, *args, **options)
        )

    return setting


for _name in SETTINGS:
    setattr(LiveAxes, _name, _recorded(_name))
