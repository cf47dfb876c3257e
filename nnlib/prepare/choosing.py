"""Choose the label, the inputs, and the rows to test on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.datasets import split_rows
from nnlib.prepare.categories import holds_numbers, key, merge_spellings, spelling

MAX_CLASSES = 50
MAX_NUMBERED_CLASSES = 20
MAX_CATEGORIES = 50
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|nr|no\.?|#)$|^id[\W_]|^unnamed)|[a-z]I[dD]$|编号|序号|номер")
DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].*)?")


@dataclass(frozen=True)
class LeftOut:
    """A column, or some rows (by their index in the table), and why."""

    reason: str
    column: str | None = None
    rows: tuple[Any, ...] = ()

    def __str__(self) -> str:
        if self.column is not None:
            return f"{self.column}: {self.reason}"
        shown = ", ".join(map(str, self.rows[:5])) + (", …" if len(self.rows) > 5 else "")
        return f"{len(self.rows):,} of the rows ({shown}): {self.reason}"


@dataclass(frozen=True, eq=False)
class Examples:
    """Inputs as the file has them, and y, each row's place in `classes`."""

    inputs: pd.DataFrame
    y: Array
    label: str
    classes: tuple[Any, ...]
    left_out: tuple[LeftOut, ...]

    def __repr__(self) -> str:
        counts = zip(self.classes, np.bincount(self.y, minlength=len(self.classes)), strict=True)
        classes = ", ".join(f"{name} ({count:,})" for name, count in counts)
        lines = [f"Label {self.label}: {classes}", f"Inputs: {', '.join(self.inputs)}"]
        return "\n".join([*lines, *(f"Left out {item}" for item in self.left_out)])

    def rows(self, which: Array) -> "Examples":
        return replace(self, inputs=self.inputs.iloc[which], y=self.y[which])


def choose(table: pd.DataFrame, label: str | int = -1, inputs: Sequence[str | int] | None = None) -> Examples:
    """Pick columns by name or place. Without `inputs`, take every column that a network could learn from."""
    table = table.rename(columns=str)
    if not table.columns.is_unique:
        raise ValueError(f"Two columns are both named {table.columns[table.columns.duplicated()][0]!r}.")
    label = find_column(table, label)
    table = pd.DataFrame({name: tidy(table[name]) for name in table})
    unlabelled = table[label].isna().to_numpy()
    left_out = [LeftOut("no label", rows=tuple(table.index[unlabelled].tolist()))] if unlabelled.any() else []
    table = table[~unlabelled]
    y, classes = find_classes(table[label])
    reasons = reasons_to_leave_out(table, label, inputs)
    left_out += [LeftOut(reason, name) for name, reason in reasons.items() if reason]
    kept = [name for name, reason in reasons.items() if not reason]
    if not kept:
        raise ValueError(
            "; ".join(["No input is left to learn from. Name some with inputs=", *map(str, left_out)])
        )
    return Examples(table[kept], y, label, classes, tuple(left_out))


def split(examples: Examples, test_share: float = 0.25, seed: int = 0) -> tuple[Examples, Examples]:
    """Rows to train on and rows to test on, with each class shared out in proportion."""
    train, test = split_rows(examples.y, test_share, seed)
    if not len(test):
        raise ValueError(f"{len(train)} rows are too few to hold any out. Add rows, or raise test_share.")
    return examples.rows(train), examples.rows(test)


def find_column(table: pd.DataFrame, wanted: str | int) -> str:
    names = list(table.columns)
    if isinstance(wanted, int | np.integer) and -len(names) <= wanted < len(names):
        return names[wanted]
    matches = [name for name in names if name == str(wanted)] or [n for n in names if key(n) == key(wanted)]
    if len(matches) == 1:
        return matches[0]
    hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(str(wanted), names, n=1))
    raise ValueError(f"There is no column {wanted!r}.{hint} The columns are {names}.")


def tidy(column: pd.Series) -> pd.Series:
    if holds_numbers(column):
        numbers = column.astype(float)
        return numbers.where(np.isfinite(numbers))
    return merge_spellings(column)


def find_classes(labels: pd.Series) -> tuple[Array, tuple[Any, ...]]:
    y, classes = pd.factorize(labels, sort=True)
    about = f"The label {labels.name!r}"
    if len(classes) < 2:
        found = f"only one class, {spelling(classes[0])!r}" if len(classes) else "no values"
        raise ValueError(f"{about} has {found}. A classifier needs at least two classes.")
    if holds_numbers(labels) and (len(classes) > MAX_NUMBERED_CLASSES or np.any(classes % 1 != 0)):
        raise ValueError(
            f"{about} is a quantity, not a class: {len(classes):,} different numbers from {classes[0]:g} to "
            f"{classes[-1]:g}. Choose another label, or cut this one into ranges with pandas.cut."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"{about} has {len(classes):,} classes, and the limit is {MAX_CLASSES}.")
    return y, tuple(map(int, classes)) if holds_numbers(labels) else tuple(classes)


def reasons_to_leave_out(
    table: pd.DataFrame, label: str, inputs: Sequence[str | int] | None
) -> dict[str, str | None]:
    others = [name for name in table if name != label]
    if inputs is None:
        return {name: why_useless(table[name]) for name in others}
    chosen = [find_column(table, name) for name in ([inputs] if isinstance(inputs, str) else inputs)]
    if label in chosen:
        raise ValueError(f"{label!r} is the label, so it cannot also be an input.")
    return dict.fromkeys(chosen) | {name: "not chosen" for name in others if name not in chosen}


def why_useless(column: pd.Series) -> str | None:
    values = column.dropna()
    m, distinct = len(values), values.nunique()
    if distinct < 2:
        return "the same in every row that has it" if m else "empty"
    if ID_NAME.search(str(column.name)) and distinct > 0.9 * m:
        return "an id"
    if holds_numbers(column):
        counts_rows = m >= 10 and distinct > m / 3 and np.mean(np.diff(values) == 1) > 0.9
        return "an id: it counts the rows" if counts_rows else None
    if all(DATE.fullmatch(word) for word in values.iloc[:100]):
        return "dates"
    sentences = np.mean([len(word.split()) for word in values.unique()[:100]]) > 4 and distinct > 5
    if distinct > MAX_CATEGORIES or distinct > max(m / 2, 10) or distinct == m > 3 or sentences:
        return f"an id or free text: {distinct:,} different values in {m:,} rows"
    return None
