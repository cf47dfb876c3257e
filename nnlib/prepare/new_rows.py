"""New rows are read as the training rows were: a column keeps its kind, whatever its new cells look like."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nnlib.prepare.categories import as_known, holds_numbers, key, respell
from nnlib.prepare.choosing import tidy
from nnlib.tables.cells import NUMBER_GAPS, as_text, number
from nnlib.tables.columns import choose_marks, read_with_marks
from nnlib.tables.decisions import Reading
from nnlib.tables.header import column_names
from nnlib.tables.reader import naming, read_cells


def read_new_rows(
    given: Any, label: str, kinds: Mapping[str, Sequence[str] | None], like: dict[str, Any], **options: Any
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows as given, and their inputs. `kinds` has each input's categories, or None for numbers."""
    numeric = [name for name in kinds if kinds[name] is None]
    if isinstance(given, str | PathLike):
        options = {"header": like.get("header"), "usual_encoding": like.get("encoding"), **options}
        how = Reading(**options)
        with naming(path := Path(given).expanduser()):
            cells = read_cells(path, how)
            if not how.header:  # a column may be wholly blank
                cells = cells.reindex(columns=numbered(how.width), fill_value="")
            inputs = find_inputs(cells, kinds, label, like)
            inputs = inputs.assign(**file_numbers(inputs[numeric], how, like))
        rows = cells.map(as_text).rename_axis("row")
        rows.attrs["assumed"] = how.line(path, rows)
    else:
        one = isinstance(given, pd.Series | dict) and not any(map(np.ndim, dict(given).values()))
        rows = pd.DataFrame([given] if one else given).rename(columns=str)
        if not len(rows):
            raise ValueError("There are no new rows.")
        inputs = find_inputs(rows, kinds, label, like)
    for name, words in kinds.items():
        column = inputs[name]
        inputs[name] = as_numbers(column, like.get("decimal")) if words is None else as_known(column, words)
    return rows, inputs


def numbered(width: int) -> list[str]:
    return list(column_names(np.full(width, "", object)))


def find_inputs(rows: pd.DataFrame, names: Collection[str], label: str, like: dict[str, Any]) -> pd.DataFrame:
    """By name. In a file with no names, rows that lack the label have their later columns one place early."""
    places = numbered(like.get("width", 0))
    if like.get("header") is False and list(rows) == places[:-1] and label in places:
        rows = rows.set_axis([name for name in places if name != label], axis=1)
    found = {
        name: [c for c in rows if c == name] or [c for c in rows if key(c) == key(name) and c not in names]
        for name in names
    }
    if absent := [name for name in names if len(found[name]) != 1]:
        raise ValueError(f"The new rows lack the columns {absent}, or repeat them. They have {list(rows)}.")
    inputs = pd.DataFrame({name: rows[found[name][0]] for name in names})
    return inputs.mask(inputs.apply(respell).isin(like["missing"]), "") if like.get("missing") else inputs


def file_numbers(cells: pd.DataFrame, how: Reading, like: dict[str, Any]) -> dict[str, Any]:
    """With the decimal mark that this file proves, or else with the training file's."""
    read = {name: read_with_marks(cells[name].to_numpy(), how.decimal) for name in cells}
    numbers = choose_marks(read, cells, how, like.get("decimal") or "")
    for name, values in numbers.items():
        percent = any("%" in as_text(cell) for cell in cells[name])
        if like and np.nan_to_num(values).any() and percent != (name in like["percent"]):
            raise ValueError(f"{name!r} has % in only one of the two files. Write 12% the same way in both.")
    return numbers


def as_numbers(column: pd.Series, mark: str | None) -> pd.Series:
    if not holds_numbers(column := column.infer_objects()):
        cells = column.astype(object).where(column.notna(), "")
        column = cells.map(lambda cell: number(cell.strip(), mark or ".") if isinstance(cell, str) else cell)
        column = pd.to_numeric(column, errors="coerce").astype(float)
        if words := [cell for cell in cells[column.isna()] if key(cell) not in NUMBER_GAPS]:
            raise ValueError(f"{column.name!r} must hold numbers, not {words[0]!r}.")
    return tidy(column)
