import numpy as np
import pytest
from sklearn.datasets import load_digits

from nnlib import Perceptron, datasets

SHAPES = [datasets.blobs, datasets.circle, datasets.xor, datasets.spiral]


@pytest.mark.parametrize("make", [*SHAPES, datasets.plane, datasets.hills, datasets.admissions])
def test_toy_data_is_seeded_and_stays_in_its_frame(make):
    data = make(61, noise=1.0, seed=4)
    assert data.X.shape == (61, 2)
    assert np.array_equal(data.X, make(61, noise=1.0, seed=4).X)
    assert not np.array_equal(data.X, make(61, noise=1.0, seed=5).X)
    low, high = np.transpose(data.limits)
    assert np.all((low < data.X) & (high > data.X))


@pytest.mark.parametrize("make", SHAPES)
def test_classes_are_equally_common(make):
    assert np.bincount(make(120, n_classes=3).y).tolist() == [40, 40, 40]


def test_admissions_and_xor_follow_their_stated_rules():
    students, xor = datasets.admissions(), datasets.xor()
    assert np.array_equal(Perceptron([2, 1], -18).predict(students.X), students.y)
    assert np.array_equal(xor.X.prod(axis=1) < 0, xor.y)


def test_a_split_is_stratified_and_keeps_every_class_in_training():
    y = np.repeat([0, 1, 2], [40, 20, 1])
    train, test = datasets.split_rows(y, 0.75)
    assert sorted([*train, *test]) == list(range(61))
    assert np.bincount(y[train]).tolist() == [10, 5, 1]
    assert not np.array_equal(train, datasets.split_rows(y, 0.75, seed=1)[0])


def test_the_shipped_data_is_whole():
    assert np.bincount(datasets.penguins().y).tolist() == [151, 68, 123]
    digits, original = datasets.digits(), load_digits()
    assert np.array_equal(digits.X, original.data)
    assert np.array_equal(digits.y, original.target)


def test_a_split_that_holds_nothing_out_says_why():
    with pytest.raises(ValueError, match="4 points are too few"):
        datasets.gate("XOR").split()
    with pytest.raises(ValueError, match="if y is a quantity"):
        datasets.Dataset(np.ones((50, 2)), np.linspace(0, 1, 50)).split()
