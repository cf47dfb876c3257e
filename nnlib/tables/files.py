"""From a text file to a grid of cells, through chardet and csv."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import numpy as np

from nnlib.arrays import Array
from nnlib.tables.cells import is_number
from nnlib.tables.decisions import Reading

MAX_BYTES, MAX_COLUMNS, MAX_CELLS = 50_000_000, 1_000, 5_000_000
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}  # first wins a tie
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LEGACY = [*(f"cp{n}" for n in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 874, 932, 949)), "gb18030", "big5"]


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limit = f"the limit is {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        raise ValueError(f"its cells reach row {rows:,} and column {columns:,}, and {limit}.")


def read_bytes(path: Path) -> bytes:
    try:
        if (size := path.stat().st_size) > MAX_BYTES:
            raise ValueError(f"it holds {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"it cannot be opened in {path.absolute().parent} ({error.strerror}).") from None


def spelled(data: bytes, encoding: str) -> str:
    """A few of the file's words in this encoding, by which a person can tell whether it is right."""
    found = re.finditer(r"[A-Za-z]{0,12}[^\x00-\x7f]\w{0,12}", data.decode(encoding, "replace"))
    return ", ".join(list(dict.fromkeys(word[0] for word in islice(found, 100)))[:4])


def find_encoding(data: bytes, usual: str | None) -> str:
    """chardet's choice, or a question if a likely rival spells the file differently."""
    guesses: Any = chardet.detect_all(data, True, max_bytes=MAX_BYTES, include_encodings=UNICODE + LEGACY)
    least = guesses[0]["confidence"] / 2 - 0.003  # a confidence so near 0 tells nothing
    if not all(likely := [guess["encoding"] for guess in guesses if guess["confidence"] >= least]):
        raise ValueError("it is not a table but a picture, a document or another binary file.")
    if usual not in (None, *UNICODE) and likely[0].lower() not in UNICODE:
        return str(usual)
    rivals: dict[int, str] = {}
    for name in likely:
        rivals.setdefault(hash(data.decode(name, "replace")), name.lower())
    if len(rivals) > 1:
        choices = "; or ".join(f'encoding="{name}" for {spelled(data, name)}' for name in rivals.values())
        raise ValueError(f"it fits several encodings. Save it as CSV UTF-8, or give {choices}.")
    return likely[0].lower()


def parse(text: str, mark: str, strict: bool = False) -> Any:
    if mark == " " and re.search(r"(?m)^ |\t|   ", text[:5000]):  # columns that are lined up
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    return csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != " ", strict=strict)


def fitness(sample: str, mark: str) -> float:
    """How much the text is like a table with this separator: even rows, of cells that look whole."""
    rows = [row for row in islice(parse(sample, mark), 300) if any(row)]
    if not (widths := Counter(len(row) for row in rows if len(row) > 1)):
        return 0
    width, even = widths.most_common(1)[0]
    cells = [cell.strip() for row in [row for row in rows if len(row) == width][-20:] for cell in row[:30]]
    joined = re.compile(r'[\t;|,"]|^[-\d.]+ +[-\d.]+( |$)')
    whole = sum(1 if is_number(cell) else 0.5 if joined.search(cell) else 0.9 for cell in cells) / len(cells)
    return (even + widths.total()) / len(rows) * whole * (0.85 if mark == " " else 1)  # names hold spaces


def text_cells(data: bytes, how: Reading) -> tuple[Array, Array]:
    """The cells, and how many of them each row has."""
    how.encoding = how.encoding or find_encoding(data, how.usual_encoding)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), how.encoding).read().strip("\ufeff\x1a") or "\n"
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it is not {how.encoding} text ({error}). Give another encoding=.") from None
    if "\0" in text:
        raise ValueError("it holds zero bytes, as a picture or a damaged file does.")
    if arff := re.search(r"(?im)^@data\s*?$", text[:200_000]):  # Weka's format lists the names above the rows
        names = re.findall(r"""(?im)^@attribute\s+['"]?((?<=['"])[^'"]+|\S+)""", text[: arff.end()])
        rows = re.sub(r"(?m)^%.*|(?:^|(?<=,)) *'(.*?)'", lambda m: f'"{m[1] or ""}"', text[arff.end() :])
        text = "\n" * text.count("\n", 0, arff.end()) + ",".join(f'"{name}"' for name in names) + rows
    if how.skip:  # before parsing, so that no quotation mark in those rows matters
        *above, rest = (text + "\n").split("\n", how.skip)
        text = "\n" * len(above) + rest
    mark = how.separator = how.separator or max(SEPARATORS, key=lambda mark: fitness(text[:100_000], mark))
    words = "" if how.encoding in UNICODE else f" ({spelled(data, how.encoding)})"
    how.notes.append(f"{how.encoding} text{words} separated by {SEPARATORS.get(mark, repr(mark))}")
    check_size(lines := text.count("\n", 0, -1) + 1, 1)
    table: list[list[str]] = []
    try:
        table.extend(parse(text, mark))
        if len(table) < lines or "\n" in "".join(table[-1]):  # a cell of several lines, or an open quote?
            table.clear()
            table.extend(parse(text, mark, strict=True))
    except csv.Error as error:
        raise ValueError(f'a quotation mark (") in row {len(table) + 1} is not closed ({error}).') from None
    lengths = np.array([len(row) for row in table])
    check_size(len(table), width := int(lengths.max()))
    cells = np.array([row + [""] * (width - len(row)) if len(row) < width else row for row in table], object)
    return np.frompyfunc(str.strip, 1, 1)(cells), lengths
