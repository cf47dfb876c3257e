"""The maths of the course, in NumPy. Plots, labs and exercises are imported from their own modules."""

from nnlib import datasets
from nnlib.activations import leaky_relu, linear, relu, sigmoid, softmax, step, tanh
from nnlib.losses import (
    cross_entropy,
    cross_entropy_from_scores,
    one_hot,
    perceptron_loss,
    squared_error,
)
from nnlib.network import Network
from nnlib.perceptron import Perceptron, perceptron_updates
from nnlib.saving import load
from nnlib.training import Diverged, Trainer, train

__all__ = [
    "Diverged", "Network", "Perceptron", "Trainer", "cross_entropy", "cross_entropy_from_scores", "datasets",
    "leaky_relu", "linear", "load", "one_hot", "perceptron_loss", "perceptron_updates", "relu", "sigmoid",
    "softmax", "squared_error", "step", "tanh", "train",
]  # fmt: skip
