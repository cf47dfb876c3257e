"""The widgets that choose a file, its label and its inputs, and take back what was decided about them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from traitlets import TraitError

from nnlib.apps.table_app.folder import SUFFIXES, Upload, listing
from nnlib.apps.table_app.panel import Panel, folded, paragraph, row
from nnlib.apps.table_regions import telling_first
from nnlib.datasets import FOLDER
from nnlib.prepare import prepare
from nnlib.tables import files
from nnlib.tables.decisions import IN_READING, Reading
from nnlib.tables.reader import read

PENGUINS = FOLDER / "penguins.csv"
GUESS = ("find out", None)
MENUS = {
    "quantity": ("label is", [GUESS, ("a class", False), ("a quantity", True)]),
    "separator": ("separator", [GUESS, *((name, mark) for mark, name in files.SEPARATORS.items())]),
    "skip": ("title rows", [GUESS, *((str(n), n) for n in range(100))]),
    "header": ("first row", [GUESS, ("names", True), ("data", False)]),
    "decimal": ("decimals", [GUESS, ("1.5", "."), ("1,5", ",")]),
}
ENCODINGS = ["utf-8", *files.LEGACY, "mac_roman"]  # offered; any other can be typed
FOR_PREPARE = ("label", "inputs", "quantity")


class TablePicker(Panel):
    """`data.value` is the prepared table, or None. `choices` has each file's, the one on show last."""

    def __init__(self, folder: Path, options: dict[str, Any], choices: dict[Path, dict[str, Any]]) -> None:
        super().__init__()
        self.folder, self.options, self.choices = folder, options, choices
        self.data = widgets.fixed(None)
        self.changed: Callable[[], None] = lambda: None
        self._read: tuple[Any, Any] = None, None
        self.file, self.label, self.across, self.up, self.sheet = (
            widgets.Dropdown(description=name) for name in ("file", "label", "across", "up", "sheet")
        )
        self.encoding = widgets.Combobox(
            description="encoding", placeholder="find out", continuous_update=False
        )
        self.inputs = widgets.TagsInput(allow_duplicates=False, layout={"max_width": "780px"})
        self.menus = {
            name: widgets.Dropdown(description=words, options=menu) for name, (words, menu) in MENUS.items()
        }
        self.menus |= {
            "sheet": self.sheet,
            "encoding": self.encoding,
            "label": self.label,
            "inputs": self.inputs,
        }
        self.ticks, self.boxes = widgets.VBox(), dict[str, widgets.Checkbox]()
        self.upload = Upload("Upload a table", folder, self.act, self.open)
        self.look_again = self.button("Look again", lambda: self.open(self.file.value))
        inputs = widgets.HBox([widgets.Label("inputs"), self.inputs])
        self.more, self.panel = folded("Options", *map(self.menus.get, [*MENUS, "sheet", "encoding"]), inputs)
        top = row(self.file, self.upload, self.look_again, self.more)
        self.rows = [top, row(self.label, self.across, self.up), self.panel, self.message, self.ticks]

        self.file.observe(lambda change: self.act(partial(self.open, change.new)), "value")
        for name, menu in self.menus.items():
            menu.observe(lambda change, name=name: self.act(partial(self._choose, name, change.new)), "value")
        for axis in (self.across, self.up):
            axis.observe(lambda _: self.act(self.changed), "value")
        self.act(lambda: self.open(next(reversed(choices), PENGUINS)))

    def open(self, path: Path) -> None:
        path = path if path.is_file() else PENGUINS
        self.file.options = [("the course's penguins", PENGUINS), *listing(self.folder, SUFFIXES, path)]
        self.file.value, self._read = path, (None, None)
        self.choices[path] = self.choices.pop(path, {"label": "species"} if path == PENGUINS else {})
        self._update()

    def _choose(self, name: str, value: Any) -> None:
        chosen = self.choices[self.file.value]
        if name not in ("inputs", "quantity", "undo"):  # those were chosen for other columns or another label
            chosen.pop("quantity", None), chosen.pop("inputs", None)
        chosen[name] = value.split(":")[0].strip() or None if name == "encoding" else value
        self._update()

    def _update(self) -> None:
        """Bring everything into line with the choices. The file is read again only if they could alter it."""
        path = self.file.value
        chosen = ({} if path == PENGUINS else self.options) | self.choices[path]
        undo, lines = set(chosen.get("undo", ())), dict[str, str]()
        self.data.value, self.across.options, self.up.options = None, (), ()
        try:
            options = {name: value for name, value in chosen.items() if name not in FOR_PREPARE}
            table, how = self._table(path, options | {"undo": undo & set(IN_READING)})
            lines |= how.decisions.lines(undone=True)
            self.message.value = paragraph(how.layout(path, table))
            if chosen.get("label") not in table:
                self.message.value += "<b>Choose the label: the column to predict.</b>"
                return
            self.label.value = chosen["label"]
            data = prepare(
                table, undo=undo - set(IN_READING), **{n: chosen[n] for n in FOR_PREPARE if n in chosen}
            )
            lines |= data.examples.decisions.lines(undone=True)
            self.inputs.value = self.across.options = self.up.options = list(data.examples.inputs)
            self.across.value, self.up.value = (2 * telling_first(data))[:2]
            self.message.value += paragraph(f"{data.examples.about_label}. {data.sizes}")
            self.data.value = data
        finally:
            for name in MENUS:
                with suppress(TraitError):  # TableApp() may be given what no menu offers
                    self.menus[name].value = chosen.get(name)
            self.encoding.value = chosen.get("encoding") or ""
            self._show_ticks(lines, undo)
            self.changed()

    def _table(self, path: Path, options: dict[str, Any]) -> tuple[pd.DataFrame, Reading]:
        if self._read[0] != options:
            self.message.value = paragraph(f"Reading {path.name}…")
            self.label.options, self.inputs.value, self._read = (), [], (None, None)
            was_open, self.more.value = self.more.value, True  # it stays open if the file is refused
            how, start = Reading(**options), files.read_bytes(path)[:100_000]
            self.encoding.options = [f"{name}: {files.spelled(start, name)}" for name in ENCODINGS]
            try:
                self._read = options, (read(path, how), how)
            finally:
                self.sheet.options = [GUESS, *zip(how.sheets, how.sheets, strict=True)]
                self.sheet.value = how.sheet if how.sheet in how.sheets else None
            self.more.value = was_open or how.encoding not in [None, *files.UNICODE] or len(how.sheets) > 1
        table, how = self._read[1]
        self.label.options = [("choose…", None), *zip(table, table, strict=True)]
        self.label.index, self.inputs.value, self.inputs.allowed_tags = 0, [], list(table)
        return table, how

    def _show_ticks(self, lines: dict[str, str], undo: set[str]) -> None:
        """A tick box for each decision. One that was taken back keeps its box, even after an error."""
        for name in {*lines, *undo} - set(self.boxes):
            self.boxes[name] = widgets.Checkbox(
                description=name, indent=False, layout={"width": "auto", "height": "20px"}
            )
            self.boxes[name].observe(lambda _: self.act(self._tick), "value")
        for name, box in self.boxes.items():
            box.value, box.description = name not in undo, lines.get(name, box.description)
        self.ticks.children = [self.boxes[name] for name in dict.fromkeys([*lines, *undo])]

    def _tick(self) -> None:
        self._choose("undo", [name for name, box in self.boxes.items() if not box.value])
