"""What a table's model keeps besides its weights, so that new rows are read as the training rows were."""

from dataclasses import asdict, dataclass
from math import inf
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from nnlib import saving
from nnlib.activations import likeliest
from nnlib.arrays import Array
from nnlib.network import Network
from nnlib.prepare.categories import spelling
from nnlib.prepare.new_rows import read_new_rows
from nnlib.prepare.steps import FillGaps, OneHot, Scale

FAR = 10  # spreads from the mean, as with grams in place of kilograms


@dataclass(frozen=True, eq=False)
class Preparation:
    """The fitted steps. `target` is a quantity's mean and spread, and `reading` is how its file was read."""

    label: str
    classes: tuple[Any, ...]
    target: tuple[float, float]
    reading: dict[str, Any]
    fill: FillGaps
    one_hot: OneHot
    scale: Scale

    def steps(self, inputs: pd.DataFrame) -> pd.DataFrame:
        return self.scale(self.one_hot(self.fill(inputs)))

    def in_units(self, y: Array) -> Array:
        """A quantity as the file has it, from the scaled one that a network learns."""
        return self.target[0] + self.target[1] * y

    def encode(self, rows: Any) -> Array:
        """X for rows in the file's own columns: a file, a DataFrame, a dict, or a list of dicts."""
        return self.steps(self._read(rows, {})[1]).to_numpy(dtype=float)

    def predict(self, network: Network, rows: Any, **options: Any) -> pd.DataFrame:
        """The rows, each with its prediction and a note if one is due. Options are `read_table`'s."""
        rows, inputs = self._read(rows, options)
        self.check(network)
        p = network.predict_proba(self.steps(inputs).to_numpy(dtype=float))
        best = np.array(self.classes)[likeliest(p)] if self.classes else self.in_units(p)
        p = np.column_stack([1 - p, p]) if p.ndim == 1 else p
        added = {f"predicted {self.label}": best}
        added |= {f"P({name})": p[:, k] for k, name in enumerate(self.classes)}
        notes = self._notes(inputs)
        return rows.assign(**added, **({"prediction note": notes} if any(notes) else {}))

    def check(self, network: Network) -> None:
        d = sum(len(self.one_hot.categories.get(name, [name])) for name in self.fill.typical)
        k, outputs, linear = len(self.classes), network.sizes[-1], network.output == "linear"
        fits = not linear and k == max(2, outputs) if k else linear and outputs == 1
        if network.sizes[0] != d or not fits:
            wanted = f"Network([{d}, …, {k}])" if k else f'Network([{d}, …, 1], output="linear")'
            raise ValueError(f"To predict {self.label!r} takes {wanted}, not {network}.")

    def _read(self, rows: Any, options: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
        kinds = {name: self.one_hot.categories.get(name) for name in self.fill.typical}
        return read_new_rows(rows, self.label, kinds, self.reading, **options)

    def _notes(self, inputs: pd.DataFrame) -> list[str]:
        notes: list[list[str]] = [[] for _ in range(len(inputs))]
        for name, column in inputs.items():
            for i in np.flatnonzero(column.isna()):
                notes[i].append(f"{name} taken as {spelling(self.fill.typical[name])}")
            if name in self.one_hot.categories:
                for i in np.flatnonzero(column.notna() & ~column.isin(self.one_hot.categories[name])):
                    notes[i].append(f"{name} = {column.iloc[i]} was not seen in training")
            else:
                for i in np.flatnonzero(abs(column - self.scale.mean[name]) > FAR * self.scale.spread[name]):
                    notes[i].append(f"{name} = {column.iloc[i]:g} is far from its usual values")
        return ["; ".join(note) for note in notes]


@dataclass(frozen=True, eq=False)
class TableModel:
    """A network with its preparation: what the app saves, and `nnlib.load` gives back."""

    network: Network
    preparation: Preparation

    def __repr__(self) -> str:
        return (
            f"A model that predicts {self.preparation.label} from {', '.join(self.preparation.fill.typical)}"
        )

    def predict(self, rows: Any, **options: Any) -> pd.DataFrame:
        """Predictions for a file, a DataFrame, a dict, or a list of dicts."""
        return self.preparation.predict(self.network, rows, **options)

    def save(self, path: str | PathLike[str]) -> None:
        """Keep the model in a file. The training rows are not in it."""
        p = self.preparation
        p.check(self.network)
        spread = {name: None if s == inf else s for name, s in p.scale.spread.items()}  # JSON has no ∞
        parts = {"label": p.label, "classes": p.classes, "target": p.target, "reading": p.reading}
        steps = {**asdict(p.fill), **asdict(p.one_hot), "mean": p.scale.mean, "spread": spread}
        saving.save(self.network, path, parts | steps)


def restore(network: Network, saved: dict[str, Any]) -> TableModel:
    """The model from what `TableModel.save` wrote."""
    spread = {name: inf if value is None else float(value) for name, value in saved["spread"].items()}
    mean, target = {name: float(saved["mean"][name]) for name in spread}, np.array(saved["target"], float)
    if not (
        np.isfinite([*mean.values(), *target]).all() and all(n > 0 for n in [*spread.values(), target[1]])
    ):
        raise ValueError("a mean or a spread is not a number that it could be")
    steps = (
        FillGaps(saved["typical"]),
        OneHot({n: tuple(c) for n, c in saved["categories"].items()}),
        Scale(mean, spread),
    )
    model = TableModel(
        network, Preparation(saved["label"], tuple(saved["classes"]), tuple(target), saved["reading"], *steps)
    )
    model.predict(saved["typical"])  # parts that do not fit together fail now, and not at first use
    return model
