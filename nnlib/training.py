"""The training loop, as an object that you step, watch and rewind. The update rules are in optimisers.py."""

import copy
import math
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, Protocol

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, count, one_of
from nnlib.history import History, worth_keeping
from nnlib.optimisers import adam, descend, penalty_gradient

USUAL_RATES = {"descent": 0.1, "adam": 0.003}
SAMPLE = 500  # training rows that a loss is measured on, where it is measured many times an epoch


class Model(Protocol):
    """What can be trained: a `Network`, a `layers.Module`, or anything else with these four parts."""

    parameter_arrays: list[Array]

    def tables(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """The data, checked, as the two methods below take it. A row is an example."""

    def error(self, X: Array, Y: Array) -> float:
        """The mean loss."""

    def batch_gradients(self, X: Array, Y: Array, seed: tuple[int, int]) -> list[Array]:
        """The loss's gradient for each parameter. `seed` is for any random choice that this step makes."""


class Diverged(ArithmeticError):
    """The steps made the loss grow. The network goes back to the best weights that the run had found."""


class Progress(NamedTuple):
    """How far a run has come. It is replaced whole, so an interrupt cannot leave half of it."""

    epochs: int
    steps: int
    row: int  # of this epoch's shuffled examples, the next to use
    velocity: Array
    square: Array  # Adam's average of the squared gradient


class Trainer:
    """Holds a network, its data and the settings, which may change between steps.

    `batch_size=None` is batch descent, 1 is stochastic descent, and anything between is mini-batch.
    `learning_rate` is a number, or a function of the step's number. `optimiser` is "descent" or "adam".
    `l1` and `l2` add l1·Σ|w| + ½·l2·Σw² to what is minimised; the recorded loss leaves them out.
    `test=(X, y)` is measured but never learned from. `gradients(network, X, y)` replaces backpropagation.
    `measure_every=50` records the loss every 50 steps, for data on which an epoch is too long to wait.
    """

    def __init__(
        self,
        network: Any,
        X: ArrayLike,
        y: ArrayLike,
        learning_rate: float | Callable[[int], float] | None = None,
        batch_size: int | None = None,
        seed: int = 0,
        momentum: float = 0.0,
        l1: float = 0.0,
        l2: float = 0.0,
        test: tuple[ArrayLike, ArrayLike] | None = None,
        gradients: Callable[..., tuple[list[Array], list[Array]]] | None = None,
        optimiser: str = "descent",
        measure_every: int | None = None,
    ) -> None:
        self.network, self.gradients, self.seed = network, gradients, count("seed", seed, least=0)
        self.optimiser = one_of("optimiser", optimiser, USUAL_RATES)
        self.learning_rate: Any = USUAL_RATES[optimiser] if learning_rate is None else learning_rate
        self.batch_size, self.momentum, self.l1, self.l2 = batch_size, momentum, l1, l2
        self.measure_every = None if measure_every is None else count("measure_every", measure_every)
        self._progress = Progress(0, 0, 0, np.zeros(0), np.zeros(0))
        self._views: list[Array] = []
        self.use(X, y, test)
        self._check_settings()
        still = np.zeros_like(self._vector())
        self._progress = Progress(0, 0, 0, still, still)
        self.history = History(in_steps=bool(measure_every))
        self.record(self._first_loss)

    def _learn(self, X: Array, Y: Array, size: int) -> tuple[int, Array, Array]:
        """The loop itself: for each batch, find the gradient and take a step."""
        w, (_, t, _, velocity, square) = self._w, self._progress
        for i in range(0, len(X), size):
            gradient = self._gradient(X[i : i + size], Y[i : i + size], t)
            if self.l1 or self.l2:
                gradient += self._is_weight * penalty_gradient(w, self.l1, self.l2)
            learning_rate = self._rate(t)
            t += 1
            if self.optimiser == "adam":
                velocity, square = adam(w, gradient, velocity, square, learning_rate, t)
            else:
                velocity = descend(w, gradient, velocity, learning_rate, self.momentum)
        return t, velocity, square

    def _gradient(self, X: Array, Y: Array, t: int) -> Array:
        if self.gradients:
            dW, db = self.gradients(self.network, X, Y)
            found, wanted = [np.shape(g) for g in (*dW, *db)], [p.shape for p in self._views]
            if [np.squeeze(g).shape for g in (*dW, *db)] != [p.squeeze().shape for p in self._views]:
                raise ValueError(f"gradients must return arrays of shapes {wanted}, not {found}")
            return np.concatenate([*dW, *db], axis=None, dtype=self._w.dtype)
        return np.concatenate(self.network.batch_gradients(X, Y, (self.seed, t)), axis=None)

    def _rate(self, t: int) -> float:
        return float(self.learning_rate(t) if callable(self.learning_rate) else self.learning_rate)

    @property
    def epochs(self) -> int:
        """Whole passes made over the data."""
        return self._progress.epochs

    @property
    def steps(self) -> int:
        """Updates made to the weights."""
        return self._progress.steps

    def step(self) -> None:
        """Learn from one batch."""
        self.advance(1)

    def epoch(self) -> None:
        """Learn from the rest of this pass over the data."""
        now = self.epochs
        while self.epochs == now:
            self.advance(len(self.X))

    def advance(self, batches: int) -> None:
        """Learn from this many batches, or fewer if the epoch ends or the loss is to be measured first."""
        self._check_settings()
        start, w = self._progress, self._vector()
        m, size, every = len(self.X), self.batch_size or len(self.X), self.measure_every
        last = min(m, start.row + size * (min(batches, every - start.steps % every) if every else batches))
        rows = self._order()[start.row : last] if size < m else slice(start.row, last)
        before = w.copy()
        try:
            with np.errstate(all="ignore"):
                X, Y = self.X[rows], (self.y if self.gradients else self._Y)[rows]
                steps, velocity, square = self._learn(X, Y, size)
                self._progress = Progress(start.epochs + (last == m), steps, last % m, velocity, square)
                mark, over = divmod(steps, every) if every else (self.epochs, last % m)
                due = not over and worth_keeping(mark, 1024)
                loss = self._loss() if due else 0.0
                overflows = not w.dot(w) < 1e30
                if overflows or (self._has_grown(loss, 1000) and not loss < self._loss_at(before)):
                    raise Diverged
        except BaseException as error:  # an interrupt or an error changes nothing
            w[:], self._progress = before, start
            if isinstance(error, Diverged):
                self._give_up()
            raise
        if due:
            self.record(loss)

    def use(self, X: ArrayLike, y: ArrayLike, test: tuple[ArrayLike, ArrayLike] | None = None) -> None:
        """Go on with other data, keeping the weights."""
        X, y, test = copy.deepcopy((X, y, test))
        data, held_out = self.network.tables(X, y), None if test is None else self.network.tables(*test)
        (self.X, self._Y), self.y, self._test = data, np.asarray(y), held_out
        m = len(self.X)
        some = np.random.default_rng(0).choice(m, min(m, SAMPLE), False) if self.measure_every else ...
        self._measured = self.X[some], self._Y[some]
        self._shuffled: tuple[int, Array] = (-1, np.empty(0))
        self._first_loss = self._loss()
        self._best = self._first_loss, self._vector().copy()
        if self._progress.row >= len(self.X):
            self._progress = self._progress._replace(row=0)

    def record(self, loss: float | None = None) -> None:
        """Add the present loss to the history, unless this moment is already there."""
        history, (epochs, steps, *_) = self.history, self._progress
        if history.times[-1:] != [steps if self.measure_every else epochs]:
            loss = self._loss() if loss is None else loss
            tested = [self.network.error(*self._test)] if self._test else []
            history.epochs += [epochs]  # no call comes between these, so no interrupt can
            history.steps += [steps]
            history.loss += [loss]
            history.test_loss += tested
            if loss < self._best[0]:
                self._best = loss, self._w.copy()

    def snapshot(self) -> Any:
        """What `restore` needs to come back to this moment and repeat the run exactly."""
        lengths = len(self.history.loss), len(self.history.test_loss)
        return self._vector().copy(), self._progress, self._best, self.history, lengths

    def restore(self, snapshot: Any) -> None:
        w, progress, self._best, history, lengths = snapshot
        self._vector()[:] = w
        self._progress = progress if progress.row < len(self.X) else progress._replace(row=0)
        self.history = history.first(*lengths)

    def _vector(self) -> Array:
        """The parameters as one vector, of which the network's arrays are views. A step is then one sum."""
        arrays = self.network.parameter_arrays
        if list(map(id, arrays)) != list(map(id, self._views)) or arrays[0].base is not self._w:
            self.network.tables(self.X[:1], self.y[:1])  # they were set by hand, so check them
            arrays = self.network.parameter_arrays
            self._w: Array = np.concatenate(arrays, axis=None)
            self._is_weight = np.concatenate([np.full(p.size, p.ndim > 1) for p in arrays])  # not a bias
            parts = np.split(self._w, np.cumsum([p.size for p in arrays]))
            self._views = [part.reshape(p.shape) for part, p in zip(parts, arrays, strict=False)]
            self.network.parameter_arrays = self._views
        return self._w

    def _order(self) -> Array:
        """This epoch's shuffle. It depends on the seed and the epoch alone, so a rewound run repeats."""
        if self._shuffled[0] != self.epochs:
            rng = np.random.default_rng([self.seed, self.epochs])
            self._shuffled = self.epochs, rng.permutation(len(self.X))
        return self._shuffled[1]

    def _loss(self) -> float:
        return self.network.error(*self._measured)

    def _loss_at(self, w: Array | float) -> float:
        kept = self._w.copy()
        try:
            self._w[:] = w
            return self._loss()
        finally:
            self._w[:] = kept

    def _has_grown(self, loss: float, times: float) -> bool:
        """Whether a loss is so many times that at the start, and that of weights that are all 0."""
        if not math.isfinite(loss):
            return True
        return loss > times * self._first_loss and loss > times * self._loss_at(0)

    def _give_up(self) -> NoReturn:
        self.network.tables(self.X[:1], self.y[:1])  # a NaN that was set by hand is named as such
        self._w[:] = self._best[1]
        self._progress = self._progress._replace(
            velocity=np.zeros_like(self._w), square=np.zeros_like(self._w)
        )
        rate = self._rate(self.steps)
        advice = [f"Try a learning rate below {rate:g}, such as {rate / 10:g}, or scale the inputs."]
        for name, penalty in {"l1": self.l1, "l2": self.l2}.items():
            if penalty:
                advice.append(f"The penalty {name}={penalty:g} adds to every step, so try a smaller one too.")
        raise Diverged(
            "Training diverged: the steps were too long, and the loss grew instead of falling. "
            f"The network is back at its best weights so far. {' '.join(advice)}"
        ) from None

    def _check_settings(self) -> None:
        rate = self.learning_rate(self.steps) if callable(self.learning_rate) else self.learning_rate
        settings = {"learning_rate": rate, "momentum": self.momentum, "l1": self.l1, "l2": self.l2}
        for name, value in settings.items():
            if not (isinstance(value, (int, float, np.number)) and 0 <= value < math.inf):
                raise ValueError(f"{name} must be a number, 0 or more, not {value!r}")
        if self.momentum >= 1:
            raise ValueError(f"momentum must be below 1, not {self.momentum}")
        if one_of("optimiser", self.optimiser, USUAL_RATES) == "adam" and self.momentum:
            raise ValueError("Adam has a momentum of its own, so leave momentum at 0")
        if self.batch_size is not None:
            count("batch_size", self.batch_size)


def train(network: Model, X: ArrayLike, y: ArrayLike, epochs: int = 100, **options: Any) -> History:
    """Train `network` in place, with any of `Trainer`'s options, and return the history."""
    trainer = Trainer(network, X, y, **options)
    for _ in range(count("epochs", epochs, least=0)):
        trainer.epoch()
    trainer.record()
    if trainer._has_grown(trainer.history.loss[-1], 3):  # a loss may leap on the way, but must not end high
        trainer._give_up()
    return trainer.history
