"""`read_table`: the steps in order, and the line that says what they assumed."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

import pandas as pd

from nnlib.arrays import Array
from nnlib.tables import files
from nnlib.tables.columns import convert
from nnlib.tables.layout import find_table


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    skip: int | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    missing: Collection[str] | None = None,
    text: Collection[str] = (),
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated or Excel file. A ValueError names the cause of a refusal.

    It prints what it assumed, unless `quiet`, and keeps that line in `.attrs["assumed"]`. Each other option
    replaces a guess: `skip` counts the rows above the table, `header` says whether its first row holds
    names, `missing` lists the marks for a gap, and `text` names columns to keep as they were typed.
    """
    path = Path(path).expanduser()
    notes: list[str] = []
    text = [text] if isinstance(text, str) else text
    missing = [missing] if isinstance(missing, str) else missing
    try:
        check_options(skip, header, decimal)
        cells, lengths, separator = read_cells(path, encoding, separator, sheet, notes)
        cells = find_table(cells, lengths, skip, header, separator == " ", notes)
        table = convert(cells, decimal, "." if separator == "," else None, text, missing, notes)
    except files.SeveralEncodings as doubt:
        raise files.SeveralEncodings(f"Cannot read {path.name}: {doubt}", doubt.spellings) from None
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
    if gaps := int(table.isna().sum().sum()):
        notes.append(f"gaps: {gaps:,}")
    size = f"{len(table):,} rows, {table.shape[1]} columns"
    table.attrs["assumed"] = f"{path.name}: {size}; {'; '.join(notes)}."
    if not quiet:
        print(table.attrs["assumed"])
    return table


def check_options(skip: int | None, header: bool | None, decimal: str | None) -> None:
    if skip is not None and not (isinstance(skip, int) and skip >= 0):
        raise ValueError(f"skip must be a number of rows, not {skip!r}.")
    if header is not None and not isinstance(header, bool):  # in pandas, header=0 means that there is one
        raise ValueError(f"header must be True or False, not {header!r}. Use skip= for rows above it.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")


def read_cells(
    path: Path, encoding: str | None, separator: str | None, sheet: str | None, notes: list[str]
) -> tuple[Array, Array | None, str | None]:
    """The grid of cells and, for a text file, each row's length and the separator."""
    data = files.read_bytes(path)
    if data.startswith(files.WORKBOOK_STARTS):
        cells, which = files.workbook_cells(data, sheet)
        notes.append(which)
        return cells, None, None
    text, used = files.decode(data, encoding)
    separator = separator or files.find_separator(text)
    notes.append(f"{used} text separated by {files.SEPARATORS.get(separator, repr(separator))}")
    if encoding is None and not used.startswith(("ascii", "utf")):  # a few accents can fit several encodings
        notes.append(f"give encoding= if words look wrong ({', '.join(files.foreign_words(text)[:4])})")
    return *files.text_cells(text, separator), separator
