"""What one cell holds: a number, a gap or a word."""

import re
from math import nan

Cell = str | float

GAPS = {"?", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "#NV", "#Н/Д", "\\N"}
WORDS_OR_GAPS = {"NA", "na", "N/A", "n/a", "n.a."}  # NA is also North America
NUMBER_GAPS = {mark.casefold() for mark in GAPS | WORDS_OR_GAPS} | {"", "none", "-", "--", "–", "—", "."}
LIMIT = re.compile(r"\A[<>≤≥]=?\s*")
SIGNS = "$€£¥₹₽%"
UNIT = re.compile(rf"\s*[{SIGNS}]\s*")
LOOKALIKES = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
GROUPING = " '’\u00a0\u202f\u2009"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}{GROUPING}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"  # also 1,00,000
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?")


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PLAIN = {".": str.maketrans("", "", "," + GROUPING), ",": str.maketrans(",", ".", "." + GROUPING)}


def number(cell: Cell, mark: str) -> float:
    """The value with this decimal mark, or NaN. Accountants write −5 as (5) or 5.00-, but 2- is a grade."""
    if not isinstance(cell, str):
        return cell
    if not NUMBER[mark].fullmatch(cell):
        cell = UNIT.sub("", LIMIT.sub("", cell), count=1).translate(LOOKALIKES)
        if cell.startswith("(") and cell.endswith(")"):
            cell = "-" + cell[1:-1]
        elif cell.endswith("-") and mark in cell:
            cell = "-" + cell[:-1]
        if not NUMBER[mark].fullmatch(cell):
            return nan
    plain = cell.translate(TO_PLAIN[mark])
    return float(plain) if plain.count(".") < 2 else nan


def is_number(cell: Cell) -> bool:
    return any(abs(number(cell, mark)) >= 0 for mark in ".,")


def is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() not in NUMBER_GAPS and not is_number(cell)


def as_text(cell: Cell) -> str:
    """A workbook holds the 2020 that was typed as 2020.0."""
    return cell if isinstance(cell, str) else repr(float(cell)).removesuffix(".0")
