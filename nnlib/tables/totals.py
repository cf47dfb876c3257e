"""A total is a row whose numbers are the totals, whatever it is called."""

from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array


def total_rows(table: pd.DataFrame) -> list[int]:
    """The places of subtotals, and of totals and averages in the last three rows or the first."""
    values, gaps = table.select_dtypes("number").to_numpy(float), table.isna().to_numpy()
    words, blocks = table.select_dtypes(exclude="number"), subtotals(values)
    rows = np.delete(np.arange(len(values)), blocks)

    def closes(i: Any, rest: Array) -> bool:  # a total has gaps where data has none, and not its words
        gap = int(np.any(gaps[i] & (gaps[rest].mean(axis=0) < 0.1)))
        known = int((words.iloc[rest] == words.iloc[i]).any(axis=None))
        return sums_up(values[i], values[rest], gap - known, not known and (gap or words.size) > 0)

    for ends, rest in [*((rows[-n:], rows[:-n]) for n in (3, 2, 1)), (rows[:1], rows[1:])]:
        if len(rest) > 2 and all(closes(i, rest) for i in ends):
            return sorted([*blocks, *ends])
    return blocks


def sums_up(row: Array, rest: Array, signs: int, may_be_mean: bool = False) -> bool:
    """Each number, but perhaps an id, is its column's sum or mean. Chance can give one sign, not several."""
    row, rest = row[np.isfinite(row)], rest[:, np.isfinite(row)]
    total, largest = np.nansum(rest, axis=0), np.nanmax(abs(rest), axis=0, initial=0)
    mean = total / np.maximum(1, np.isfinite(rest).sum(axis=0))
    sums = np.isclose(row, total, 5e-4, 0)
    means = np.any([np.isclose(row, mean.round(digits), 1e-9, 0) for digits in range(1, 16)], axis=0)
    if np.sum(~sums & ~means) > (len(row) > 2):
        return False
    sums, means = sums & (abs(row) > largest), means & (abs(row) < largest)
    summed = signs + sums.sum() + np.any(sums & (abs(row) > 2 * largest)) >= 2
    return summed or (may_be_mean and signs + means.sum() + np.any(row[means] % 1) >= 3)


def subtotals(values: Array) -> list[int]:
    """Rows that each sum the block above, if such blocks fill the table down to any grand total."""
    found, start, running = list[int](), 0, 0.0
    for i, value in enumerate(np.nan_to_num(values[:, values[-1] > 0][:, -1:]).ravel().tolist()):
        if abs(value - running) < 5e-4 * value and sums_up(values[i], values[max(start, i - 9999) : i], 1):
            found, start, running = [*found, i], i + 1, 0
        else:
            running += value
    return found if len(found) > 1 and start >= len(values) - 1 else []
