"""Where a table starts: under any title, with or without a row of names."""

from collections import Counter
from statistics import median_high, mode

import numpy as np

from nnlib.arrays import Array
from nnlib.tables.cells import as_text, is_number, is_word, number


def extent(row: Array) -> int:
    """How far a row reaches: the place of its last filled cell."""
    return int(np.flatnonzero(row != "")[-1]) + 1


def number_columns(rows: Array) -> Array:
    """Which columns hold more numbers than words."""
    return np.array([sum(map(is_number, cells)) > sum(map(is_word, cells)) for cells in rows.T], dtype=bool)


def find_start(rows: Array, header: bool | None) -> tuple[int, bool]:
    """Which of these non-empty rows is the table's first, and whether it holds the names."""
    filled = (rows != "").sum(axis=1)
    if filled.max() < 2:
        raise ValueError("it has only one column. If it should have more, name the separator=.")
    wide = np.flatnonzero(filled > max(1, median_high(filled[filled > 1]) / 2))
    width = mode(extent(rows[i]) for i in wide[::-1])
    numeric = number_columns(rows[wide[len(wide) // 2 :]])
    full = [i for i in wide if extent(rows[i]) >= width]
    first = next((i for i in full if holds_data(rows[i], numeric)), full[0])
    above = [int(i) for i in wide if i < first and could_name(rows[i], numeric, width)]
    if above and header is not False:
        return max(above, key=lambda i: (extent(rows[i]) == width, count_names(rows[i]), i)), True
    if header is None:
        header = holds_names(rows[first], rows[wide[wide > first]], numeric)
    if not header:  # rows with gaps may come before the first full one
        while first > 0 and filled[first - 1] > 1 and holds_data(rows[first - 1], numeric):
            first -= 1
    return int(first), header


def holds_data(row: Array, numeric: Array) -> bool:
    return sum(map(is_number, row[numeric])) > sum(map(is_word, row[numeric]))


def could_name(row: Array, numeric: Array, width: int) -> bool:
    """A header one name short still counts, so that it is refused and not passed over as a title."""
    return extent(row) >= width - 1 and any(map(is_word, row[numeric]))


def count_names(row: Array) -> int:
    """Names differ from each other, unlike a row of units, "(cm)", or of group headings."""
    return len({cell for cell in row if is_word(cell) and cell[0] not in "([#"})


def holds_names(row: Array, below: Array, numeric: Array) -> bool:
    """Judge a first row that has numbers over the numbers, or that tops a table of words."""
    if not len(below):
        return not numeric.any()
    words = [(row[j], Counter(below[:, j])) for j in np.flatnonzero(~numeric) if is_word(row[j])]
    if any(counts[cell] for cell, counts in words):
        return False
    if not numeric.any() and any(max(counts.values()) > 1 for _, counts in words):
        return True
    odd_word = any(map(is_word, row[numeric])) or any(min(counts.values()) > 2 for _, counts in words)
    odd_numbers = counts_up(row[numeric]) and np.mean([counts_up(other[numeric]) for other in below]) < 0.2
    if odd_numbers and words and are_years(row[numeric]):
        return True
    if numeric.any() and odd_word == odd_numbers:
        return odd_word
    shown = ", ".join(as_text(cell) for cell in row[:6])
    raise ValueError(f"its first row ({shown}) could be names or data. Say header=True or header=False.")


def counts_up(cells: Array) -> bool:
    """Numbers that serve as names rise evenly: 0, 1, 2, or 2019, 2020."""
    values = np.array([number(cell, ".") for cell in cells if is_number(cell)])
    steps = np.diff(values)
    even = len(values) > 2 and np.all(steps == steps[0]) and steps[0] >= 1
    return bool((are_years(cells) and np.all(steps > 0)) or even)


def are_years(cells: Array) -> bool:
    return sum(number(cell, ".") in range(1900, 2100) for cell in cells) == sum(map(is_number, cells)) > 1


def column_names(header: Array) -> list[str]:
    """The names as typed. A missing one is numbered, and so is a repeat."""
    names: list[str] = []
    for place, cell in enumerate(header, 1):
        name = typed = " ".join(as_text(cell).splitlines()) or f"column {place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{typed} ({copy})"
        names.append(name)
    return names
