"""From cells to values: which columns are numbers, with which decimal mark, and where the gaps are."""

import re

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import GAPS, LIMIT, NUMBER_GAPS, SIGNS, WORDS_OR_GAPS, as_text, is_word, number
from nnlib.tables.decisions import Reading, some

PLAIN = re.compile(r"[-+0-9.,eE\n]*")
Numbers = dict[str, Array]  # a column as each decimal mark reads it; only one, if the cells prove the mark


def convert(cells: pd.DataFrame, how: Reading) -> pd.DataFrame:
    """Give each column its type."""
    if unknown := [name for name in how.text if name not in cells]:
        raise ValueError(f"text= names {unknown}, but the columns are {some(list(cells), 30)}.")
    if how.missing is not None:
        missing = {*map(as_text, how.missing)}
        cells = cells.map(lambda cell: "" if as_text(cell) in missing else cell).astype(object)
    read = {name: read_numbers(cells[name], how) for name in cells if name not in how.text}
    numbers = choose_marks({name: found for name, found in read.items() if found}, cells, how)
    marks = {cell for name, values in numbers.items() for cell in cells[name].to_numpy()[np.isnan(values)]}
    return pd.DataFrame({n: numbers[n] if n in numbers else text_column(cells[n], marks, how) for n in cells})


def read_numbers(column: pd.Series, how: Reading) -> Numbers | None:
    """The column as numbers, or None if it is text. New rows have numbers where the training rows did."""
    cells, forced = column.to_numpy(), column.name in how.like.get("numbers", ())
    sample = cells[:: len(cells) // 200 + 1]
    if not forced and (how.like or sum(map(is_word, sample)) > len(sample) / 2):
        return None
    found = read_with_marks(cells, how.decimal or ".,")
    values = next(iter(found.values()))
    strays = [
        (row, cell)
        for row, cell in column[np.isnan(values)].items()
        if as_text(cell).casefold() not in NUMBER_GAPS
    ]
    joined = "".join([cell for cell in cells if type(cell) is str])
    limits = (
        np.array([bool(LIMIT.match(str(cell))) for cell in cells])
        if re.search("[<>≤≥]", joined)
        else np.zeros(len(cells), bool)
    )
    signs = {sign: joined.count(sign) for sign in SIGNS if sign in joined}
    plain = values[np.isfinite(values) & ~limits]
    if not forced:
        if not len(plain) or len(strays) > max(1, len(plain) / 4) or len(strays) >= len(plain):
            return None
        if (
            (strays or limits.any())
            and len(np.unique(plain)) <= min(10, len(plain) / 2)
            and not np.any(plain % 1)
        ):
            return None  # 0, 1, 2 and "3+" are categories
        if any(str(cell).isdigit() for cell in cells[np.abs(values) >= 2**53]):
            return None  # long codes would lose digits
        if len(signs) > 1 or 0 < signs.get("%", 0) < np.count_nonzero(plain):
            return None  # $5 is not €5, and beside 12%, 0.5 could be half or a two-hundredth
    cases = {
        "strays": ([f"{cell!r} in row {row} of {column.name}" for row, cell in strays], len(strays)),
        "limits": ([f"{cell} in {column.name}" for cell in dict.fromkeys(cells[limits])], limits.sum()),
        "signs": ([f"{sign} in {column.name}" for sign in signs], sum(signs.values())),
    }
    taken = [how.decisions.take(name, where, count) for name, (where, count) in cases.items() if count]
    return found if all(taken) else None


def read_with_marks(cells: Array, marks: str) -> Numbers:
    """5.1 needs a point, but 19.000 can have either. A mark that the first rows rule out is not tried on."""
    counts = {mark: np.isfinite(read_with(cells[:200], mark)).sum() for mark in marks}
    found = {mark: read_with(cells, mark) for mark in marks if counts[mark] >= max(counts.values()) - 100}
    counts = {mark: np.isfinite(values).sum() for mark, values in found.items()}
    return {mark: values for mark, values in found.items() if counts[mark] == max(counts.values())}


def read_with(cells: Array, mark: str) -> Array:
    try:  # the usual case, in one go
        joined = "\n".join(cells)
        if not PLAIN.fullmatch(joined) or ("," if mark == "." else ".") in joined:
            raise ValueError
        values = np.array([float(cell or "nan") for cell in joined.replace(",", ".").split("\n")]).reshape(
            len(cells)
        )
    except TypeError, ValueError:
        codes, distinct = pd.factorize(cells)
        values = np.array([number(cell, mark) for cell in distinct], dtype=float)[codes]
    return np.where(np.isfinite(values), values, np.nan)


def choose_marks(numbers: dict[str, Numbers], cells: pd.DataFrame, how: Reading) -> dict[str, Array]:
    """A column's mark is the one it proves, or the other columns', or the training rows', or a CSV's point."""
    proven = {mark for found in numbers.values() if len(found) == 1 for mark in found}
    usual = how.like.get("decimal") or ("." if how.separator == "," else None)
    shared, chosen = None if len(proven) > 1 else next(iter(proven), usual), {}
    for name, found in numbers.items():
        values, *other = found.values()
        if other and len(doubtful := np.flatnonzero(~np.isclose(values, other[0], 0, 0, equal_nan=True))):
            if shared is None:
                raise ValueError(
                    f"{cells[name].iloc[doubtful[0]]!r} in row {cells.index[doubtful[0]]} of {name!r} could have "
                    "a decimal mark or a thousands separator. Name the decimal mark: decimal='.' or decimal=','."
                )
            values, proven = found[shared], proven | {shared}
        whole = np.all((values == np.floor(values)) & (np.abs(values) < 2**53))
        chosen[name] = values.astype(np.int64) if whole else values
    how.marks = sorted(proven)
    return chosen


def text_column(column: pd.Series, marks: set[str], how: Reading) -> pd.Series:
    """NA is a gap only if the file has it among numbers too, and the column has no other code like it."""
    codes, distinct = pd.factorize(column.to_numpy())
    words = np.array([as_text(cell) or np.nan for cell in distinct], dtype=object)
    for i in (
        np.flatnonzero(pd.Index(words).isin(GAPS | WORDS_OR_GAPS))
        if how.missing is None and not how.like
        else ()
    ):
        mark, where, count = words[i], [f"{words[i]} in {column.name}"], np.sum(codes == i)
        among_codes = mark == "NA" and sum(bool(re.fullmatch("[A-Z]{2}", str(word))) for word in words) > 1
        if mark in GAPS or len(set(distinct) - {""}) == 1 or (mark in marks and not among_codes):
            words[i] = np.nan if how.decisions.take("gaps", where, count) else mark
        elif not how.decisions.take("words", where, count):
            words[i] = np.nan
    return pd.Series(words[codes])
