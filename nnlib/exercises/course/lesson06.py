"""A slope by nudging, and the descent loop."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise, Function


def numerical_slope(f: Callable[[float], float], w: float, h: float) -> float:
    return (f(w + h) - f(w - h)) / (2 * h)


def descend(gradient: Callable[[Array], Array], start: Array, learning_rate: float, steps: int) -> Array:
    point = start
    path = [point]
    for _ in range(steps):
        point = point - learning_rate * gradient(point)  # a new array: -= would change the rows already kept
        path.append(point)
    return np.array(path)


class Formula:
    """A function that feedback can show as the learner would type it."""

    def __init__(self, source: str, function: Function) -> None:
        self.__name__, self.function = source, function

    def __call__(self, value: Any) -> Any:
        return self.function(np.asarray(value, dtype=float))


def walk(move: Callable[[Array], Array], start: Array, steps: int) -> Array:
    path = [start]
    for _ in range(steps):
        path.append(move(path[-1]))
    return np.array(path)


def one_array_for_all(kept: int) -> Function:
    """The path when every row but the first `kept` is one array, updated in place."""

    def mistake(*arguments: Any) -> Array:
        path = descend(*arguments)
        path[kept:] = path[-1]
        return path

    return mistake


def kept_too_early(gradient: Function, start: Array, rate: float, steps: int) -> Array:
    return np.vstack([start, descend(gradient, start, rate, steps)[:-1]])


# On a parabola every h gives the same slope, so the first example is a cube.
CUBE = Formula("lambda w: w**3", lambda w: w**3)
BOWL = Formula("lambda p: 2 * p", lambda p: 2 * p)
VALLEY = Formula("lambda p: np.array([4, 1]) * (p - 1)", lambda p: np.array([4, 1]) * (p - 1))

EXERCISES = [
    Exercise(
        numerical_slope,
        inputs=[
            (CUBE, 2.0, 0.1),
            (Formula("lambda w: w**2 + 1", lambda w: w**2 + 1), -3, 2),
            (Formula("np.exp", np.exp), 0, 0.4),
            (Formula("np.log", np.log), 1.5, 0.2),
            (Formula("lambda w: 7 - 4 * w", lambda w: 7 - 4 * w), 0.5, 0.05),
        ],
        hints=[
            "`f` is a function, so you can call it: `f(w + h)` is the curve's height a little to the right.",
            "The rise is the height on the right minus the height on the left.",
            "From `w - h` to `w + h` is a run of `2 * h`. Both the rise and the run need brackets.",
        ],
        mistakes={
            "You nudge to the right only. Compare the heights on both sides of `w`.": (
                lambda f, w, h: (f(w + h) - f(w)) / h
            ),
            "You nudge to the left only. Compare the heights on both sides of `w`.": (
                lambda f, w, h: (f(w) - f(w - h)) / h
            ),
            "Your run spans both sides of `w`, but your rise starts at `w` itself.": (
                lambda f, w, h: (f(w + h) - f(w)) / (2 * h)
            ),
            "Your slope is twice too steep. How far is it from `w - h` to `w + h`?": (
                lambda f, w, h: (f(w + h) - f(w - h)) / h
            ),
            "`/ 2 * h` divides by 2 and then multiplies by `h`. The run needs brackets.": (
                lambda f, w, h: (f(w + h) - f(w - h)) / 2 * h
            ),
            "Only the second height is divided by the run. The rise needs brackets.": [
                lambda f, w, h: f(w + h) - f(w - h) / (2 * h),
                lambda f, w, h: f(w + h) - f(w - h) / 2 * h,
            ],
            "That is the rise alone. A slope is the rise divided by the run.": (
                lambda f, w, h: f(w + h) - f(w - h)
            ),
            "You add the two heights. The rise is their difference.": (
                lambda f, w, h: (f(w + h) + f(w - h)) / (2 * h)
            ),
            "Your slope is always 1. Do you nudge the height, not the input? `h` belongs inside the "
            "brackets of `f`.": lambda f, w, h: ((f(w) + h) - (f(w) - h)) / (2 * h),
            "You use a tiny nudge of your own. Use the `h` that you are given.": (
                lambda f, w, h: numerical_slope(f, w, 1e-5)
            ),
            "You nudge by half of `h` each way. Go the whole of `h` to each side.": (
                lambda f, w, h: numerical_slope(f, w, h / 2)
            ),
        },
    ),
    Exercise(
        descend,
        inputs=[
            (BOWL, [5.0, -10.0], 0.1, 2),
            (VALLEY, [3.0, -2.0], 0.4, 4),
            (VALLEY, [0.5, 2.0], 0.7, 3),
            (BOWL, [1.0, -2.0, 4.0], 0.25, 1),
            (CUBE, [0.5, 1.0, -1.5], 0.2, 6),
            (BOWL, [2.0, 0.0, -1.0, 3.0], 0.3, 0),
        ],
        hints=[
            "Begin a list with `start` in it, then loop `steps` times.",
            "Each time round, call `gradient` on the point where you now are, and move against it.",
            "Write `point = point - ...`, append the new point, and return the list after the loop.",
        ],
        mistakes={
            "You are climbing. The gradient points uphill, so which way should a step go?": (
                lambda g, start, rate, n: descend(g, start, -rate, n)
            ),
            "You step by the whole gradient. `learning_rate` should scale it.": (
                lambda g, start, rate, n: descend(g, start, 1, n)
            ),
            "Every step uses the gradient at the start. Ask for it again at each new point.": (
                lambda g, start, rate, n: walk(lambda p: p - rate * g(start), start, n)
            ),
            "Every step sets off from `start` again. Carry on from the latest point.": (
                lambda g, start, rate, n: walk(lambda p: start - rate * g(start), start, n)
            ),
            "You replace the point by the step. Take the step away from the point where you are.": [
                lambda g, start, rate, n: walk(lambda p: -rate * g(p), start, n),
                lambda g, start, rate, n: walk(lambda p: rate * g(p), start, n),
            ],
            "Your path leaves out the start, which should be its first row.": (
                lambda *given: list(descend(*given)[1:])
            ),
            "Your path stops one point short. `steps` steps visit `steps + 1` points.": (
                lambda *given: list(descend(*given)[:-1])
            ),
            "You take one step too few. The start does not count as a step.": (
                lambda g, start, rate, n: descend(g, start, rate, n - 1)
            ),
            "You take one step too many. The start is a row, but it needs no turn of the loop.": (
                lambda g, start, rate, n: descend(g, start, rate, n + 1)
            ),
            "That is the last point alone. Keep every point on the way, a row for each.": (
                lambda *given: descend(*given)[-1]
            ),
            "You keep only the start and the end. Is `append` inside the loop?": (
                lambda *given: descend(*given)[[0, -1]]
            ),
            "All your rows are the last point. `-=` changes an array in place, so the list holds one array "
            "many times. Make a new one at each step.": one_array_for_all(kept=0),
            "After the start, every row is the last point. `-=` changes an array in place, so the list "
            "holds one array many times. Make a new one at each step.": one_array_for_all(kept=1),
            "The start appears twice and the end is missing. Keep each point after its step, not before.": (
                kept_too_early
            ),
            "You stop after the first step. Is `return` inside the loop?": (
                lambda g, start, rate, n: descend(g, start, rate, 1) if n else None
            ),
        },
    ),
]
