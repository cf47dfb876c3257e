"""Where a table starts: under any title, with or without a row of names."""

from collections import Counter
from statistics import median_high, mode

import numpy as np

from nnlib.arrays import Array
from nnlib.tables.cells import as_text, is_number, is_word, number
from nnlib.tables.decisions import Reading


def extent(row: Array) -> int:
    """How far a row reaches: the place of its last filled cell."""
    return int(np.flatnonzero(row != "")[-1]) + 1


def number_columns(rows: Array) -> Array:
    """Which columns hold more numbers than words."""
    return np.array([sum(map(is_number, cells)) > sum(map(is_word, cells)) for cells in rows.T], dtype=bool)


def find_start(rows: Array, how: Reading) -> tuple[int, bool]:
    """Which of these non-empty rows is the table's first, and whether it holds the names."""
    header, names = how.header, set(how.like.get("names", ()))
    known = (
        [len(names & set(map(as_text, row))) for row in rows[:20]] if names and header is not False else [0]
    )
    if max(known):
        return int(np.argmax(known)), True
    if header is None and how.like.get("header") is False:
        header = False
    filled = (rows != "").sum(axis=1)
    if filled.max() < 2:
        raise ValueError("it has only one column. If it should have more, name the separator=.")
    wide = np.flatnonzero(filled > max(1, median_high(filled[filled > 1]) / 2))
    width = mode(extent(rows[i]) for i in wide[::-1])
    numeric = number_columns(rows[wide[len(wide) // 2 :]])
    full = [i for i in wide if extent(rows[i]) >= width]
    first = next((i for i in full if holds_data(rows[i], numeric)), full[0])
    # A header one name short still counts, so that it is refused and not passed over as a title.
    above = [
        i for i in wide if i < first and extent(rows[i]) >= width - 1 and any(map(is_word, rows[i][numeric]))
    ]
    if how.skip is not None:
        first = 0
    elif above and header is not False:
        first = max(above, key=lambda i: (extent(rows[i]) == width, count_names(rows[i]), i))
    if header is None:
        header = holds_names(rows[first], rows[wide[wide > first]], numeric)
    while (
        not header and first > 0 and filled[first - 1] > 1 and not any(map(is_word, rows[first - 1][numeric]))
    ):
        first -= 1  # rows with gaps may come before the first full one
    return int(first), header


def holds_data(row: Array, numeric: Array) -> bool:
    return sum(map(is_number, row[numeric])) > sum(map(is_word, row[numeric]))


def count_names(row: Array) -> int:
    """Names differ from each other, unlike a row of units, "(cm)", or of group headings."""
    return len({cell for cell in row if is_word(cell) and cell[0] not in "([#"})


def holds_names(row: Array, below: Array, numeric: Array) -> bool:
    """Whether a first row stands out from those below it. Mixed evidence is a question."""
    if not len(below):
        return not numeric.any()
    odd_word = any(map(is_word, row[numeric]))
    odd_numbers = counts_up(row[numeric]) and np.mean([counts_up(other[numeric]) for other in below]) < 0.2
    if odd_word and (odd_numbers or not any(map(is_number, row[numeric]))):
        return True
    below = below[(below != row).any(axis=1)]
    words = [
        (row[j], Counter(filter(is_word, below[:, j]))) for j in np.flatnonzero(~numeric) if is_word(row[j])
    ]
    if any(counts[cell] and len(counts) > 1 for cell, counts in words):  # a tick box repeats its own name
        return False
    repeats = [list(counts.values()) for cell, counts in words if counts and not counts[cell]]
    if (not numeric.any() and any(max(n) > 1 for n in repeats)) or (
        odd_numbers and words and are_years(row[numeric])
    ):
        return True
    odd_word = odd_word or any(min(n) > 2 for n in repeats)
    if numeric.any() and odd_word == odd_numbers:
        return odd_word
    shown = ", ".join(as_text(cell) for cell in row[:6])
    raise ValueError(
        f"its first row ({shown}) could be names, data or a title. Say header=True, header=False or skip=1."
    )


def counts_up(cells: Array) -> bool:
    """Numbers that serve as names are years, or rise evenly: 0, 1, 2."""
    steps = np.diff([number(cell, ".") for cell in cells if is_number(cell)])
    return bool(
        np.all(steps > 0) and (are_years(cells) or (len(steps) > 1 and np.all(steps == max(1, steps[0]))))
    )


def are_years(cells: Array) -> bool:
    years = sum(number(cell, ".") in range(1900, 2100) for cell in cells)
    return years == sum(map(is_number, cells)) > 0 and len(cells) > 1


def joined_names(upper: Array, lower: Array) -> Array | None:
    """Names made of two rows, where headings stand over parts, as a survey's questions over their answers."""
    if count_names(upper) < 2 or count_names(lower) < 2 or any(map(is_number, [*upper, *lower])):
        return None
    spans = ((upper == "") & (lower != ""))[1:]
    if not spans[: extent(upper) - 1].any() and not (spans.any() and count_names(lower) < sum(lower != "")):
        return None
    heads = upper[np.maximum.accumulate(np.arange(len(upper)) * (upper != ""))]
    names = [
        f"{head}: {part}" if head and part else own or part
        for head, own, part in zip(heads, upper, lower, strict=True)
    ]
    return np.array(names, dtype=object)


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
