import itertools

import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib import Network, sigmoid
from nnlib.exercises.course.lesson08 import makes_xor

OR, AND, NAND, NOR = (2, 2, -1), (2, 2, -3), (-2, -2, 3), (-2, -2, 1)


def wired(h1, h2, output):
    return lambda: {"h1": h1, "h2": h2, "output": output}


def test_right_wirings():
    assert_right(
        "xor_from_gates",
        wired(NAND, OR, AND),
        wired(OR, AND, (1, -1, -1)),
        wired(AND, NOR, NOR),
        wired([1, -1, -1], np.array([-1, 1, -1]), OR),
    )


def test_every_right_wiring_merges_two_corners():
    corners, neurons = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]]), {}
    for neuron in itertools.product([-2, 0, 2], [-2, 0, 2], [-3, -1, 1, 3]):
        neurons[tuple(corners @ neuron >= 0)] = neuron
    assert len(neurons) == 14  # every truth table that one neuron can make
    spots = {
        len(set(zip(first, second, strict=True)))
        for first, second, last in itertools.product(neurons, repeat=3)
        if not makes_xor(wired(neurons[first], neurons[second], neurons[last])())
    }
    assert spots == {3}


def test_wrong_wirings():
    assert_recognised(
        "xor_from_gates",
        {
            "neuron is always on": wired(OR, (-1, -1, 2), AND),
            "neuron is never on": wired((-2, -2, -3), OR, AND),
            "same gate": wired(OR, OR, AND),
            "exact opposites": wired(OR, NOR, AND),
            "same pair": wired(AND, (0, 1, -1), OR),
            "faces XOR again": wired((-1, 0, 0), (0, -1, 0), AND),
            "upside down": wired(AND, NOR, OR),
            "output is always on": wired(NAND, OR, (1, 1, -1)),
            "output is never on": wired(AND, NOR, AND),
            "network is an OR": wired(OR, AND, OR),
            "network is a NAND": wired(OR, AND, NAND),
            "fires only when": wired(OR, AND, AND),
        },
    )


def by_network(X, W1, b1, W2, b2):
    net = Network([len(W1), *W2.shape], "sigmoid", output="sigmoid")
    net.weights, net.biases = [W1, W2], [b1, b2]
    return net.layers(X)[-1]


def layers(f=sigmoid, g=sigmoid, first=1, second=1, product=np.dot):
    return lambda X, W, b, V, c: g(product(f(product(X, W) + first * b), V) + second * c)


def test_right_forward_passes():
    def neuron_by_neuron(X, W, b, V, c):
        def layer(x, weights, biases):
            return [1 / (1 + np.exp(-(x @ weights[:, j] + bias))) for j, bias in enumerate(biases)]

        return [layer(np.array(layer(x, W, b)), V, c) for x in X]

    assert_solution_equals("forward", by_network)
    assert_right("forward", neuron_by_neuron, layers())


def test_wrong_forward_passes():
    assert_recognised(
        "forward",
        {
            "hidden layer has no": layers(f=np.array),
            "output layer's scores": layers(g=np.array),
            "Neither": layers(f=np.array, g=np.array),
            "Both layers": layers(first=0, second=0),
            "`b1`": layers(first=0),
            "`b2`": layers(second=0),
            "after the sigmoid": lambda X, W, b, V, c: c + sigmoid(np.dot(b + sigmoid(X.dot(W)), V)),
            "hidden layer's outputs": lambda X, W, b, V, c: 1 / (1 + np.exp(-X @ W - b)),
            "reads `X`": lambda X, W, b, V, c: sigmoid(c + np.matmul(X, V)),
            "0 or 1": layers(g=lambda z: np.where(z > 0, 1, 0)),
            "product #order": layers(product=lambda a, w: w @ a),
            "misfit #for @": layers(product=np.multiply),
            "product #.T": layers(product=lambda a, w: a @ w.transpose()),
        },
    )
