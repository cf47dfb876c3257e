"""From a table to numbers that a network can learn from: step by step, or all at once with `prepare`."""

from nnlib.prepare.choosing import Examples, LeftOut, choose, split
from nnlib.prepare.model import TableModel, restore
from nnlib.prepare.pipeline import Prepared, prepare
from nnlib.prepare.steps import FillGaps, OneHot, Scale

__all__ = [
    "Examples", "FillGaps", "LeftOut", "OneHot", "Prepared", "Scale", "TableModel", "choose", "prepare",
    "restore", "split",
]  # fmt: skip
