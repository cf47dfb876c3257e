"""What a table's model keeps besides its weights, so that new rows are read as the training rows were."""

from dataclasses import asdict, dataclass
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nnlib import saving
from nnlib.activations import likeliest
from nnlib.arrays import Array
from nnlib.network import Network
from nnlib.prepare.categories import as_known, holds_numbers, key, respell, spelling
from nnlib.prepare.choosing import tidy
from nnlib.prepare.steps import FillGaps, OneHot, Scale
from nnlib.tables.cells import NUMBER_GAPS, as_text, number
from nnlib.tables.reader import read, without_label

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
        added = {f"predicted {self.label}": best} | {
            f"P({name})": p[:, k] for k, name in enumerate(self.classes)
        }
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
        """The rows as given, and their inputs with the types and spellings that training had."""
        names, words = list(self.fill.typical), self.one_hot.categories
        like = self.reading | {
            "label": self.label,
            "names": names,
            "numbers": [n for n in names if n not in words],
        }
        if isinstance(rows, str | PathLike):
            table, cells = read(
                Path(rows).expanduser(), {"missing": like.get("missing"), "like": like} | options
            )
            rows = cells.map(as_text).rename_axis("row")
            rows.attrs["assumed"] = table.attrs["assumed"]
        else:
            one = isinstance(rows, pd.Series) or (
                isinstance(rows, dict) and not any(map(np.ndim, rows.values()))
            )
            table = rows = pd.DataFrame([rows] if one else rows).rename(columns=str)
            table = without_label(table, like) if like.get("header") is False else table
        if not len(rows):
            raise ValueError("There are no new rows.")
        found = {
            n: [c for c in table if c == n] or [c for c in table if key(c) == key(n) and c not in names]
            for n in names
        }
        if absent := [name for name in names if len(found[name]) != 1]:
            raise ValueError(
                f"The new rows lack the columns {absent}, or have them twice. They have {list(table)}."
            )
        inputs = {}
        for name in names:
            column = table[found[name][0]].rename(name)
            if like.get("missing"):
                column = column.mask(respell(column).isin(like["missing"]))
            inputs[name] = (
                as_known(column, words[name]) if name in words else as_numbers(column, like.get("decimal"))
            )
        return rows, pd.DataFrame(inputs)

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


def as_numbers(column: pd.Series, mark: str | None) -> pd.Series:
    if not holds_numbers(column := column.infer_objects()):
        cells = column.astype(object).where(column.notna(), "")
        column = cells.map(lambda cell: number(cell.strip(), mark or ".") if isinstance(cell, str) else cell)
        column = pd.to_numeric(column, errors="coerce").astype(float)
        if words := [cell for cell in cells[column.isna()] if key(cell) not in NUMBER_GAPS]:
            raise ValueError(f"{column.name!r} must hold numbers, not {words[0]!r}.")
    return tidy(column)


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
        spread = {
            name: None if value == inf else value for name, value in p.scale.spread.items()
        }  # not in JSON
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
