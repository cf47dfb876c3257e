"""From a grid of cells to the rows that are data, under their names."""

from statistics import mode

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import is_number, is_word
from nnlib.tables.decisions import Reading, some
from nnlib.tables.header import column_names, count_names, extent, find_start, joined_names, number_columns

SAMPLE = 200


def find_table(cells: Array, lengths: Array | None, how: Reading) -> pd.DataFrame:
    """The data under its names, indexed by the file's row numbers. A workbook has no row `lengths`."""
    rows = np.flatnonzero((cells != "").any(axis=1)) + 1
    if not len(rows := rows[rows > (how.skip or 0)]):
        raise ValueError(f"there is nothing after skip={how.skip} rows." if how.skip else "it is empty.")
    cells = cells[rows - 1]
    start, how.header = find_start(cells[:SAMPLE], how)
    end, top = start + how.header, cells[start] if how.header else np.full(cells.shape[1], "", dtype=object)
    for i in (start - 1, start) if how.header else ():
        if 0 <= i < len(rows) - 2 and rows[i + 1] == rows[i] + 1:
            names = joined_names(cells[i], cells[i + 1], cells[i + 2 : SAMPLE])
            if names is not None and how.decisions.take("names", [f"row {n}" for n in rows[i : i + 2]]):
                start, end, top = i, i + 2, names
                break
    how.notes += [f"title skipped (row {some(rows[:start])}): {start} in all"] * (start > 0)
    how.notes.append(f"header in row {rows[start]}" if how.header else "no header")
    notes = notes_among(cells[end:], cells[start] if how.header else top, rows[end:], how)
    if notes.all():
        raise ValueError("it has a header but no rows of data.")
    first, cells, rows, how.width = rows[start], cells[end:][~notes], rows[end:][~notes], cells.shape[1]
    if lengths is not None:  # in a workbook every cell knows its column, named or not
        how.width = int(mode(lengths[rows[:SAMPLE] - 1]))
        if how.header:  # its last cell may be blank, over a column with no name
            how.width = max(extent(top), int(min(lengths[first - 1], mode(map(extent, cells[:SAMPLE])))))
        top, cells = top[: how.width], fit_width(cells, how.width, rows, lengths[rows - 1], how)
    used = (top != "") | (cells != "").any(axis=0)
    return pd.DataFrame(cells[:, used], index=rows, columns=column_names(top)[used], dtype=object)


def fit_width(cells: Array, width: int, rows: Array, lengths: Array, how: Reading) -> Array:
    """A long row may have doubled separators. A short one lacks its last cells, unless a word has slid."""
    long, short = np.flatnonzero((cells[:, width:] != "").any(axis=1)), np.flatnonzero(lengths < width)
    numeric = number_columns(cells[lengths >= width][:SAMPLE])
    for i in [*long, *short]:
        filled, last = cells[i][cells[i] != ""], extent(cells[i]) - 1
        if last >= width and len(filled) == width:
            cells[i, :width] = filled
        elif last >= width or how.separator == " " or (numeric[last] and is_word(filled[-1])):
            raise ValueError(
                f"row {rows[i]} has {last + 1} cells, but the table has {width} columns. Quote a cell "
                "that holds the separator, write NA for one that is missing, or give separator= or skip=."
            )
    for words, found in {"doubled separators collapsed": long, "last cells missing": short}.items():
        how.notes += [f"{words} (row {some(rows[found])}): {len(found):,} in all"] * (len(found) > 0)
    return cells[:, :width]


def notes_among(cells: Array, header: Array, rows: Array, how: Reading) -> Array:
    """Rows that repeat the names, or that have neither a number nor any word that the data has."""
    numeric, filled = number_columns(cells[:: len(cells) // SAMPLE + 1]), cells != ""
    notes, alone = (cells == header).all(axis=1), filled.sum(axis=1) == 1
    suspects = ~notes & (numeric.any() | alone | (np.arange(len(cells)) == 0))
    for j in np.flatnonzero(numeric):
        suspects[suspects] = [not is_number(cell) for cell in cells[suspects, j]]
    data = ~suspects & ~notes
    if suspects.any() and data.any():
        usual = filled[data].mean(axis=0) > 0.9
        known = [set() if numbers else set(cells[data, j]) for j, numbers in enumerate(numeric)]
        for i in np.flatnonzero(suspects):
            words = [j for j, cell in enumerate(cells[i]) if is_word(cell)]
            misplaced = [cells[i, j] for j in words if numeric[j]]
            named = 0 < count_names(cells[i][usual & ~numeric]) == sum(usual & ~numeric)
            entry = named and len(set(misplaced)) < 2 and (i > 0 or len(misplaced) < 2)  # Bob, absent, absent
            odd = not words or (misplaced and not entry) or (alone[i] and usual.sum() > 2)
            notes[i] = bool(odd) and not any(cells[i, j] in known[j] for j in words)
    return notes & how.decisions.take("notes", [f"row {n}" for n in rows[notes]])
