"""Where a table starts: under any title, with or without a row of names."""

from collections import Counter
from statistics import median_high, mode

import numpy as np

from nnlib.arrays import Array
from nnlib.tables.cells import as_text, is_number, is_word, number
from nnlib.tables.decisions import Reading, some


def extent(row: Array) -> int:
    return int(np.flatnonzero(row != "")[-1]) + 1


def number_columns(rows: Array) -> Array:
    return np.array([mostly_numbers(cells) for cells in rows.T], dtype=bool)


def mostly_numbers(cells: Array) -> bool:
    return sum(map(is_number, cells)) > sum(map(is_word, cells))


def count_names(row: Array) -> int:
    """Names differ from each other, unlike a row of units, "(cm)", or of group headings."""
    return len({cell for cell in row if is_word(cell) and cell[0] not in "([#"})


def find_start(rows: Array, how: Reading) -> tuple[int, bool]:
    """Which of these non-empty rows is the table's first, and whether it holds the names."""
    header, filled = how.header, (rows != "").sum(axis=1)
    if filled.max() < 2:
        if header is None:
            raise ValueError("it has only one column. If it should have more, name the separator=.")
        return 0, header
    wide: Array = np.flatnonzero(filled > max(1, median_high(filled[filled > 1]) / 2))
    width, numeric = mode(map(extent, rows[wide[::-1]])), number_columns(rows[wide[len(wide) // 2 :]])
    full = [i for i in wide if extent(rows[i]) >= width]
    first = next((i for i in full if mostly_numbers(rows[i][numeric])), full[0])
    worded = [any(map(is_word, row[numeric])) for row in rows[:first]]
    # A header one name short still counts, so that it is refused and not passed over as a title.
    above = [i for i in wide if i < first and extent(rows[i]) >= width - 1 and worded[i]]
    if how.skip is not None:
        first = 0
    elif above and header is not False:
        first = max(above, key=lambda i: (extent(rows[i]) == width, count_names(rows[i]), i))
    header = holds_names(rows[first], rows[wide[wide > first]], numeric) if header is None else header
    while not header and first > 0 and filled[first - 1] > 1 and not worded[first - 1]:
        first -= 1  # rows with gaps may come before the first full one
    return int(first), header


def holds_names(row: Array, below: Array, numeric: Array) -> bool:
    """Whether a first row stands out from those below it. Mixed evidence is a question."""
    odd_word = any(map(is_word, row[numeric]))
    odd_numbers = counts_up(row[numeric]) and sum(map(counts_up, below[:, numeric])) < len(below) / 5
    if not len(below) or (odd_word and (odd_numbers or not any(map(is_number, row[numeric])))):
        return odd_word or not numeric.any()
    below = below[(below != row).any(axis=1)]
    words = [(row[j], Counter(filter(is_word, below[:, j]))) for j in np.flatnonzero(~numeric)]
    if any(counts[cell] and len(counts) > 1 for cell, counts in words):  # a tick box repeats its own name
        return False
    repeats = [counts.values() for cell, counts in words if is_word(cell) and counts and not counts[cell]]
    odd_word = odd_word or any(min(n) > 2 if numeric.any() else max(n) > 1 for n in repeats)
    years = odd_numbers and bool(repeats) and number(row[numeric][0], ".") >= 1900
    if years or odd_word == (odd_numbers or not numeric.any()):
        return years or odd_word
    shown = some([as_text(cell) for cell in row], 6)
    raise ValueError(f"is its first row ({shown}) names or data? Say header=True, header=False or skip=1.")


def counts_up(cells: Array) -> bool:
    """Numbers that serve as names are years, or rise evenly: 0, 1, 2."""
    values = [number(cell, ".") for cell in cells if is_number(cell)]
    steps, years = np.diff(values), len(cells) > 1 and all(1900 <= n < 2100 and n % 1 == 0 for n in values)
    return bool(values and all(steps >= 1) and (years or (len(steps) > 1 and np.ptp(steps) == 0)))


def joined_names(upper: Array, lower: Array, below: Array) -> Array | None:
    """Names made of two rows, where headings stand over parts, as a survey's questions over their answers."""
    spans, parts = ((upper == "") & (lower != ""))[1:], count_names(lower)
    spanning = spans[: extent(upper) - 1].any() or (spans.any() and parts < sum(lower != ""))
    like_data = any(map(is_number, [*upper, *lower])) or (below == lower).any(axis=0).all()
    if like_data or not spanning or min(count_names(upper), parts) < 2:
        return None
    heads = upper[np.maximum.accumulate(np.arange(len(upper)) * (upper != ""))]
    return np.where((heads != "") & (lower != ""), heads + ": " + lower, upper + lower)


def column_names(header: Array) -> Array:
    """The names as typed. A missing one is numbered, and so is a repeat."""
    names: list[str] = []
    for place, cell in enumerate(header, 1):
        typed = " ".join(as_text(cell).splitlines()) or f"column {place}"
        copies = (f"{typed} ({n})" if n > 1 else typed for n in range(1, place + 1))
        names.append(next(name for name in copies if name not in names))
    return np.array(names, dtype=object)
