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


@pytest.mark.parametrize(
    ("y", "quantity"),
    [
        ([0, 1, 2], False),
        ([0.5, 1.5] * 9, False),
        (["a", "b", "c"], False),
        ([3, 4, 5, 6, 7, 8] * 9, False),
        (list(range(20)) * 3, False),
        (list(range(21)) * 3, True),
        ([0.5, 1, 1.5] * 9, True),
        ([120, 95, 310, 240, 95], True),
    ],
)
def test_a_quantity_is_told_from_classes(y, quantity):
    assert datasets.is_quantity(y) is quantity


def test_a_dataset_counts_its_classes_and_splits_a_quantity_at_random():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    assert len(datasets.Dataset(X, np.arange(200) % 3).classes) == 3
    assert len(datasets.Dataset(X, np.ones(200)).classes) == 2
    for y in (rng.normal(size=200).round(1), rng.integers(0, 150, 200)):
        data = datasets.Dataset(X, y)
        assert data.classes == ()
        assert len(data.split()[1].y) == 50


def test_a_column_that_is_constant_in_training_has_no_effect():
    mean, spread = datasets.mean_and_spread([[0.1, 1], [0.1, 3], [0.1, 2]])
    assert ((np.array([16, 3]) - mean) / spread).tolist() == pytest.approx([0, 1.5**0.5])


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("seed", range(5))
def test_copies_stay_on_one_side_even_if_their_labels_differ(seed, columns):
    rng = np.random.default_rng(seed)
    X, y = np.tile(rng.normal(size=(40, columns)), (3, 1)), rng.integers(0, 2, 120)
    y[-1] = 2
    train, test = datasets.Dataset(X, y).split(seed=seed)
    assert not set(train.X[:, 0]) & set(test.X[:, 0])
    assert 24 <= len(test.y) <= 36
    assert set(train.y) == {0, 1, 2}


@pytest.mark.parametrize("rows", [datasets.gate("XOR").X, np.eye(2, 9)])
def test_a_table_of_few_distinct_rows_still_splits(rows):
    X = np.tile(rows, (40, 1))
    train, test = datasets.Dataset(X, X[:, 0] != X[:, -1]).split()
    assert len(test.y) == len(X) / 4
    assert len(np.unique(train.X, axis=0)) == len(rows)


def test_mnist_begins_as_the_published_file_does():
    digits = datasets.mnist()
    assert digits.X.shape == (12_000, 784)
    assert digits.y[:10].tolist() == [5, 0, 4, 1, 9, 2, 1, 3, 1, 4]
    assert (digits.X.min(), digits.X.max(), round(digits.X.mean(), 2)) == (0, 1, 0.13)
    assert np.array_equal(datasets.mnist(7).X, digits.X[:7])


def test_names_are_distinct_lower_case_and_in_one_shuffled_order():
    names = datasets.names()
    assert len(set(names)) == len(names) == 30_460
    assert len(set("".join(names))) == 26
    assert names == datasets.names() != sorted(names)
