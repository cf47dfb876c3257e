"""From a file to a grid of cells. Libraries decode, find the separator and parse."""

import io
import re
import zipfile
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from nnlib.arrays import Array

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 150_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS = ["ascii", *UNICODE, "cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932"]
# A word with a byte outside plain ASCII. A file that starts with zero bytes, as UTF-16 does, is all one word.
TELLING = re.compile(rb"\A.{,99}\0.*|(?<![A-Za-z])[A-Za-z]*+(?:[^\t-~].?[@-~]*+)++", re.DOTALL)
HEAD_START = 0.01  # of confidence, for Western as a rival: a lone sign such as m³ scores almost nothing
NOT_TEXT = "it is not a table but a picture or another binary file. If it is text, name its encoding=."


class SeveralEncodings(ValueError):
    """A refusal that a person can settle: `spellings` has some of the file's words in each encoding."""

    def __init__(self, message: str, spellings: dict[str, str]) -> None:
        super().__init__(message)
        self.spellings = spellings


def read_bytes(path: Path) -> bytes:
    try:
        if (size := path.stat().st_size) > MAX_BYTES:
            raise ValueError(f"it holds {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")
        return path.read_bytes()
    except FileNotFoundError:
        raise ValueError(f"there is no such file in {path.absolute().parent}.") from None
    except OSError as error:
        raise ValueError(f"it cannot be opened ({error.strerror}).") from None


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"it has {rows:,} rows of {columns:,} cells, and the limit is {MAX_CELLS:,} cells.")


def foreign_words(text: str, most: int = 100) -> list[str]:
    """The first words that are not plain ASCII, by which a reader can tell a wrong encoding."""
    found = islice(re.finditer(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}", text), most)
    return list(dict.fromkeys(word[0] for word in found))


def telling_words(readings: dict[str, str]) -> dict[str, str]:
    """A few words from each encoding's text, led by those on which the encodings disagree."""
    words = {name: foreign_words(text, 100_000) for name, text in readings.items()}
    agreed = set.intersection(*map(set, words.values()))
    return {name: ", ".join(sorted(own, key=agreed.__contains__)[:4]) for name, own in words.items()}


def find_encoding(data: bytes) -> str:
    """chardet's choice, unless a rival that is at least half as likely would spell some word differently."""
    # chardet learned from prose, and weighs only the first 16 kB: numbers and repeats would drown the words.
    words = b" ".join(dict.fromkeys(word[0] for word in TELLING.finditer(data)))
    guesses = chardet.detect_all(
        words, True, include_encodings=ENCODINGS, empty_input_encoding="ascii", max_bytes=MAX_BYTES
    )
    if not (first := guesses[0]["encoding"]):
        raise ValueError(NOT_TEXT)
    votes = Counter[Any]({"Windows-1252": HEAD_START})
    votes.update({guess["encoding"]: guess["confidence"] for guess in guesses})
    likely = [first, *(name for name, vote in votes.most_common() if vote >= max(votes.values()) / 2)]
    if set(likely) == {first}:
        return first
    readings = {data.decode(name, "replace"): name.lower() for name in reversed(likely)}
    if len(readings) > 1:
        spellings = telling_words({name: text for text, name in reversed(readings.items())})
        choices = "; or ".join(f'encoding="{name}" for {words}' for name, words in spellings.items())
        raise SeveralEncodings(
            f"it fits several encodings. Save it as CSV UTF-8, or give {choices}.", spellings
        )
    return first


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with plain line ends, and the name of its encoding."""
    encoding = encoding or find_encoding(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().strip("\ufeff\x1a")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it cannot be read as {encoding} ({error}). Give another encoding=.") from None
    if "\0" in text:
        raise ValueError(NOT_TEXT)
    if not text.strip():
        raise ValueError("the file is empty.")
    return text, encoding.lower()


def find_separator(text: str) -> str:
    lines = [line for line in text[:40_000].split("\n") if line.strip()]
    sample = "\n".join(lines[:-1][:100] if len(text) > 40_000 and len(lines) > 1 else lines[:100])
    dialect = clevercsv.Detector().detect(sample, delimiters=list(SEPARATORS))
    if dialect is None or not dialect.delimiter:
        raise ValueError("no separator between columns was found. If there is one, name it: separator=';'.")
    return dialect.delimiter


def text_cells(text: str, separator: str) -> tuple[Array, Array]:
    """The cells, and how many of them each row really had: pandas pads short rows without a word."""
    if len(separator) != 1 or separator in '"\n':
        raise ValueError(f"separator must be one character, such as ';' or '\\t', not {separator!r}.")
    quoted = rf'"(?<![^\n {re.escape(separator)}]")[^"]*(?:""[^"]*)*"'
    lines = re.sub(quoted, "x", text).removesuffix("\n").split("\n")
    aligned = separator == " " and np.mean(["  " in f" {line}" for line in lines[:100] if line]) > 0.5
    lengths = np.array([len(line.split()) if aligned else line.count(separator) + 1 for line in lines])
    check_size(len(lines), lengths.max())
    try:
        grid = pd.read_csv(
            io.BytesIO(text.encode()), sep=r"\s+" if aligned else separator, header=None,
            names=range(lengths.max()), dtype=object, na_filter=False, skip_blank_lines=False,
            skipinitialspace=separator != " ", low_memory=False,
        )  # fmt: skip
    except pd.errors.ParserError as error:
        raise ValueError(f'a quotation mark (") is not closed where it should be ({error}).') from None
    if len(grid) != len(lines):
        raise ValueError('a quotation mark (") in the middle of a cell hides where the rows end.')
    return np.frompyfunc(str.strip, 1, 1)(grid.to_numpy()), lengths


def workbook_cells(data: bytes, sheet: str | None) -> tuple[Array, str]:
    """The cells of the named sheet, or else of the largest, which passes over a sheet of notes."""
    try:
        check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [found.name for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
        if sheet is not None and sheet not in names:
            raise ValueError(f"it has no sheet {sheet!r}. Its sheets are {names}.")
        wanted = names if sheet is None else [sheet]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        chosen = max(sheets, key=lambda found: found.height * (found.width - 1))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it is not a workbook, or is damaged or locked ({error}).") from None
    if not chosen.height:
        raise ValueError("the sheet is empty.")
    check_size(chosen.total_height + 1, chosen.total_width + 1)
    cells = np.array(chosen.to_python(skip_empty_area=False), dtype=object)
    others = f" of {names}" if len(names) > 1 else ""
    return np.frompyfunc(workbook_cell, 1, 1)(cells), f"sheet {chosen.name!r}{others}"


def check_unpacked_size(data: bytes) -> None:
    """A workbook is compressed, so its size on disk says little about the time it takes to read."""
    if data.startswith(b"PK"):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES / 1e6:.0f} MB"
            raise ValueError(f"it unpacks to {size / 1e6:.0f} MB, and the limit is {limit}.")


def workbook_cell(cell: Any) -> str | float:
    """Numbers stay numbers, so that no decimal mark is guessed for them. The rest is text."""
    if type(cell) is float or type(cell) is int:
        return float(cell)
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()
