"""The causal mask, and scaled dot-product attention."""

from typing import Any

import numpy as np

from nnlib.activations import softmax
from nnlib.arrays import Array
from nnlib.exercises.exercise import Arguments, Exercise, Function
from nnlib.exercises.values import floats

HUGE = 1e4  # taken from a score, this leaves a weight of exactly 0, as −∞ does


def causal_mask(n: int) -> Array:
    mask = np.zeros((n, n))
    for i in range(n):
        mask[i, i + 1 :] = -np.inf
    return mask


def attend(Q: Array, K: Array, V: Array, mask: Array) -> Array:
    d = K.shape[1]
    weights = softmax(Q @ K.T / np.sqrt(d) + mask)
    return weights @ V


def huge_as_infinite(function: Function, n: int) -> Any:
    mask = function(n)
    numbers = floats(mask)
    if numbers is None or not np.any(np.abs(numbers) >= HUGE):
        return mask
    return np.where(np.abs(numbers) >= HUGE, np.copysign(np.inf, numbers), numbers)


def filled(allowed: float, hidden: float) -> Function:
    return lambda n: np.where(np.tri(n), allowed, hidden)


def hiding(where: Function) -> Function:
    """A mask with −∞ wherever `where(row, column)` is true."""
    return lambda n: np.where(where(*np.indices((n, n))), -np.inf, 0)


def shares(scores: Array, axis: int | None = -1) -> Array:
    """A softmax that lets nan and ∞ through, as a learner's own does."""
    return np.exp(scores) / np.exp(scores).sum(axis=axis, keepdims=True)


def divided_by(divisor: Function) -> Function:
    return lambda Q, K, V, mask: softmax(Q @ K.T / divisor(Q, K, V) + mask) @ V


def from_scores(finish: Function) -> Function:
    """Right as far as the divided scores S, and then `finish(S, V, mask)`."""
    return lambda Q, K, V, mask: finish(Q @ K.T / np.sqrt(K.shape[1]), V, mask)


def either_softmax(scores: Function) -> list[Function]:
    """For scores with nan or +∞ in them, which nnlib's softmax refuses."""
    return [
        from_scores(lambda S, V, mask: softmax(scores(S, mask)) @ V),
        from_scores(lambda S, V, mask: shares(scores(S, mask)) @ V),
    ]


def weights_of(Q: Array, K: Array, mask: Array) -> Array:
    return attend(Q, K, np.eye(len(K)), mask)


def example(m: int, n: int, d: int, c: int, mask: Array) -> Arguments:
    rng = np.random.default_rng([m, n, d, c])
    return *(rng.normal(0, 1.2, shape).round(1) for shape in [(m, d), (n, d), (n, c)]), mask


EXERCISES = [
    Exercise(
        causal_mask,
        driver=huge_as_infinite,
        inputs=[(3,), (4,), (2,), (6,), (1,), (16,)],
        hints=[
            "Start from `np.zeros((n, n))`. For `n = 3`, which three places are in the future?",
            "In row `i`, the columns from `i + 1` onwards are hidden.",
            "Loop over the rows, and set `mask[i, i + 1 :] = -np.inf`.",
        ],
        mistakes={
            "You hide the past and show the future. A row is a query, so the −∞ belong above the diagonal.": [
                hiding(np.greater),
                hiding(np.greater_equal),
            ],
            "You hide the diagonal too, but a position may see itself. The first row would have nothing to "
            "look at.": hiding(np.less_equal),
            "Each position can still see the next one, which is the letter that it must predict. "
            "Start hiding "
            "one column earlier.": hiding(lambda i, j: j > i + 1),
            "You hide only the next position. Every later one must be hidden too.": hiding(
                lambda i, j: j == i + 1
            ),
            "You hide the past as well as the future. A position may see all those before it.": hiding(
                np.not_equal
            ),
            "The last column is not hidden. `range` and slices leave out their end, so go up to `n`.": hiding(
                lambda i, j: (j > i) & (j < len(j) - 1)
            ),
            "The first row can see everything. Rows count from 0.": hiding(lambda i, j: (j > i) & (i > 0)),
            "Only the first row has its −∞. Is `return` inside your loop?": [
                hiding(lambda i, j: (j > i) & (i == 0)),
                hiding(lambda i, j: (j == 1) & (i == 0)),
            ],
            "All your rows are the same. Are you setting whole columns, or using one list for every row?": (
                hiding(lambda i, j: j > 0)
            ),
            "You hide whole rows. Give both a row and its columns, as in `mask[row, columns]`.": hiding(
                lambda i, j: i > 0
            ),
            "Nothing is hidden: every entry is 0, or almost. `-1e-9` is almost 0; a huge negative number is "
            "`-1e9`. Also see that you set the entries with `=`, and return that array.": filled(0, 0),
            "The right places are marked, but with 1 and 0, or True and False. This mask is added to the "
            "scores, so it needs 0 where looking is allowed and −∞ elsewhere.": [filled(1, 0), filled(0, 1)],
            "The allowed places hold 1. They should hold 0, so that adding the mask leaves those scores "
            "as they are.": filled(1, -np.inf),
            "The hidden places hold +∞, which would give them all the weight. They need −∞.": filled(
                0, np.inf
            ),
            "The hidden places are not negative enough: a high score could still get through. Use "
            "`-np.inf`.": [filled(0, -size) for size in (1, 9, 10, 99, 100, 999, 1000)],
            "You multiply a table of 0s and 1s by −∞, and 0 × ∞ is `nan`. Set the hidden places instead, or "
            "use `np.where`.": [
                filled(np.nan, -np.inf),
                lambda n: np.where(np.tri(n, k=-1), np.nan, -np.inf),
                lambda n: np.where(np.tri(n), -np.inf, np.nan),
            ],
            "An array of integers cannot hold −∞. Start from floats, as `np.zeros((n, n))` gives.": (
                lambda n: np.zeros((n, n), int).__setitem__(np.triu_indices(n, 1), -np.inf)
            ),
            "Your mask always has the same size. It must have `n` rows and `n` columns.": [
                lambda n: causal_mask(3),
                lambda n: causal_mask(4),
                lambda n: causal_mask(16),
            ],
        },
    ),
    Exercise(
        attend,
        inputs=[
            ([[1, 1]], [[2, 0], [-1, 2], [-1, -1]], [[4], [1], [0]], [[0, 0, 0]]),
            example(2, 2, 3, 1, causal_mask(2)),
            example(2, 4, 3, 5, np.array([[0, -np.inf, 0, -np.inf], [-np.inf, 0, 0, 0]])),
            example(3, 3, 3, 3, causal_mask(3)),
            example(4, 4, 4, 4, np.zeros((4, 4))),
            example(4, 4, 6, 2, causal_mask(4)),
            example(5, 3, 7, 4, np.zeros((5, 3))),
        ],
        extremes=[([[40.0, 40.0]], [[40.0, 0.0], [0.0, 39.0]], [[1.0], [2.0]], [[0.0, 0.0]])],
        hints=[
            "Go in three steps: the scores, of shape (m, n); the weights, of the same shape; the results.",
            "`d` is the length of one key, `K.shape[1]`. Divide `Q @ K.T` by `np.sqrt(d)`, and add the mask.",
            "`softmax` of that gives the weights. The results are `weights @ V`.",
        ],
        mistakes={
            "You do not divide the scores by √d.": divided_by(lambda Q, K, V: 1),
            "You divide the scores by d. Divide by its square root.": divided_by(lambda Q, K, V: K.shape[1]),
            "`d ** 1 / 2` is not a square root: it takes the power first, then halves. Write `np.sqrt(d)`.": [
                divided_by(lambda Q, K, V: K.shape[1] / 2),
                divided_by(lambda Q, K, V: K.shape[1] * 2),
            ],
            "You multiply the scores by √d, which makes them larger still. Divide by it.": divided_by(
                lambda Q, K, V: K.shape[1] ** -0.5
            ),
            "Your d is the number of keys or queries. It should be how many numbers one key has: the columns "
            "of `K`.": [divided_by(lambda Q, K, V: len(K) ** 0.5), divided_by(lambda Q, K, V: len(Q) ** 0.5)],
            "Your d is the length of a value. It should be the length of a key.": divided_by(
                lambda Q, K, V: V.shape[1] ** 0.5
            ),
            "Your d counts every number in the table. It should count those of one key: the columns "
            "of `K`.": [
                divided_by(lambda Q, K, V: K.size**0.5),
                divided_by(lambda Q, K, V: Q.size**0.5),
            ],
            "The course's `softmax` takes no `axis`. It always runs along each row.": (
                lambda Q, K, V, mask: softmax(mask, **{"axis": 1})
            ),
            "Your d is a fixed number. Read it from the shape of `K`.": [
                divided_by(lambda Q, K, V, d=d: d**0.5) for d in (2, 8, 64)
            ],
            "You divide by √d after the softmax, so the weights no longer add up to 1. Divide the scores.": (
                lambda Q, K, V, mask: softmax(Q @ K.T + mask) @ V / np.sqrt(K.shape[1])
            ),
            "The mask has no effect, so hidden keys still get weight. Add it to the scores.": from_scores(
                lambda S, V, mask: softmax(S) @ V
            ),
            "Two steps are missing: divide the scores by √d, and add the mask to them.": (
                lambda Q, K, V, mask: softmax(Q @ K.T) @ V
            ),
            "You multiply the scores by the mask. Add it, so that its zeros leave a score as it is.": (
                either_softmax(np.multiply)
            ),
            "You subtract the mask, which turns its −∞ into +∞. Add it.": either_softmax(np.subtract),
            "You use the mask after the softmax. Add it to the scores before, so that hidden keys get a "
            "weight of 0 and the rest add up to 1.": [
                from_scores(lambda S, V, mask: (softmax(S) + mask) @ V),
                from_scores(lambda S, V, mask: (softmax(S) * mask) @ V),
                from_scores(lambda S, V, mask: (softmax(S) * (mask == 0)) @ V),
                from_scores(lambda S, V, mask: softmax(S) @ V + mask),
            ],
            "You give hidden keys a score of 0, but e⁰ is 1, so they still get weight. Add the mask "
            "after the "
            "division by √d, not under it.": (from_scores(lambda S, V, mask: softmax(S * (mask == 0)) @ V)),
            "You hide the keys where the mask is 0, but those are the allowed ones. Add the mask as it is.": [
                *either_softmax(lambda S, mask: np.where(mask == 0, -np.inf, S)),
                from_scores(lambda S, V, mask: softmax(np.where(mask == 0, -1e9, S)) @ V),
            ],
            "You make a causal mask of your own. Use the `mask` that you are given.": [
                from_scores(lambda S, V, mask: softmax(S + causal_mask(len(S))) @ V),
                from_scores(lambda S, V, mask: softmax(S + causal_mask(len(V))) @ V),
            ],
            "Your softmax runs down the columns. Each query's weights, which are a row, must add up to 1.": [
                from_scores(lambda S, V, mask: shares(S + mask, axis=0) @ V),
            ],
            "Your softmax runs over the whole table. Each row must add up to 1 by itself.": from_scores(
                lambda S, V, mask: shares(S + mask, axis=None) @ V
            ),
            "The row totals of your softmax lie flat, so NumPy lines them up with the columns. Use "
            "`keepdims=True`, or call `softmax`.": from_scores(
                lambda S, V, mask: np.exp(S + mask) / np.exp(S + mask).sum(axis=1) @ V
            ),
            "Your weights are exponentials that do not add up to 1. Use `softmax`.": from_scores(
                lambda S, V, mask: np.exp(S + mask) @ V
            ),
            "You use the scores as weights. Put them through `softmax` first.": [
                from_scores(lambda S, V, mask: (S + mask) @ V),
                from_scores(lambda S, V, mask: S @ V),
            ],
            "You multiply by `V` inside the softmax. Find the weights first, then average the values.": [
                from_scores(lambda S, V, mask: softmax((S + mask) @ V)),
                from_scores(lambda S, V, mask: shares((S + mask) @ V)),
            ],
            "Those are the weights. One step is left: use them to average the rows of `V`.": (
                lambda Q, K, V, mask: weights_of(Q, K, mask)
            ),
            "You give the weights as well. Return only the results.": [
                lambda Q, K, V, mask: (attend(Q, K, V, mask), weights_of(Q, K, mask)),
                lambda Q, K, V, mask: (weights_of(Q, K, mask), attend(Q, K, V, mask)),
            ],
            "You average the keys or the queries. It is the values, `V`, that are passed on.": [
                lambda Q, K, V, mask: attend(Q, K, K, mask),
                lambda Q, K, V, mask: attend(Q, K, Q, mask),
            ],
            "Your scores have a row for each key. They need a row for each query, so `Q` goes first.": (
                lambda Q, K, V, mask: attend(K, Q, V, mask)
            ),
            "The scores need each row of `Q` times each row of `K`. Transpose `K`, and only `K`.": [
                lambda Q, K, V, mask: softmax(Q @ K / np.sqrt(K.shape[1]) + mask) @ V,
                lambda Q, K, V, mask: softmax(Q.T @ K / np.sqrt(K.shape[1]) + mask) @ V,
            ],
            "`*` multiplies entry by entry. Both the scores and the results need the matrix product, `@`.": [
                lambda Q, K, V, mask: weights_of(Q, K, mask) * V,
                lambda Q, K, V, mask: softmax(Q * K.T / np.sqrt(K.shape[1]) + mask) @ V,
                lambda Q, K, V, mask: softmax(Q * K.T / np.sqrt(K.shape[1]) + mask) * V,
                lambda Q, K, V, mask: softmax(Q * K / np.sqrt(K.shape[1]) + mask) @ V,
            ],
            "The last product is the wrong way round. The weights (m, n) go first, then `V` (n, c), with no "
            "transpose.": [
                lambda Q, K, V, mask: V @ weights_of(Q, K, mask),
                lambda Q, K, V, mask: weights_of(Q, K, mask).T @ V,
                lambda Q, K, V, mask: weights_of(Q, K, mask) @ V.T,
            ],
        },
    ),
]
