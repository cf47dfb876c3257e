"""Rows as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet runs a cell that starts like this, unless it is a lone sign or a plain number.
FORMULA = re.compile(r"(?![-+]?[\d.,]*\Z)\s*[-+=@＝＋－＠]|[\t\r]")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """An apostrophe keeps text from running as a formula, and a byte-order mark tells Excel it is UTF-8."""
    file = io.StringIO()
    for row in rows:
        csv.writer(file).writerow(
            f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row
        )
    return file.getvalue().encode("utf-8-sig")
