"""Words as categories: a stray "YES" is one of the "Yes", but AA, Aa and aa are three."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nnlib.tables.cells import GAPS, WORDS_OR_GAPS, number
from nnlib.tables.decisions import Decisions

BLANK = "(blank)"


def holds_numbers(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def spelling(value: Any) -> str:
    """A value as it looks on the screen: one gap turns a column's 1 into 1.0."""
    text = str(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())
    return unicodedata.normalize("NFC", text)


def key(value: Any) -> str:
    """What the spellings of one category have in common."""
    word = spelling(value).casefold()
    return word.removesuffix(".") or word


def respell(column: pd.Series, spell: Any = spelling) -> pd.Series:
    codes, distinct = pd.factorize(column)
    words = np.array([*(spell(value) or None for value in distinct), None], object)  # a gap's code is −1
    return pd.Series(words[codes], index=column.index, name=column.name, dtype=object)


def merge_spellings(column: pd.Series, decisions: Decisions) -> pd.Series:
    """Give strays the commonest spelling, unless the column shows that case tells its values apart."""
    counts, commonest = column.value_counts().to_dict(), dict[str, str]()
    others = {word: usual for word in counts if (usual := commonest.setdefault(key(word), word)) != word}
    where = [f"{word} and {usual} in {column.name}" for word, usual in others.items()]
    cells = sum(counts[word] for word in others)
    if len(commonest) > 1 and all(
        counts[w] <= max(min(2, counts[u] / 2), counts[u] / 10) for w, u in others.items()
    ):
        merge = decisions.take("spellings", where, cells)
    else:
        merge = not decisions.take("case", where, cells)
    return respell(column, lambda word: others.get(word, word)) if merge and others else column


def as_known(column: pd.Series, known: Sequence[str]) -> pd.Series:
    """New rows in the training rows' spellings. A reader that has made 1 of "01" is understood too."""

    def spell(value: Any) -> str | None:
        word = spelling(value)
        if isinstance(value, int | float | np.number) and not isinstance(value, bool):
            same = [name for name in known if value in (number(name, "."), number(name, ","))]
            if len(same) > 1 and word not in same:
                raise ValueError(f"{word} in {column.name!r} could be any of {same}. Give it as text.")
        else:
            same = [name for name in known if key(name) == key(word)]
        if word in known or not (len(same) == 1 or word in GAPS | WORDS_OR_GAPS):
            return word
        return same[0] if same else None

    words = respell(column, spell)
    return words.where(words.notna(), BLANK) if BLANK in known else words
