"""Which lesson the learner left off in. The place in it, and the course map, are the work of map/."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from nnlib.jupyter import copies


def worked_at(copy: Path) -> tuple[bool, float] | None:
    """Whether a copy says when the learner last worked in it, and when. None if they never have."""
    with suppress(*copies.UNREADABLE):
        metadata = json.loads(copy.read_bytes())["metadata"]
        if place := metadata["nnlib"].get("place"):
            return True, datetime.fromisoformat(place["time"]).timestamp()
        # Saved with no place, by version 0.1 or another editor. A kernel leaves its Python's version behind.
        if metadata["nnlib"]["version"] != copies.version(copy) or "version" in metadata["language_info"]:
            return False, copy.stat().st_mtime  # less sure: an autosave or a backup changes it
    return None


def left_off(folder: Path) -> str:
    """The name of the file to open: the lesson last worked in, whatever it is called, or else the first."""
    times = {copy.name: time for copy in folder.glob("[!.]*.ipynb") if (time := worked_at(copy))}
    return max(times, key=times.__getitem__, default=copies.lessons()[0].name)
