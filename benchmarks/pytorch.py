"""Training steps a second beside eager PyTorch: the same models, batches and Adam, on one thread each."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import nn

from benchmarks.bench import table
from benchmarks.library import seconds
from nnlib import Trainer, datasets
from nnlib.arrays import Array
from nnlib.autograd import Tensor
from nnlib.layers import Linear, Module
from tools.lessons import finished, run_lesson, torch_lesson
from tools.torch_twins import torch_convnet

BATCH = 32


class Dense(Module):
    def __init__(self, sizes: list[int]) -> None:
        self.layers = [Linear(n, k, np.random.default_rng(0)) for n, k in pairwise(sizes)]

    def forward(self, x: Any) -> Tensor:
        for layer in self.layers[:-1]:
            x = layer(x).tanh()
        return self.layers[-1](x)


def torch_dense(sizes: list[int]) -> nn.Module:
    return nn.Sequential(*[part for n, k in pairwise(sizes) for part in (nn.Linear(n, k), nn.Tanh())][:-1])


def our_steps(model: Module, X: Array, y: Array, steps: int) -> Callable[[], object]:
    """As a lesson trains, with the shuffling, the checks and the record of the loss."""
    trainer = Trainer(model, X, y, batch_size=BATCH, optimiser="adam", measure_every=steps)
    return lambda: finished(trainer, trainer.steps + steps)


def their_steps(model: nn.Module, X: Array, y: Array, steps: int, fused: bool) -> Callable[[], None]:
    """The bare loop, with its batches cut beforehand and no loader."""
    optimiser = torch.optim.Adam(model.parameters(), lr=0.003, fused=fused)
    X = X.astype(np.float32) if X.dtype.kind == "f" else X
    rows = np.random.default_rng(0).integers(len(X), size=(steps, BATCH))
    batches = [(torch.tensor(X[r]), torch.tensor(y[r], dtype=torch.long).ravel()) for r in rows]

    def job() -> None:
        for inputs, targets in batches:
            optimiser.zero_grad()
            nn.functional.cross_entropy(model(inputs).flatten(0, -2), targets, ignore_index=-1).backward()
            optimiser.step()

    return job


def beside(name: str, ours: Module, theirs: nn.Module, X: Array, y: Array, steps: int) -> list[object]:
    assert sum(p.data.size for p in ours.parameters()) == sum(p.numel() for p in theirs.parameters())
    peers = [their_steps(theirs, X, y, steps, fused) for fused in (False, True)]
    mine, plain, fused = seconds(our_steps(ours, X, y, steps), *peers, runs=7)
    return [name, steps / mine, steps / plain, plain / mine, steps / fused, fused / mine]


def main() -> None:
    torch.set_num_threads(1)
    circle, digits, names = datasets.circle(1024), datasets.digits(), torch_lesson()
    small, wide = [2, 16, 16, 2], [64, 128, 128, 10]
    pictures = run_lesson("17")
    convnet = pictures["ConvNet"](np.random.default_rng(0))
    work = [
        ("dense, 2-16-16-2", Dense(small), torch_dense(small), circle.X, circle.y, 2000),
        ("dense, 64-128-128-10", Dense(wide), torch_dense(wide), digits.X / 16, digits.y, 1000),
        ("lesson 17's network", convnet, torch_convnet(convnet), pictures["X"], pictures["y"], 200),
        ("lesson 19's transformer", names["ours"], names["theirs"], names["X"], names["y"], 200),
    ]
    with threadpool_limits(1):
        table(
            "Training, in steps a second",
            ["model", "nnlib", "PyTorch", "ratio", "with fused Adam", "ratio"],
            [beside(*job) for job in work],
        )
