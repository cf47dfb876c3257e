"""An Adam step, and dropout."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise, Function


def adam_step(w: Array, g: Array, v: Array, s: Array, t: int, learning_rate: float) -> tuple[Array, ...]:
    v = 0.9 * v + 0.1 * g
    s = 0.999 * s + 0.001 * g**2
    v_hat = v / (1 - 0.9**t)
    s_hat = s / (1 - 0.999**t)
    return w - learning_rate * v_hat / (np.sqrt(s_hat) + 1e-8), v, s


def dropout(h: Array, share: float, rng: Generator) -> Array:
    kept = rng.random(h.shape) >= share
    return h * kept / (1 - share)


def wrong_adam(w: Array, g: Array, v0: Array, s0: Array, t: int, rate: float, slip: str) -> tuple[Array, ...]:
    v = {"plain momentum": 0.9 * v0 + g, "shares swapped": 0.1 * v0 + 0.9 * g}.get(slip, 0.9 * v0 + 0.1 * g)
    s = {
        "no square": 0.999 * s0 + 0.001 * g,
        "twice g": 0.999 * s0 + 0.002 * g,
        "v's shares": 0.9 * s0 + 0.1 * g**2,
        "a nine short": 0.99 * s0 + 0.01 * g**2,
        "a zero short": 0.999 * s0 + 0.01 * g**2,
        "one size": 0.999 * s0 + 0.001 * np.sum(g**2),
    }.get(slip, 0.999 * s0 + 0.001 * g**2)
    t = {"no t": 1, "t + 1": t + 1}.get(slip, t)
    of_v, of_s = {
        "uncorrected": (1, 1),
        "v uncorrected": (1, 1 - 0.999**t),
        "s uncorrected": (1 - 0.9**t, 1),
        "times t": (1 - 0.9 * t, 1 - 0.999 * t),
        "brackets": (0.1**t, 0.001**t),
        "one correction": (1 - 0.9**t, 1 - 0.9**t),
    }.get(slip, (1 - 0.9**t, 1 - 0.999**t))
    v_hat, s_hat = (v0 / of_v, s0 / of_s) if slip == "old averages" else (v / of_v, s / of_s)
    size = {
        "no root": s_hat + 1e-8,
        "no guard": np.sqrt(s_hat),
        "guard inside": np.sqrt(s_hat + 1e-8),
    }.get(slip, np.sqrt(s_hat) + 1e-8)
    w = w - {"uphill": -rate, "no rate": 1}.get(slip, rate) * (g if slip == "g on top" else v_hat) / size
    return (w, v_hat, s_hat) if slip == "returns corrected" else (w, v, s)


def adams(*slips: str) -> list[Function]:
    return [partial(wrong_adam, slip=slip) for slip in slips]


def twice(drop: Function, h: Array, share: float, rng: Generator) -> Any:
    """Two calls, each of which must make its own random choice."""
    first = drop(h.copy(), share, rng)
    return [first, drop(h.copy(), share, rng)] if np.shape(first) == h.shape else first


def is_dropout(calls: list[Array], h: Array, share: float, rng: Generator) -> str | None:
    results, both = np.concatenate(calls), np.concatenate([h, h])
    dropped = results == 0
    factors = results[~dropped] / both[~dropped]

    def near(wanted: float) -> bool:  # within five standard deviations
        return bool(abs(dropped.mean() - wanted) <= 5 * np.sqrt(wanted * (1 - wanted) / dropped.size))

    if share and np.any(results == -share):
        return "The entries that should be 0 are −share."
    if share and not dropped.any():
        return (
            "No entry is 0." if np.allclose(factors, factors[0]) else "Each entry is changed, but none is 0."
        )
    first, second = np.split(dropped, 2)
    if share and any(np.array_equal(first.all(axis), first.any(axis)) for axis in (0, 1)):
        return "Whole rows or columns are dropped together."
    if not near(share):
        return "The share that is kept is `share`." if near(1 - share) else "The wrong share of entries is 0."
    if np.allclose(factors, 1 / (1 - share)):
        return "Two calls drop the same entries." if share and np.array_equal(first, second) else None
    if np.allclose(results[~dropped], 1 / (1 - share)):
        return "The entries that remain are all the same number."
    if np.array_equal(results[~dropped], np.trunc(both[~dropped] / (1 - share))):
        return "The entries that remain have lost their fractions."
    if np.allclose(factors, 1):
        return "The entries that remain are unchanged."
    if np.allclose(factors, 1 - share):
        return "The entries that remain have become smaller."
    if share and np.allclose(factors, 1 / share):
        return "The entries that remain are divided by `share`."
    if np.allclose(results[~dropped], both[~dropped] - share):
        return "The entries that remain are lower by `share`."
    return "The entries that remain are not those of h divided by 1 − share."


def kept(h: Array, share: float, rng: Generator) -> Array:
    return rng.random(h.shape) >= share


EXERCISES = [
    Exercise(
        adam_step,
        inputs=[
            ([1.0, -2.0], [4.0, -0.5], [0.5, 0.2], [0.1, 0.3], 2, 0.1),
            ([0.5, 1.5, -3.0], [50.0, 0.02, -2.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], 1, 0.01),
            ([[1.0, 0.0, 2.0]], [[0.0, 1e-5, 3.0]], [[0.0, 1e-6, -1.0]], [[0.0, 1e-13, 0.02]], 7, 0.5),
            ([2.0, 1.0, -1.0], [-3, 0, 2], [1.5, 0.0, -0.4], [4.0, 0.0, 0.5], 40, 0.3),
        ],
        parts=["w", "v", "s"],
        hints=[
            "Update `v` and `s` first. The step uses the new ones.",
            "Give the corrected averages names of their own: `v_hat = v / (1 - 0.9**t)`.",
            "The new w is `w - learning_rate * v_hat / (np.sqrt(s_hat) + 1e-8)`.",
        ],
        mistakes={
            "Your v is 0.9 v + g, as in plain momentum. Adam takes only 0.1 of g.": adams("plain momentum"),
            "The two shares in v are swapped. The old average keeps 0.9.": adams("shares swapped"),
            "Your s does not average the square of g. Python writes it `g**2`.": adams(
                "no square", "twice g"
            ),
            "The shares in s are off. They are 0.999 and 0.001.": (
                adams("v's shares", "a nine short", "a zero short")
            ),
            "You add up g² over all the weights. Each weight has its own s.": adams("one size"),
            "The step uses an average without its correction. It needs both v̂ and ŝ.": (
                adams("uncorrected", "v uncorrected", "s uncorrected")
            ),
            "The correction needs 0.9 or 0.999 to the power t, as in `1 - 0.9**t`.": (
                adams("no t", "times t", "brackets")
            ),
            "You add 1 to t, but it already counts from 1.": adams("t + 1"),
            "You correct s with 0.9. Its own number is 0.999.": adams("one correction"),
            "The step uses the old v and s. Update them first.": adams("old averages"),
            "You divide by ŝ, which is a square. The usual size is its square root.": adams("no root"),
            "Where g has always been 0, you divide 0 by 0. Add 1e-8 below the line, in brackets.": (
                adams("no guard")
            ),
            "The 1e-8 is under the square root, where it counts as 0.0001. Add it afterwards.": (
                adams("guard inside")
            ),
            "You move with the gradient, which is uphill. Subtract the step.": adams("uphill"),
            "You never use `learning_rate`. It multiplies the step.": adams("no rate"),
            "The step has g above the line. Adam puts the average v̂ there.": adams("g on top"),
            "You return the corrected averages, so the next step would correct them again. Give v̂ and ŝ "
            "names of their own.": adams("returns corrected"),
        },
    ),
    Exercise(
        dropout,
        driver=twice,
        inputs=[
            (np.arange(1.0, 601).reshape(20, 30), 0.2, np.random.default_rng(0)),
            (np.arange(-799, 800, 2).reshape(50, 16), 0.7, np.random.default_rng(1)),
            (np.linspace(-1, 1, 1000).reshape(25, 40), 0.35, np.random.default_rng(2)),
            ([[1.0, -2.0, 3.0], [0.5, 4.0, -6.0]], 0.0, np.random.default_rng(3)),
        ],
        rule=is_dropout,
        hints=[
            "`rng.random(h.shape) >= share` is True for the entries to keep.",
            "Multiplying by True and False is multiplying by 1 and 0.",
            "Last, divide by `(1 - share)`, with its brackets.",
        ],
        mistakes={
            "You drop nothing. Multiply h by a random table of True and False.": (
                lambda h, share, rng: h / (1 - share)
            ),
            "You multiply by the random numbers themselves. Compare them with `share` first.": (
                lambda h, share, rng: h * rng.random(h.shape) / (1 - share)
            ),
            "One random number decides for many entries. Draw one for each entry, with `h.shape`.": [
                lambda h, share, rng: h * kept(h[0], share, rng) / (1 - share),
                lambda h, share, rng: h * (rng.random() >= share) / (1 - share),
            ],
            "You keep the entries that should be dropped, and drop the others. Turn the comparison round.": (
                lambda h, share, rng: h * ~kept(h, share, rng) / (1 - share)
            ),
            "You return the random table itself. Multiply it by h.": (
                lambda h, share, rng: kept(h, share, rng) / (1 - share)
            ),
            "You do not enlarge the entries that remain, so the average falls.": (
                lambda h, share, rng: h * kept(h, share, rng)
            ),
            "You multiply by 1 − share. To keep the average the same, divide by it.": (
                lambda h, share, rng: h * kept(h, share, rng) * (1 - share)
            ),
            "You divide by the share that is dropped. Divide by the share that remains.": (
                lambda h, share, rng: h * kept(h, share, rng) / share
            ),
            "`/ 1 - share` divides by 1 and then subtracts. Put brackets round `1 - share`.": [
                lambda h, share, rng: np.where(kept(h, share, rng), h - share, 0),
                lambda h, share, rng: h * kept(h, share, rng) - share,
            ],
            "The chance of being dropped is not `share`. Compare `share` with `rng.random(h.shape)`.": (
                lambda h, share, rng: h * kept(h, 0.5, rng) / (1 - share)
            ),
            "You store the result in an array of integers. Make a new one, or start from `.astype(float)`.": (
                lambda h, share, rng: dropout(h, share, rng).astype(h.dtype)
            ),
            "You make a new generator with a fixed seed, so every step drops the same units. Use `rng`.": (
                lambda h, share, rng: dropout(h, share, np.random.default_rng(0))
            ),
        },
    ),
]
