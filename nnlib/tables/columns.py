"""From cells to values: which columns are numbers, with which decimal mark, and where the gaps are."""

import re

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.tables.cells import GAPS, NUMBER_GAPS, SIGNS, WORDS_OR_GAPS, as_text, is_word, number
from nnlib.tables.decisions import Reading, some

Numbers = dict[str, Array]  # a column as each decimal mark reads it; only one, if the cells prove the mark
MARKS = GAPS | WORDS_OR_GAPS
FORMS = {"limits": r"\n([<>≤≥].*)", "signs": f"[{SIGNS}]", "zeros": r"\n(0\d+)(?=\n)"}


def convert(cells: pd.DataFrame, how: Reading) -> pd.DataFrame:
    if unknown := [name for name in how.text if name not in cells]:
        raise ValueError(f"text= names {unknown}, but the columns are {some(list(cells), 30)}.")
    if missing := {*map(as_text, how.missing or ())}:
        cells = cells.map(lambda cell: "" if as_text(cell) in missing else cell).astype(object)
    read = {name: read_numbers(cells[name], how) for name in cells if name not in how.text}
    numbers = choose_marks({name: found for name, found in read.items() if found}, cells, how)
    marks = {cell for name, values in numbers.items() for cell in cells[name].to_numpy()[np.isnan(values)]}
    return pd.DataFrame({n: numbers[n] if n in numbers else text_column(cells[n], marks, how) for n in cells})


def read_numbers(column: pd.Series, how: Reading) -> Numbers | None:
    """The column as numbers, or None if it is text."""
    cells, sample = column.to_numpy(), column.iloc[:: len(column) // 200 + 1]
    if sum(map(is_word, sample)) > len(sample) / 2:
        return None
    found = read_with_marks(cells, how.decimal)
    values = next(iter(found.values()))
    typed = "\n".join(["", *(cell for cell in cells if type(cell) is str), ""])
    cases = {name: re.findall(pattern, typed) for name, pattern in FORMS.items()}
    unread = {row: cell for row, cell in column[np.isnan(values)].items() if cell and cell not in MARKS}
    strays = sum(as_text(cell).casefold() not in NUMBER_GAPS for cell in unread.values())
    plain, signs = values[np.isfinite(values)], cases["signs"]
    if strays > max(1, len(plain) / 4) or strays >= len(plain):
        return None
    few = len(pd.unique(plain)) <= min(10, len(plain) / 2) and not np.any(plain % 1)
    if few and (strays or cases["limits"] or cases["zeros"]):
        return None  # 0, 1, 2 and "3+" are categories
    if any(str(cell).isdigit() for cell in cells[np.abs(values) >= 2**53]):
        return None  # long codes would lose digits
    if len(set(signs)) > 1 or 0 < signs.count("%") < np.count_nonzero(plain):
        return None  # $5 is not €5, and beside 12%, 0.5 could be half or a two-hundredth
    how.percent += [str(column.name)] * ("%" in signs)
    cases["strays"] = [f"{cell!r} in row {row}" for row, cell in unread.items()]
    taken = [
        how.decisions.take(name, [f"{column.name}: {case}" for case in dict.fromkeys(each)], len(each))
        for name, each in cases.items() if each
    ]  # fmt: skip
    return found if all(taken) else None


def read_with_marks(cells: Array, decimal: str | None) -> Numbers:
    """5.1 needs a point, but 19.000 can have either. A mark that the first rows rule out is not tried on."""
    counts = {mark: np.isfinite(read_with(cells[:200], mark)).sum() for mark in decimal or ".,"}
    found = {mark: read_with(cells, mark) for mark in counts if counts[mark] >= max(counts.values()) - 100}
    counts = {mark: np.isfinite(values).sum() for mark, values in found.items()}
    return {mark: values for mark, values in found.items() if counts[mark] == max(counts.values())}


def read_with(cells: Array, mark: str) -> Array:
    try:  # the usual case, in one go
        if not re.fullmatch(f"[-+0-9{mark}eE]*", "".join(cells)):
            raise ValueError
        values = np.array([float(cell.replace(",", ".") or "nan") for cell in cells])
    except TypeError, ValueError:
        codes, distinct = pd.factorize(cells)
        values = np.array([number(cell, mark) for cell in distinct], dtype=float)[codes]
    return np.where(np.isfinite(values), values, np.nan)


def choose_marks(numbers: dict[str, Numbers], cells: pd.DataFrame, how: Reading, usual: str = "") -> Numbers:
    """A column's mark is the one it proves, or the other columns', or the usual one, or a CSV's point."""
    proven = {mark for found in numbers.values() if len(found) == 1 for mark in found}
    shared, chosen = next(iter(proven), usual or "." * (how.separator == ",")), {}
    for name, found in numbers.items():
        values, *other = found.values()
        if other and len(doubtful := cells[name][abs(values - other[0]) > 0]):
            if not shared or len(proven) > 1:
                where = f"{doubtful.iloc[0]!r} in row {doubtful.index[0]} of {name!r}"
                raise ValueError(f"{where} could have thousands or decimals. Say decimal='.' or decimal=','.")
            values, proven = found[shared], {shared}
        whole = np.all((values == np.floor(values)) & (np.abs(values) < 2**53))
        chosen[name] = values.astype(np.int64) if whole else values
    how.marks = sorted(proven)
    return chosen


def text_column(column: pd.Series, marks: set[str], how: Reading) -> pd.Series:
    """NA is a gap only if the file has it among numbers too, and the column has no other code like it."""
    codes, distinct = pd.factorize(column.to_numpy())
    words = np.array([as_text(cell) or np.nan for cell in distinct], dtype=object)
    for i in np.flatnonzero(pd.Index(words).isin(MARKS if how.missing is None else ())):
        mark, where, count = words[i], [f"{column.name}: {words[i]}"], int(np.sum(codes == i))
        among_codes = mark == "NA" and sum(bool(re.fullmatch("[A-Z]{2}", str(word))) for word in words) > 1
        gap = mark in GAPS or (mark in marks and not among_codes)
        words[i] = np.nan if gap == how.decisions.take("gaps" if gap else "words", where, count) else mark
    return pd.Series(words[codes])
