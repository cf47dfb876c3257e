"""A drawing function in, a live figure out. Nothing here knows about neural networks.

The labs themselves are the `@live` cells of the notebooks. docs/labs.md says how to write one.
"""

from nnlib.labs.controls.draggable import Draggable
from nnlib.labs.controls.play import Play
from nnlib.labs.controls.pointer import Pointer
from nnlib.labs.controls.widgets import log_slider
from nnlib.labs.lab import Lab, live
from nnlib.labs.render.panels import Panels

__all__ = ["Draggable", "Lab", "Panels", "Play", "Pointer", "live", "log_slider"]
