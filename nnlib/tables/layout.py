"""From a grid of cells to the rows that are data, with a note for each that is not."""

import re
from statistics import mode

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import as_text, is_number, is_word, number, some
from nnlib.tables.header import column_names, extent, find_start, number_columns

SAMPLE = 200
TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|sum|summe|gesamt|totale|average|mean|итого|всего|合计|总计|合計)\s*:?", re.I
)


def find_table(cells: Array, lengths: Array | None, skip: int | None, header: bool | None,
               spaces: bool, notes: list[str]) -> pd.DataFrame:  # fmt: skip
    """The data under its names, indexed by the file's row numbers. A workbook has no row `lengths`."""
    rows = np.flatnonzero((cells != "").any(axis=1)) + 1
    rows = rows[rows > (skip or 0)]
    if not len(rows):
        raise ValueError(f"there is nothing after skip={skip} rows." if skip else "every cell is empty.")
    cells = cells[rows - 1]
    if skip is None or header is None:
        start, header = find_start(cells[:SAMPLE], header)
    if skip is None and start:
        notes.append(f"title skipped (row {some(rows[:start].tolist())})")
        cells, rows = cells[start:], rows[start:]
    notes.append(f"header in row {rows[0]}" if header else "no header")
    width = extent(cells[0]) if header else headerless_width(cells[:SAMPLE], rows, lengths)
    top = cells[0, :width] if header else np.full(width, "", dtype=object)
    cells, rows = cells[int(header) :], rows[int(header) :]
    keep = data_rows(cells, top, rows, notes) if len(rows) else rows
    if not np.any(keep):
        raise ValueError("it has a header but no rows of data.")
    cells, rows = cells[keep], rows[keep]
    if lengths is None:  # in a workbook every cell knows its column, named or not
        top = np.append(top, [""] * (cells.shape[1] - width))
    else:
        cells = fit_width(cells, width, rows, notes)
        check_short_rows(cells, rows, lengths[rows - 1] < width, spaces, notes)
    used = (top != "") | (cells != "").any(axis=0)
    return pd.DataFrame(cells[:, used], index=rows, columns=column_names(top[used]), dtype=object)


def headerless_width(sample: Array, rows: Array, lengths: Array | None) -> int:
    """The usual row's length, so that a last column which is mostly empty still counts."""
    usual = mode(map(extent, sample)) if lengths is None else mode(lengths[rows[:SAMPLE] - 1])
    return int(usual)


def fit_width(cells: Array, width: int, rows: Array, notes: list[str]) -> Array:
    """Collapse doubled separators in rows that are too long; refuse those that stay too long."""
    long = np.flatnonzero((cells[:, width:] != "").any(axis=1))
    for i in long:
        filled = cells[i][cells[i] != ""]
        if len(filled) != width:
            raise ValueError(
                f"row {rows[i]} has {extent(cells[i])} cells, but the table has {width} columns. Put quotes "
                "round a cell that holds the separator, or correct a guess with separator=, skip= or header=."
            )
        cells[i, :width] = filled
    if len(long):
        notes.append(f"doubled separators collapsed (row {some(rows[long].tolist())})")
    return cells[:, :width]


def check_short_rows(cells: Array, rows: Array, short: Array, spaces: bool, notes: list[str]) -> None:
    """A short row lacks its last cells, unless a word has slid under numbers. Spaces can hide any cell."""
    if not short.any():
        return
    numeric = number_columns(cells[~short][:SAMPLE])
    for row, row_number in zip(cells[short], rows[short], strict=True):
        last = extent(row) - 1
        if spaces or (numeric[last] and is_word(row[last])):
            raise ValueError(
                f"row {row_number} has {last + 1} cells, but the table has {len(row)} columns. Write NA in "
                "the file where a cell is missing, or correct a guess with separator=, skip= or header=."
            )
    notes.append(f"short rows taken to lack their last cells (row {some(rows[short].tolist())})")


def data_rows(cells: Array, header: Array, rows: Array, notes: list[str]) -> Array:
    """Which rows to keep. Only a row with a word or a gap in an odd place is looked at closely."""
    numeric = number_columns(cells[:: len(cells) // SAMPLE + 1])
    filled = cells != ""
    first = cells[np.arange(len(cells)), filled.argmax(axis=1)]
    counts = pd.Series(first).value_counts().to_dict()
    names = [as_text(cell).casefold() for cell in header]
    first_name = next((name for name in names if name), None)
    odd = {cell for cell in counts if as_text(cell).casefold() == first_name or TOTAL.fullmatch(str(cell))}
    suspects = np.array([cell in odd for cell in first]) | (filled.sum(axis=1) <= 1)
    if numeric.any():
        suspects |= [not is_number(cell) for cell in cells[:, numeric.argmax()]]
    dropped: dict[str, list[int]] = {}
    keep = np.ones(len(cells), dtype=bool)
    for i in np.flatnonzero(suspects).tolist():
        if kind := other_than_data(cells[i], names, numeric, counts[first[i]], i >= len(cells) - 3):
            dropped.setdefault(kind, []).append(int(rows[i]))
            keep[i] = False
    if keep.any() and sums_the_rest(cells[keep], numeric):
        last = np.flatnonzero(keep)[-1]
        dropped.setdefault("total", []).append(int(rows[last]))
        keep[last] = False
    notes.extend(f"{kind} dropped (row {some(found)})" for kind, found in dropped.items())
    return keep


def other_than_data(row: Array, names: list[str], numeric: Array, repeats: int, at_end: bool) -> str | None:
    """What a row is, if it is not data. `repeats` counts the rows that start as this one does."""
    places = np.flatnonzero(row != "")
    first = row[places[0]]
    if [as_text(cell).casefold() for cell in row[: len(names)]] == names and any(names):
        return "repeated header"
    if TOTAL.fullmatch(str(first)):  # "Average" can also be a grade, in a row like any other
        signs = [at_end and repeats == 1, sum(map(is_word, row)) == 1, "total" in str(first).lower()]
        if numeric[places[0]] or sum(signs) >= 2:
            return "total"
    if all(str(cell)[0] + str(cell)[-1] in ("()", "[]") and is_word(cell) for cell in row[places]):
        return "units"
    if len(places) > 1 and numeric[places].all() and any(map(is_word, row)) and not any(map(is_number, row)):
        return "units"  # such as "-", "kg" and "$", over the numbers and nowhere else
    if not is_word(first) or any(map(is_number, row[numeric][1:])):
        return None
    alone = len(places) == 1 and (numeric[places[0]] or (repeats == 1 and len(names) > 2))
    words = sum(map(is_word, row[numeric]))
    sentence = words > 0 and (extent(row) != len(names) or words == numeric.sum() > 1)
    return "title or note" if alone or (sentence and not any(map(is_number, row[numeric]))) else None


def sums_the_rest(cells: Array, numeric: Array) -> bool:
    """Whether the last row is a total without the word: a gap, and the sum of each column beside it."""
    last = cells[-1]
    summed = [j for j in np.flatnonzero(numeric) if is_number(last[j])]
    if len(cells) < 5 or not summed or not np.any((last == "") & (cells[-2] != "")):
        return False
    for mark in ".,":
        columns = (np.array([number(cell, mark) for cell in cells[:, j]]) for j in summed)
        if all(
            v[-1] > np.nanmax(v[:-1], initial=0) and np.isclose(np.nansum(v[:-1]), v[-1]) for v in columns
        ):
            return True
    return False
