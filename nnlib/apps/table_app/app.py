"""Lesson 14's app: pick a file and its label, press Play, and see how well a network does."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes

from nnlib.apps.table_app.picker import TablePicker
from nnlib.apps.table_regions import draw_regions, notice
from nnlib.apps.table_results import draw_results, start_training
from nnlib.labs import Lab, Panels, Play
from nnlib.network import Network
from nnlib.prepare import Prepared

PANELS = Panels(
    ["plane", "curves"], ["plane", "matrix"], ["scores", "matrix"],
    size=(8.4, 4.1), widths=(1.25, 1), heights=(1.5, 0.5, 0.9),
)  # fmt: skip


class TableApp:
    """Lists the tables in `folder`. `inputs` goes to `prepare`, and any other option to `read_table`."""

    def __init__(
        self, folder: str | PathLike[str] = ".", inputs: Sequence[str | int] | None = None, **options: Any
    ) -> None:
        self.picker = TablePicker(Path(folder).expanduser().absolute(), inputs, options)
        self.play = Play(lambda data: start_training(data) if data else [None], until=500)
        self.lab = Lab(self.your_table, PANELS, {"data": self.picker.data, "run": self.play}, self._arrange)
        self.picker.changed = self.lab.refresh
        self.lab.advance(20)  # the penguins open trained, to show what a result looks like

    def _arrange(self, view: widgets.Widget) -> widgets.Widget:
        return widgets.Box([*self.picker.rows, view]).add_class("nn-wide")

    def your_table(
        self, plane: Axes, curves: Axes, matrix: Axes, scores: Axes, data: Prepared | None, run: Any
    ) -> None:
        """A network learning the chosen table: its regions, losses, accuracy and confusion matrix."""
        if data is None:
            notice(plane, "Nothing to train yet: see the message above.")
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

    def predict(self, rows: Any) -> pd.DataFrame:
        """Predictions for new rows in the file's own columns: a DataFrame, a dict, or a list of dicts."""
        network = self.network
        if not self.play.value["network"].steps:
            raise ValueError("The network has not been trained on this table yet. Press Play first.")
        return self.data.predict(network, rows)

    def _ipython_display_(self) -> None:
        display(self.lab)
