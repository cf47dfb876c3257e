"""The files beside the notebook, and ways in and out that never harm one and need no server."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from nnlib.tables.files import MAX_BYTES

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".arff", ".xlsx", ".xls", ".ods")
PIECE = 2_000_000


def listing(folder: Path, suffixes: Sequence[str], also: Path | None = None) -> list[tuple[str, Path]]:
    """By name, without hidden files and the locks that Excel leaves beside an open workbook."""
    found = [path for path in folder.iterdir() if path.suffix.lower() in suffixes or path == also]
    shown = [path for path in found if path == also or (path.is_file() and path.name[0] not in ".~")]
    return [(path.name, path) for path in sorted(shown, key=lambda path: path.name.casefold())]


def names_like(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem} ({n})") if n > 1 else path for n in count(1))


def keep(folder: Path, name: str, content: bytes) -> Path:
    """Write under this name or, if another file has it, as "name (2)". A copy already there is reused."""
    for path in names_like(folder / Path(name).name):
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(content)
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            break
    return path


def download_link(path: Path) -> str:
    data = f"data:application/octet-stream;base64,{b64encode(path.read_bytes()).decode()}"
    look = "color: var(--jp-content-link-color); text-decoration: underline"
    return f'<a download="{escape(path.name)}" href="{data}" style="{look}">Download {escape(path.name)}</a>'


class Upload(anywidget.AnyWidget):
    """A button that puts a file in `folder`. `act` runs the step that does so, and shows any error."""

    _esm = Path(__file__).with_name("upload.js").read_text("utf-8")
    description = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, description: str, folder: Path, act: Callable, arrived: Callable[[Path], None]
    ) -> None:
        super().__init__(description=description)
        self.folder, self.act, self.arrived, self.content = folder, act, arrived, bytearray()
        self.on_msg(self.receive)

    def receive(self, _: object, file: dict[str, Any], pieces: Sequence[Any]) -> None:
        piece = b"".join(map(bytes, pieces or ()))
        self.content[file["start"] :] = piece
        done = len(self.content)
        if done < file["size"] <= MAX_BYTES and (piece or not pieces):
            self.send({"name": file["name"], "start": done, "end": done + PIECE})
        else:
            self.send({"name": file["name"]})
            self.act(lambda: self._finish(file["name"], file["size"]))

    def _finish(self, name: str, size: int) -> None:
        content, self.content = bytes(self.content), bytearray()
        if size > MAX_BYTES:
            raise ValueError(f"{name} holds {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")
        if len(content) != size:
            raise ValueError(f"Only a part of {name} arrived. Upload it again.")
        self.arrived(keep(self.folder, name, content))
