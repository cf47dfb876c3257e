"""The table files in a folder, and a way to add one that never harms another."""

from itertools import count
from pathlib import Path

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".xlsx", ".xls")


def table_files(folder: Path) -> list[Path]:
    """By name, without hidden files and the locks that Excel leaves beside an open workbook."""
    found = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()]
    shown = [path for path in found if not path.name.startswith((".", "~$"))]
    return sorted(shown, key=lambda path: path.name.casefold())


def save_upload(folder: Path, name: str, content: bytes) -> Path:
    """Write under this name or, if another file has it, as "name (2)". A copy already there is reused."""
    wanted = path = folder / Path(name).name
    numbers = count(2)
    while True:
        try:
            with path.open("xb") as file:
                file.write(content)
            return path
        except FileExistsError:
            if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
                return path
            path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
