"""Single characters as the markers of points. Many that move cost far less like this than as texts."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform
from numpy.typing import ArrayLike

from nnlib.plots.style import INK, drawable


@lru_cache(maxsize=1024)
def _outline(character: str) -> Path:
    """One unit high and centred on the origin, with all letters on one baseline."""
    font = FontProperties(family=["DejaVu Sans Mono", *rcParams["font.family"]], size=1)
    path = TextPath((0, 0), character if drawable(character) else "○", prop=font)
    box = path.get_extents()
    return path.transformed(Affine2D().translate(-(box.x0 + box.x1) / 2, -0.3))


def letters(
    ax: Axes, text: str, points: ArrayLike, size: float = 11, colours: str | Sequence[str] = INK
) -> None:
    """Draw each character of `text` at its point. One that the fonts lack is drawn as a ring."""
    points = np.reshape(points, (len(text), 2))
    inked = [i for i, character in enumerate(text) if character.isprintable() and not character.isspace()]
    marks = PathCollection(
        [_outline(text[i]) for i in inked],
        sizes=[size**2],
        offsets=points[inked],
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        facecolors=colours if isinstance(colours, str) else [colours[i] for i in inked],
        linewidths=0,
        snap=False,
        zorder=3,
    )
    ax.add_collection(marks, autolim=False)


def word_list(ax: Axes, words: Sequence[str], width: int) -> None:
    """Fill the Axes with one word a line, leaving room for `width` letters. An empty word is a dash."""
    words = [word or "–" for word in words]
    places = [(column, row) for row, word in enumerate(words) for column in range(len(word))]
    letters(ax, "".join(words), places, size=12)
    ax.set(xlim=(-1.5, width + 0.5), ylim=(len(words) - 0.4, -0.6), xticks=[], yticks=[])
