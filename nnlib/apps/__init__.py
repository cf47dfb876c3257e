"""The few labs that are too big for a cell."""

from nnlib.apps.playgrounds.app import playground

__all__ = ["playground"]
