"""Modules under the one trainer, and each layer against PyTorch's."""

from types import SimpleNamespace

import numpy as np
import pytest

from nnlib import Diverged, Trainer, datasets, layers, train
from nnlib.autograd import Tensor
from nnlib.layers import (
    Convolution,
    Embedding,
    LayerNorm,
    Linear,
    Module,
    cross_entropy,
    dropout,
    max_pool,
    softmax,
    squared_error,
)


class Small(Module):
    def __init__(self, share=0.0):
        rng = np.random.default_rng(0)
        self.layers, self.share = [Linear(2, 16, rng), Linear(16, 2, rng)], share

    def forward(self, x):
        return self.layers[1](dropout(self.layers[0](x).tanh(), self.share, self.rng))


class Line(Module):
    def __init__(self):
        self.line = Linear(1, 1, np.random.default_rng(0))

    def forward(self, x):
        return self.line(x)

    def loss(self, scores, y):
        return squared_error(scores, y)


XOR = datasets.gate("XOR")


def test_a_module_learns_xor_with_adam():
    model = Small()
    train(model, XOR.X, XOR.y, 200, optimiser="adam", learning_rate=0.05)
    assert model.scores(XOR.X).argmax(axis=1).tolist() == XOR.y.tolist()


def test_a_module_fits_a_line_and_is_kept_when_it_diverges():
    model, X, y = Line(), np.arange(1, 11)[:, None], 2 * np.arange(1, 11) + 1
    with pytest.raises(Diverged):
        train(model, X, y)
    train(model, X, y, 2000, learning_rate=0.02)
    assert model.scores([[20]]).item() == pytest.approx(41, abs=0.01)


def test_a_rewound_run_repeats_with_dropout_which_is_off_when_predicting():
    model = Small(share=0.5)
    trainer = Trainer(model, XOR.X, XOR.y, batch_size=2, optimiser="adam")
    trainer.epoch()
    moment, ends = trainer.snapshot(), []
    for _ in range(2):
        trainer.restore(moment)
        for _ in range(5):
            trainer.epoch()
        ends.append(model.scores(XOR.X))
    np.testing.assert_array_equal(*ends)
    plain = Small()
    train(plain, XOR.X, XOR.y, 6, batch_size=2, optimiser="adam")
    assert not np.allclose(plain.scores(XOR.X), ends[0])


def test_a_layer_that_is_held_twice_is_learned_once():
    model = Small()
    model.again = {"first": model.layers[0]}
    assert [p.shape for p in model.parameters()] == [(2, 16), (16,), (16, 2), (2,)]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Small().scores(np.ones((3, 5))), "2 inputs"),
        (lambda: train(Small(), XOR.X, [0, 1, 2, 0]), "from 0 to 1"),
        (lambda: train(Small(), XOR.X, [0, 1]), "a row for each"),
        (lambda: squared_error(Tensor(np.ones((3, 2))), np.ones(3)), "shape"),
        (lambda: max_pool(Tensor(np.ones((1, 1, 3, 4)))), "even"),
        (lambda: Convolution(1, 2, 3, np.random.default_rng())(np.ones((5, 8, 8))), "shape"),
        (lambda: Embedding(3, 2, np.random.default_rng())([0, -1]), "from 0 to 2"),
        (lambda: LayerNorm(3)(np.ones((2, 1))), "3 "),
        (lambda: train(Module(), XOR.X, XOR.y), "nothing to learn"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()


@pytest.mark.parametrize("seed", range(3))
def test_every_layer_and_adam_agree_with_pytorch(seed):
    torch = pytest.importorskip("torch")
    F = torch.nn.functional
    rng = np.random.default_rng(seed)

    class Everything(Module):
        def __init__(self):
            self.table, self.norm = Embedding(5, 6, rng), LayerNorm(6)
            self.look, self.out = Convolution(2, 3, 3, rng), Linear(2, 4, rng)

        def forward(self, x):
            maps = max_pool(self.look(self.norm(self.table(x))).tanh())
            return self.out(softmax(maps).transpose(1, 3).sum(3))

    def theirs(x, table, gain, shift, K, c, W, b):
        maps = F.max_pool2d(F.conv2d(F.layer_norm(table[x], (6,), gain, shift), K, c).tanh(), 2)
        return maps.softmax(-1).transpose(1, 3).sum(3) @ W + b

    model, X, y = Everything(), rng.integers(5, size=(7, 2, 6)), rng.integers(-1, 4, (7, 2))
    weights = [torch.tensor(p.data, requires_grad=True) for p in model.parameters()]
    optimiser = torch.optim.Adam(weights, lr=0.01)
    cross_entropy(model(X), y).backward()
    for step in range(5):
        optimiser.zero_grad()
        F.cross_entropy(
            theirs(X, *weights).reshape(-1, 4), torch.tensor(y).ravel(), ignore_index=-1
        ).backward()
        for p, weight in zip(model.parameters(), weights, strict=True) if step == 0 else []:
            np.testing.assert_allclose(p.grad, weight.grad, rtol=1e-3, atol=1e-6)
        optimiser.step()
    train(model, X, y, 5, optimiser="adam", learning_rate=0.01)
    for p, weight in zip(model.parameters(), weights, strict=True):
        np.testing.assert_allclose(p.data, weight.detach(), atol=1e-4)


def test_a_module_inside_another_gets_the_steps_random_numbers_and_pixels_do_not_wrap():
    seen = []

    class Inner(layers.Module):
        def forward(self, x):
            seen.append((self.rng and self.rng.random(), (x - 128).min()))
            return x

    class Outer(layers.Module):
        def __init__(self):
            self.one, self.two, self.out = Inner(), Inner(), layers.Linear(1, 2, np.random.default_rng(0))

        def forward(self, x):
            return self.out(self.two(self.one(x)))

    trainer = Trainer(Outer(), np.array([[0], [1]], np.uint8), [0, 1])
    assert set(seen) == {(None, -128)}
    seen.clear()
    trainer.step()
    assert 0 < seen[0][0] != seen[1][0] > 0 and seen[-1][0] is None


def test_what_would_give_a_wrong_number_is_refused():
    x = Tensor([0.0, 2.0])
    for slip in lambda: x == 2, lambda: x != 0, lambda: x + None, lambda: Tensor([None]):
        with pytest.raises(TypeError):
            slip()
    with pytest.raises(ValueError, match="square"):
        layers.convolve(Tensor(np.ones((2, 1, 6, 6))), Tensor(np.ones((1, 1, 3, 1))), Tensor([0]))


def test_the_browsers_way_to_multiply_gives_the_same_results_and_gradients(monkeypatch):
    def results():
        rng = np.random.default_rng(0)
        first, last = layers.Convolution(2, 3, 3, rng), layers.Linear(4, 5, rng)
        x = layers.parameter(rng.normal(size=(2, 2, 7, 6)))
        (scores := last(first(x))).tanh().sum().backward()
        return [scores.data, *(p.grad for p in [x, *first.parameters(), *last.parameters()])]

    usual = results()
    monkeypatch.setattr("nnlib.operations.sys", SimpleNamespace(platform="emscripten"))
    for a, b in zip(results(), usual, strict=True):
        np.testing.assert_allclose(a, b, atol=1e-4)
