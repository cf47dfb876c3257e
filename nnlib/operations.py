"""Larger operations on Tensors, each with its derivative beside it.

All could be built from the small ones in autograd.py. Written whole, they are several times quicker.
"""

import sys
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from nnlib.arrays import Array, ones
from nnlib.autograd import Tensor, made


def affine(x: Tensor, W: Tensor, b: Tensor) -> Tensor:
    """x @ W + b, along the last axis of x."""
    n, k = W.shape
    X = _rows(x, n)
    Z = _product(X, W.data)
    Z += b.data
    return made(
        Z.reshape(*x.shape[:-1], k),
        (x, lambda g: _product(g.reshape(-1, k), W.data.T).reshape(x.shape)),
        (W, lambda g: _product(X.T, g.reshape(-1, k))),
        (b, lambda g: _down(g.reshape(-1, k))),
    )


def softmax(scores: Tensor) -> Tensor:
    """Probabilities along the last axis. A score of −∞ gets 0."""
    powers = np.exp(_shifted(scores.data))
    p = powers / _along(powers)
    return made(p, (scores, lambda g: p * (g - _along(g * p))))


def normalise(x: Tensor, gain: Tensor, b: Tensor) -> Tensor:
    """Bring each row, along the last axis, to a mean of 0 and a spread of 1. Then × gain, and + b."""
    (d,) = gain.shape
    X = _rows(x, d)
    centred = X - _along(X) / d
    shrink = (_along(centred * centred) / d + 1e-5) ** -0.5
    a = centred * shrink

    def to_x(g: Array) -> Array:  # moving a whole row, or stretching it, changes nothing
        g = g.reshape(-1, d) * gain.data
        return ((g - _along(g) / d - a * (_along(g * a) / d)) * shrink).reshape(x.shape)

    return made(
        (a * gain.data + b.data).reshape(x.shape),
        (x, to_x),
        (gain, lambda g: _down(g.reshape(-1, d) * a)),
        (b, lambda g: _down(g.reshape(-1, d))),
    )


def cross_entropy(scores: Tensor, y: ArrayLike) -> Tensor:
    """The mean of −ln softmax(scores) of each true class. A class of −1 marks padding, which is left out."""
    y, k = np.asarray(y), scores.shape[-1]
    if y.shape != scores.shape[:-1] or y.dtype.kind not in "iu" or y.min() < -1 or not 0 <= y.max() < k:
        raise ValueError(f"y must have shape {scores.shape[:-1]} and hold whole numbers from 0 to {k - 1}")
    rows = np.flatnonzero(y >= 0)
    Z = _shifted(scores.data.reshape(-1, k)[rows])
    powers, true = np.exp(Z), (np.arange(len(rows)), y.ravel()[rows])
    total = _along(powers)

    def rule(g: Array) -> Array:
        delta = powers / total
        delta[true] -= 1  # ŷ − y
        gradient = np.zeros(scores.shape, delta.dtype)
        gradient.reshape(-1, k)[rows] = delta * (g / len(rows))
        return gradient

    return made((np.log(total).sum() - Z[true].sum()) / len(rows), (scores, rule))


def squared_error(p: Tensor, y: ArrayLike) -> Tensor:
    """The mean of ½ (y − ŷ)², summed over the outputs. For one output, y may be (m,)."""
    y = np.asarray(y, p.data.dtype)
    if p.shape not in (y.shape, (*y.shape, 1)):
        raise ValueError(f"y must have shape {p.shape} to match the outputs, not {y.shape}")
    miss = p.data - y.reshape(p.shape)
    return made((miss * miss).sum() / (2 * len(y)), (p, lambda g: miss * (g / len(y))))


def dropout(x: Tensor, share: float, rng: np.random.Generator | None) -> Tensor:
    """Set this share of x to 0 at random, and enlarge the rest to make up. With no `rng`, change nothing."""
    if not 0 <= share < 1:
        raise ValueError(f"share must be 0 or more and below 1, not {share}")
    return x if rng is None else x * ((rng.random(x.shape) >= share) / (1 - share))


# Pictures have the shape (m, channels, rows, columns). In memory these two operations put m last, as
# (channels, rows, columns, m), so that NumPy works on one pixel of all the examples at a time.


def convolve(x: Tensor, kernels: Tensor, b: Tensor) -> Tensor:
    """Slide each of the kernels (k, channels, size, size) over the pictures, and add its bias."""
    k, channels, size, wide = kernels.shape
    if wide != size:
        raise ValueError(f"Kernels must be square, not {size} × {wide}")
    if len(x.shape) != 4 or x.shape[1] != channels or min(x.shape[2:]) < size:
        raise ValueError(
            f"Pictures must have shape (m, {channels}, {size} or more, {size} or more), not {x.shape}"
        )
    X, K = _m_last(x.data), kernels.data.reshape(k, -1)
    rows, columns = X.shape[1] - size + 1, X.shape[2] - size + 1
    windows = sliding_window_view(X, (size, size), axis=(1, 2)).transpose(0, 4, 5, 1, 2, 3)
    patches = windows.reshape(K.shape[1], -1)  # a column for each place of the window in each picture
    Z = _product(K, patches)
    Z += b.data[:, None]

    def to_pictures(g: Array) -> Array:  # a pixel lies in many windows, and its gradients add up
        shares = _product(K.T, _m_last(g).reshape(k, -1)).reshape(windows.shape)
        gradient = np.zeros_like(X)
        for i, j in np.ndindex(size, size):
            gradient[:, i : i + rows, j : j + columns] += shares[:, i, j]
        return _m_first(gradient)

    return made(
        _m_first(Z.reshape(k, rows, columns, -1)),
        (x, to_pictures),
        (kernels, lambda g: _product(patches, _m_last(g).reshape(k, -1).T).T.reshape(kernels.shape)),
        (b, lambda g: _along(_m_last(g).reshape(k, -1)).ravel()),
    )


def max_pool(x: Tensor) -> Tensor:
    """The largest of each 2 × 2 block. Its gradient goes to that pixel alone: the first, in a tie."""
    if len(x.shape) != 4 or x.shape[2] % 2 or x.shape[3] % 2:
        raise ValueError(f"Pictures must have shape (m, channels, rows, columns), both even, not {x.shape}")
    X = _m_last(x.data)
    corners: list[Any] = [np.s_[:, i::2, j::2] for i, j in np.ndindex(2, 2)]
    a, b, c, d = (X[corner].copy() for corner in corners)
    largest = np.maximum(np.maximum(a, b), np.maximum(c, d))

    def rule(g: Array) -> Array:
        gradient, left = np.empty_like(X), _m_last(g)
        for corner, pixels in zip(corners, (a, b, c, d), strict=True):
            gradient[corner] = taken = left * (pixels == largest)
            left = left - taken
        return _m_first(gradient)

    return made(_m_first(largest), (x, rule))


def _product(A: Array, B: Array) -> Array:
    """A @ B. A browser's NumPy has no library for that, and there einsum is up to nine times quicker."""
    return np.einsum("ij,jk->ik", A, B) if sys.platform == "emscripten" else A @ B


def _rows(x: Tensor, n: int) -> Array:
    if x.shape[-1:] != (n,):
        raise ValueError(f"This layer takes {n} inputs along the last axis, but was given shape {x.shape}")
    return x.data.reshape(-1, n)


def _m_last(pictures: Array) -> Array:
    return np.ascontiguousarray(pictures.transpose(1, 2, 3, 0))


def _m_first(pictures: Array) -> Array:
    return pictures.transpose(3, 0, 1, 2)


# NumPy is slow to add up many short rows, and quick to multiply them by ones.


def _along(a: Array) -> Array:
    """a.sum(axis=-1, keepdims=True)"""
    return a.reshape(-1, a.shape[-1]).dot(ones(a.shape[-1], a.dtype)).reshape(*a.shape[:-1], 1)


def _down(a: Array) -> Array:
    """a.sum(axis=0)"""
    return ones(len(a), a.dtype).dot(a)


def _shifted(scores: Array) -> Array:
    """Each row less its highest score: softmax is the same, and exp cannot overflow."""
    columns = scores.reshape(-1, scores.shape[-1]).T.copy()
    return scores - columns.max(axis=0).reshape(*scores.shape[:-1], 1)
