"""From a workbook to a grid of cells, through calamine."""

import io
import re
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from nnlib.arrays import Array
from nnlib.tables.decisions import Reading
from nnlib.tables.files import MAX_CELLS, check_size

STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 150_000_000


def workbook_cells(data: bytes, how: Reading) -> Array:
    """The cells of the named sheet, or else of the largest visible one."""
    try:
        if data.startswith(b"PK"):
            check_reach(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        how.sheets = book.sheet_names
        if how.sheet not in (None, *how.sheets):
            raise ValueError(f"it has no sheet {how.sheet!r}. Its sheets are {how.sheets}.")
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = map(book.get_sheet_by_name, [how.sheet] if how.sheet else visible)
        sheet = max(sheets, key=lambda sheet: sheet.height * (sheet.width - 1))
    except (CalamineError, BadZipFile) as error:
        raise ValueError(f"it is not a workbook, or is damaged or locked ({error}).") from None
    check_size(sheet.total_height + 1, sheet.total_width + 1)
    how.notes.append(f"sheet {sheet.name!r}" + (f" of {how.sheets}" if len(how.sheets) > 1 else ""))
    cells = np.array(sheet.to_python(skip_empty_area=False), dtype=object, ndmin=2)[:, -sheet.width :]
    return np.frompyfunc(workbook_cell, 1, 1)(cells)


def workbook_cell(cell: Any) -> str | float:
    """Numbers stay numbers, so that no decimal mark is guessed for them."""
    if type(cell) in (float, int):
        return float(cell)
    return str(cell).upper() if type(cell) is bool else str(cell).strip()


def check_reach(parts: ZipFile) -> None:
    """calamine makes room for every cell up to the farthest, so one stray cell could take gigabytes."""
    if (size := sum(part.file_size for part in parts.infolist())) > MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}.")
    for xml in (parts.read(name) for name in parts.namelist() if "worksheets/" in name):
        filled = re.findall(rb' r="([A-Z]+\d+)"[^>/]*>', xml) or [b"A1"]
        letters = max({cell.rstrip(b"0123456789") for cell in filled}, key=lambda name: name.rjust(3))
        row = int(re.sub(rb"\D", b"", filled[-1]))
        if row * sum((letter - 64) * 26**i for i, letter in enumerate(letters[::-1])) > MAX_CELLS:
            raise ValueError(
                f"a sheet has values as far as {letters.decode()}{row}, and the limit is {MAX_CELLS:,} "
                "cells. If a stray cell lies out there, delete it: Ctrl+End finds it."
            )
