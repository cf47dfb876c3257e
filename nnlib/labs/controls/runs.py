"""The two things that Play can run through: a list that is already worked out, and trainers."""

import math
import sys
import time
from collections.abc import Sequence
from typing import Any

from nnlib.history import worth_keeping

SLICE = 0.045  # seconds of training before a frame is drawn, however much more was asked for
# In a browser's Python frames are slow to draw, so the slice grows there, up to this.
LONGEST_SLICE = 0.25 if sys.platform == "emscripten" else SLICE
PAUSE = 0.5  # a longer wait between two slices was a pause, not a frame
FLAT_OUT = 10**9
ROOM = 5_000_000  # bytes of weights to keep for rewinding; when it is full, every second moment goes

# A speed is a name, how far one frame goes, and the milliseconds from one frame to the next.
LIST_SPEEDS = [("1 step a second", 1, 1000), *((f"{n} steps a second", 1, 1000 // n) for n in (2, 5, 15, 60))]
EPOCH_SPEEDS = [
    ("1 batch a frame", 0, 100), ("1 epoch a frame", 1, 33), ("5 epochs a frame", 5, 33),
    ("25 epochs a frame", 25, 33), ("flat out", FLAT_OUT, 0),
]  # fmt: skip
STEP_SPEEDS = [
    ("2 steps a second", 1, 500), ("1 step a frame", 1, 33), ("5 steps a frame", 5, 33),
    ("25 steps a frame", 25, 33), ("flat out", FLAT_OUT, 0),
]  # fmt: skip


class ListRun:
    """The value is the list up to the present step."""

    speeds = LIST_SPEEDS

    def __init__(self, items: Sequence[Any]) -> None:
        if len(items) == 0:
            raise ValueError("Play was given an empty list: put the starting state first")
        self.items, self.position, self.last = items, 0, len(items) - 1

    @property
    def value(self) -> Any:
        return self.items[: self.position + 1]

    @property
    def ended(self) -> bool:
        return self.position == self.last

    @property
    def label(self) -> str:
        return f"step {self.position} of {self.last}"

    def advance(self, steps: int, patience: float = SLICE) -> None:
        self.seek(self.position + steps)

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, self.last))


class TrainerRun:
    """The value is a trainer, or a list or dict of trainers that keep pace with one another.

    Time is counted in epochs, or in steps where the trainers measure their loss every so many steps.
    Moments to rewind to are kept at each of the first 64 measurements, then at 32 in every doubling.
    """

    def __init__(self, value: Any, trainers: Sequence[Any], until: int | None) -> None:
        self.value, self.trainers, self.until = value, trainers, until or FLAT_OUT
        self.every = trainers[0].measure_every
        self.speeds = STEP_SPEEDS if self.every else EPOCH_SPEEDS
        self.moments = [self._snapshot()]
        self.most = max(16, ROOM // sum(p.nbytes for t in trainers for p in t.network.parameter_arrays))
        self.position, self.ahead = 0, False  # ahead: the trainers have gone past the last kept moment
        self.rested = -math.inf  # when the last slice of training ended

    def _snapshot(self) -> list[Any]:
        return [trainer.snapshot() for trainer in self.trainers]

    def _time(self, trainer: Any) -> int:
        return trainer.steps if self.every else trainer.epochs

    @property
    def now(self) -> int:
        return min(map(self._time, self.trainers))

    @property
    def last(self) -> int:
        return len(self.moments) - 1 + self.ahead

    @property
    def ended(self) -> bool:
        return self.now >= self.until

    @property
    def label(self) -> str:
        return f"step {self.now:,}" if self.every else f"epoch {self.now:,}"

    def advance(self, amount: int, patience: float = SLICE) -> None:
        """Train for some epochs or steps, or one batch if that is 0. What lay beyond a rewind is dropped."""
        if self.ended:
            return
        del self.moments[self.position + 1 :]
        self.position, self.ahead = len(self.moments), True
        start, now = time.perf_counter(), self.now
        if (drawing := start - self.rested) < PAUSE:
            patience = max(patience, min(6 * drawing, LONGEST_SLICE))  # six sevenths of the time
        deadline = start + patience
        goal = min(now + amount, self.until)
        for trainer in self.trainers if amount == 0 else []:
            trainer.step()
        while now < goal and time.perf_counter() < deadline:
            self.position, self.ahead = len(self.moments), True
            for trainer in self.trainers:
                if self._time(trainer) == now:
                    trainer.advance(1 if self.every else 100)  # an epoch of a big table takes seconds
            if self.now > now:
                now += 1
                mark, over = divmod(now, self.every or 1)
                if not over and worth_keeping(mark, 64):
                    self._keep()
        self.rested = time.perf_counter()

    def _keep(self) -> None:
        if len(self.moments) >= self.most:
            del self.moments[1::2]
        self.moments.append(self._snapshot())
        self.position, self.ahead = len(self.moments) - 1, False

    def seek(self, position: int) -> None:
        if self.ahead:
            self.moments.append(self._snapshot())
        self.position, self.ahead = max(0, min(position, len(self.moments) - 1)), False
        for trainer, moment in zip(self.trainers, self.moments[self.position], strict=True):
            trainer.restore(moment)
