"""Lesson 14's app: pick a file and its label, press Play, and see how well a network does."""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes

from nnlib.apps.table_app.new_rows import NewRows
from nnlib.apps.table_app.picker import PENGUINS, TablePicker
from nnlib.apps.table_regions import draw_regions, notice
from nnlib.apps.table_results import draw_results, start_training
from nnlib.labs import Lab, Panels, Play
from nnlib.network import Network
from nnlib.prepare import Prepared, TableModel

PANELS = Panels(
    ["plane", "curves"], ["plane", "matrix"], ["scores", "matrix"],
    size=(8.4, 3.6), widths=(1.25, 1), heights=(1.4, 0.25, 1.15),
)  # fmt: skip


@cache
def memory(folder: Path) -> tuple[dict[Path, Any], dict[bytes, Any]]:
    """A folder's choices and trainers. They last as long as the kernel, so a new app takes them up."""
    return {}, {}


@lru_cache(maxsize=1)
def fingerprint(data: Prepared) -> bytes:
    return sha256(data.train.X.tobytes() + data.train.y.tobytes() + data.test.X.tobytes()).digest()


class KeptPlay(Play):
    """Training is put aside when the table or the label changes, and only Reset discards it."""

    def __init__(self, runs: dict[bytes, Any]) -> None:
        super().__init__(self.trainers, until=500)
        self.runs = runs

    def trainers(self, data: Prepared | None) -> Any:
        for untrained in [key for key, run in self.runs.items() if not run["network"].steps]:
            del self.runs[untrained]
        if data and fingerprint(data) not in self.runs:
            self.runs[fingerprint(data)] = start_training(data)
        return self.runs[fingerprint(data)] if data else [None]

    def do(self, action: str, amount: Any, values: dict[str, Any]) -> None:
        if action == "reset" and values["data"]:
            self.runs.pop(fingerprint(values["data"]), None)
        super().do(action, amount, values)


class TableApp:
    """Lists the tables in `folder`. `inputs` goes to `prepare`, and any other option to `read_table`."""

    def __init__(
        self, folder: str | PathLike[str] = ".", inputs: Sequence[str | int] | None = None, **options: Any
    ) -> None:
        folder = Path(folder).expanduser().absolute()
        choices, runs = memory(folder)
        self.picker, self.play = TablePicker(folder, options | {"inputs": inputs}, choices), KeptPlay(runs)
        self.new_rows = NewRows(
            folder, lambda: self.model, lambda: f"{self.picker.file.value.stem}-model.json"
        )
        self._for_still = False
        self.lab = Lab(self.your_table, PANELS, {"data": self.picker.data, "run": self.play}, self._arrange)
        self.picker.changed = self._changed
        if self.picker.file.value == PENGUINS and not runs:
            self.lab.advance(20)  # the penguins open trained, to show what a result looks like

    def _arrange(self, view: widgets.Widget) -> widgets.Widget:
        self.picker.rows[0].children += self.new_rows.save, self.new_rows.more
        return widgets.Box([*self.picker.rows, *self.new_rows.rows, view]).add_class("nn-wide")

    def _changed(self) -> None:
        self.new_rows.act(self.new_rows.list_files)
        self.lab.refresh()

    def your_table(
        self, plane: Axes, curves: Axes, matrix: Axes, scores: Axes, data: Prepared | None, run: Any
    ) -> None:
        """A network learning the chosen table: its map, its losses, and how it does on the test rows."""
        if data is None or self._for_still:  # a saved picture would pass for the result of later training
            notice(
                plane, "Your table's results appear here." if self._for_still else "See the message above."
            )
            for ax in (curves, matrix, scores):
                ax.set_axis_off()
            return
        draw_regions(plane, data, run["network"].network, self.picker.across.value, self.picker.up.value)
        draw_results(curves, scores, matrix, data, run)

    @property
    def data(self) -> Prepared:
        if self.picker.data.value is None:
            raise ValueError("No table is ready: see the message under the picker.")
        return self.picker.data.value

    @property
    def network(self) -> Network:
        """The network on show, as far as it has been trained."""
        self.play.follow({"data": self.data})
        return self.play.value["network"].network

    @property
    def model(self) -> TableModel:
        model = TableModel(self.network, self.data)
        if not self.play.value["network"].steps:
            raise ValueError("The network has not been trained on this table yet. Press Play first.")
        return model

    def predict(self, rows: Any, **options: Any) -> pd.DataFrame:
        """Predictions for new rows in the file's own columns: a file, a DataFrame, a dict, or dicts."""
        return self.model.predict(rows, **options)

    def save(self, path: str | PathLike[str]) -> None:
        """Keep the network and its preparation in a file, which `nnlib.load` reads."""
        self.model.save(path)

    def _ipython_display_(self) -> None:
        self._for_still = True
        try:
            display(self.lab)
        finally:
            self._for_still = False
