"""Every operation's gradient against finite differences, on seeded random shapes and values."""

import operator
import tracemalloc

import numpy as np
import pytest

from nnlib import operations
from nnlib.autograd import Tensor, no_grad

seeds = pytest.mark.parametrize("seed", range(12))


def agrees(f, *arrays):
    """Hold backward's gradients of a random weighted sum of f to those of nudging each number."""
    tensors = [Tensor(array.copy(), requires_grad=True) for array in arrays]
    weights = np.random.default_rng(0).normal(size=f(*tensors).shape)
    (f(*tensors) * weights).sum().backward()
    for tensor in tensors:
        slopes = np.zeros(tensor.shape)
        for place in np.ndindex(tensor.shape):
            kept, sides = tensor.data[place], []
            for nudge in (1e-6, -1e-6):
                tensor.data[place] = kept + nudge
                sides.append((f(*tensors).data * weights).sum())
            tensor.data[place] = kept
            slopes[place] = (sides[0] - sides[1]) / 2e-6
        assert isinstance(tensor.grad, np.ndarray)
        np.testing.assert_allclose(tensor.grad, slopes, rtol=1e-5, atol=1e-6, strict=True)


def broadcastable(rng):
    shape = rng.integers(1, 4, rng.integers(4))
    return [tuple(np.where(rng.random(len(shape)) < 0.3, 1, shape)[rng.integers(3) :]) for _ in "ab"]


@seeds
@pytest.mark.parametrize("op", [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow])
def test_arithmetic_broadcasts_with_tensors_arrays_and_numbers_on_either_side(op, seed):
    rng = np.random.default_rng(seed)
    a, b = (rng.uniform(0.5, 2, shape) for shape in broadcastable(rng))
    agrees(op, a, b)
    for other in (b, 1.5, 2, np.float64(3)):
        agrees(lambda x, other=other: op(x, other), a)
        agrees(lambda x, other=other: op(other, x), a)
        np.testing.assert_allclose(op(other, Tensor(a)).data, op(other, a))
        np.testing.assert_allclose(op(Tensor(a), other).data, op(a, other))


@pytest.mark.parametrize("left", [(3,), (2, 3), (4, 2, 3), (1, 2, 3), (2, 1, 2, 3)])
@pytest.mark.parametrize("right", [(3,), (3, 2), (4, 3, 2), (1, 3, 1)])
def test_matrix_products_of_every_rank(left, right):
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=left), rng.normal(size=right)
    np.testing.assert_allclose((Tensor(A) @ B).data, A @ B, strict=True)
    agrees(operator.matmul, A, B)
    agrees(lambda x: A @ x, B)


ONE_INPUT = {
    "neg": lambda x: -x,
    "exp": lambda x: x.exp(),
    "log": lambda x: (x * x + 0.1).log(),
    "tanh": lambda x: x.tanh(),
    "relu": lambda x: x.relu(),
    "a whole power of negative numbers": lambda x: x**3,
    "sum": lambda x: x.sum(),
    "sum of an axis": lambda x: x.sum(axis=-2),
    "sum of two, kept": lambda x: x.sum(axis=(0, 2), keepdims=True),
    "mean": lambda x: x.mean(),
    "mean of an axis, kept": lambda x: x.mean(1, keepdims=True),
    "reshape": lambda x: x.reshape(-1, 2),
    "reshape by a tuple": lambda x: x.T.reshape((2, -1)),
    "T": lambda x: x.T,
    "transpose": lambda x: x.transpose(0, -2),
    "slices": lambda x: x[::-1, 1:, None, 0],
    "one number": lambda x: x[0, 1, 1],
    "repeated rows": lambda x: x[np.array([[0, 0], [-1, 0]])],
    "repeated pairs": lambda x: x[[0, 0, 1], :, [1, 1, 0]],
    "a mask": lambda x: x[np.arange(x.data.size).reshape(x.shape) % 3 == 0],
    "used twice": lambda x: x * x + x,
    "two ways round": lambda x: (lambda h: h.exp() * h.sum(0) - h / 2)(x.tanh()),
    "softmax": operations.softmax,
    "masked softmax": lambda x: operations.softmax(x * 1 + np.array([0, -np.inf]) * np.ones(x.shape)),
    "dropout": lambda x: operations.dropout(x, 0.4, np.random.default_rng(1)),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ONE_INPUT)
def test_operations_of_one_input(name, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(*rng.integers(2, 5, 2), 2))
    agrees(ONE_INPUT[name], x)
    single = Tensor(x.astype(np.float32), requires_grad=True)
    result = ONE_INPUT[name](single)
    result.sum().backward()
    assert result.data.dtype == single.grad.dtype == np.float32


@seeds
def test_the_larger_operations(seed):
    rng = np.random.default_rng(seed)
    m, n, k, size = rng.integers(1, 4, 4)
    lead = (m, 2)[: 1 + seed % 2]
    y = rng.integers(-1, k, lead)
    y.flat[0] = 0
    agrees(operations.affine, rng.normal(size=(*lead, n)), rng.normal(size=(n, k)), rng.normal(size=k))
    agrees(operations.normalise, rng.normal(size=(*lead, n + 2)), *rng.normal(size=(2, n + 2)))
    agrees(lambda z: operations.cross_entropy(z, y), rng.normal(size=(*lead, k)))
    agrees(lambda p: operations.squared_error(p, np.arange(m)), rng.normal(size=(m, 1)))
    agrees(operations.max_pool, rng.normal(size=(m, n, 2, 4)))
    pictures, kernels = rng.normal(size=(m, n, 3, 4)), rng.normal(size=(k, n, size, size))
    agrees(operations.convolve, pictures, kernels, rng.normal(size=k))


def test_a_chain_of_ten_thousand_operations():
    def chain(x):
        for _ in range(2500):
            x = x + (x * 0.5).tanh() * 0.001
        return x

    agrees(chain, np.array(0.3))


def test_a_value_doubled_sixty_times_is_walked_once_each_time():
    x = y = Tensor(1.0, requires_grad=True)
    for _ in range(60):
        y = y + y
    y.backward()
    assert x.grad == 2.0**60


def test_gradients_add_up_over_calls_and_belong_to_their_tensor():
    a, b = Tensor([1.0, 2.0], requires_grad=True), Tensor([3.0, 4.0], requires_grad=True)
    loss = (a + b).sum()
    loss.backward()
    a.grad *= 0
    loss.backward()
    assert (a.grad.tolist(), b.grad.tolist()) == ([1, 1], [2, 2])


def test_powers_at_zero_are_flat_where_they_should_be():
    x = Tensor([0.0, 0.0, 0.0], requires_grad=True)
    (x ** np.array([0, 1, 2])).sum().backward()
    assert x.grad.tolist() == [0, 1, 0]


def test_a_tie_in_pooling_gives_its_gradient_once():
    x = Tensor(np.ones((1, 1, 2, 2)), requires_grad=True)
    operations.max_pool(x).sum().backward()
    assert x.grad.ravel().tolist() == [1, 0, 0, 0]


def test_extreme_scores_do_not_overflow():
    assert operations.softmax(Tensor([1000, 1001])).data == pytest.approx([0.26894142, 0.73105858])
    assert operations.cross_entropy(Tensor([[0, -1000]]), [1]).item() == 1000


def test_backward_says_what_it_needs():
    with pytest.raises(ValueError, match="one number"):
        Tensor([1, 2], requires_grad=True).backward()
    with pytest.raises(ValueError, match="requires_grad"):
        Tensor([1, 2]).sum().backward()


def test_nothing_is_remembered_without_need_and_a_finished_graph_is_freed():
    w = Tensor(np.ones(100_000), requires_grad=True)
    with no_grad():
        assert not (w * w).requires_grad
    tracemalloc.start()
    for _ in range(30):
        (w * w).tanh().sum().backward()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2 * w.data.nbytes
