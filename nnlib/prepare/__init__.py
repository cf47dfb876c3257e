"""From a table to numbers that a network can learn from: step by step, or all at once with `prepare`."""

from nnlib.prepare.choosing import Examples, LeftOut, choose, split
from nnlib.prepare.pipeline import Grid, Prepared, prepare
from nnlib.prepare.steps import FillGaps, OneHot, Scale

__all__ = [
    "Examples", "FillGaps", "Grid", "LeftOut", "OneHot", "Prepared", "Scale", "choose", "prepare", "split",
]  # fmt: skip
