"""Three steps. Each learns from the training rows with `fit`, and is then called on any rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nnlib.datasets import mean_and_spread
from nnlib.prepare.categories import BLANK, holds_numbers

MAX_CATEGORIES = 1_000


@dataclass(frozen=True)
class FillGaps:
    """A gap gets its column's typical value: the median, or the commonest category."""

    typical: dict[str, Any]

    @classmethod
    def fit(cls, train: pd.DataFrame) -> FillGaps:
        return cls({name: typical_value(train[name]) for name in train})

    def __call__(self, rows: pd.DataFrame) -> pd.DataFrame:
        filled = {name: rows[name].where(rows[name].notna(), value) for name, value in self.typical.items()}
        return pd.DataFrame(filled)


def typical_value(column: pd.Series) -> Any:
    if column.isna().all():  # it becomes a constant, which has no effect
        return 0.0 if holds_numbers(column) else BLANK
    return float(column.median()) if holds_numbers(column) else column.mode().iloc[0]


@dataclass(frozen=True)
class OneHot:
    """A column of categories becomes a 0/1 column for each. One that training never saw is all zeros."""

    categories: dict[str, tuple[str, ...]]

    @classmethod
    def fit(cls, train: pd.DataFrame) -> OneHot:
        found = {
            name: tuple(sorted(train[name].dropna().unique()))
            for name in train
            if not holds_numbers(train[name])
        }
        for name, categories in found.items():
            if len(categories) > MAX_CATEGORIES:
                raise ValueError(
                    f"{name!r} has {len(categories):,} categories, and the limit is {MAX_CATEGORIES}."
                )
        return cls(found)

    def __call__(self, rows: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([self._columns(rows[name]) for name in rows], axis=1)

    def _columns(self, column: pd.Series) -> pd.DataFrame:
        if column.name not in self.categories:
            return column.to_frame()
        categories = self.categories[column.name]
        ones = pd.Index(categories).get_indexer(column)[:, None] == np.arange(len(categories))
        return pd.DataFrame(ones.astype(np.int8), column.index, [f"{column.name} = {c}" for c in categories])


def is_one_hot(column: pd.Series) -> bool:
    return column.dtype in (np.int8, np.uint8) and set(column.unique()) == {0, 1}


@dataclass(frozen=True)
class Scale:
    """Numbers become (x − mean) / spread, so that a salary does not drown out an age."""

    mean: dict[str, float]
    spread: dict[str, float]

    @classmethod
    def fit(cls, train: pd.DataFrame) -> Scale:
        """One-hot columns stay 0 or 1, or a rare category would be huge. A constant column becomes 0."""
        numbers = [name for name in train if holds_numbers(train[name]) and not is_one_hot(train[name])]
        found = {name: mean_and_spread(train[name]) for name in numbers}
        return cls({n: float(found[n][0]) for n in numbers}, {n: float(found[n][1]) for n in numbers})

    def __call__(self, rows: pd.DataFrame) -> pd.DataFrame:
        scaled = {name: (rows[name] - mean) / self.spread[name] for name, mean in self.mean.items()}
        return pd.DataFrame({name: scaled.get(name, rows[name]) for name in rows})
