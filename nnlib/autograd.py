"""Automatic differentiation: an array that remembers how it was made, as in lesson 15.

Each operation works out its result, and gives a rule for each of its inputs. A rule takes g, the gradient
of the loss for the result, and returns the gradient for that input. The names are PyTorch's.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from nnlib.arrays import Array

Rule = Callable[[Array], Array]
Axis = int | tuple[int, ...] | None
_births = itertools.count()
_remembering = ContextVar("remembering", default=True)


class Tensor:
    """`.data` holds the numbers. With `requires_grad=True`, `backward` adds their gradient to `.grad`."""

    __array_ufunc__ = None  # so that NumPy leaves `array + tensor` to this class

    def __init__(self, array: Any, requires_grad: bool = False) -> None:
        data = np.asarray(array)
        self.data: Array = data if data.dtype.kind == "f" else data.astype(float, casting="same_kind")
        self.grad: Any = None
        self.requires_grad = requires_grad
        self.made_from: list[tuple[Tensor, Rule]] = []
        self.birth = next(_births)

    def backward(self) -> None:
        """Walk back from this loss, newest tensor first: by then every use of it has added its share."""
        if self.data.size != 1:
            raise ValueError(f"backward needs one number, not shape {self.shape}: take .sum() or .mean()")
        if not self.requires_grad:
            raise ValueError("backward has nowhere to go: no tensor on the way here has requires_grad=True")
        waiting, gradients = [(-self.birth, self)], {self: np.ones_like(self.data)}
        while waiting:
            _, tensor = heapq.heappop(waiting)
            g = gradients.pop(tensor)
            if not tensor.made_from:
                tensor.grad = np.array(g if tensor.grad is None else tensor.grad + g, tensor.data.dtype)
            for source, rule in tensor.made_from:
                share = unbroadcast(rule(g), source.data.shape)
                if source in gradients:
                    gradients[source] = gradients[source] + share
                else:
                    gradients[source] = share
                    heapq.heappush(waiting, (-source.birth, source))

    # Arithmetic

    def __add__(self, other: Any) -> Tensor:
        other = self.like(other)
        return made(self.data + other.data, (self, lambda g: g), (other, lambda g: g))

    def __sub__(self, other: Any) -> Tensor:
        other = self.like(other)
        return made(self.data - other.data, (self, lambda g: g), (other, lambda g: -g))

    def __mul__(self, other: Any) -> Tensor:
        other = self.like(other)
        a, b = self.data, other.data
        return made(a * b, (self, lambda g: g * b), (other, lambda g: g * a))

    def __truediv__(self, other: Any) -> Tensor:
        other = self.like(other)
        a, b = self.data, other.data
        return made(a / b, (self, lambda g: g / b), (other, lambda g: -g * a / b**2))

    def __pow__(self, other: Any) -> Tensor:
        other = self.like(other)
        a, n = self.data, other.data
        return made(
            a**n,
            (self, lambda g: g * n * a ** (n - (n != 0))),  # n·aⁿ⁻¹, but a⁰ is flat even where a is 0
            (other, lambda g: g * a**n * np.log(a + (a == 0))),  # aⁿ·ln a, but 0ⁿ is flat
        )

    def __matmul__(self, other: Any) -> Tensor:
        other = self.like(other)
        A, B = self.data, other.data
        if B.ndim == 1:  # a vector counts as a column on the right, and as a row on the left
            return (self @ other[:, None])[..., 0]
        if A.ndim == 1:
            return (self[None] @ other)[..., 0, :]
        return made(A @ B, (self, lambda g: g @ B.mT), (other, lambda g: A.mT @ g))

    def __neg__(self) -> Tensor:
        return made(-self.data, (self, lambda g: -g))

    def __radd__(self, other: Any) -> Tensor:
        return self.like(other) + self

    def __rsub__(self, other: Any) -> Tensor:
        return self.like(other) - self

    def __rmul__(self, other: Any) -> Tensor:
        return self.like(other) * self

    def __rtruediv__(self, other: Any) -> Tensor:
        return self.like(other) / self

    def __rpow__(self, other: Any) -> Tensor:
        return self.like(other) ** self

    def __rmatmul__(self, other: Any) -> Tensor:
        return self.like(other) @ self

    # Functions of each number

    def exp(self) -> Tensor:
        a = np.exp(self.data)
        return made(a, (self, lambda g: g * a))

    def log(self) -> Tensor:
        z = self.data
        return made(np.log(z), (self, lambda g: g / z))

    def tanh(self) -> Tensor:
        a = np.tanh(self.data)
        return made(a, (self, lambda g: g * (1 - a * a)))

    def relu(self) -> Tensor:
        a = np.maximum(self.data, 0)
        return made(a, (self, lambda g: g * (a > 0)))

    # Adding up, and moving numbers about

    def sum(self, axis: Axis = None, keepdims: bool = False) -> Tensor:
        shape, total = self.shape, self.data.sum(axis, keepdims=True)
        result = total if keepdims else total.squeeze(axis)
        return made(result, (self, lambda g: np.broadcast_to(g.reshape(total.shape), shape)))

    def mean(self, axis: Axis = None, keepdims: bool = False) -> Tensor:
        total = self.sum(axis, keepdims)
        return total / (self.data.size / total.data.size)

    def reshape(self, *shape: Any) -> Tensor:
        before = self.shape
        return made(self.data.reshape(*shape), (self, lambda g: g.reshape(before)))

    def transpose(self, one: int, other: int) -> Tensor:
        """Swap two axes."""
        return made(self.data.swapaxes(one, other), (self, lambda g: g.swapaxes(one, other)))

    @property
    def T(self) -> Tensor:
        return made(self.data.T, (self, lambda g: g.T))

    def __getitem__(self, index: Any) -> Tensor:
        shape, size = self.shape, self.data.size

        def rule(g: Array) -> Array:  # each gradient goes back to its place, and they add where one repeats
            places = np.arange(size).reshape(shape)[index]
            return np.bincount(np.ravel(places), g.ravel(), size).reshape(shape).astype(g.dtype)

        return made(self.data[index], (self, rule))

    # Looking at it

    @property
    def shape(self) -> tuple[int, ...]:
        return self.data.shape

    def __len__(self) -> int:
        return len(self.data)

    def __bool__(self) -> bool:
        return bool(self.data)

    def __eq__(self, other: object) -> bool:
        raise TypeError("== and != have no gradient. Compare the numbers in .data instead")

    __hash__ = object.__hash__

    def item(self) -> float:
        return self.data.item()

    def __repr__(self) -> str:
        return f"Tensor({np.array2string(self.data, precision=4, separator=', ', prefix='Tensor(')})"

    def like(self, other: Any) -> Tensor:
        """`other` as a Tensor. A number or an array takes this one's dtype, so that float32 stays float32."""
        if isinstance(other, Tensor):
            return other
        return Tensor(np.asarray(other).astype(self.data.dtype, casting="same_kind", copy=False))


def made(result: Array, *sources: tuple[Tensor, Rule]) -> Tensor:
    """The result of an operation, which remembers each input that needs a gradient, with its rule."""
    tensor = Tensor(result)
    if _remembering.get():
        tensor.made_from = [source for source in sources if source[0].requires_grad]
        tensor.requires_grad = bool(tensor.made_from)
    return tensor


def unbroadcast(g: Array, shape: tuple[int, ...]) -> Array:
    """Broadcasting uses a number many times, so its gradient is the sum over all those uses."""
    if g.shape == shape:
        return g
    new = g.ndim - len(shape)
    stretched = [new + axis for axis, length in enumerate(shape) if length == 1]
    return g.sum((*range(new), *stretched)).reshape(shape)


@contextmanager
def no_grad() -> Iterator[None]:
    """Inside `with no_grad():` nothing is remembered, which saves memory where no gradient is wanted."""
    before = _remembering.set(False)
    try:
        yield
    finally:
        _remembering.reset(before)
