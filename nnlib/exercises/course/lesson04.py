"""Softmax and one-hot labels."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=-1, keepdims=True)  # same result, and exp cannot overflow
    powers = np.exp(shifted)
    return powers / powers.sum(axis=-1, keepdims=True)


def one_hot(labels: Array, n_classes: int) -> Array:
    table = np.zeros((len(labels), n_classes))
    for row, label in enumerate(labels):
        table[row, label] = 1
    return table


def shares(values: Array, axis: int | None = -1) -> Array:
    return values / values.sum(axis=axis, keepdims=True)


def with_ones(table: Array, where: Array | tuple[Array, Array]) -> Array:
    table[where] = 1
    return table


EXERCISES = [
    Exercise(
        softmax,
        inputs=[
            ([1.0, 3.0, 0.0],),
            ([2, 1, 0, 4],),
            ([-1.0, 3.0, 0.5, -2.0],),
            ([[1, 2, 4], [3, 0, -1]],),
            ([[0.5, -1.0], [2.0, 2.0], [-3.0, 1.5], [6.0, 4.0]],),
            ([[0.0, 1.5, -2.0, 4.0, 3.0, 1.0, -0.5]],),
        ],
        extremes=[([1000.0, 999.0, 0.0],), ([[1000.0, 999.0, 998.0], [-1000.0, -999.0, -998.0]],)],
        hints=[
            "Take `np.exp` of every score, then divide each by the total of its own row.",
            "`axis=-1` means the last axis, so it runs along a row whether there is one row or many.",
            "`keepdims=True` keeps the totals as a column, so that each row is divided by its own.",
        ],
        mistakes={
            "Your rows do not add up to 1, but the whole table does: the sum ran over every score at once. "
            "Which `axis` do you want?": [
                lambda s: shares(np.exp(s), axis=None),
                lambda s: shares(np.exp(s - s.max(axis=-1, keepdims=True)), axis=None),
            ],
            "Your columns add up to 1, but it is each row that should. Which `axis` runs along a row?": (
                lambda s: shares(np.exp(s), axis=0)
            ),
            "The scores themselves are on top of your fraction. Take `np.exp` of them first.": [
                shares,
                lambda s: shares(s, None),
                lambda s: s / np.exp(s).sum(axis=-1, keepdims=True),
            ],
            "Those are the exponentials. Each must still be divided by the total of its row.": np.exp,
            "You divide by the total of the scores, but it should be the total of their exponentials.": [
                lambda s: np.exp(s) / s.sum(axis=-1, keepdims=True),
                lambda s: np.exp(s) / s.sum(),
            ],
            "You add up the scores and then take `np.exp`. The total is of the exponentials, so `np.exp` "
            "comes first.": [
                lambda s: np.exp(s) / np.exp(s.sum()),
                lambda s: np.exp(s) / np.exp(s.sum(axis=-1, keepdims=True)),
            ],
            "The sign is flipped inside `exp`: your lowest score gets the highest probability.": (
                lambda s: softmax(-s)
            ),
            "One number for each row lies flat, so NumPy lines it up with the columns. Look up `keepdims`.": (
                lambda s: np.exp(s) / np.exp(s).sum(axis=-1)
            ),
            "Many rows work, but a single row has no axis 1. Which `axis` always means the last one?": (
                lambda s: shares(np.exp(s), axis=1)
            ),
            "A single row has no axis 1, and with many rows the shapes do not fit. Which `axis` always "
            "means the last one, and what does `keepdims` do?": lambda s: np.exp(s) / np.exp(s).sum(axis=1),
            "Your top class always gets exactly 1. Each row must still be divided by its total.": (
                lambda s: np.exp(s - s.max(axis=-1, keepdims=True))
            ),
            "That is a sigmoid of each score by itself, so a row does not add up to 1.": (
                lambda s: 1 / (1 + np.exp(-s))
            ),
        },
    ),
    Exercise(
        one_hot,
        inputs=[([2, 0], 3), ([1, 0, 1], 4), ([0, 2, 1, 2, 0], 3), ([3, 1, 3, 0], 6), ([1, 1, 0, 1], 2)],
        hints=[
            "You need a row for each label and a column for each class, nearly all zeros.",
            "Start from `np.zeros((len(labels), n_classes))`.",
            "In row `i`, put a 1 in column `labels[i]`. Classes are counted from 0, as columns are.",
        ],
        mistakes={
            "Every 1 is a column too early. Labels start at 0, as columns do: no need to subtract 1.": (
                lambda labels, n: np.eye(n)[labels - 1]
            ),
            "Your table stops at the largest label. It needs `n_classes` columns, even if some stay empty.": (
                lambda labels, n: np.eye(labels.max() + 1)[labels]
            ),
            "You have a column only for the classes that occur. It needs one for each of the `n_classes`.": (
                lambda labels, n: labels[:, None] == np.unique(labels)
            ),
            "Every row has the 1s of all the labels. Each row needs its own: are you setting whole columns, "
            "or reusing one list?": lambda labels, n: np.tile(np.isin(range(n), labels), (len(labels), 1)),
            "You put the label itself in its column. That place should hold a 1.": (
                lambda labels, n: one_hot(labels, n) * labels[:, None]
            ),
            "Only the first row gets its 1. Is `return` inside your loop?": (
                lambda labels, n: one_hot(labels, n) * (np.arange(len(labels)) == 0)[:, None]
            ),
            "Only the last row gets its 1. Is the line that sets it inside your loop?": (
                lambda labels, n: one_hot(labels, n) * np.eye(len(labels))[:, -1:]
            ),
            "You use the label as the row. The row is its place in the list, and the label is the column.": [
                lambda labels, n: with_ones(np.zeros((len(labels), n)), labels),
                lambda labels, n: with_ones(np.zeros((len(labels), n)), (labels, labels)),
            ],
        },
    ),
]
