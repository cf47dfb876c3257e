"""Has anything changed since the last frame?"""

from typing import Any

import numpy as np
from matplotlib.artist import Artist

SIMPLE = {str, int, float, bool, tuple, type(None), np.float64, np.int64, np.str_}


def same(a: Any, b: Any) -> bool:
    """Equality that also copes with arrays, inside lists, tuples and dicts."""
    if a is b:
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same, a, b, strict=True))
    return np.array_equal(a, b) if isinstance(a, np.ndarray) else (a == b) is True or (a == b) is np.True_


def look(artist: Artist) -> str:
    """An artist's plain settings (its words, sizes, alignment and so on), to recognise its twin by."""
    return repr([value for value in vars(artist).values() if type(value) in SIMPLE])
