import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import nnlib
from nnlib.prepare import FillGaps, OneHot, Scale, choose, prepare, split


def shoppers(m=200, seed=0):
    rng = np.random.default_rng(seed)
    pay = rng.uniform(15_000, 150_000, m)
    table = pd.DataFrame({"age": rng.integers(18, 70, m), "cost $ (in $)": pay})
    table["<b>x</b>"] = rng.choice(["north", "south", "west"], m)
    table = table.mask(rng.random(table.shape) < 0.05)
    return table.assign(好瓜=np.where(pay > 60_000, "是", "否"))


@pytest.mark.parametrize("seed", range(5))
def test_steps_and_the_one_call_agree_with_scikit_learn_fitted_on_the_training_rows(seed):
    table = shoppers(seed=seed)
    train, test = split(choose(table, "好瓜"), seed=seed)
    fill = FillGaps.fit(train.inputs)
    one_hot = OneHot.fit(fill(train.inputs))
    scale = Scale.fit(one_hot(fill(train.inputs)))
    reference = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), [0, 1]),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(sparse_output=False)), [2]),
    ).fit(table.loc[train.inputs.index])
    expected = reference.transform(table.loc[test.inputs.index])
    np.testing.assert_allclose(scale(one_hot(fill(test.inputs))), expected, atol=1e-12)
    np.testing.assert_allclose(prepare(table, seed=seed).test.X, expected, atol=1e-12)
    pd.testing.assert_frame_equal(table, shoppers(seed=seed))


def test_the_split_is_stratified_and_seeded():
    table = shoppers().assign(好瓜=["a"] * 160 + ["b"] * 39 + ["c"])
    data = prepare(table)
    assert np.bincount(data.train.y).tolist() == [120, 29, 1]
    assert data.baseline == 0.8
    assert sorted([*data.train_rows.inputs.index, *data.test_rows.inputs.index]) == list(range(200))
    assert np.array_equal(data.test.X, prepare(table).test.X)
    assert not np.array_equal(data.test.X, prepare(table, seed=1).test.X)


def test_everything_left_out_has_a_reason():
    table = shoppers().assign(
        row=range(200), UserID=np.random.default_rng(0).permutation(200) * 7, year=2012, blank=np.nan,
        comment=[f"visit {i}" for i in range(200)], day=[f"2020-01-{d:02}" for d in range(1, 26)] * 8,
    )  # fmt: skip
    table.loc[[3, 8], "好瓜"] = None
    examples = choose(table, "好瓜")
    assert list(examples.inputs) == ["age", "cost $ (in $)", "<b>x</b>"]
    assert len(examples.y) == 198
    assert {name: count for name, (count, _) in examples.decisions.found.items() if name != "filling"} == {
        "unlabelled": 2, "ids": 2, "constants": 2, "text": 1, "dates": 1,
    }  # fmt: skip
    assert [item.rows for item in examples.left_out if item.rows] == [(3, 8)]
    assert {item.column for item in examples.left_out} >= {"row", "UserID", "year", "blank", "comment", "day"}
    assert "day" in choose(table, "好瓜", undo=["dates"]).inputs
    chosen = choose(table, "好瓜", inputs=["row", "day"])
    assert list(chosen.inputs) == ["row", "day"]
    assert "age: not chosen" in map(str, chosen.left_out)


def test_spellings_of_a_label_are_one_class():
    examples = choose(
        shoppers(8).assign(好瓜=["fire", "Fire ", "fire", "FIRE.", *["not fire"] * 3, " not  fire"])
    )
    assert examples.classes == ("fire", "not fire")
    assert examples.y.tolist() == [0] * 4 + [1] * 4


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a"] * 200, "only one class"),
        ([f"c{i % 51}" for i in range(200)], "limit is 50"),
        (None, "no values"),
    ],
)
def test_labels_that_cannot_be_learned(labels, message):
    with pytest.raises(ValueError, match=message):
        prepare(shoppers().assign(好瓜=labels))


def test_wrong_choices():
    with pytest.raises(ValueError, match=r"no column 'agee'\. Did you mean 'age'"):
        prepare(shoppers(), "agee")
    with pytest.raises(ValueError, match="is the label"):
        prepare(shoppers(), inputs=["好瓜"])
    with pytest.raises(ValueError, match=r"No input.*the same"):
        prepare(pd.DataFrame({"x": 1, "y": [0, 1] * 5}))
    with pytest.raises(ValueError, match="too few"):
        prepare(pd.DataFrame({"x": [1, 2], "y": [0, 1]}))


def test_a_constant_input_scales_to_zero():
    assert np.abs(prepare(shoppers().assign(c=0.1), "好瓜", ["c"]).train.X).max() < 1e-12


@pytest.mark.parametrize("outputs", [1, 2])
def test_new_rows_are_predicted_in_the_files_own_words(outputs):
    data = prepare(shoppers())
    network = nnlib.Network([5, outputs])
    nnlib.train(network, data.train.X, data.train.y, epochs=200, learning_rate=0.5)
    rows = {"<b>x</b>": ["NORTH ", "east"], "cost $ (in $)": [20_000, 140_000], "age": [30, None]}
    result = data.predict(network, rows)
    assert result["predicted 好瓜"].tolist() == ["否", "是"]
    assert result["P(否)"][0] > 0.9 > 0.1 > result["P(否)"][1]
    assert result["prediction note"][0] == ""
    assert "age taken as" in result["prediction note"][1]
    assert "east was not seen" in result["prediction note"][1]
    assert data.encode(rows)[:, 2:].tolist() == [[1, 0, 0], [0, 0, 0]]
    with pytest.raises(ValueError, match=r"lack the columns.*cost"):
        data.predict(network, {"age": 30})
    with pytest.raises(ValueError, match="'age' must hold numbers, not 'old'"):
        data.predict(network, rows | {"age": [30, "old"]})


def test_numbered_classes_keep_their_numbers():
    data = prepare(shoppers().assign(好瓜=[10, 9] * 100))
    assert data.train.classes == ("9", "10")
    assert set(data.predict(nnlib.Network([5, 2]), shoppers())["predicted 好瓜"]) <= {9, 10}


def test_a_grid_varies_two_columns_and_says_where_the_rest_are_held():
    data = prepare(shoppers())
    grid = data.grid("cost $ (in $)", "<b>x</b>", size=7)
    age = data.train_rows.inputs["age"].median()
    assert grid.shape == (3, 7)
    assert grid.held == {"age": age}
    assert f"age = {age:g}" in grid.caption
    point = data.encode({"age": age, "cost $ (in $)": grid.xs[5], "<b>x</b>": "south"})
    np.testing.assert_allclose(grid.X.reshape(3, 7, -1)[1, 5], point[0])


@pytest.mark.parametrize("kind", ["int8", "int32", "uint16", "Int64"])
def test_every_kind_of_whole_number_is_scaled(kind):
    assert Scale.fit(pd.DataFrame({"age": [20, 60]}, dtype=kind)).mean == {"age": 40}
