"""Ordinary ipywidgets as controls: making them from shorthands, and reading them."""

import math
import re
from decimal import Decimal
from inspect import Parameter
from typing import Any

import ipywidgets as widgets

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SLIDERS = (widgets.FloatSlider, widgets.IntSlider, widgets.FloatLogSlider)
# The browser's copy of these values is the same as Python's, so a request can carry it.
CARRIED = (*SLIDERS, widgets.Checkbox, widgets.Text, widgets.Textarea)
CHOICES = (widgets.Dropdown, widgets.ToggleButtons, widgets.RadioButtons, widgets.SelectionSlider)


def prompt(slider: Any) -> Any:
    """Let a slider's value travel in frame requests during a drag. Observers hear of it on release."""
    if slider.continuous_update:  # which would also move a value that was typed or set to the nearest step
        slider.add_class(f"nn-slider-{slider.model_id}").continuous_update = False
    return slider


def log_slider(low: float, high: float, **options: Any) -> widgets.FloatLogSlider:
    """A slider on which equal moves multiply by equal amounts, as a learning rate needs."""
    if not 0 < low < high:
        raise ValueError(f"a log slider needs 0 < low < high, not {low} and {high}")
    usual = {"value": math.sqrt(low * high), "step": 0.02, "readout_format": ".2g"}
    return prompt(widgets.FloatLogSlider(min=math.log10(low), max=math.log10(high), **{**usual, **options}))


def _choices(options: Any) -> list[tuple[str, Any]]:
    """(label, value) for each choice, from any of the forms that ipywidgets takes."""
    options = list(options.items() if isinstance(options, dict) else options)
    paired = all(isinstance(option, list | tuple) and len(option) == 2 for option in options)
    return [(str(option[0]), option[1]) if paired else (str(option), option) for option in options]


def widget_for(name: str, shorthand: Any, default: Any = Parameter.empty) -> Any:
    """The widget that `interact` would make, with finer steps, and buttons for a short list."""
    if isinstance(shorthand, widgets.fixed):
        return shorthand
    if isinstance(shorthand, tuple) and isinstance(default, float):  # (0, 1) around 0.5 means floats
        shorthand = tuple(float(end) for end in shorthand)
    if isinstance(shorthand, widgets.ValueWidget):
        widget = shorthand
    elif isinstance(shorthand, list | dict):
        labels = [label for label, _ in _choices(shorthand)]
        short = len(labels) <= 5 and len("".join(labels)) <= 32
        widget = (widgets.ToggleButtons if short else widgets.Dropdown)(options=shorthand)
    elif (widget := widgets.interactive.widget_from_abbrev(shorthand)) is None:
        raise TypeError(f"{name}={shorthand!r} is not a control: give (low, high), a list, True or a widget")
    elif isinstance(widget, widgets.FloatSlider):
        if not (isinstance(shorthand, tuple) and len(shorthand) == 3):
            hundredth = (widget.max - widget.min) / 100
            decade = 10.0 ** math.floor(math.log10(hundredth) + 1e-9)
            widget.step = 5 * decade if 5 * decade <= hundredth * 1.001 else decade
        shown = [widget.step, *([default] if isinstance(default, float) else [])]
        places = max(-int(Decimal(f"{number:.3g}").as_tuple().exponent) for number in shown)
        widget.readout_format = f".{max(places, 0)}f"

    if isinstance(shorthand, tuple):
        prompt(widget)
    if default is not Parameter.empty and (default is not None or isinstance(widget, CHOICES)):
        put(name, widget, default)
    if widget.has_trait("description") and not widget.description:
        label = re.sub(r"(?<=[a-zA-Z])\d+", lambda digits: digits[0].translate(SUBSCRIPTS), name)
        widget.description = label.replace("_", " ")
    return widget


def put(name: str, control: Any, value: Any) -> None:
    """Set a control. Left to itself, a slider would take the nearest value that it can, and say nothing."""
    before, control.value = control.value, value
    if isinstance(control, SLIDERS) and not math.isclose(control.value, value):
        control.value = before
        raise ValueError(f"{name} cannot be {value}: its slider does not reach that number")


def watched_trait(widget: Any) -> str:
    """The name under which the browser holds this widget's state."""
    return "index" if widget.has_trait("index") else "value"


def read(widget: Any, in_browser: Any = None) -> Any:
    """A widget's value. The browser's is newer than the kernel's during a drag, so it is used if given."""
    value = widget.value
    if in_browser is not None and isinstance(widget, CARRIED):
        value = in_browser
    elif (
        isinstance(widget, CHOICES)
        and in_browser != widget.index
        and in_browser in range(len(widget.options))
    ):
        value = _choices(widget.options)[in_browser][1]
    if isinstance(widget, widgets.FloatSlider) and widget.step:  # 0 must be 0, not 4e-16
        return round(float(value), 10 - math.floor(math.log10(widget.step))) + 0.0
    return float(f"{value:.12g}") if isinstance(widget, widgets.FloatLogSlider) else value
