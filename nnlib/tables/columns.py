"""From cells to values: which columns are numbers, with which decimal mark, and where the gaps are."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import GAPS, NUMBER_GAPS, SIGNS, as_text, is_word, number, some

PLAIN = re.compile(r"[-+0-9.,eE\n]*")
MARK_NAMES = {".": "decimal point", ",": "decimal comma"}


@dataclass(frozen=True)
class Numbers:
    """A column of numbers, read with each decimal mark."""

    values: dict[str, Array]

    def count(self, mark: str) -> int:
        return int(np.isfinite(self.values[mark]).sum())

    def proven_mark(self) -> str | None:
        """The mark that reads more of the cells: 5.1 needs a point, but 19.000 can have either."""
        return None if self.count(".") == self.count(",") else max(".,", key=self.count)

    def doubtful(self) -> Array:
        return np.flatnonzero(~np.isclose(self.values["."], self.values[","], 0, 0, equal_nan=True))


def convert(cells: pd.DataFrame, decimal: str | None, usual_mark: str | None, text: Collection[str],
            missing: Collection[str] | None, notes: list[str]) -> pd.DataFrame:  # fmt: skip
    """Give each column its type. `usual_mark` is the one the separator implies, if it implies any."""
    if unknown := [name for name in text if name not in cells]:
        raise ValueError(f"text= names {unknown}, but the columns are {some(list(cells), 30)}.")
    if missing is not None:
        cells = cells.map(lambda cell: "" if as_text(cell) in missing else cell).astype(object)
    read = {name: read_numbers(cells[name].to_numpy()) for name in cells if name not in text}
    numbers = {name: found for name, found in read.items() if found is not None}
    marks = choose_marks(cells, numbers, decimal, usual_mark, notes)
    table = {
        name: number_column(cells[name], numbers[name].values[marks[name]], notes)
        if name in numbers
        else text_column(cells[name].to_numpy(), GAPS if missing is None else {""})
        for name in cells
    }
    return pd.DataFrame(table)


def read_numbers(cells: Array) -> Numbers | None:
    """The column as numbers, or None if it is text."""
    sample = cells[:: len(cells) // 200 + 1]
    if sum(map(is_word, sample)) > len(sample) / 2:
        return None
    found = Numbers(read_with_both_marks(cells))
    values = found.values[found.proven_mark() or "."]
    good = values[np.isfinite(values)]
    strays = pd.Series([cell for cell in cells[~np.isfinite(values)] if is_word(cell)], dtype=object)
    if not len(good) or len(strays) > max(1, len(good) / 4) or len(strays) >= len(good):
        return None
    if len(strays) and strays.value_counts().max() > 2 and len(np.unique(good)) <= 10:
        return None  # 0, 1, 2 and "3+" are categories
    if any(str(cell).isdigit() for cell in cells[np.abs(values) >= 2**53]) or len(units(cells)) > 1:
        return None  # long codes would lose digits, and $5 is not €5
    return found


def read_with_both_marks(cells: Array) -> dict[str, Array]:
    """Reading cell by cell is slow, so a mark is not tried where the first rows have ruled it out."""
    head = Numbers({mark: np.array([number(cell, mark) for cell in cells[:200]]) for mark in ".,"})
    nothing = np.full(len(cells), np.nan)
    ruled_out = {mark for mark in ".," if head.count(mark) < head.count(head.proven_mark() or mark) - 100}
    return {mark: nothing if mark in ruled_out else read_with(cells, mark) for mark in ".,"}


def read_with(cells: Array, mark: str) -> Array:
    if all(type(cell) is str for cell in cells):
        joined = "\n".join(cells)
        if PLAIN.fullmatch(joined) and ("," if mark == "." else ".") not in joined:
            plain = joined.replace(",", ".").split("\n")
            try:  # the usual case, in one go
                return np.array([float(cell or "nan") for cell in plain]).reshape(len(cells))
            except ValueError:
                pass
    codes, distinct = pd.factorize(cells)
    return np.array([number(cell, mark) for cell in distinct], dtype=float)[codes]


def units(cells: Array) -> list[str]:
    joined = "".join([cell for cell in cells if type(cell) is str])
    return [sign for sign in SIGNS if sign in joined]


def choose_marks(cells: pd.DataFrame, numbers: dict[str, Numbers], decimal: str | None,
                 usual_mark: str | None, notes: list[str]) -> dict[str, str]:  # fmt: skip
    """Each column's decimal mark: the one given, or its own evidence, or that of the other columns."""
    own = {name: decimal or found.proven_mark() for name, found in numbers.items()}
    proven = {mark for mark in own.values() if mark}
    shared = None if len(proven) > 1 else next(iter(proven), usual_mark)
    for name, found in numbers.items():
        if own[name] is None and len(doubtful := found.doubtful()):
            if shared is None:
                row, cell = cells.index[doubtful[0]], cells[name].iloc[doubtful[0]]
                raise ValueError(
                    f"{cell!r} in row {row} of {name!r} could have a decimal mark or a thousands separator. "
                    "Name the file's decimal mark: decimal='.' or decimal=','."
                )
            proven.add(shared)
    notes.extend(MARK_NAMES[mark] for mark in sorted(proven))
    return {name: mark or shared or "." for name, mark in own.items()}


def number_column(cells: pd.Series, values: Array, notes: list[str]) -> Array:
    values = np.where(np.isfinite(values), values, np.nan)
    unread = cells[np.isnan(values)].items()
    if strays := [f"{cell!r} in row {row}" for row, cell in unread if cell.casefold() not in NUMBER_GAPS]:
        notes.append(f"not a number, so a gap in {cells.name!r}: {some(strays)}")
    notes.extend(f"{sign} sign removed in {cells.name!r}" for sign in units(cells.to_numpy()))
    whole = np.all((values == np.floor(values)) & (np.abs(values) < 2**53))
    return values.astype(np.int64) if whole else values


def text_column(cells: Array, gaps: Collection[str]) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    words = [np.nan if as_text(cell).casefold() in gaps else as_text(cell) for cell in distinct]
    return pd.Series(np.array(words, dtype=object)[codes])
