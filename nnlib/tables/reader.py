"""`read_table`: the steps in order, and the line that says what they assumed."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from nnlib.tables import files, workbooks
from nnlib.tables.columns import convert
from nnlib.tables.decisions import Reading
from nnlib.tables.layout import find_table
from nnlib.tables.totals import total_rows


def read_table(path: str | PathLike[str], *, quiet: bool = False, **options: Any) -> pd.DataFrame:
    """Read a CSV, TSV, ARFF or Excel file, and print what was assumed. The options are `Reading`'s."""
    table = read(Path(path).expanduser(), Reading(**options))
    if not quiet:
        print(table.attrs["assumed"])
    return table


def read(path: Path, how: Reading) -> pd.DataFrame:
    with naming(path):
        cells = read_cells(path, how)
        before, table = dict(how.decisions.found), convert(cells, how)
        totals = cells.index[total_rows(table)]
        if len(totals) and "totals" not in how.decisions.undo:  # they had a say in each column's type
            how.decisions.found = before
            table = convert(cells.drop(totals), how)
        how.decisions.take("totals", [f"row {n}" for n in totals])
    how.notes += [f"decimal {'point' if mark == '.' else 'comma'}" for mark in how.marks]
    how.notes.append(f"gaps: {table.isna().to_numpy().sum():,}")
    table.attrs = {"assumed": how.line(path, table), "reading": how.for_new_rows()}
    return table


def read_cells(path: Path, how: Reading) -> pd.DataFrame:
    """The rows of data as they were typed, by the file's row numbers."""
    data = files.read_bytes(path)
    if data.startswith(workbooks.STARTS):
        return find_table(workbooks.workbook_cells(data, how), None, how)
    return find_table(*files.text_cells(data, how), how)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
