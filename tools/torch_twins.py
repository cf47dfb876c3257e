"""Lesson 17's network in PyTorch, for the tests and the benchmark."""

import torch
from torch import nn

from nnlib.layers import Module


def torch_convnet(ours: Module) -> nn.Module:
    """With the same weights."""
    theirs = nn.Sequential(
        nn.Conv2d(1, 8, 5), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(8, 16, 5), nn.MaxPool2d(2), nn.ReLU(),
        nn.Flatten(), nn.Dropout(0.25), nn.Linear(256, 10),
    )  # fmt: skip
    weights = [torch.tensor(p.data.T if p.data.ndim == 2 else p.data) for p in ours.parameters()]
    theirs.load_state_dict(dict(zip(theirs.state_dict(), weights, strict=True)))
    return theirs
