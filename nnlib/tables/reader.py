"""`read_table`: the steps in order, and the line that says what they assumed."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from nnlib.tables import files
from nnlib.tables.cells import as_text
from nnlib.tables.columns import convert
from nnlib.tables.decisions import Reading
from nnlib.tables.layout import find_table
from nnlib.tables.totals import total_rows

MARK_NAMES = {".": "decimal point", ",": "decimal comma"}


def read_table(path: str | PathLike[str], *, quiet: bool = False, **options: Any) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated, ARFF or Excel file. A ValueError names the cause of a refusal.

    It prints what it assumed, unless `quiet`, and keeps that line in `.attrs["assumed"]`. These replace a
    guess: `encoding`, `separator`, `sheet`, `skip` (rows above the table), `header` (whether the first row
    holds names), `decimal`, `missing` (the marks for a gap) and `text` (columns to keep as typed).
    `undo` names decisions to take back, from those in `.attrs["decisions"]`.
    """
    table, _ = read(Path(path).expanduser(), options)
    if not quiet:
        print(table.attrs["assumed"])
    return table


def read(path: Path, options: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table, and its cells as they were typed, by the file's row numbers."""
    try:
        how, data = Reading(**options), files.read_bytes(path)
        if data.startswith(files.WORKBOOK_STARTS):
            cells = find_table(files.workbook_cells(data, how), None, how)
        else:
            cells = find_table(*files.text_cells(data, how), how)
        if how.like.get("header") is False:
            cells = without_label(cells, how.like)
        before, table = dict(how.decisions.found), convert(cells, how)
        totals = cells.index[total_rows(table, cells.to_numpy())]
        if len(totals) and "totals" not in how.decisions.undo:  # they had a say in each column's type
            how.decisions.found, cells = before, cells.drop(totals)
            table = convert(cells, how)
        how.decisions.take("totals", [f"row {n}" for n in totals])
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
    notes = [
        *how.notes,
        *(MARK_NAMES[mark] for mark in how.marks),
        f"gaps: {table.isna().to_numpy().sum():,}",
    ]
    layout = f"{path.name}: {len(table):,} rows, {table.shape[1]} columns; {'; '.join(notes)}."
    table.attrs = {
        "layout": layout,
        "assumed": " ".join([layout, *how.decisions.lines().values()]),
        "decisions": how.decisions.lines(undone=True),
        "reading": {  # what new rows need, to be read alike
            "encoding": how.encoding, "separator": how.separator, "header": how.header, "width": table.shape[1],
            "decimal": how.marks[0] if len(how.marks) == 1 else None,
            "missing": None if how.missing is None else sorted(map(as_text, how.missing)),
        },
    }  # fmt: skip
    return table, cells


def without_label(rows: pd.DataFrame, like: dict[str, Any]) -> pd.DataFrame:
    """In a file with no names, new rows that lack the label have their later columns one place early."""
    numbered = [f"column {place}" for place in range(1, like["width"] + 1)]
    if list(rows) == numbered[:-1] and like["label"] in numbered:
        return rows.set_axis([name for name in numbered if name != like["label"]], axis=1)
    return rows
