"""XOR and hidden layers."""

import numpy as np

from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise

Neurons = dict[str, tuple[float, float, float]]

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
XOR = [0, 1, 1, 0]


def xor_from_gates() -> Neurons:
    return {
        "h1": (1.0, 1.0, -0.5),  # OR: at least one input is on
        "h2": (-1.0, -1.0, 1.5),  # NAND: not both are on
        "output": (1.0, 1.0, -1.5),  # AND: h1 and h2 both say yes
    }


def forward(X: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    H = sigmoid(X @ W1 + b1)
    return sigmoid(H @ W2 + b2)


def fires(neuron: tuple[float, float, float], pairs: list[tuple[int, int]]) -> list[int]:
    w1, w2, b = neuron
    return [int(w1 * first + w2 * second + b >= 0) for first, second in pairs]


def makes_xor(neurons: Neurons) -> str | None:
    """Blame the hidden layer if it loses what the output needs to know, and the output otherwise."""
    h1, h2 = fires(neurons["h1"], CORNERS), fires(neurons["h2"], CORNERS)
    hidden, cases = list(zip(h1, h2)), f"for (x1, x2) in {CORNERS},\n"
    outputs = fires(neurons["output"], hidden)
    if outputs == XOR:
        return None
    for constant in ([1, 1, 1, 1], [0, 0, 0, 0]):
        if constant in (h1, h2):
            return f"{cases}one of your hidden neurons gives {constant}"
    if len(set(hidden)) == 2:
        return f"{cases}your h2 is always {'the same as' if h1 == h2 else 'the opposite of'} your h1"
    if {hidden[0], hidden[3]} & {hidden[1], hidden[2]}:
        return f"{cases}two corners of different classes get the same (h1, h2)"
    if len(set(hidden)) == 4:
        return f"{cases}your (h1, h2) are the same four corners again"
    return f"{cases}your output gives {outputs} and should give {XOR}"


def rewired(**neurons: tuple[float, float, float]) -> Neurons:
    return xor_from_gates() | neurons


def table(*shape: int) -> Array:
    """Short numbers with no pattern, between −2 and 2."""
    return np.round(2 * np.sin(sum(shape) + np.arange(np.prod(shape)) ** 2), 1).reshape(shape)


def layers(d: int, n: int, k: int) -> tuple[Array, Array, Array, Array]:
    return table(d, n), table(n), table(n, k), table(k)


EXERCISES = [
    Exercise(
        xor_from_gates,
        rule=makes_xor,
        hints=[
            "XOR means: at least one input is on, and not both are. That sentence holds three gates.",
            "Make `h1` an OR and `h2` a NAND. Which gate joins two statements that must both be true?",
            "`(1, 1, -1.5)` is an AND. Flip all three signs and it is a NAND. An OR needs a gentler bias.",
        ],
        # Any answer with the same complaint gets the same sentence, so each speaks only of that.
        mistakes={
            "One hidden neuron is always on, so it tells the output nothing. Look at its bias: even a score "
            "of exactly 0 gives 1.": lambda: rewired(h1=(1, 1, 0)),
            "One hidden neuron is never on, so it tells the output nothing. If it is a NAND, did you flip "
            "the sign of the bias too?": lambda: rewired(h2=(-1, -1, -1.5)),
            "Your hidden neurons are the same gate. They need to ask different questions. Check each one's "
            "table: even a score of exactly 0 gives 1.": lambda: rewired(h1=(1, 1, -1), h2=(1, 1, -0.5)),
            "Your hidden neurons are exact opposites, so they draw one line twice. They need to cut off "
            "different corners.": lambda: rewired(h1=(1, 1, -1.5)),
            "Your hidden layer gives a blue corner and an orange corner the same pair of answers, so no "
            "output neuron can tell them apart.": lambda: rewired(h2=(-1, 0, 0.5)),
            "Each hidden neuron only copies or reverses one input, so the output neuron faces XOR again.": (
                lambda: rewired(h1=(1, 0, -0.5), h2=(0, 1, -0.5))
            ),
            "Your hidden layer will do, but the output is upside down: 1 where XOR is 0, and 0 where it "
            "is 1.": lambda: rewired(output=(-1, -1, 1.5)),
            "Your hidden layer will do, but the output is always on: it is too easy to pass. Even a score of "
            "exactly 0 gives 1.": lambda: rewired(output=(1, 1, -0.5)),
            "Your hidden layer will do, but the output is never on: its score is always below 0.": (
                lambda: rewired(output=(1, 1, -2.5))
            ),
            "Your hidden layer will do, but the whole network is an OR. What should switch the output off "
            "when both inputs are on?": lambda: rewired(output=(1, 0, -0.5)),
            "Your hidden layer will do, but the whole network is a NAND. What should keep the output off "
            "when both inputs are off?": lambda: rewired(output=(0, 1, -0.5)),
            "Your hidden layer will do, but the output fires only when both inputs are on. It reads h1 and "
            "h2: which pair do the blue corners give it?": lambda: rewired(output=(1, -1, -0.5)),
        },
    ),
    Exercise(
        forward,
        inputs=[
            ([[1, 2]], *layers(2, 3, 1)),
            (table(3, 2), *layers(2, 2, 1)),
            (table(5, 3), *layers(3, 4, 2)),
        ],
        hints=[
            "There are two layers, and each is one line: multiply, add the biases, apply `sigmoid`.",
            "The first layer reads `X`. The second reads what the first one put out.",
            "The examples go on the left of `@` and the weights on the right: (m, d) @ (d, n) is (m, n).",
        ],
        mistakes={
            "The hidden layer has no activation: its scores go straight on to the output layer.": (
                lambda X, W1, b1, W2, b2: sigmoid((X @ W1 + b1) @ W2 + b2)
            ),
            "Those are the output layer's scores. They still need its activation.": (
                lambda X, W1, b1, W2, b2: sigmoid(X @ W1 + b1) @ W2 + b2
            ),
            "Neither layer has an activation. Each layer's scores should go through `sigmoid`.": (
                lambda X, W1, b1, W2, b2: (X @ W1 + b1) @ W2 + b2
            ),
            "Both layers are missing their biases.": lambda X, W1, b1, W2, b2: forward(
                X, W1, 0 * b1, W2, 0 * b2
            ),
            "The hidden layer's biases, `b1`, are missing.": (
                lambda X, W1, b1, W2, b2: forward(X, W1, 0 * b1, W2, b2)
            ),
            "The output layer's biases, `b2`, are missing.": (
                lambda X, W1, b1, W2, b2: forward(X, W1, b1, W2, 0 * b2)
            ),
            "You add a bias after the sigmoid. A bias is part of the score: look at your brackets.": [
                lambda X, W1, b1, W2, b2: sigmoid((sigmoid(X @ W1) + b1) @ W2) + b2,
                lambda X, W1, b1, W2, b2: sigmoid((sigmoid(X @ W1) + b1) @ W2 + b2),
                lambda X, W1, b1, W2, b2: sigmoid(sigmoid(X @ W1 + b1) @ W2) + b2,
            ],
            "Those are the hidden layer's outputs. They still have to pass through the output layer.": (
                lambda X, W1, b1, W2, b2: sigmoid(X @ W1 + b1)
            ),
            "Your output layer reads `X`. It should read what the hidden layer put out.": (
                lambda X, W1, b1, W2, b2: sigmoid(X @ W2 + b2)
            ),
            "You turn the outputs into 0 or 1. Return the probabilities themselves.": (
                lambda X, W1, b1, W2, b2: forward(X, W1, b1, W2, b2) >= 0.5
            ),
        },
    ),
]
