"""The widgets that choose a file, its label and two columns to draw, and say what came of the choice."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from nnlib.apps.table_app.folder import SUFFIXES, save_upload, table_files
from nnlib.apps.table_regions import telling_first
from nnlib.datasets import FOLDER
from nnlib.prepare import Prepared, prepare
from nnlib.prepare.choosing import find_classes, tidy
from nnlib.tables import read_table
from nnlib.tables.files import SeveralEncodings

PENGUINS = FOLDER / "penguins.csv"
UPLOADS = "Under 10 MB. Drag a bigger file into JupyterLab's file browser, then press Look again."


class TablePicker:
    """`data.value` is the prepared table, or None while `message` says what is wrong."""

    def __init__(self, folder: Path, inputs: Sequence[str | int] | None, options: dict[str, Any]) -> None:
        self.folder, self.inputs, self.options = folder, inputs, options
        self.table: pd.DataFrame | None = None
        self.data = widgets.fixed(None)
        self._prepared_from: Path | None = None
        self.changed: Callable[[], None] = lambda: None
        self._busy = False

        self.file, self.label, self.across, self.up = (
            widgets.Dropdown(description=name) for name in ("file", "label", "across", "up")
        )
        self.encoding = widgets.Dropdown(description="encoding", layout={"display": "none", "width": "auto"})
        self.upload = widgets.FileUpload(accept=",".join(SUFFIXES), tooltip=UPLOADS)
        self.look_again = widgets.Button(description="Look again", tooltip="List and read the files again")
        self.message = widgets.HTML(layout={"max_width": "840px"})
        advice = widgets.HTML("<small>Over 10 MB? Use JupyterLab's file browser.</small>")
        rows = [[self.file, self.upload, self.look_again, advice], [self.label, self.across, self.up]]
        self.rows = [
            *(widgets.Box(row).add_class("nn-controls") for row in rows),
            self.message,
            self.encoding,
        ]

        for source in (self.file, self.encoding):
            source.observe(lambda _: self._do(self._read), "value")
        self.label.observe(lambda _: self._do(self._prepare), "value")
        self.upload.observe(lambda _: self._do(self._take_upload), "value")
        self.look_again.on_click(lambda _: self._do(lambda: self._open(self.file.value or PENGUINS)))
        for axis in (self.across, self.up):
            axis.observe(lambda _: self._do(lambda: None), "value")
        self._do(lambda: self._open(PENGUINS))

    def _do(self, step: Callable[[], None]) -> None:
        """Answer one action of the learner's. The widgets that it sets in turn start nothing more."""
        if self._busy:
            return
        self._busy = True
        try:
            step()
        except Exception as error:  # uncaught, it would go to a log that nobody sees
            self.data.value = None
            self.across.options = self.up.options = ()
            self._complain(error)
        finally:
            self._busy = False
        self.changed()

    def _take_upload(self) -> None:
        sent, self.upload.value = self.upload.value, ()  # so that the same file can be sent again
        for file in sent:
            path = save_upload(self.folder, file["name"], bytes(file["content"]))
            self._open(path)
            if path.name != file["name"]:
                note = f"Another file is named {file['name']}, so yours is saved as {path.name}."
                self.message.value = paragraph(note) + self.message.value

    def _open(self, path: Path) -> None:
        paths = table_files(self.folder)
        if path not in [PENGUINS, *paths] and path.is_file():  # an upload with an unusual ending
            paths.append(path)
        self.file.options = [("the course's penguins", PENGUINS), *((p.name, p) for p in paths)]
        self.file.value = path if path in paths else PENGUINS
        self._read()

    def _read(self) -> None:
        own, before = self.file.value != PENGUINS, self.label.value
        last = self.table
        self.table, self.label.options, self.encoding.layout.display = None, (), "none"
        self.message.value = paragraph(f"Reading {self.file.value.name}…")
        self.table = self._load(self.file.value, self.options if own else {})
        self.label.options = list(self.table)
        if last is not None and list(self.table) == list(last):
            self.label.value = before
        else:
            self.label.value = likely_label(self.table) if own else "species"
        if self.data.value and self.file.value == self._prepared_from and self.table.equals(last):
            self.message.value = report(self.table, self.data.value)  # unchanged, so its network stays
        else:
            self._prepare()

    def _load(self, path: Path, options: dict[str, Any]) -> pd.DataFrame:
        """The menu counts only while the reader is in doubt: the file may be saved anew as UTF-8."""
        try:
            return read_table(path, quiet=True, **options)
        except SeveralEncodings as doubt:
            spelled = [(f"{words} ({name})", name) for name, words in doubt.spellings.items()]
        if list(self.encoding.options[1:]) != spelled:
            self.encoding.options = [("choose…", ""), *spelled]
            self.encoding.value = ""
        self.encoding.layout.display = None
        if not self.encoding.value:
            raise ValueError(f"{path.name} fits several encodings. Choose the right spelling below.")
        return read_table(path, quiet=True, **options | {"encoding": self.encoding.value})

    def _prepare(self) -> None:
        assert self.table is not None
        data = prepare(self.table, self.label.value, None if self.file.value == PENGUINS else self.inputs)
        self.across.options = self.up.options = list(data.examples.inputs)
        self.across.value, self.up.value = (2 * telling_first(data))[:2]
        self.data.value, self._prepared_from = data, self.file.value
        self.message.value = report(self.table, data)

    def _complain(self, error: Exception) -> None:
        words = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        if "=" in words and self.table is None:
            words += " Options go between the brackets of TableApp(), in this cell."
        look = "border-left: 3px solid #d55e00; background: #d55e001f; padding: 4px 8px"
        self.message.value = f'<div role="alert" style="{look}">{paragraph(words)}</div>'


def likely_label(table: pd.DataFrame) -> str:
    """The last column that could be a label and has few gaps; failing that, the last."""
    for name in reversed(table.columns):
        try:
            if table[name].notna().mean() > 0.5:
                find_classes(tidy(table[name]).dropna())
                return name
        except ValueError:
            continue
    return table.columns[-1]


def report(table: pd.DataFrame, data: Prepared) -> str:
    """What the reader assumed, and the sizes, which unfold into the classes, inputs and all left out."""
    *details, sizes = repr(data).splitlines()
    left_out = f"; {len(data.left_out)} left out" if data.left_out else ""
    summary = f'<summary style="cursor: pointer">{escape(sizes + left_out)}</summary>'
    folded = f'<details style="line-height: 1.4">{summary}{"".join(map(paragraph, details))}</details>'
    return paragraph(table.attrs["assumed"]) + folded


def paragraph(words: str) -> str:
    return f'<div style="line-height: 1.4">{escape(words)}</div>'
