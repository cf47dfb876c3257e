"""Words as categories: "Fire", " fire" and "fire." are one."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd


def holds_numbers(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def spelling(value: Any) -> str:
    """A value as it would be typed: one gap turns a column's 1 into 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())


def key(value: Any) -> str:
    """What the spellings of one category have in common."""
    word = unicodedata.normalize("NFC", spelling(value)).casefold()
    return word.removesuffix(".") or word


def merge_spellings(column: pd.Series, known: Iterable[str] = ()) -> pd.Series:
    """Spell each category one way: as it is `known`, or else in its commonest way. A blank is a gap."""
    codes, distinct = pd.factorize(column)
    chosen: dict[str, str | None] = {"": None} | {key(word): word for word in known}
    for code in np.argsort(-np.bincount(codes[codes >= 0]), kind="stable"):
        chosen.setdefault(key(distinct[code]), spelling(distinct[code]))
    words = np.array([*(chosen[key(value)] for value in distinct), None], dtype=object)  # a gap's code is −1
    return pd.Series(words[codes], index=column.index, name=column.name, dtype=object)
