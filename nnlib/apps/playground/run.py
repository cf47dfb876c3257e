"""One run of a playground: a Trainer that also remembers what was changed along the way."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib.apps.playground.setup import OF_TRAINING, Setup
from nnlib.apps.playground.task import Task
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.network import Network
from nnlib.training import Trainer


@dataclass(frozen=True)
class Diary:
    """What has shaped the weights so far. It is rewound with them."""

    stages: tuple[tuple[int, dict[str, Any]], ...] = ()  # the step from which each lot of settings held
    first_points: Dataset | None = None
    points_edited: bool = False  # after the first step
    weights_edited: bool = False


class Run(Trainer):
    def __init__(self, setup: Setup, task: Task) -> None:
        self.setup, self.task, self.train, self.diary = setup, task, task.train, Diary()
        sizes = [len(setup.features), *setup.hidden, task.outputs]
        network = Network(sizes, setup.activation, setup.seed, None if task.train.classes else "linear")
        self._held_out = self.inputs(task.test.X), task.test.y
        X, y, options = self.inputs(task.train.X), task.train.y, setup.part(OF_TRAINING)
        super().__init__(network, X, y, seed=setup.seed, test=self._held_out, **options)
        self._left = self._fingerprint()

    def inputs(self, X: ArrayLike) -> Array:
        """The chosen features of these points, as the network takes them."""
        return self.task.inputs(X, self.setup.features)

    def adjust(self, settings: dict[str, Any], points: Dataset) -> None:
        """Go on with these settings and these training points."""
        for name, value in settings.items():
            setattr(self, name, value)
        if points is not self.train:
            self.train = points
            self.use(self.inputs(points.X), points.y, self._held_out)

    @property
    def loss(self) -> float:
        return self.network.loss(self.X, self.y)

    @property
    def test_loss(self) -> float:
        return self.network.loss(*self._held_out)

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.network.predict(self.X) == self.y))

    @property
    def test_accuracy(self) -> float:
        X, y = self._held_out
        return float(np.mean(self.network.predict(X) == y))

    def dead_units(self) -> list[Array]:
        """For each hidden layer, which units are ReLUs that no training point switches on."""
        if self.network.activation.name != "relu":
            return [np.zeros(n, dtype=bool) for n in self.setup.hidden]
        return [layer.max(axis=0) == 0 for layer in self.network.forward(self.X)[1:-1]]

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OF_TRAINING}

    @property
    def first_points(self) -> Dataset:
        """The training points as they were at the first step."""
        return self.diary.first_points or self.train

    @property
    def weights_edited(self) -> bool:
        return self.diary.weights_edited or self._fingerprint() != self._left

    def _fingerprint(self) -> bytes:
        return np.concatenate([*self.network.weights, *self.network.biases], axis=None).tobytes()

    def advance(self, batches: int) -> None:
        stages, settings = self.diary.stages, self.settings
        if not stages or stages[-1][1] != settings:
            stages = (*stages, (self.steps, settings))
        points_edited = self.diary.points_edited or self.train is not self.first_points
        diary = Diary(stages, self.first_points, points_edited, self.weights_edited)
        with np.errstate(all="ignore"):  # the test loss can overflow a step before the weights do
            super().advance(batches)
        self.diary, self._left = diary, self._fingerprint()

    def snapshot(self) -> Any:
        return super().snapshot(), replace(self.diary, weights_edited=self.weights_edited)

    def restore(self, snapshot: Any) -> None:
        moment, self.diary = snapshot
        super().restore(moment)
        self._left = self._fingerprint()
