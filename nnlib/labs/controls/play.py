"""Play, pause, step, reset, speed and rewind, as a control."""

import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from nnlib.jupyter.remarks import remark
from nnlib.labs.controls.runs import ListRun, TrainerRun
from nnlib.labs.render.same import same


class Play:
    """`start(...)` returns a Trainer, a list or dict of Trainers, or a plain list of steps.

    The controls that `start` names begin a new run when they change; a plain list keeps its place.
    Those that `update(trainer, ...)` names are applied to the run as it goes.
    `speed` is 0 (slowest) to 4, and `until` is an epoch to stop at.
    The saved still shows the run after `preview` epochs or steps; the live lab starts from the beginning.
    Give `lab.play` to a second lab, and both show the same run.
    """

    def __init__(
        self,
        start: Callable[..., Any],
        update: Callable[..., object] | None = None,
        speed: int = 1,
        until: int | None = None,
        preview: int = 0,
    ) -> None:
        if not callable(start):
            raise TypeError("Play needs a function that makes the run, so that it can make it again on reset")
        if speed not in range(5):
            raise ValueError(f"speed must be 0, 1, 2, 3 or 4, not {speed!r}")
        self.start, self.update, self.speed, self.until = start, update, speed, until
        self.preview = preview
        self.starting = dict(inspect.signature(start).parameters)
        self.updating = dict(list(inspect.signature(update).parameters.items())[1:]) if update else {}
        self.run: ListRun | TrainerRun | None = None
        self.sample: ListRun | TrainerRun | None = None  # the run that stills show
        self.trouble = ""
        self.followers: list[Callable[[], None]] = []  # each lab's `refresh`
        self._moved = False  # since they were last told
        self._values: dict[str, Any] = {}  # of the controls of all those labs
        self._started_with: Any = None
        self._updated_with: Any = None
        self._furthest: tuple[int, Any] = (0, None)  # of the moments rewound from: its time, and itself

    @property
    def value(self) -> Any:
        return self.run and self.run.value

    def follow(self, values: dict[str, Any]) -> None:
        """Bring the run into line with the other controls."""
        values = self._values = self._values | values
        starting = {name: values[name] for name in self.starting if name in values}
        if self.run is None or not same(starting, self._started_with):
            place = self.run.position if isinstance(self.run, ListRun) else 0
            self.run = self._run_for(self.start(**starting))
            if place:
                self.run.seek(place)
            self._started_with, self._updated_with, self.trouble = starting, None, ""
            self._furthest, self._moved = (0, None), True
        updating = {name: values[name] for name in self.updating if name in values}
        if self.update and not same(updating, self._updated_with):
            self.update(self.run.value, **updating)
            self._updated_with = updating

    def _run_for(self, made: Any) -> ListRun | TrainerRun:
        made = list(made) if isinstance(made, Iterator) else made
        members = list(made.values()) if isinstance(made, dict) else made
        members = members if hasattr(members, "__len__") else [made]
        if len(members) and all(hasattr(member, "snapshot") for member in members):
            return TrainerRun(made, members, self.until)
        if members is not made:
            raise TypeError(f"Play's function must return a Trainer or a list, not {type(made).__name__}")
        return ListRun(made)

    def do(self, action: str, amount: Any, values: dict[str, Any]) -> None:
        """Take an action: "reset", "seek" a place, "play" at a speed, "advance" so far, "preview" so long."""
        if action == "reset":
            self.run = None
        self.follow(values)
        assert self.run
        self._moved = True
        try:
            if action == "seek":
                self._seek(self.run, amount)
            elif action == "play":
                self.run.advance(self.run.speeds[amount][1])
            elif action == "advance":
                self.run.advance(amount, patience=math.inf)
            elif action == "preview":
                self.run.advance(self.preview, patience=amount)
            self.trouble = ""
        except ArithmeticError as error:  # divergence is something to see, not a fault in the lab
            self.trouble = str(error)

    def share(self, drawing: Callable[[], None]) -> None:
        """If the run has moved, refresh each lab that shows it, but for the one that is drawing."""
        for refresh in set(self.followers) - {drawing} if self._moved else ():
            refresh()
        self._moved = False

    def _seek(self, run: ListRun | TrainerRun, position: int) -> None:
        """Playing on from a rewind keeps the furthest model as the bar's last stop, until it is overtaken."""
        if isinstance(run, TrainerRun):
            run.seek(run.last)
            if self._behind(run):
                run.moments.append(self._furthest[1])
            else:
                self._furthest = run.now, run.moments[-1]
        run.seek(position)

    def _behind(self, run: ListRun | TrainerRun) -> bool:
        time, moment = self._furthest
        return isinstance(run, TrainerRun) and run.now < time and run.moments[-1] is not moment

    def look_again(self, values: dict[str, Any]) -> None:
        """Have a paused run call its functions once more, since one may have changed. No training is lost."""
        if isinstance(self.run, TrainerRun) and self.run.last:
            for trainer in self.run.trainers:
                moment = trainer.snapshot()
                try:
                    with suppress(ArithmeticError):
                        trainer.step()
                finally:
                    trainer.restore(moment)
        else:
            self._started_with = None
            self.follow(values)

    def state(self) -> dict[str, Any] | None:
        """What the buttons and the rewind bar show."""
        if self.trouble:
            remark(self.trouble)
        if self.run is None:
            return None
        return {
            "position": self.run.position,
            "last": self.run.last + self._behind(self.run),
            "label": self.run.label,
            "ended": self.run.ended,
            "replays": isinstance(self.run, ListRun),
            "stopped": bool(self.trouble),
            "speeds": [(name, pause) for name, _, pause in self.run.speeds],
        }
