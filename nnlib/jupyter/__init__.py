"""The commands, and what hooks into Jupyter."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package; an editable install finds them in the checkout.
LESSONS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
