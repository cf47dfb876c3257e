"""The two things that Play can run through: a list that is already worked out, and trainers."""

import time
from collections.abc import Sequence
from typing import Any

SLICE = 0.045  # seconds of training before a frame is drawn, however much more was asked for
FLAT_OUT = 10**9


class ListRun:
    """The value is the list up to the present step."""

    # A name, how far one frame goes, and the milliseconds from one frame to the next.
    speeds = [(f"{n} step{'s' * (n > 1)} a second", 1, 1000 // n) for n in (1, 2, 5, 15, 60)]  # noqa: RUF012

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

    Moments to rewind to are kept for each of the first 64 epochs, then for 32 in every doubling.
    """

    speeds = [  # noqa: RUF012
        ("1 batch a frame", 0, 100), ("1 epoch a frame", 1, 33), ("5 epochs a frame", 5, 33),
        ("25 epochs a frame", 25, 33), ("flat out", FLAT_OUT, 0),
    ]  # fmt: skip

    def __init__(self, value: Any, trainers: Sequence[Any], until: int | None) -> None:
        self.value, self.trainers, self.until = value, trainers, until or FLAT_OUT
        self.moments = [self._snapshot()]
        self.position, self.ahead = 0, False  # ahead: the trainers have gone past the last kept moment

    def _snapshot(self) -> list[Any]:
        return [trainer.snapshot() for trainer in self.trainers]

    @property
    def epochs(self) -> int:
        return min(trainer.epochs for trainer in self.trainers)

    @property
    def last(self) -> int:
        return len(self.moments) - 1 + self.ahead

    @property
    def ended(self) -> bool:
        return self.epochs >= self.until

    @property
    def label(self) -> str:
        return f"epoch {self.epochs:,}"

    def advance(self, epochs: int, patience: float = SLICE) -> None:
        """Train for some epochs, or one batch if that is 0. What lay beyond a rewind is dropped."""
        if self.ended:
            return
        del self.moments[self.position + 1 :]
        self.position, self.ahead = len(self.moments), True
        deadline, now = time.perf_counter() + patience, self.epochs
        goal = min(now + epochs, self.until)
        for trainer in self.trainers if epochs == 0 else []:
            trainer.step()
        while now < goal and time.perf_counter() < deadline:
            for trainer in self.trainers:
                if trainer.epochs == now:
                    trainer.advance(100)  # not a whole epoch, which on a big table takes seconds
            if self.epochs > now:
                now += 1
                self.ahead = now % 2 ** (now // 64).bit_length() != 0
                if not self.ahead:
                    self.moments.append(self._snapshot())
            else:
                self.ahead = True
            self.position = self.last

    def seek(self, position: int) -> None:
        if self.ahead:
            self.moments.append(self._snapshot())
        self.position, self.ahead = max(0, min(position, len(self.moments) - 1)), False
        for trainer, moment in zip(self.trainers, self.moments[self.position], strict=True):
            trainer.restore(moment)
