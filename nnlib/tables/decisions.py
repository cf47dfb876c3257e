"""Whatever is left out, merged or filled has a name and a count, and `undo=[name]` takes it back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

IN_READING = {
    "names": "Rows joined to make the names",
    "notes": "Rows left out as notes, units or repeated names",
    "totals": "Rows left out as totals or averages of the others",
    "gaps": "Marks among words read as gaps",
    "words": "Marks read as words, not gaps",
    "strays": "Words among numbers read as gaps",
    "limits": "Limits such as <5 read as the number itself",
    "signs": "Amounts read without their currency or % sign",
}
IN_PREPARING = {
    "spellings": "Stray spellings merged",
    "case": "Spellings kept apart, as each is common",
    "unlabelled": "Rows left out for having no label",
    "ids": "Columns left out as ids",
    "counters": "Columns that count the rows, yet are inputs",
    "dates": "Columns left out as dates",
    "text": "Columns left out as names or free text",
    "constants": "Columns left out as empty or constant",
    "blanks": "Blanks read as a category of their own",
    "filling": "Gaps filled with a typical value",
}
WORDING = IN_READING | IN_PREPARING


def some(items: Sequence[Any], most: int = 3) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


class Decisions:
    def __init__(self, undo: Collection[str] = ()) -> None:
        self.undo = {undo} if isinstance(undo, str) else set(undo)
        self.found: dict[str, tuple[int, list[Any]]] = {}
        if unknown := sorted(self.undo - set(WORDING)):
            raise ValueError(f"undo= takes any of {list(WORDING)}, not {unknown}.")

    def take(self, name: str, where: Sequence[Any], count: int | None = None) -> bool:
        """Note the cases, if there are any, and say whether to act on them."""
        if count := len(where) if count is None else int(count):
            before, places = self.found.get(name, (0, []))
            self.found[name] = before + count, [*places, *where[:4]]
        return bool(count) and name not in self.undo

    def lines(self, undone: bool = False) -> dict[str, str]:
        lines = {name: f"{WORDING[name]}: {n:,} ({some(where)})." for name, (n, where) in self.found.items()}
        return {name: line for name, line in lines.items() if undone or name not in self.undo}


@dataclass
class Reading:
    """`read_table`'s options, each of which replaces a guess, and what it has assumed so far."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    skip: int | None = None
    header: bool | None = None
    decimal: str | None = None
    missing: Collection[str] | None = None
    text: Collection[str] = ()
    undo: Collection[str] = ()
    like: dict[str, Any] = field(default_factory=dict)  # for new rows: how the training rows were read

    def __post_init__(self) -> None:
        if self.skip is not None and not (isinstance(self.skip, int) and self.skip >= 0):
            raise ValueError(f"skip must be a number of rows, not {self.skip!r}.")
        if not isinstance(self.header, bool | None):  # in pandas, header=0 means that there is one
            raise ValueError(f"header must be True or False, not {self.header!r}. Use skip= for a title.")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.separator and (len(self.separator) != 1 or self.separator in '"\n'):
            raise ValueError(f"separator must be one character, such as ';', not {self.separator!r}.")
        self.text = [self.text] if isinstance(self.text, str) else self.text
        self.missing = [self.missing] if isinstance(self.missing, str) else self.missing
        self.notes: list[str] = []
        self.marks: list[str] = []  # the decimal marks that it met
        self.decisions = Decisions(self.undo)
