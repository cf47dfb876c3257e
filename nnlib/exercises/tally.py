"""`progress`: a lesson's closing line, which says which exercises are done and keeps itself up to date."""

from dataclasses import dataclass

from nnlib.exercises.catalogue import named
from nnlib.exercises.checker import record
from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.following import name_of, newest
from nnlib.exercises.verdict import Status, box, prose

WORDS = {"correct": "✓ done", "wrong": "not right yet", "not attempted": "not attempted"}


@dataclass(frozen=True, repr=False)
class Progress:
    answers: list[tuple[Function, Exercise]]
    statuses: dict[str, Status]

    @property
    def done(self) -> int:
        return list(self.statuses.values()).count("correct")

    def __repr__(self) -> str:
        each = "; ".join(f"`{name}` {WORDS[status]}" for name, status in self.statuses.items())
        return f"Exercises done: {self.done} of {len(self.statuses)}. {each}."

    def _repr_html_(self) -> str:
        return box("correct" if self.done == len(self.statuses) else "not attempted", prose(repr(self)))

    def _ipython_display_(self) -> None:
        from IPython import get_ipython

        if not _on_show:
            get_ipython().events.register("post_run_cell", _update_all)
        self.show()

    def show(self, update: bool = False) -> None:
        from IPython.display import display

        name = " ".join(["nnlib progress", *self.statuses])
        _on_show[name] = self
        forms = {"text/plain": repr(self), "text/html": self._repr_html_()}
        display(forms, raw=True, display_id=name, update=update)


_on_show: dict[str, Progress] = {}  # by the id of its display


def _update_all(_: object) -> None:
    for old in list(_on_show.values()):
        new = progress(*((newest(function), exercise) for function, exercise in old.answers))
        if new.statuses != old.statuses:
            new.show(update=True)


def progress(*functions: Function | tuple[Function, Exercise]) -> Progress:
    """Say which functions are right. Give an exercise of your own as a pair, `(function, exercise)`."""
    answers = [item if isinstance(item, tuple) else (item, named(name_of(item))) for item in functions]
    return Progress(answers, {answer[1].name: record(*answer).verdict.status for answer in answers})
