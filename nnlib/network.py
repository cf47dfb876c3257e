"""A network of any depth: the forward pass, the loss, and backpropagation."""

from collections.abc import Sequence
from itertools import pairwise
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from nnlib import losses
from nnlib.activations import ACTIVATIONS, Activation, likeliest, linear, quietly, sigmoid, softmax_formula
from nnlib.arrays import Array, count, examples, numbers, one_of, ones, targets

Gradients = tuple[list[Array], list[Array]]
OUTPUTS = {"sigmoid": sigmoid.formula, "softmax": softmax_formula, "linear": linear.formula}


class Network:
    """Layers of neurons. `sizes` counts the inputs, the units of each hidden layer, and the outputs."""

    def __init__(
        self,
        sizes: Sequence[int],
        activation: str | Activation = "tanh",
        seed: int = 0,
        output: str | None = None,
        loss: str | None = None,
    ) -> None:
        if np.ndim(sizes) != 1 or len(sizes) < 2:
            raise ValueError(f"sizes must list at least the inputs and the outputs, like [2, 1], not {sizes}")
        self.sizes = [count("each of sizes", size) for size in sizes]
        if not isinstance(activation, Activation):
            activation = ACTIVATIONS[one_of("activation", activation, ACTIVATIONS)]
        self.activation = activation
        outputs = ["sigmoid", "linear"] if sizes[-1] == 1 else ["softmax", "sigmoid", "linear"]
        self.output = one_of("output", output or outputs[0], outputs)
        fitting = ["squared"] if self.output == "linear" else ["cross_entropy", "squared"]
        self.loss_name = one_of("loss", loss or fitting[0], fitting)

        # Random, so that units differ, and scaled so that signals keep their size from layer to layer.
        # ReLU silences half its inputs, so it needs twice the variance (He et al., 2015).
        rng = np.random.default_rng(seed)
        gain = 2 if "relu" in self.activation.name else 1
        self.weights = [rng.normal(0, np.sqrt(gain / n), (n, k)) for n, k in pairwise(self.sizes)]
        self.biases = [np.zeros(k) for k in self.sizes[1:]]

    # The mathematics, on inputs X of shape (m, d) and targets Y of shape (m, k).

    def forward(self, X: Array) -> list[Array]:
        """The inputs, each hidden layer's activations, and the last layer's scores."""
        f, layers = self.activation.formula, [X]
        for W, b in zip(self.weights[:-1], self.biases, strict=False):
            layers.append(f(layers[-1].dot(W) + b))  # a.dot(W) is a @ W, and quicker on small arrays
        return [*layers, layers[-1].dot(self.weights[-1]) + self.biases[-1]]

    @quietly
    def error(self, X: Array, Y: Array) -> float:
        scores = self.forward(X)[-1]
        if self.loss_name == "squared":
            return losses.squared_formula(Y, OUTPUTS[self.output](scores))
        if self.output == "sigmoid":
            return losses.sigmoid_entropy_formula(Y, scores)
        return losses.softmax_entropy_formula(Y, scores)

    def backward(self, X: Array, Y: Array) -> Gradients:
        """Backpropagation: carry δ = ∂E/∂z from the last layer to the first."""
        *layers, scores = self.forward(X)
        P = OUTPUTS[self.output](scores)
        delta = (P - Y) / len(X)  # under cross-entropy the output's own slope cancels
        if self.loss_name == "squared" and self.output == "sigmoid":
            delta = delta * sigmoid.slope_at_output(P)
        elif self.loss_name == "squared" and self.output == "softmax":
            delta = P * (delta - np.sum(delta * P, axis=1, keepdims=True))

        dW, db = [], []
        for i in reversed(range(len(layers))):
            dW.append(layers[i].T.dot(delta))
            db.append(ones(len(X)).dot(delta))  # a bias is a weight on a constant 1
            if i > 0:
                delta = delta.dot(self.weights[i].T) * self.activation.slope_at_output(layers[i])
        return dW[::-1], db[::-1]

    # The same for any caller: these check what they are given.

    @quietly
    def layers(self, X: ArrayLike) -> list[Array]:
        """What each layer puts out, from the inputs to the outputs, with a row for each example."""
        self.check_parameters()
        *layers, scores = self.forward(examples(X, self.sizes[0]))
        return [*layers, OUTPUTS[self.output](scores)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """The last layer's output: (m,) for one unit, else (m, k)."""
        P = self.layers(X)[-1]
        return P[:, 0] if P.shape[1] == 1 else P

    def predict(self, X: ArrayLike) -> Array:
        """From softmax, the likeliest class; from each sigmoid, 0 or 1; from a linear output, a quantity."""
        p = self.predict_proba(X)
        if self.output == "sigmoid":
            return likeliest(p.ravel()).reshape(p.shape)
        return likeliest(p) if self.output == "softmax" else p

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean error E over these examples."""
        return self.error(*self.tables(X, y))

    @quietly
    def gradients(self, X: ArrayLike, y: ArrayLike) -> Gradients:
        """∂E/∂W and ∂E/∂b for each layer, in the shapes of `weights` and `biases`."""
        return self.backward(*self.tables(X, y))

    def save(self, path: str | PathLike[str]) -> None:
        """Keep the network in a file, which `nnlib.load` reads."""
        from nnlib.saving import save  # that module needs this one first

        save(self, path)

    def __repr__(self) -> str:
        return f"Network({self.sizes}, activation={self.activation.name!r}, output={self.output!r})"

    # What a Trainer needs, besides `error`.

    @property
    def parameter_arrays(self) -> list[Array]:
        return [*self.weights, *self.biases]

    @parameter_arrays.setter
    def parameter_arrays(self, arrays: list[Array]) -> None:
        self.weights[:], self.biases[:] = arrays[: len(self.weights)], arrays[len(self.weights) :]

    def batch_gradients(self, X: Array, Y: Array, seed: tuple[int, int]) -> list[Array]:
        dW, db = self.backward(X, Y)
        return dW + db

    def tables(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Checked inputs (m, d) and targets (m, k)."""
        self.check_parameters()
        X = examples(X, self.sizes[0])
        return X, targets(y, len(X), self.sizes[-1], self.output)

    def check_parameters(self) -> None:
        """Weights may be set by hand, as lists or integers too: make them floats, and see that they fit."""
        shapes = list(pairwise(self.sizes))
        for name, arrays, wanted in (
            ("weights", self.weights, shapes),
            ("biases", self.biases, [(k,) for _, k in shapes]),
        ):
            arrays[:] = [numbers(name, array) for array in arrays]
            if (found := [array.shape for array in arrays]) != wanted:
                raise ValueError(f"{name} must have shapes {wanted}, not {found}")
