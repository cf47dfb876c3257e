"""The perceptron."""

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


def gates_work(gates: Gates) -> str | None:
    for name, truth in TRUTH.items():
        w1, w2, b = gates[name]
        outputs = [int(w1 * x1 + w2 * x2 + b >= 0) for x1, x2 in CORNERS]
        if outputs != truth:
            return f"for (x1, x2) in {CORNERS},\nyour {name} gives {outputs} and should give {truth}"
    return None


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
            "`np.sign` gives −1, 0 or 1, but the classes are 0 and 1, and a score of 0 is class 1.": (
                lambda X, w, b: np.sign(X @ w + b)
            ),
            "You compare the score with 0.5, but the step is at 0.": lambda X, w, b: X @ w + b >= 0.5,
            "`X * w` multiplies each input by its weight, but nothing adds up each row's products.": (
                lambda X, w, b: X * w + b >= 0
            ),
            "The bias is added once for every input. It should be added once to the whole sum.": (
                lambda X, w, b: (X * w + b).sum(axis=1) >= 0
            ),
            "The order matters with `@`: to give each row its weighted sum, the table goes on the left.": (
                lambda X, w, b: w @ X + b >= 0
            ),
            "`int` and `float` take one number, but you have one for each row. True and False will do.": (
                lambda X, w, b: int(X @ w + b >= 0)
            ),
            "An `if` needs one yes or no, but there is a score for each row. A comparison by itself "
            "answers for every row at once.": lambda X, w, b: 1 if X @ w + b >= 0 else 0,
        },
    ),
    Exercise(
        gate_weights,
        rule=gates_work,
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
            "Your AND is never on: even both inputs together do not outweigh the bias.": (
                lambda: gate_weights() | {"AND": (1, 1, -3)}
            ),
            "Your OR is always on. With both inputs off the score is the bias alone, and even 0 gives 1.": (
                lambda: gate_weights() | {"OR": (1, 1, 0)}
            ),
            "Your OR is an AND: one input alone does not outweigh the bias.": (
                lambda: gate_weights() | {"OR": (1, 1, -1.5)}
            ),
            "Your NOT copies x1 instead of reversing it. What sign must w1 have?": (
                lambda: gate_weights() | {"NOT": (1, 0, -0.5)}
            ),
            "Your NOT reverses x2. It should reverse x1 and ignore x2.": (
                lambda: gate_weights() | {"NOT": (0, -1, 0.5)}
            ),
            "Your NOT is always on: x1 must pull the score below 0, since even 0 gives 1.": (
                lambda: gate_weights() | {"NOT": (-1, 0, 1)}
            ),
            "Your NOT is never on. With both inputs off the score is the bias: what sign must it have?": (
                lambda: gate_weights() | {"NOT": (-1, 0, -0.5)}
            ),
        },
    ),
]
