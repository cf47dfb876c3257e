"""A bump from two sigmoids."""

from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def bump(x: Array, left: float, right: float, slope: float) -> Array:
    up = sigmoid(slope * (x - left))
    down = sigmoid(slope * (x - right))
    return up - down


def rise(x: Array, shift: float, slope: float) -> Array:
    return sigmoid(slope * (x - shift))


EXERCISES = [
    Exercise(
        bump,
        inputs=[
            ([0.0, 1.5, 4.0], 1.0, 2.5, 2.0),
            ([-3, -2, 0, 1], -2, 1, 3),
            ([-2.5, -1.2, -1.0, 0.0, 2.0], -1.5, -0.75, 0.7),
            ([-1.0, 0.1, 0.3, 1.0, 2.9, 3.5], 0.0, 3.0, 12.0),
        ],
        hints=[
            "`sigmoid(slope * (x - left))` climbs from 0 to 1 around `left`, and stays there.",
            "A second sigmoid that climbs around `right` is 0 before it and 1 after it.",
            "Far to the right both are 1, and the bump must be 0. How can you combine them?",
        ],
        mistakes={
            "You add the two sigmoids, which makes a staircase. The second must undo the first.": (
                lambda x, a, b, s: rise(x, a, s) + rise(x, b, s)
            ),
            "Your bump is upside down. Which edge should take it up, and which down?": (
                lambda x, a, b, s: -bump(x, a, b, s)
            ),
            "Your curve goes up and stays up. It needs a second sigmoid, at `right`.": (
                lambda x, a, b, s: rise(x, a, s)
            ),
            "`slope` is missing. It multiplies what goes into each of the two sigmoids.": [
                lambda x, a, b, s: bump(x, a, b, 1),
                lambda x, a, b, s: rise(x, a, s) - rise(x, b, 1),
            ],
            "`slope` multiplies only `x`, which moves the edges. It must multiply the whole difference.": [
                lambda x, a, b, s: sigmoid(s * x - a) - sigmoid(s * x - b),
                lambda x, a, b, s: sigmoid(s * x + a) - sigmoid(s * x + b),
            ],
            "`slope` is outside the sigmoids, where it sets the height. It belongs inside them.": (
                lambda x, a, b, s: s * bump(x, a, b, 1)
            ),
            "Your edges are at −left and −right. What must go into a sigmoid when x is at its edge?": (
                lambda x, a, b, s: bump(x, -a, -b, s)
            ),
            "You divide by `slope`, so a larger one makes the edges gentler. It should make them steeper.": (
                lambda x, a, b, s: bump(x, a, b, 1 / s)
            ),
            "You multiply the two sigmoids, but an output neuron can only add and subtract.": [
                lambda x, a, b, s: rise(x, a, s) * rise(x, b, -s),
                lambda x, a, b, s: rise(x, a, s) * rise(x, b, s),
            ],
            "Your bump is 1 too high everywhere: a rising sigmoid plus a falling one never gets down to 0.": (
                lambda x, a, b, s: bump(x, a, b, s) + 1
            ),
            "Your second sigmoid is flipped twice. Either subtract it or reverse its slope, not both.": (
                lambda x, a, b, s: rise(x, a, s) - rise(x, b, -s)
            ),
        },
    ),
]
