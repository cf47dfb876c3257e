"""What lesson 17 says of its kernels and networks is true."""

import numpy as np
import pytest

from nnlib import layers
from nnlib.apps.digit_pad import to_picture
from tools import handwriting
from tools.lessons import finished, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("17", solved=True)


@pytest.fixture(scope="module")
def runs(lesson):
    runs = lesson["start_both"]()
    for run in runs.values():
        finished(run, 2000)
    return runs["dense"], runs["convolutional"]


def test_the_convolutional_network_makes_under_half_the_mistakes(runs):
    assert [sum(p.data.size for p in run.network.parameters()) for run in runs] == [50_890, 5_994]
    dense, convolutional = (run.accuracy[2000] for run in runs)
    print(dense, convolutional)
    assert dense == pytest.approx(0.95, abs=0.015)
    assert convolutional > 0.98 and 1 - convolutional < (1 - dense) / 2


def test_moved_digits(lesson, runs):
    def right(pixels):
        pictures = lesson["moved"](lesson["unseen_X"][:100], pixels, 0)
        return [lesson["accuracy_of"](run.network, pictures, lesson["unseen"].y[:100]) for run in runs]

    dense, convolutional = right(3)
    assert dense < 0.5 < 0.65 < convolutional
    assert max(right(5)) < 0.5


def test_pooling_steadies_a_small_move(lesson):
    maps = lesson["pooled_twice"](lesson["moved"](lesson["edge_maps"], 2, 0)[0, 0])
    whole, once, twice = map(lesson["overlap"], lesson["unmoved"], maps, strict=True)
    assert whole < once < twice


@pytest.mark.parametrize("hands", ["SHAPES", "OTHER_SHAPES"])
def test_the_pad_reads_varied_hands(runs, hands):
    drawn, y = handwriting.drawings(60, seed=1, hands=getattr(handwriting, hands))
    right = runs[1].network.scores([to_picture(strokes)[None] for strokes in drawn]).argmax(axis=1) == y
    print(f"{hands}: {right.mean():.1%}; by digit {right.reshape(10, -1).mean(axis=1).round(2)}")
    assert right.mean() >= 0.95


def test_the_whole_network_agrees_with_pytorch(lesson):
    torch = pytest.importorskip("torch")
    from tools.torch_twins import torch_convnet

    ours, X, y = lesson["ConvNet"](np.random.default_rng(1)), lesson["X"][:32], lesson["y"][:32]
    theirs = torch_convnet(ours).eval()
    our_loss = layers.cross_entropy(ours(X), y)
    their_loss = torch.nn.functional.cross_entropy(theirs(torch.tensor(X).float()), torch.tensor(y))
    our_loss.backward()
    their_loss.backward()
    assert our_loss.item() == pytest.approx(their_loss.item(), rel=1e-6)
    for p, q in zip(ours.parameters(), theirs.parameters(), strict=True):
        assert abs(p.grad).max() > 1e-3
        np.testing.assert_allclose(p.grad.T if p.grad.ndim == 2 else p.grad, q.grad, atol=1e-6)
