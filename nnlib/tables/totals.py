"""A total is a row whose numbers are the totals, whatever it is called."""

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import is_word


def total_rows(table: pd.DataFrame, cells: Array) -> list[int]:
    """The places of subtotals, and of totals and averages in the last three rows or the first."""
    values, gaps = table.select_dtypes("number").to_numpy(float), table.isna().to_numpy()
    blocks = subtotals(values)
    rows = np.delete(np.arange(len(values)), blocks)

    def closes(i: int, rest: Array) -> bool:
        gap = bool(np.any(gaps[i] & (gaps[rest].mean(axis=0) < 0.1)))
        named = gap and any(is_word(cell) and cell not in cells[rest, j] for j, cell in enumerate(cells[i]))
        return sums_up(values[i], values[rest], gap, named)

    for ends, rest in [*((rows[-n:], rows[:-n]) for n in (3, 2, 1)), (rows[:1], rows[1:])]:
        if len(rest) > 2 and all(closes(i, rest) for i in ends):
            return sorted([*blocks, *ends])
    return blocks


def sums_up(row: Array, rest: Array, gap: bool, named: bool) -> bool:
    """Each number is its column's sum or mean, but perhaps a row number. Chance can give one sign, not two."""
    row, rest = row[np.isfinite(row)], rest[:, np.isfinite(row)]
    total, largest = np.nansum(rest, axis=0), np.nanmax(abs(rest), axis=0, initial=0)
    mean = total / np.maximum(1, np.isfinite(rest).sum(axis=0))
    sums = np.isclose(row, total, 5e-4, 0)
    means = np.any([np.isclose(row, mean.round(digits), 1e-9, 0) for digits in range(1, 16)], axis=0)
    if np.sum(~sums & ~means) > (len(row) > 2):
        return False
    sums, means = sums & (abs(row) > largest), means & (abs(row) < largest)
    summed = sums.any() and sums.sum() + gap + np.any(sums & (abs(row) > 2 * largest)) >= 2
    return bool(summed or (named and means.sum() + np.any(row[means] % 1) >= 2))


def subtotals(values: Array) -> list[int]:
    """Rows that each sum the block above, if such blocks fill the table down to any grand total."""
    found, start, running, parts = [], 0, 0.0, 0
    for column in np.flatnonzero(values[-1] > 0)[-1:]:
        for i, value in enumerate(np.nan_to_num(values[:, column]).tolist()):
            if value < 0:
                break
            if (
                parts > 1
                and abs(value - running) < 5e-4 * value
                and sums_up(values[i], values[start:i], True, False)
            ):
                found.append(i)
                start, running, parts = i + 1, 0, 0
            else:
                running, parts = running + value, parts + (value > 0)
    return found if len(found) > 1 and start >= len(values) - 1 else []
