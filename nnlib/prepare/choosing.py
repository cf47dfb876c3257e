"""Choose the label, the inputs, and the rows to test on."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.datasets import is_quantity, originals, split_rows
from nnlib.prepare.categories import BLANK, holds_numbers, key, merge_spellings, respell, spelling
from nnlib.tables.decisions import Decisions

MAX_CLASSES = 50
MANY_CATEGORIES = 50
# Numbers alone cannot tell row numbers from hours 1, 2, 3, so an id must also be named as one, or unnamed.
ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_]|^unnamed)|[a-z]I[dD]$|编号|序号")
COUNTER_NAME = re.compile(r"(?i)(^|[\W_])(index|nr|no|number|row|#|№|номер)\.?$|^(column \d+|rownames)$")
DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].*)?")
IN_PREPARING = {
    "spellings": "Stray spellings merged",
    "case": "Spellings kept apart, as each is common",
    "unlabelled": "Rows left out for having no label",
    "ids": "Columns left out as ids",
    "counters": "Columns that count the rows, yet are inputs",
    "dates": "Columns left out as dates",
    "text": "Columns left out as names or free text",
    "constants": "Columns left out as empty or constant",
    "blanks": "Blanks read as a category of their own",
    "filling": "Gaps filled with a typical value",
}
REASONS = {"ids": "an id", "counters": "it counts the rows", "dates": "dates", "text": "an id or free text",
           "constants": "the same in every row"}  # fmt: skip


@dataclass(frozen=True)
class LeftOut:
    """A column, or some rows (by their index in the table), and why."""

    reason: str
    column: str | None = None
    rows: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return f"{self.column or f'{len(self.rows):,} of the rows'}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Examples:
    """Inputs as the file has them, and y: each row's place in `classes` or, if there are none, a quantity."""

    inputs: pd.DataFrame
    y: Array
    label: str
    classes: tuple[Any, ...]
    left_out: tuple[LeftOut, ...]
    decisions: Decisions

    def __repr__(self) -> str:
        return "\n".join(
            [self.about_label, f"Inputs: {', '.join(self.inputs)}", *self.decisions.lines().values()]
        )

    @property
    def about_label(self) -> str:
        counts = ", ".join(f"{name} ({np.sum(self.y == k):,})" for k, name in enumerate(self.classes))
        return f"Label {self.label}: {counts or f'a quantity from {self.y.min():,g} to {self.y.max():,g}'}"

    @cached_property
    def original(self) -> Array:
        """For each row, the first with the same inputs."""
        return originals(np.column_stack([pd.factorize(column)[0] for _, column in self.inputs.items()]))

    def rows(self, which: Array) -> Examples:
        return replace(self, inputs=self.inputs.iloc[which], y=self.y[which])


def choose(table: pd.DataFrame, label: str | int = -1, inputs: Sequence[str | int] | None = None, *,
           quantity: bool | None = None, undo: Collection[str] = ()) -> Examples:  # fmt: skip
    """Pick columns by name or place. Without `inputs`, take every column that a network could learn from."""
    table, decisions = table.rename(columns=str), Decisions(IN_PREPARING, undo)
    table.attrs = {}
    if not table.columns.is_unique:
        raise ValueError(f"Two columns are both named {table.columns[table.columns.duplicated()][0]!r}.")
    label = find_column(table, label)
    table = pd.DataFrame({name: tidy(column) for name, column in table.items()})
    labels, left_out = table[label], []
    if quantity is None:
        quantity = holds_numbers(labels) and is_quantity(labels.dropna())
    blank = labels.isna().to_numpy()
    if not quantity and labels.nunique() == 1 and blank.mean() > 0.1:  # a tick box
        labels = with_blanks(labels) if decisions.take("blanks", [label], blank.sum()) else labels
    elif not decisions.take("unlabelled", [label], blank.sum()) and blank.any():
        if quantity:
            raise ValueError(f"Rows with no {label} must be left out: a blank is not a quantity.")
        labels = with_blanks(labels)
    if labels.isna().any():
        left_out.append(LeftOut("no label", rows=tuple(table.index[blank].tolist())))
    known = labels.notna().to_numpy()
    y, classes = find_classes(labels[known], quantity, decisions)

    if inputs is None:
        reasons = {
            name: why_left_out(column[known], decisions) for name, column in table.items() if name != label
        }
    else:
        names = [find_column(table, n) for n in ([inputs] if isinstance(inputs, str) else inputs)]
        if label in names:
            raise ValueError(f"{label!r} is the label, so it cannot also be an input.")
        reasons = dict.fromkeys(names) | {name: "not chosen" for name in table if name not in (label, *names)}
    left_out += [LeftOut(reason, name) for name, reason in reasons.items() if reason]
    kept = pd.DataFrame(
        {name: as_input(table[name][known], decisions) for name in reasons if not reasons[name]}
    )
    if kept.empty:
        raise ValueError(
            "; ".join(["No input is left to learn from. Name some with inputs=", *map(str, left_out)])
        )
    gaps = kept.isna()
    filled = decisions.take("filling", list(kept.columns[gaps.any()]), gaps.to_numpy().sum())
    if gaps.any(axis=None) and not filled:
        whole = ~gaps.any(axis=1).to_numpy()
        left_out.append(LeftOut("a gap", rows=tuple(kept.index[~whole].tolist())))
        kept, y = kept[whole], y[whole]
    return Examples(kept, y, label, classes, tuple(left_out), decisions)


def split(examples: Examples, test_share: float = 0.25, seed: int = 0) -> tuple[Examples, Examples]:
    """Rows to train on and rows to test on. Each class is shared in proportion, and copies stay together."""
    if len(examples.y) < 3:
        raise ValueError(f"{len(examples.y)} rows are too few to learn from and to test on.")
    y = examples.y if examples.classes else np.zeros(len(examples.y))
    train, test = split_rows(y, test_share, seed, examples.original)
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
    if holds_numbers(column := column.infer_objects()):
        numbers = column.astype(float)
        return numbers.where(np.isfinite(numbers))
    return respell(column)


def with_blanks(column: pd.Series) -> pd.Series:
    return respell(column).where(column.notna(), BLANK)


def find_classes(labels: pd.Series, quantity: bool, decisions: Decisions) -> tuple[Array, tuple[Any, ...]]:
    y, classes = pd.factorize(
        labels if holds_numbers(labels) else merge_spellings(labels, decisions), sort=True
    )
    if not len(classes):
        raise ValueError(f"The label {labels.name!r} has no values.")
    if len(classes) == 1:
        raise ValueError(
            f"The label {labels.name!r} has only one class, {spelling(classes[0])!r}. It needs two."
        )
    if quantity:
        if not holds_numbers(labels):
            raise ValueError(f"The label {labels.name!r} holds words, so it cannot be a quantity.")
        return labels.to_numpy(), ()
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The label {labels.name!r} has {len(classes):,} classes, and the limit is {MAX_CLASSES}."
        )
    return y, tuple(classes.astype(int) if holds_numbers(labels) and not any(classes % 1) else classes)


def why_left_out(column: pd.Series, decisions: Decisions) -> str | None:
    values, name, kind = column.dropna(), str(column.name), None
    m, distinct = len(values), values.nunique()
    if distinct == 0 or (distinct == 1 and m == len(column)):
        kind = "constants"
    elif holds_numbers(column):
        whole = not np.any(values % 1)
        counts = whole and m >= 10 and distinct > m / 3
        counts = counts and (np.mean(abs(np.diff(values)) == 1) > 0.9 or np.ptp(values) + 1 == distinct == m)
        if (whole and ID_NAME.search(name) and (counts or distinct > 0.9 * m)) or (
            counts and COUNTER_NAME.search(name)
        ):
            kind = "ids"
        elif counts:
            return None if decisions.take("counters", [name]) else REASONS["counters"]
    elif distinct > 10 and all(DATE.fullmatch(word) for word in values.iloc[:100]):
        kind = "dates"
    elif distinct > min(MANY_CATEGORIES, max(m / 2, 10)) or distinct == m > 3:
        kind = "text"
    return REASONS[kind] if kind and decisions.take(kind, [name]) else None


def as_input(column: pd.Series, decisions: Decisions) -> pd.Series:
    """A blank is an answer in a tick box, and among words where it is common."""
    gaps, numbers = column.isna(), holds_numbers(column)
    column = column if numbers else merge_spellings(column, decisions)
    meant = gaps.any() and (column.nunique() < 2 or (not numbers and gaps.mean() > 0.1))
    return with_blanks(column) if meant and decisions.take("blanks", [column.name], gaps.sum()) else column
