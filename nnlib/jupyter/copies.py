"""The learner's own copies of the lessons: made once, never overwritten, and marked with their version."""

import contextlib
import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from nnlib.jupyter import LESSONS

UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError)  # from a damaged notebook


def lessons() -> list[Path]:
    return sorted(LESSONS.glob("[0-9][0-9]_*.ipynb"))


def version(lesson: Path) -> str:
    """A hash of what the cells say. Outputs are left out: a redrawn picture is not a new lesson."""
    cells = json.loads(lesson.read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def recorded_version(copy: Path) -> str | None:
    """The version that a copy was made from, if it says. ValueError if it is not a readable notebook."""
    try:
        return json.loads(copy.read_bytes())["metadata"].get("nnlib", {}).get("version")
    except UNREADABLE as error:
        raise ValueError(f"{copy} is not a readable notebook") from error


@contextlib.contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name for a passing file. In a protected folder on Windows, `tempfile` would try for hours."""
    draft = folder / f".nnlib-{secrets.token_hex(8)}"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def newer_name(lesson: Path) -> str:
    """The name that a lesson takes beside an older copy of itself."""
    return f"{lesson.stem}-new-{version(lesson)}.ipynb"


def add_copy(lesson: Path, copy: Path) -> bool:
    """Copy a lesson, unless the name of the copy is taken. Return whether it was copied."""
    if os.path.lexists(copy):
        return False
    notebook = nbformat.read(lesson, as_version=4)
    notebook.metadata["nnlib"] = {"version": version(lesson)}
    # Written aside and then renamed, so that a full disk or Ctrl+C leaves no half of a lesson.
    with draft_in(copy.parent) as draft:
        draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
        try:
            copy.touch(exist_ok=False)  # claims the name, even against a second `nnlib` starting now
        except FileExistsError:
            return False
        draft.replace(copy)
    _trust(notebook)
    return True


def _trust(notebook: nbformat.NotebookNode) -> None:
    """Let Jupyter show the stored outputs with their styles. Failing that, they are right once run."""
    with contextlib.suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        Path(notary.data_dir).mkdir(parents=True, exist_ok=True)
        with contextlib.closing(notary.store):
            notary.sign(notebook)
