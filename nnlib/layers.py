"""Layers that hold their own weights, and `Module`, from which part two's models are built."""

from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from nnlib.arrays import Array, numbers
from nnlib.autograd import Tensor, no_grad
from nnlib.operations import (
    affine,
    convolve,
    cross_entropy,
    dropout,
    max_pool,
    normalise,
    softmax,
    squared_error,
)

__all__ = [
    "Convolution", "Embedding", "LayerNorm", "Linear", "Module", "cross_entropy", "dropout", "max_pool",
    "parameter", "softmax", "squared_error",
]  # fmt: skip

_chance: ContextVar[Any] = ContextVar("chance", default=None)  # a training step's seed, for all its modules


def parameter(start: ArrayLike) -> Tensor:
    """Numbers to be learned, in float32: precise enough for that, and twice as quick as float64."""
    return Tensor(np.array(start, np.float32), requires_grad=True)


class Module:
    """A layer or a whole model. Give it layers or parameters as attributes, and write its `forward`."""

    def forward(self, *inputs: Any) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} needs a method forward(self, x)")

    def loss(self, scores: Tensor, y: Array) -> Tensor:
        """What training makes small. A model that predicts a quantity has squared_error here."""
        return cross_entropy(scores, y)

    def __call__(self, *inputs: Any) -> Tensor:
        return self.forward(*inputs)

    def parameters(self) -> list[Tensor]:
        """Everything to be learned, in this module and those inside it, each once."""
        return list(dict.fromkeys(_parameters_in(self)))

    def scores(self, X: ArrayLike) -> Array:
        """What `forward` gives, as a plain array, worked out a few rows at a time to save memory."""
        X = _widened(X)
        rows = max(64, 2048 // (X[:1].size or 1))  # more at a time where a row is short
        with no_grad():
            return np.concatenate([self(X[i : i + rows]).data for i in range(0, len(X), rows)])

    @property
    def rng(self) -> Generator | None:
        """For `dropout`: random numbers during a Trainer's step, and None at any other time."""
        if _chance.get() is not None:
            _chance.set(np.random.default_rng(_chance.get()))
        return _chance.get()

    # What a Trainer needs.

    @property
    def parameter_arrays(self) -> list[Array]:
        self._learned = self.parameters()
        return [p.data for p in self._learned]

    @parameter_arrays.setter
    def parameter_arrays(self, arrays: list[Array]) -> None:
        for p, array in zip(self.parameters(), arrays, strict=True):
            p.data = array

    def tables(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        X, y = _widened(X), np.asarray(y)
        if not self.parameters():
            raise ValueError(f"{type(self).__name__} has nothing to learn: give it layers as attributes")
        if X.ndim == 0 or X.size == 0 or X.shape[:1] != y.shape[:1]:
            raise ValueError(f"X and y must have a row for each example, not shapes {X.shape} and {y.shape}")
        numbers("y", y)
        return X if X.dtype.kind in "iu" else numbers("X", X).astype(np.float32), y

    def error(self, X: Array, Y: Array) -> float:
        return self.loss(Tensor(self.scores(X)), Y).item()

    def batch_gradients(self, X: Array, Y: Array, seed: tuple[int, int]) -> list[Array]:
        for p in self._learned:
            p.grad = None
        before = _chance.set(seed)
        try:
            self.loss(self(X), Y).backward()
        finally:
            _chance.reset(before)
        return [np.zeros_like(p.data) if p.grad is None else p.grad for p in self._learned]


def _widened(X: ArrayLike) -> Array:
    """In 8-bit pixels, 0 − 128 would be 128."""
    X = np.asarray(X)
    return X.astype(np.int32) if X.dtype.kind in "iu" and X.itemsize < 4 else X


def _parameters_in(thing: Any) -> list[Tensor]:
    if isinstance(thing, Module):
        thing = [part for name, part in vars(thing).items() if name != "_learned"]
    if isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        return [p for part in thing for p in _parameters_in(part)]
    return [thing] if isinstance(thing, Tensor) and thing.requires_grad and not thing.made_from else []


class Linear(Module):
    """x @ W + b. The weights start with a spread of scale / √inputs."""

    def __init__(self, inputs: int, outputs: int, rng: Generator, scale: float = 1.0) -> None:
        self.W = parameter(rng.normal(0, scale / np.sqrt(inputs), (inputs, outputs)))
        self.b = parameter(np.zeros(outputs))

    def forward(self, x: Any) -> Tensor:
        return affine(self.W.like(x), self.W, self.b)


class Convolution(Module):
    """Kernels of size × size, which read so many channels and each make a new one."""

    def __init__(self, channels: int, kernels: int, size: int, rng: Generator, scale: float = 1.0) -> None:
        self.K = parameter(
            rng.normal(0, scale / np.sqrt(channels * size**2), (kernels, channels, size, size))
        )
        self.b = parameter(np.zeros(kernels))

    def forward(self, x: Any) -> Tensor:
        return convolve(self.K.like(x), self.K, self.b)


class Embedding(Module):
    """A row of weights for each class. It takes class numbers, and gives their rows."""

    def __init__(self, classes: int, width: int, rng: Generator, scale: float = 1.0) -> None:
        self.W = parameter(rng.normal(0, scale, (classes, width)))

    def forward(self, classes: Any) -> Tensor:
        classes = np.asarray(classes)
        if classes.dtype.kind not in "iu" or not ((classes >= 0) & (classes < len(self.W))).all():
            raise ValueError(f"This embedding takes whole numbers from 0 to {len(self.W) - 1}")
        return self.W[classes]


class LayerNorm(Module):
    """Each row is brought to a mean of 0 and a spread of 1, then given a learned spread and mean."""

    def __init__(self, width: int) -> None:
        self.gain, self.b = parameter(np.ones(width)), parameter(np.zeros(width))

    def forward(self, x: Any) -> Tensor:
        return normalise(self.b.like(x), self.gain, self.b)
