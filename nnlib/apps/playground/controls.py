"""A playground's widgets, how they are arranged, and the clicks and drags on its diagram."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from nnlib.apps.playground.layout import Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import OWN, PRESETS, RANGES, REGRESSION, Setup
from nnlib.arrays import Array
from nnlib.labs.controls.pointer import OnFigure
from nnlib.labs.controls.widgets import prompt
from nnlib.labs.render.panels import Place

STYLE = f"<style>{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"
ROWS = {
    "Data": ("data", "n_classes", "points", "noise", "test_share", "data_seed"),
    "Training": ("activation", "learning_rate", "batch_size", "momentum", "l1", "l2", "seed"),
}
SHOWABLE = [*ROWS["Data"], *ROWS["Training"], "features", "hidden", "preset", "show_test", "hard", "edit"]
DATA = {
    "circle": "circle", "XOR": "xor", "blobs": "blobs", "spiral": "spiral", "plane (regression)": "plane",
    "hills (regression)": "hills",
}  # fmt: skip
ACTIVATIONS = {
    "tanh": "tanh", "ReLU": "relu", "Leaky ReLU": "leaky_relu", "sigmoid": "sigmoid", "linear": "linear",
}  # fmt: skip
ALL = np.inf  # stands for batch_size=None, which a menu would take to mean that nothing is chosen
PENALTIES = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
NUMBERS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "n_classes": ("classes", (2, 3, 4, 5, 6)),
    "learning_rate": ("learning rate η", (0.00001, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)),
    "batch_size": ("batch size", (1, 2, 5, 10, 20, 30, 50, 100, ALL)),
    "momentum": ("momentum", (0, 0.5, 0.8, 0.9, 0.95, 0.99)),
    "l1": ("L1 penalty", PENALTIES),
    "l2": ("L2 penalty", PENALTIES),
}
SLIDERS = {
    "points": ("points", 10, "d"),
    "noise": ("noise", 0.01, ".2f"),
    "test_share": ("held out", 0.01, ".0%"),
}
BUTTONS = {"data_seed": "New data", "seed": "New weights"}
NO_PRESET = "choose…"
PER_PIXEL = 0.02  # how far a drag moves a weight


def _options(values: Collection[Any]) -> list[tuple[str, Any]]:
    return [("all" if v == ALL else np.format_float_positional(v, trim="-"), v) for v in sorted(values)]


class Dashboard:
    """The widgets. They tell `change(**settings)` what the learner chose, and `show` makes them agree."""

    def __init__(self, setup: Callable[[], Setup], change: Callable[..., None], has_own: bool) -> None:
        self.setup, self.change, self.quiet = setup, change, False
        self.slid = setup().part(list(SLIDERS))  # where the page last said that its sliders were
        data = {"your own": OWN, **DATA} if has_own else DATA
        self.values: dict[str, Any] = {
            "data": widgets.Dropdown(description="shape", options=data),
            "activation": widgets.Dropdown(description="activation", options=ACTIVATIONS),
            "show_test": widgets.Checkbox(description="validation points", indent=False),
            "hard": widgets.Checkbox(description="hard boundary", indent=False),
        }
        for name, (label, numbers) in NUMBERS.items():
            self.values[name] = widgets.Dropdown(description=label, options=_options(numbers))
        for name, (label, step, form) in SLIDERS.items():
            kind, (low, high) = widgets.IntSlider if form == "d" else widgets.FloatSlider, RANGES[name]
            slider = kind(description=label, min=low, max=high, step=step, readout_format=form)
            self.values[name] = prompt(slider)
        self.preset = widgets.Dropdown(description="preset", options=[NO_PRESET, *PRESETS])
        self.show()
        for name, widget in {**self.values, "preset": self.preset}.items():
            widget.observe(lambda event, name=name: self._chosen(name, event.new), "value")

    def _button(self, seed: str, label: str) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self.change(**{seed: getattr(self.setup(), seed) + 1}))
        return button

    def _chosen(self, name: str, value: Any) -> None:
        if not self.quiet:
            with suppress(ValueError):  # NO_PRESET, or too few points for this split: the widget springs back
                self.change(**{name: None if value == ALL else value})
            self.show()

    def dragged(self, values: dict[str, Any]) -> dict[str, Any]:
        """The sliders that the page has moved since its last request. Their widgets hear only on release."""
        moved = {name: values[name] for name, seen in self.slid.items() if values.get(name, seen) != seen}
        self.slid |= moved
        return {name: x for name, x in moved.items() if abs(x - getattr(self.setup(), name)) > 1e-6}

    def show(self) -> None:
        setup, self.quiet = self.setup(), True
        try:
            self.preset.value = next((name for name in PRESETS if PRESETS[name] == setup), NO_PRESET)
            for name, widget in self.values.items():
                value = ALL if getattr(setup, name) is None else getattr(setup, name)
                if name in NUMBERS and value not in (offered := [number for _, number in widget.options]):
                    widget.options = _options([*offered, value])
                widget.value = value
            self.values["n_classes"].disabled = setup.data in (*REGRESSION, OWN)
            self.values["points"].disabled = self.values["noise"].disabled = setup.data == OWN
        finally:
            self.quiet = False

    def arrange(
        self, view: widgets.Widget, shown: Collection[str], tools: list[widgets.Widget]
    ) -> widgets.Widget:
        buttons = {seed: self._button(seed, label) for seed, label in BUTTONS.items()}
        every = {**self.values, **buttons, "preset": self.preset}

        def pick(*names: str) -> list[widgets.Widget]:
            return [every[name].add_class(f"pg-{name}") for name in names if name in shown]

        rows = [
            widgets.Box([widgets.Label(title).add_class("pg-title"), *pick(*names)]).add_class("pg-row")
            for title, names in ROWS.items()
            if pick(*names)
        ]
        if len(rows) > 1 and sum(len(row.children) - 1 for row in rows) <= 5:  # few enough for one line
            rows = [widgets.Box(rows).add_class("pg-pair")]
        foot = [*pick("preset", "show_test", "hard"), *(tools if "edit" in shown else [])]
        below = [widgets.Box(foot).add_class("pg-foot")] if foot else []
        return widgets.VBox([widgets.HTML(STYLE).add_class("pg-style"), *rows, view, *below]).add_class("pg")


class Hand(OnFigure):
    """Presses on the diagram. The value is the unit or weight that was clicked, to keep it on show."""

    def __init__(
        self, on: str, layout: Callable[[], Layout], run: Callable[[], Run], change: Callable[..., None]
    ) -> None:
        super().__init__(None, on)
        self.layout, self.run, self.change = layout, run, change
        self.grip = (0.0, 0.0, False)  # the height and the number at the press, and whether a drag has begun
        self.held: Spot | None = None

    def press(self, place: Place, pixel: Array) -> bool:
        layout, point = self.layout(), place.to_data(pixel)
        spot, self.held = layout.find(point), None
        if spot is None:  # a click beside everything lets go or, with nothing to let go of, takes the nearest
            self.value = None if self.value else layout.find(point, reach=np.inf)
        elif spot.kind in ("unit", "weight"):
            array, index = spot.parameter(self.run().network)
            self.value = None if spot == self.value else spot
            self.held, self.grip = spot, (pixel[1], array[index], False)
        else:
            self.change(**layout.change_for(spot))
        return self.held is not None

    def drag(self, place: Place, pixel: Array) -> None:
        height, number, begun = self.grip
        if self.held and (begun or abs(pixel[1] - height) > 3):  # a click that trembles edits nothing
            array, index = self.held.parameter(self.run().network)
            array[index] = round(number + PER_PIXEL * (pixel[1] - height), 2)
            self.value, self.grip = self.held, (height, number, True)
