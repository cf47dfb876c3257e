"""The widgets that save a model, and predict new rows with it or with one that was saved."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as widgets
import pandas as pd

from nnlib.apps.table_app.folder import SUFFIXES, Upload, download_link, keep, listing, names_like
from nnlib.apps.table_app.panel import Panel, folded, paragraph
from nnlib.jupyter.spreadsheet import csv_bytes
from nnlib.prepare import TableModel
from nnlib.saving import load


class NewRows(Panel):
    """`trained()` gives the model on show, and `name()` a name for its file."""

    def __init__(self, folder: Path, trained: Callable[[], TableModel], name: Callable[[], str]) -> None:
        super().__init__()
        self.folder, self.trained, self.name = folder, trained, name
        self.model, self.file = (
            widgets.Dropdown(description="model"),
            widgets.Dropdown(description="new rows"),
        )
        self.upload_model = Upload("Upload a model", folder, self.act, lambda path: self._show(model=path))
        self.upload = Upload("Upload new rows", folder, self.act, lambda path: self._show(rows=path))
        self.save, self.save_csv = (
            self.button("Save the model", self._save),
            self.button("Save predictions", self._save_csv),
        )
        self.more, panel = folded(
            "New rows", self.model, self.upload_model, widgets.HBox([self.file, self.upload, self.save_csv])
        )
        self.rows = [panel, self.message]
        for menu in (self.model, self.file):
            menu.observe(lambda _: self.act(self._show), "value")
        self.act(self.list_files)

    def list_files(self, model: Path | None = None, rows: Path | None = None) -> None:
        menus = (self.model, model, "the network above", [".json"]), (self.file, rows, "choose…", SUFFIXES)
        for menu, wanted, first, suffixes in menus:
            wanted = wanted or menu.value
            menu.options = [(first, None), *listing(self.folder, suffixes, wanted)]
            menu.index = next((i for i, (_, path) in enumerate(menu.options) if path == wanted), 0)
        self.message.value = ""

    def _show(self, model: Path | None = None, rows: Path | None = None) -> pd.DataFrame | None:
        self.list_files(model, rows)
        if not (self.model.value or self.file.value):
            return None
        chosen = load(self.model.value) if self.model.value else self.trained()
        if not isinstance(chosen, TableModel):
            raise ValueError(
                f"{self.model.value.name} holds a network alone, which knows no table's columns."
            )
        self.message.value = paragraph(f"{chosen}. Now choose or upload new rows.")
        if not self.file.value:
            return None
        found = chosen.predict(self.file.value)
        first = found.columns.get_loc(f"predicted {chosen.preparation.label}")
        shown = found.iloc[:5, [*range(first, found.shape[1]), *range(first)]].rename_axis(
            index=None, columns="row"
        )
        table = shown.to_html(
            border=0, max_cols=20, float_format=lambda value: f"{value:,.{3 * (abs(value) < 100)}f}"
        )
        noted = (found.get("prediction note", pd.Series()) != "").sum()
        words = f"{found.attrs['assumed']} Rows with a note: {noted:,}. These are the first rows."
        look = 'class="jp-RenderedHTMLCommon" style="overflow: auto; line-height: 1.2"'
        self.message.value = f"{paragraph(words)}<div {look}>{table}</div>"
        return found

    def _save(self) -> None:
        path = next(path for path in names_like(self.folder / self.name()) if not path.exists())
        self.trained().save(path)
        self.list_files()
        self.message.value = paragraph(f"Saved beside this notebook as {path.name}.") + download_link(path)

    def _save_csv(self) -> None:
        if (found := self._show()) is None:
            raise ValueError("Choose or upload new rows first.")
        content = csv_bytes([found.columns, *found.itertuples(index=False)])
        path = keep(self.folder, f"{self.file.value.stem}-predicted.csv", content)
        self.message.value = (
            paragraph(f"Saved beside this notebook as {path.name}.")
            + download_link(path)
            + self.message.value
        )
