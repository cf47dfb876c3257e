"""From a file to a grid of cells: text through chardet and csv, a workbook through calamine."""

import csv
import io
import re
import zipfile
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any
from xml.etree import ElementTree

import chardet
import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from nnlib.arrays import Array
from nnlib.tables.cells import is_number
from nnlib.tables.decisions import Reading

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 150_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}  # first wins a tie
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LEGACY = [*(f"cp{n}" for n in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 874, 932, 949)), "gb18030", "big5"]
ENCODINGS = [*UNICODE, *LEGACY, "mac_roman"]


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"it holds {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"it has {rows:,} rows of {columns:,} cells, and the limit is {MAX_CELLS:,} cells.")


def read_bytes(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise ValueError(f"there is no such file in {path.absolute().parent}.") from None
    except OSError as error:
        raise ValueError(f"it cannot be opened ({error.strerror}).") from None


def spelled(data: bytes, encoding: str) -> str:
    """A few of the file's words in this encoding, by which a person can tell whether it is right."""
    found = re.finditer(r"[A-Za-z]{0,12}[^\x00-\x7f]\w{0,12}", data.decode(encoding, "replace"))
    return ", ".join(list(dict.fromkeys(word[0] for word in islice(found, 100)))[:4])


def decode(data: bytes, how: Reading) -> str:
    """The text, with plain line ends. A guess counts only if no close rival spells the file differently."""
    if not how.encoding:
        trained = how.like.get("encoding")
        allowed = [*UNICODE, trained] if trained and trained not in UNICODE else ENCODINGS
        guesses = chardet.detect_all(data, True, max_bytes=MAX_BYTES, include_encodings=allowed)
        likely = [
            str(g["encoding"]).lower() for g in guesses if g["confidence"] >= guesses[0]["confidence"] * 2 / 3
        ]
        if not guesses[0]["encoding"]:
            raise ValueError("it is not a table but a picture, a document or another binary file.")
        if len(likely) > 1 and len({data.decode(name, "replace") for name in likely}) > 1:
            choices = "; or ".join(f'encoding="{name}" for {spelled(data, name)}' for name in likely[:4])
            raise ValueError(f"it fits several encodings. Save it as CSV UTF-8, or give {choices}.")
        how.encoding = likely[0]
    try:
        text = io.TextIOWrapper(io.BytesIO(data), how.encoding).read().strip("\ufeff\x1a")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it cannot be read as {how.encoding} ({error}). Give another encoding=.") from None
    if "\0" in text:
        raise ValueError("it holds zero bytes, as a picture or a damaged file does, and so is not a table.")
    if not text.strip():
        raise ValueError("the file is empty.")
    return text


def parse(text: str, separator: str, strict: bool = False) -> Any:
    if separator == " " and re.search(r"^ |\t|   ", text[:5000], re.MULTILINE):  # columns that are lined up
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    return csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )


def fitness(sample: str, separator: str) -> float:
    """How much the text is like a table with this separator: even rows, of cells that look whole."""
    rows = [row for row in islice(parse(sample, separator), 300) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, even = widths.most_common(1)[0]
    cells = [cell.strip() for row in [row for row in rows if len(row) == width][-20:] for cell in row[:30]]
    joined = re.compile(r'[\t;|,"]|^[-\d.]+ +[-\d.]+( |$)')
    whole = fmean(1 if is_number(cell) else 0.5 if joined.search(cell) else 0.9 for cell in cells)
    return (
        (even + widths.total()) / len(rows) * whole * (0.85 if separator == " " else 1)
    )  # names hold spaces


def text_cells(data: bytes, how: Reading) -> tuple[Array, Array]:
    """The cells, and how many of them each row has."""
    text = decode(data, how)
    if arff := re.search(r"(?im)^@data\s*?$", text[:200_000]):  # Weka's format lists the names above the rows
        names = re.findall(r"""(?im)^@attribute\s+['"]?((?<=['"])[^'"]+|\S+)""", text[: arff.end()])
        rows = re.sub(r"(?m)^%.*|(?:^|(?<=,)) *'(.*?)'", lambda m: f'"{m[1] or ""}"', text[arff.end() :])
        text = "\n" * text.count("\n", 0, arff.end()) + ",".join(f'"{name}"' for name in names) + rows
    if how.skip:  # before parsing, so that no quotation mark in those rows matters
        *above, rest = (text + "\n").split("\n", how.skip)
        text = "\n" * len(above) + rest
    if text.split("\n", 1)[0].strip('" ') in how.like.get("names", ()):  # new rows of a single input
        how.separator = "\t"
    candidates = [*SEPARATORS, how.like.get("separator") or ","]
    how.separator = how.separator or max(candidates, key=lambda mark: fitness(text[:100_000], mark))
    how.notes.append(f"{how.encoding} text separated by {SEPARATORS.get(how.separator, repr(how.separator))}")
    if how.encoding not in UNICODE:
        how.notes.append(f"spelled {spelled(data, str(how.encoding))}")
    check_size(lines := text.count("\n", 0, -1) + 1, 1)
    table: list[list[str]] = []
    try:
        table.extend(parse(text, how.separator))
        if len(table) < lines or "\n" in "".join(table[-1]):  # a cell of several lines, or an open quote?
            table.clear()
            table.extend(parse(text, how.separator, strict=True))
    except csv.Error as error:
        raise ValueError(f'a quotation mark (") in row {len(table) + 1} is not closed ({error}).') from None
    lengths = np.array([len(row) for row in table])
    check_size(len(table), width := lengths.max())
    cells = np.array([row + [""] * (width - len(row)) if len(row) < width else row for row in table], object)
    return np.frompyfunc(str.strip, 1, 1)(cells), lengths


def open_workbook(data: bytes) -> tuple[Any, dict[str, bool]]:
    """The workbook, and whether each of its sheets is visible."""
    if data.startswith(b"PK"):  # compressed, so its size on disk says little about the time it takes
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [found for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
    return book, {found.name: found.visible == SheetVisibleEnum.Visible for found in sheets}


def workbook_cells(data: bytes, how: Reading) -> Array:
    """The cells of the named sheet, or else of the largest visible one, which passes over a sheet of notes."""
    try:
        book, visible = open_workbook(data)
        if how.sheet is not None and how.sheet not in visible:
            raise ValueError(f"it has no sheet {how.sheet!r}. Its sheets are {list(visible)}.")
        wanted = [name for name in visible if (name == how.sheet if how.sheet else visible[name])]
        for name in wanted:
            check_reach(data, name)
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        chosen = max(sheets, key=lambda found: found.height * (found.width - 1), default=None)
    except (CalamineError, zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"it is not a workbook, or is damaged or locked ({error}).") from None
    if not chosen or not chosen.height:
        raise ValueError("the sheet is empty.")
    check_size(chosen.total_height + 1, chosen.total_width + 1)
    how.notes.append(f"sheet {chosen.name!r}" + (f" of {list(visible)}" if len(visible) > 1 else ""))
    cells = np.array(chosen.to_python(skip_empty_area=False), dtype=object)
    return np.frompyfunc(lambda cell: cell if type(cell) is float else workbook_cell(cell), 1, 1)(cells)


def workbook_cell(cell: Any) -> str | float:
    """Numbers stay numbers, so that no decimal mark is guessed for them. The rest is text."""
    return (
        float(cell) if type(cell) is int else str(cell).upper() if type(cell) is bool else str(cell).strip()
    )


def check_reach(data: bytes, sheet: str) -> None:
    """calamine makes room for every cell up to the farthest, so one stray cell could take gigabytes."""
    if (
        not data.startswith(b"PK")
        or "xl/workbook.xml" not in (parts := zipfile.ZipFile(io.BytesIO(data))).namelist()
    ):
        return
    links = {
        link.get("Id"): link.attrib["Target"]
        for link in ElementTree.XML(parts.read("xl/_rels/workbook.xml.rels"))
    }
    entry = next(
        e
        for e in ElementTree.XML(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        if e.get("name") == sheet
    )
    target = next(links[value] for name, value in entry.items() if name.endswith("}id"))
    xml = parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
    end = max(0, xml.rfind(b"</c>"), xml.rfind(b":c>"))
    last = re.match(rb' r="([A-Z]+)(\d+)"', xml[xml.rfind(b' r="', 0, end) : end])
    rows = int(last[2]) if last else 0
    letters = rb"[A-Z]+" if rows * 26 > MAX_CELLS else rb"[A-Z]{2,}"  # a short sheet may reach column Z
    found = set(re.findall(rb' r="(%s)\d+"[^>/]*>' % letters, xml))
    column = max(found, key=lambda name: (len(name), name), default=b"")
    if rows * sum((letter - 64) * 26**i for i, letter in enumerate(column[::-1])) > MAX_CELLS:
        raise ValueError(
            f"the sheet {sheet!r} has values as far as column {column.decode()} and row {rows}, and the limit "
            f"is {MAX_CELLS:,} cells. If a stray cell lies out there, delete it: Ctrl+End finds it."
        )
