"""`progress`: a lesson's closing line, saying which of its exercises are done."""

from dataclasses import dataclass

from nnlib.exercises.checker import check, name_of
from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.verdict import Status, box, prose

WORDS = {"correct": "✓ done", "wrong": "not right yet", "not attempted": "not attempted"}


@dataclass(frozen=True, repr=False)
class Progress:
    statuses: dict[str, Status]

    @property
    def done(self) -> int:
        return list(self.statuses.values()).count("correct")

    def __repr__(self) -> str:
        each = "; ".join(f"`{name}` {WORDS[status]}" for name, status in self.statuses.items())
        return f"Exercises done: {self.done} of {len(self.statuses)}. {each}."

    def _repr_html_(self) -> str:
        return box("correct" if self.done == len(self.statuses) else "not attempted", prose(repr(self)))


def progress(*functions: Function | tuple[Function, Exercise]) -> Progress:
    """Check each function afresh. Give an exercise of your own as a pair, `(function, exercise)`."""
    pairs = [item if isinstance(item, tuple) else (item, None) for item in functions]
    return Progress({e.name if e else name_of(f): check(f, e).status for f, e in pairs})
