"""From a table file to a trained network, in one cell."""

from nnlib.apps.table_app.app import TableApp

__all__ = ["TableApp"]
