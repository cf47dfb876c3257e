"""What `check` returns, as plain text and as HTML."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal

Status = Literal["correct", "wrong", "not attempted", "undecided"]

HEADINGS = {
    "correct": "Correct.",
    "wrong": "Not yet.",
    "not attempted": "Not attempted yet.",
    "undecided": "Not decided here.",
}
EDGES = {
    "correct": "var(--jp-success-color1, #2e7d32)",
    "wrong": "var(--jp-warn-color1, #ef6c00)",
    "not attempted": "var(--jp-border-color1, #9e9e9e)",
    "undecided": "var(--jp-border-color1, #9e9e9e)",  # by a hand-out, which has no rule
}


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Status
    reason: str
    example: str = ""  # lines of the learner's values and errors
    cause: str | None = None  # the sentence of the exercise's own mistake, or the name of a common one
    parts: Mapping[str, Status] = field(default_factory=dict)  # of a result that has several
    hints: Sequence[str] = ()
    solution: str = ""
    exercise: str = ""  # its name
    source: str = ""  # the cell that defined the answer
    error: str = ""  # in marking, the first that the answer raised

    @property
    def message(self) -> str:
        return f"{HEADINGS[self.status]} {self.reason}\n{textwrap.indent(self.example, '    ')}".rstrip()

    def require(self) -> Verdict:
        """Raise an `AssertionError` with the message unless the answer is right. For nbgrader."""
        if not self:
            raise AssertionError(self.message)
        return self

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        """Saved with the notebook, where the map of the course reads it."""
        about = {"exercise": self.exercise, "status": self.status, "source": self.source}
        return {}, {"nnlib_verdict": about}

    def _repr_html_(self) -> str:
        folded = _details("Solution", _pre(self.solution)) if self.solution else ""
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            folded = _details(f"Hint {number} of {len(self.hints)}", _paragraph(prose(hint)) + folded)
        opening = _paragraph(f"<strong>{HEADINGS[self.status]}</strong> {prose(self.reason)}")
        return box(self.status, opening + (_pre(self.example) if self.example else "") + folded)


def prose(text: str) -> str:
    """Escaped text, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def box(status: Status, html: str) -> str:
    """Styles only decorate: the words and tags say everything where a sanitiser strips them."""
    style = f"border-left: 4px solid {EDGES[status]}; padding: 4px 12px; max-width: 56em; "
    style += "color: var(--jp-content-font-color1, inherit)"
    return f'<div class="nnlib-verdict tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def _paragraph(html: str) -> str:
    return f'<p style="margin: 4px 0">{html}</p>'


def _pre(text: str) -> str:
    style = "margin: 6px 0; padding: 6px 10px; white-space: pre-wrap; background: rgba(128, 128, 128, 0.12)"
    return f'<pre style="{style}">{escape(text)}</pre>'


def _details(summary: str, html: str) -> str:
    return f'<details><summary style="cursor: pointer">{summary}</summary>{html}</details>'
