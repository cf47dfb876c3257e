"""Read a learner's table as they saved it: `files` gives cells, `layout` rows, and `columns` values."""

from nnlib.tables.reader import read_table

__all__ = ["read_table"]
