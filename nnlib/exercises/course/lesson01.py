"""The perceptron."""

from functools import partial

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise

Gates = dict[str, tuple[float, float, float]]

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
TRUTH = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NOT": [1, 1, 0, 0]}


def predict(X: Array, w: Array, b: float) -> Array:
    scores = X @ w + b
    return np.where(scores >= 0, 1, 0)


def gate_weights() -> Gates:
    return {
        "AND": (1.0, 1.0, -1.5),  # only both inputs together outweigh the bias
        "OR": (1.0, 1.0, -0.5),  # either input is enough
        "NOT": (-1.0, 0.0, 0.5),  # on, until x1 pulls the score below 0
    }


def gate_works(truth: list[int], gate: tuple[float, float, float]) -> str | None:
    w1, w2, b = gate
    outputs = [int(w1 * x1 + w2 * x2 + b >= 0) for x1, x2 in CORNERS]
    complaint = f"for (x1, x2) in {CORNERS},\nit gives {outputs} and should give {truth}"
    return None if outputs == truth else complaint


EXERCISES = [
    Exercise(
        predict,
        # Halves and quarters are exact in binary, so a score of 0 is exactly 0 however it is added up.
        inputs=[
            ([[3.0, 1.0], [1.0, 2.5], [1.0, 1.0]], [2.0, -1.0], -1.0),
            ([[7.0, 6.0], [2.0, 3.0], [4.0, 7.5], [6.0, 3.75], [8.0, 1.5]], [1.0, 0.5], -8.0),
            (
                [[1.0, -2.0, 0.5], [0.0, 1.0, -3.0], [-1.0, 0.0, 0.0], [2.0, 0.5, -2.0]],
                [-0.5, 2.0, 1.0],
                1.25,
            ),
            ([[0, 3], [2, 1], [1, 4], [9, 0]], [0.5, -0.25], -0.5),
            ([[0.5, -1.0, 2.0, 1.0], [4.0, 0.0, 1.0, -1.0]], [0.25, 1.0, 0.5, -0.5], 0.5),
        ],
        hints=[
            "First find each row's score, w·x + b. Then turn each score into 1 or 0.",
            "`X @ w` gives the weighted sum of every row at once.",
            "`scores >= 0` gives True or False for every row. A score of exactly 0 is class 1.",
        ],
        mistakes={
            "A score of exactly 0 should be class 1, and yours is class 0. Look at your comparison.": (
                lambda X, w, b: X @ w + b > 0
            ),
            "The bias is missing from your score.": lambda X, w, b: X @ w >= 0,
            "The bias has the wrong sign: add it to the weighted sum, and compare the total with 0.": (
                lambda X, w, b: X @ w >= b
            ),
            "Those are the scores. The step is missing: it turns each score into 1 or 0.": (
                lambda X, w, b: X @ w + b
            ),
            "Your classes are the wrong way round: class 1 is where the score is 0 or more.": (
                lambda X, w, b: X @ w + b < 0
            ),
            "You give class 1 where the score is 0 or less. It should be 0 or more.": (
                lambda X, w, b: X @ w + b <= 0
            ),
            "You give −1 for a negative score. This exercise calls that class 0.": (
                lambda X, w, b: np.where(X @ w + b >= 0, 1, -1)
            ),
            "`np.sign` treats a score of 0 as a third case. Here the classes are 0 and 1, and 0 is class "
            "1.": [lambda X, w, b: np.sign(X @ w + b), lambda X, w, b: (np.sign(X @ w + b) + 1) / 2],
            "You compare the score with 0.5, but the step is at 0.": lambda X, w, b: X @ w + b >= 0.5,
            "`X * w` multiplies each input by its weight, but nothing adds up each row's products.": (
                lambda X, w, b: X * w + b >= 0
            ),
            "You use only the first two inputs, but a row may have any number of them.": (
                lambda X, w, b: X[:, :2] @ w[:2] + b >= 0
            ),
            "You add up the products of the whole table. Each row needs a sum of its own.": (
                lambda X, w, b: np.sum(X * w) + b >= 0
            ),
            "The bias is added once for every input. It should be added once to the whole sum.": (
                lambda X, w, b: (X * w + b).sum(axis=1) >= 0
            ),
        },
    ),
    Exercise(
        gate_weights,
        rule={name: partial(gate_works, truth) for name, truth in TRUTH.items()},
        hints=[
            "A gate gives 1 when w1·x1 + w2·x2 + b is 0 or more. Write that score for all four inputs.",
            "With w1 = w2 = 1 the weighted sums are 0, 1, 1 and 2. Which must the bias keep below 0?",
            "NOT ignores x2, and its score must fall when x1 goes from 0 to 1.",
        ],
        # Any answer with the same truth table gets the same sentence, so each speaks only of the table.
        mistakes={
            "Your AND is an OR: one input alone lifts the score to 0 or more, and even 0 gives 1.": (
                lambda: gate_weights() | {"AND": (1, 1, -1)}
            ),
            "Your AND is always on. With both inputs off the score is the bias: what sign must it have?": (
                lambda: gate_weights() | {"AND": (1, 1, 1.5)}
            ),
            "Your AND is never on: even with both inputs on, its score is below 0.": (
                lambda: gate_weights() | {"AND": (1, 1, -3)}
            ),
            "Your OR is always on. With both inputs off the score is the bias alone, and even 0 gives 1.": (
                lambda: gate_weights() | {"OR": (1, 1, 0)}
            ),
            "Your OR is an AND: with one input on, its score is still below 0.": (
                lambda: gate_weights() | {"OR": (1, 1, -1.5)}
            ),
            "Your NOT copies x1 instead of reversing it. What sign must w1 have?": (
                lambda: gate_weights() | {"NOT": (1, 0, -0.5)}
            ),
            "Your NOT reverses x2. It should reverse x1 and ignore x2.": (
                lambda: gate_weights() | {"NOT": (0, -1, 0.5)}
            ),
            "Your NOT depends on x2. Which weight makes a neuron ignore an input?": [
                lambda: gate_weights() | {"NOT": (-1, -1, 0.5)},
                lambda: gate_weights() | {"NOT": (-1, 1, 0.5)},
            ],
            "Your NOT is always on: x1 must pull the score below 0, since even 0 gives 1.": (
                lambda: gate_weights() | {"NOT": (-1, 0, 1)}
            ),
            "Your NOT is never on. With both inputs off the score is the bias: what sign must it have?": (
                lambda: gate_weights() | {"NOT": (-1, 0, -0.5)}
            ),
        },
    ),
]
