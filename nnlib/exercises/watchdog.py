"""Stops an endless loop by tracing the learner's lines, since a browser has no threads or signals."""

import inspect
import os
import sys
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any

import numpy as np

FOLDERS = Path(inspect.__file__).parent, Path(np.__file__).parents[1], Path(__file__).parents[1]
LIBRARIES = ("<frozen ", *(f"{folder}{os.sep}" for folder in FOLDERS))  # Python's, installed ones, and nnlib
TICK = 0.1  # seconds. One long pause, such as an import, counts as one tick.
MOST_BYTES = 300e6  # in one variable


def is_learners(code: CodeType) -> bool:
    return not code.co_filename.startswith(LIBRARIES)


class Stopped(BaseException):
    """Not an `Exception`, so that only a bare `except:` catches it."""

    def __init__(self, watchdog: Watchdog) -> None:
        self.watchdog = watchdog

    def __del__(self) -> None:
        """Python ends tracing when a tracer raises. If this error is caught and dropped, trace again."""
        if self.watchdog.on_duty:
            frame: FrameType | None = sys._getframe(1)
            while frame and frame is not self.watchdog.caller:
                frame.f_trace = self.watchdog.on_line if is_learners(frame.f_code) else None
                frame = frame.f_back
            sys.settrace(self.watchdog.on_call)


class Watchdog:
    """`call` raises `Stopped` inside a function that takes too much time or memory."""

    def __init__(self, seconds: float) -> None:
        self.ticks_left, self.next_tick = seconds / TICK, monotonic() + TICK
        self.on_duty = self.stopped = False
        self.called: set[str] = set()  # the names of the learner's functions that ran
        self.caller: FrameType | None = None

    def call(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        before, self.caller, self.on_duty = sys.gettrace(), sys._getframe(), True
        sys.settrace(self.on_call)
        try:
            return function(*arguments)
        finally:
            self.caller, self.on_duty = None, False
            sys.settrace(before)

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if not is_learners(frame.f_code):
            return None
        self.called.add(frame.f_code.co_name)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: object) -> None:
        if monotonic() > self.next_tick and event == "line" and self.on_duty:
            self.ticks_left -= 1
            if self.stopped or self.ticks_left <= 0 or any(map(_too_big, frame.f_locals.values())):
                self.stopped = True
                raise Stopped(self)
            self.next_tick = monotonic() + TICK


def _too_big(value: Any) -> bool:
    items = len(value) * sys.getsizeof(value[-1]) if isinstance(value, list) and value else 0
    return sys.getsizeof(value) + items > MOST_BYTES
