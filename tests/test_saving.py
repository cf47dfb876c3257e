import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import nnlib
from nnlib import Network

X = np.random.default_rng(0).normal(size=(9, 2))
# A file of format 1. Every later nnlib must open it.
FORMAT_1 = """{"format": 1, "kind": "nnlib model", "network": {"activation": "leaky_relu", "alpha": 0.5,
"output": "linear", "loss": "squared",
"weights": [[[1.0, -1.0]], [[2.0], [4.0]]], "biases": [[0.0, 0.0], [0.5]]},
"table": null}"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my model.json"


@pytest.mark.parametrize(
    "activation", ["sigmoid", "tanh", "relu", "leaky_relu", "linear", nnlib.leaky_relu(0.3)]
)
@pytest.mark.parametrize("options", [{}, {"output": "sigmoid", "loss": "squared"}, {"output": "linear"}])
def test_a_network_comes_back_exactly_from_a_file_and_from_pickle(path, activation, options):
    network, Y = Network([2, 4, 3], activation, **options), np.eye(3)[np.arange(9) % 3]
    nnlib.train(network, X, Y, 3)
    network.save(path)
    for again in nnlib.load(str(path)), pickle.loads(pickle.dumps(network)):
        assert np.array_equal(again.predict_proba(X), network.predict_proba(X))
        assert again.loss(X, Y) == network.loss(X, Y)


def test_format_1_opens(path):
    path.write_text(FORMAT_1)
    assert nnlib.load(path).predict([[1], [-1]]).tolist() == [0.5, 3.5]


def test_a_file_cut_off_anywhere_is_named(path):
    for length in range(len(FORMAT_1)):
        path.write_text(FORMAT_1[:length])
        with pytest.raises(ValueError, match="cut off"):
            nnlib.load(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pickle.dumps(Network([2, 1])), "not a model"),
        (b'{"cells": []}', "not a model"),
        (FORMAT_1.replace('"format": 1', '"format": 2').encode(), "newer"),
        (FORMAT_1.replace("[[2.0], [4.0]]", "[[2.0]]").encode(), "damaged"),
        (FORMAT_1.replace("4.0", "NaN").encode(), "damaged"),
        (FORMAT_1.replace("[0.5]", "[0.5, 1]").encode(), "damaged"),
        (FORMAT_1.replace('"linear"', "[]").encode(), "damaged"),
        (FORMAT_1.replace("0.5,", "null,").replace("leaky_relu", "print").encode(), "damaged"),
    ],
    ids=range(8),
)
def test_a_foreign_newer_or_damaged_file_is_named(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        nnlib.load(path)


def test_a_model_replaces_a_model_but_no_other_file(path):
    Network([2, 1]).save(path)
    Network([2, 3]).save(path)
    assert nnlib.load(path).sizes == [2, 3]
    path.write_text("my,table\n")
    with pytest.raises(FileExistsError):
        Network([2, 1]).save(path)
    assert path.read_text() == "my,table\n"


def test_a_full_disk_leaves_the_earlier_model_and_nothing_else(path, monkeypatch):
    Network([2, 1]).save(path)

    def half(self, text, *_):
        self.write_bytes(text[:60].encode())
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", half)
    with pytest.raises(OSError, match="No space"):
        Network([2, 3]).save(path)
    assert list(path.parent.iterdir()) == [path]
    assert len(json.loads(path.read_bytes())["network"]["biases"][0]) == 1


def test_an_activation_of_ones_own_is_refused_even_under_a_known_name(path):
    with pytest.raises(ValueError, match="your own"):
        Network([2, 2, 1], dataclasses.replace(nnlib.tanh, formula=np.sin)).save(path)
