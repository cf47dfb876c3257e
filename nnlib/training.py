"""Gradient descent, as an object that you step, watch and rewind."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, count, numbers
from nnlib.network import Gradients, Network


class Diverged(ArithmeticError):
    """The steps grew until the numbers overflowed. The network keeps its last finite weights."""


@dataclass
class History:
    """The loss at the start and after each epoch; past epoch 1,024, after ever fewer of them."""

    epochs: list[int] = field(default_factory=list)
    loss: list[float] = field(default_factory=list)
    test_loss: list[float] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"History({self.epochs[-1]} epochs, loss {self.loss[0]:.3f} to {self.loss[-1]:.3f})"


@dataclass(frozen=True)
class Progress:
    """How far a run has come. It is replaced whole, so an interrupt cannot leave half of it."""

    epochs: int
    steps: int
    row: int  # of this epoch's shuffled examples, the next to use
    velocity: Array


class Trainer:
    """Holds a network, its data and the settings, which may change between steps.

    `batch_size=None` is batch descent, 1 is stochastic descent, and anything between is mini-batch.
    `l1` and `l2` add l1·Σ|w| + ½·l2·Σw² to what is minimised; the recorded loss leaves them out.
    `test=(X, y)` is measured but never learned from. `gradients(network, X, y)` replaces backpropagation.
    """

    def __init__(
        self,
        network: Network,
        X: ArrayLike,
        y: ArrayLike,
        learning_rate: float = 0.1,
        batch_size: int | None = None,
        seed: int = 0,
        momentum: float = 0.0,
        l1: float = 0.0,
        l2: float = 0.0,
        test: tuple[ArrayLike, ArrayLike] | None = None,
        gradients: Callable[[Network, Array, Array], Gradients] | None = None,
    ) -> None:
        self.network, self.gradients, self.seed = network, gradients, count("seed", seed, least=0)
        self.learning_rate, self.batch_size = learning_rate, batch_size
        self.momentum, self.l1, self.l2 = momentum, l1, l2
        self._check_settings()
        for arrays in (network.weights, network.biases):  # one array may have been given to two networks
            arrays[:] = [copy.deepcopy(array) for array in arrays]
        self._progress = Progress(0, 0, 0, np.zeros(sum(p.size for p in self._parameters())))
        self.use(X, y, test)
        self.history = History()
        self.record()

    @property
    def epochs(self) -> int:
        """Whole passes made over the data."""
        return self._progress.epochs

    @property
    def steps(self) -> int:
        """Updates made to the weights."""
        return self._progress.steps

    def use(self, X: ArrayLike, y: ArrayLike, test: tuple[ArrayLike, ArrayLike] | None = None) -> None:
        """Go on with other data, keeping the weights."""
        X, y, test = copy.deepcopy((X, y, test))
        data, held_out = self.network.tables(X, y), None if test is None else self.network.tables(*test)
        (self.X, self._Y), self.y, self._test = data, np.asarray(y), held_out
        self._shuffled: tuple[int, Array] = (-1, np.empty(0))
        if self._progress.row >= len(self.X):
            self._progress = replace(self._progress, row=0)

    def step(self) -> None:
        """Learn from one batch."""
        self.advance(1)

    def epoch(self) -> None:
        """Learn from the rest of this pass over the data."""
        self.advance(len(self.X))

    def advance(self, batches: int) -> None:
        """Learn from this many batches, or fewer if the epoch ends first."""
        self._check_settings()
        # Work on a copy whose arrays are all views of one vector: an update is then one subtraction,
        # and the real network changes only when the result is known to be finite.
        parameters, trial = self._parameters(), copy.copy(self.network)
        w = np.concatenate(parameters, axis=None)
        views: list[Array] = []
        layers, end = len(trial.weights), 0
        for p in parameters:
            views.append(w[end : (end := end + p.size)].reshape(p.shape))
        trial.weights, trial.biases = views[:layers], views[layers:]
        penalised = sum(W.size for W in trial.weights)  # biases are left free

        m, size, first = len(self.X), self.batch_size or len(self.X), self._progress.row
        last = min(m, first + batches * size)
        rows = self._order()[first:last] if size < m else slice(first, last)
        X, Y = self.X[rows], (self.y if self.gradients else self._Y)[rows]
        backward, velocity = self.gradients or type(trial).backward, self._progress.velocity
        starts = range(0, len(X), size)
        with np.errstate(all="ignore"):
            for i in starts:
                dW, db = backward(trial, X[i : i + size], Y[i : i + size])
                gradient = np.concatenate([*dW, *db], axis=None)
                if self.l1:
                    gradient[:penalised] += self.l1 * np.sign(w[:penalised])
                if self.l2:
                    gradient[:penalised] += self.l2 * w[:penalised]
                velocity = self.momentum * velocity + gradient if self.momentum else gradient
                w -= self.learning_rate * velocity
            if not (np.abs(w).max() < 1e10 or np.isfinite(w.dot(w) + trial.error(self.X, self._Y))):
                raise Diverged(
                    f"Training diverged in epoch {self.epochs + 1}: each step overshot by more than the "
                    f"last, until the numbers overflowed. Try a learning rate below {self.learning_rate:g}."
                )

        for p, view in zip(parameters, views, strict=True):
            p[...] = view
        self._progress = Progress(self.epochs + (last == m), self.steps + len(starts), last % m, velocity)
        if last == m and self.epochs % 2 ** (self.epochs // 1024).bit_length() == 0:
            self.record()

    def record(self) -> None:
        """Add the present loss to the history, unless this epoch is already there."""
        if self.history.epochs[-1:] != [self.epochs]:
            epoch, loss = self.epochs, self.network.error(self.X, self._Y)
            tested = [self.network.error(*self._test)] if self._test else []
            self.history.epochs += [epoch]  # no call comes between these, so no interrupt can
            self.history.loss += [loss]
            self.history.test_loss += tested

    def snapshot(self) -> Any:
        """What `restore` needs to come back to this moment and repeat the run exactly."""
        lengths = len(self.history.loss), len(self.history.test_loss)
        return [p.copy() for p in self._parameters()], self._progress, self.history, lengths

    def restore(self, snapshot: Any) -> None:
        saved, progress, history, (n, tested) = snapshot
        for p, value in zip(self._parameters(), saved, strict=True):
            p[...] = value
        self._progress = progress if progress.row < len(self.X) else replace(progress, row=0)
        self.history = History(history.epochs[:n], history.loss[:n], history.test_loss[:tested])

    def _parameters(self) -> list[Array]:
        self.network.check_parameters()
        return [*self.network.weights, *self.network.biases]

    def _order(self) -> Array:
        """This epoch's shuffle. It depends on the seed and the epoch alone, so a rewound run repeats."""
        if self._shuffled[0] != self.epochs:
            rng = np.random.default_rng([self.seed, self.epochs])
            self._shuffled = self.epochs, rng.permutation(len(self.X))
        return self._shuffled[1]

    def _check_settings(self) -> None:
        for name in ("learning_rate", "momentum", "l1", "l2"):
            if numbers(name, getattr(self, name)) < 0:
                raise ValueError(f"{name} must be 0 or more, not {getattr(self, name)}")
        if self.momentum >= 1:
            raise ValueError(f"momentum must be below 1, not {self.momentum}")
        if self.batch_size is not None:
            count("batch_size", self.batch_size)


def train(network: Network, X: ArrayLike, y: ArrayLike, epochs: int = 100, **options: Any) -> History:
    """Train `network` in place, with any of `Trainer`'s options, and return the history."""
    trainer = Trainer(network, X, y, **options)
    for _ in range(count("epochs", epochs, least=0)):
        trainer.epoch()
    trainer.record()
    return trainer.history
