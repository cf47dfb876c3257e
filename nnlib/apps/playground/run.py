"""One run of a playground: a Trainer that knows its set-up, its points and its scores."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.apps.playground.setup import OF_TRAINING, Setup
from nnlib.apps.playground.task import Task
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.network import Network
from nnlib.training import Trainer


class Run(Trainer):
    """The held-out points guide the learner's choices, so they are validation points. Trainer says `test`."""

    def __init__(self, setup: Setup, task: Task) -> None:
        self.setup, self.task = setup, task
        self.train = self.first_points = task.train  # as they are now, and as they were at the first step
        sizes = [len(setup.features), *setup.hidden, task.outputs]
        network = Network(sizes, setup.activation, setup.seed, None if task.train.classes else "linear")
        self._held_out = self.inputs(task.test.X), task.test.y
        X, y, options = self.inputs(task.train.X), task.train.y, setup.part(OF_TRAINING)
        super().__init__(network, X, y, seed=setup.seed, test=self._held_out, **options)

    def inputs(self, X: ArrayLike) -> Array:
        """The chosen features of these points, as the network takes them."""
        return self.task.inputs(X, self.setup.features)

    def adjust(self, setup: Setup, train: Dataset) -> None:
        """Go on with this set-up's training settings, and these training points."""
        self.setup = setup
        vars(self).update(setup.part(OF_TRAINING))
        if train is not self.train:
            self.train, self.first_points = train, self.first_points if self.steps else train
            self.use(self.inputs(train.X), train.y, self._held_out)

    @property
    def loss(self) -> float:
        return self.network.loss(self.X, self.y)

    @property
    def validation_loss(self) -> float:
        return self.network.loss(*self._held_out)

    @property
    def accuracy(self) -> float:
        return self._share_right(self.X, self.y)

    @property
    def validation_accuracy(self) -> float:
        return self._share_right(*self._held_out)

    test_loss, test_accuracy = validation_loss, validation_accuracy

    def _share_right(self, X: Array, y: Array) -> float:
        """A quantity has no accuracy: it gets NaN, which meets no goal."""
        return float(np.mean(self.network.predict(X) == y)) if self.train.classes else np.nan

    def dead_units(self) -> Array:
        """For each hidden unit in turn, whether it is a ReLU that no training point switches on."""
        if self.setup.activation != "relu" or not self.setup.hidden:
            return np.zeros(sum(self.setup.hidden), dtype=bool)
        return np.hstack(self.network.forward(self.X)[1:-1]).max(axis=0) == 0
