"""Whatever is left out, merged or filled has a name and a count, and `undo=[name]` takes it back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nnlib.tables.cells import as_text

IN_READING = {
    "names": "Rows joined to make the names",
    "notes": "Rows left out as notes, units or repeated names",
    "totals": "Rows left out as totals or averages",
    "gaps": "Marks among words read as gaps",
    "words": "Marks read as words, not gaps",
    "strays": "Words among numbers read as gaps",
    "limits": "Limits read as the number itself",
    "signs": "Amounts read without their sign",
    "zeros": "Numbers read without their leading zeros",
}


def some(items: Any, most: int = 3) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


class Decisions:
    def __init__(self, wording: dict[str, str], undo: Collection[str]) -> None:
        self.wording, self.undo = wording, {undo} if isinstance(undo, str) else set(undo)
        self.found: dict[str, tuple[int, list[Any]]] = {}
        if not self.undo <= set(wording):
            raise ValueError(f"undo= takes any of {list(wording)}, not {undo!r}.")

    def take(self, name: str, where: Sequence[Any], count: int | None = None) -> bool:
        """Note the cases, if there are any, and say whether to act on them."""
        if count := len(where) if count is None else int(count):
            before, places = self.found.get(name, (0, []))
            self.found[name] = before + count, [*places, *where[:4]]
        return bool(count) and name not in self.undo

    def lines(self, undone: bool = False) -> dict[str, str]:
        lines = {name: f"{self.wording[name]}: {n:,} ({some(at)})." for name, (n, at) in self.found.items()}
        return {name: line for name, line in lines.items() if undone or name not in self.undo}


@dataclass
class Reading:
    """Options, each of which replaces a guess, and what has been assumed so far."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    skip: int | None = None  # rows above the table
    header: bool | None = None  # whether its first row holds names
    decimal: str | None = None
    missing: Collection[str] | None = None  # the marks for a gap
    text: Collection[str] = ()  # columns to keep as typed
    undo: Collection[str] = ()
    usual_encoding: str | None = None  # for new rows, the training file's

    def __post_init__(self) -> None:
        if self.skip is not None and not (isinstance(self.skip, int) and self.skip >= 0):
            raise ValueError(f"skip must be a number of rows, not {self.skip!r}.")
        if not isinstance(self.header, bool | None):  # in pandas, header=0 means that there is one
            raise ValueError(f"header must be True or False, not {self.header!r}.")
        if self.decimal not in (None, ".", ",") or len(self.separator or "") > 1:
            raise ValueError("decimal must be '.' or ',', and separator one character.")
        self.text = [self.text] if isinstance(self.text, str) else self.text
        self.missing = [self.missing] if isinstance(self.missing, str) else self.missing
        self.decisions, self.width = Decisions(IN_READING, self.undo), 0
        self.notes, self.marks, self.percent, self.sheets = (list[str]() for _ in range(4))

    def layout(self, path: Path, table: Any) -> str:
        return f"{path.name}: {len(table):,} rows, {table.shape[1]} columns; {'; '.join(self.notes)}."

    def line(self, path: Path, table: Any) -> str:
        return " ".join([self.layout(path, table), *self.decisions.lines().values()])

    def for_new_rows(self) -> dict[str, Any]:
        """What they need, to be read alike. It is saved with a model."""
        return {
            "encoding": self.encoding, "header": self.header, "width": int(self.width),
            "decimal": self.marks[0] if len(self.marks) == 1 else None, "percent": sorted({*self.percent}),
            "missing": None if self.missing is None else sorted(map(as_text, self.missing)),
        }  # fmt: skip
