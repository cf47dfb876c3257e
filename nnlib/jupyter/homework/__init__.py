"""`nnlib-homework`: `handout` makes a notebook with no solutions, and `marking` marks what comes back."""

from nnlib.jupyter.homework.samples import checker

__all__ = ["checker"]
