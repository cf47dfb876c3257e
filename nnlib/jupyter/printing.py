"""Keeps what a lab or a learner's answer prints, while a cell on another thread prints as usual."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

MOST = 2000  # characters: a loop that prints for ever must not fill the memory


class _Kept(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST - self.tell()])
        return len(text)


class _Tap:
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(_kept.get() or self.stream, name)


_kept: ContextVar[_Kept | None] = ContextVar("kept", default=None)
_listeners: set[_Kept] = set()
_lock = threading.Lock()


@contextmanager
def listening() -> Iterator[io.StringIO]:
    """Threads may come and go in any order, so the taps stay in until the last has left."""
    outer = _kept.get()
    kept = _Kept()
    try:
        _kept.set(kept)
        with _lock:
            _listeners.add(kept)
            if not isinstance(sys.stdout, _Tap):
                sys.stdout, sys.stderr = _Tap(sys.stdout), _Tap(sys.stderr)
        yield kept
    finally:
        _kept.set(outer)
        with _lock:
            _listeners.discard(kept)
            if not _listeners and isinstance(sys.stdout, _Tap) and isinstance(sys.stderr, _Tap):
                sys.stdout, sys.stderr = sys.stdout.stream, sys.stderr.stream
