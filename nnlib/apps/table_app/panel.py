"""What the app's two groups of widgets share: a line that says what came of each action."""

from collections.abc import Callable
from html import escape

import ipywidgets as widgets

ALERT = "border-left: 3px solid #d55e00; background: #d55e001f; padding: 4px 8px"


class Panel:
    def __init__(self) -> None:
        self.message, self._busy = widgets.HTML(layout={"max_width": "840px"}), False

    def act(self, step: Callable[[], object]) -> None:
        """Answer one action of the learner's. The widgets that it sets in turn start nothing more."""
        if self._busy:
            return
        self._busy = True
        try:
            step()
        except Exception as error:  # uncaught, it would go to a log that nobody sees
            words = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            self.message.value = f'<div role="alert" style="{ALERT}">{paragraph(words)}</div>'
        finally:
            self._busy = False

    def button(self, words: str, step: Callable[[], object]) -> widgets.Button:
        button = widgets.Button(description=words)
        button.on_click(lambda _: self.act(step))
        return button


def row(*controls: widgets.Widget) -> widgets.Box:
    return widgets.Box(controls).add_class("nn-controls")


def folded(words: str, *controls: widgets.Widget) -> tuple[widgets.ToggleButton, widgets.Box]:
    """A button, and the controls that it shows and hides."""
    button, box = widgets.ToggleButton(description=words, layout={"width": "auto"}), row(*controls)
    widgets.dlink((button, "value"), (box.layout, "display"), lambda on: "flex" if on else "none")
    return button, box


def paragraph(words: str) -> str:
    return f'<div style="line-height: 1.4">{escape(words)}</div>'
