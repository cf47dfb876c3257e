"""The few labs that are too big for a cell."""

from nnlib.apps.playground.app import playground

__all__ = ["playground"]
