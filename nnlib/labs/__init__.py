"""A drawing function in, a live figure out. Nothing here knows about neural networks."""

from nnlib.labs.controls import log_slider
from nnlib.labs.draggable import Draggable
from nnlib.labs.lab import Lab, live
from nnlib.labs.panels import Panels
from nnlib.labs.play import Play
from nnlib.labs.pointer import Pointer

__all__ = ["Draggable", "Lab", "Panels", "Play", "Pointer", "live", "log_slider"]
