"""No value is dropped or changed without proof, the test is fair, and a prediction is of the row given.

The files are made up.
"""

import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import nnlib
from nnlib.prepare import choose, prepare
from nnlib.tables import read_table

FILES = Path(__file__).with_name("files")


def read(name, **options):
    return read_table(FILES / name, quiet=True, **options)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="t.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


def trained(data):
    network = nnlib.Network(
        [data.train.X.shape[1], 8, len(data.classes) or 1], output=None if data.classes else "linear"
    )
    nnlib.train(network, data.train.X, data.train.y, epochs=300, learning_rate=0.1, momentum=0.8)
    return network


@pytest.mark.parametrize(
    ("name", "rows", "inputs"),
    [
        ("surgery.csv", 40, ["surgery", "age"]),
        ("body_mass.csv", 40, ["age", "Body mass index"]),
        ("hours.csv", 20, ["hours", "slept"]),
        ("tick_boxes.csv", 40, ["age", "Bus", "Bicycle"]),
        ("comments.arff", 20, ["length", "width"]),
        ("hidden_sheet.xlsx", 20, ["x", "y"]),
    ],
)
def test_every_row_and_input_is_kept(name, rows, inputs):
    examples = choose(read(name))
    assert (len(examples.y), list(examples.inputs)) == (rows, inputs)


@pytest.mark.parametrize(("name", "classes"), [("regions.csv", "APAC EU NA"), ("genotypes.csv", "AA Aa aa")])
def test_three_values_stay_three_as_label_or_input(name, classes):
    table = read(name)
    assert choose(table).classes == tuple(classes.split())
    assert choose(table, 0).inputs.iloc[:, -1].value_counts().tolist() == [15, 15, 15]


def test_na_is_a_gap_where_the_numbers_have_it_too(saved):
    rows = "".join(f"{i}.5,{'NA' if i == 3 else i % 4},{'NA' if i == 7 else 'fixed'}\n" for i in range(12))
    assert read_table(saved("a,b,c\n" + rows)).isna().sum().tolist() == [0, 1, 1]


def test_a_stray_spelling_merges_is_reported_and_can_be_kept():
    table = pd.DataFrame({"x": np.arange(41) / 4, "y": ["Yes", "No"] * 20 + ["YES"]})
    assert choose(table).classes == ("No", "Yes") and "YES and Yes" in repr(choose(table))
    assert choose(table, undo=["spellings"]).classes == ("No", "YES", "Yes")


def test_cells_that_look_like_other_things():
    assert len(read("loans_new.csv")) == 3
    assert {"2-", "2"} <= set(read("school_grades.csv").grade)
    assert read("detection_limit.csv").lead[0] == 0.5
    assert read("detection_limit.csv", undo=["limits"]).lead[0] == "<0.5"


def test_names():
    table = read("two_header_rows.csv")
    assert len(table) == 30 and list(table)[2] == "How do you travel?: Car"
    with pytest.raises(ValueError, match="names or data"):
        read("counts_header.csv")
    assert read("counts_header.csv", skip=1).shape == (30, 5)


def test_a_row_of_dashes_and_an_unnamed_last_column(saved):
    rows = "".join(f"{i % 5}.5,{'ab'[i % 2]},{i + 1}\n" for i in range(12))
    clean = read_table(saved("x,kind,n\n" + rows))
    assert read_table(saved("x,kind,n\n-,-,-\n" + rows)).equals(clean)
    assert np.array_equal(read_table(saved("x,kind,\n" + rows)), clean)


@pytest.mark.parametrize("seed", range(30))
def test_only_a_true_total_is_left_out(saved, seed):
    rng = np.random.default_rng(seed)
    m = rng.integers(5, 40)
    table = pd.DataFrame({"plan": rng.choice(["Total", "Average", "Sum"], m)})
    table[["a", "b"]] = rng.integers(1, 30, (m, 2))
    text = table.to_csv(index=False)
    assert read_table(saved(text)).equals(table)
    assert read_table(saved(text + f"合计,{table.a.sum()},{table.b.sum()}\n")).equals(table)


@pytest.mark.parametrize("cell", ["Z1048576", "XFD1048576", "XFD9999"])
def test_a_stray_cell_is_refused_before_room_is_made_for_it(saved, monkeypatch, cell):
    book = openpyxl.load_workbook(FILES / "hidden_sheet.xlsx")
    book.active[cell] = "x"
    book.save(data := io.BytesIO())
    monkeypatch.setattr("nnlib.tables.workbooks.CalamineWorkbook", None)
    for path, place in (saved(data.getvalue(), "t.xlsx"), cell), (FILES / "stray_cell.xlsx", "Z1048576"):
        with pytest.raises(ValueError, match=f"as far as {place}"):
            read_table(path)


@pytest.mark.parametrize("seed", range(5))
def test_copies_stay_on_one_side(seed):
    data = prepare(read("copies.csv"), seed=seed)
    assert not {*map(tuple, data.train.X)} & {*map(tuple, data.test.X)}
    assert len(data.test.y) >= 12 and "Copies" in repr(data)


def test_a_table_with_few_distinct_rows_still_splits():
    table = pd.DataFrame({"a": [0, 0, 1, 1] * 20, "b": [0, 1] * 40, "y": [0, 1, 1, 0] * 20})
    data = prepare(table)
    assert len(data.test.y) == 20 and len({*map(tuple, data.train.X)}) == 4


@pytest.mark.parametrize("usual", [0.0, 0.1, "red"])
def test_a_column_that_is_constant_in_training_has_no_effect(usual):
    table = pd.DataFrame({"x": np.arange(40) / 4, "edge": usual, "y": [0, 1] * 20})
    data = prepare(table, inputs=["x", "edge"])
    other = "blue" if usual == "red" else 255
    assert np.array_equal(data.encode({"x": 1, "edge": usual}), data.encode({"x": 1, "edge": other}))


def test_new_rows_are_read_as_the_training_rows_were():
    data = prepare(read("stores.csv"))
    network = trained(data)
    for rows in FILES / "stores_new.csv", read("stores_new.csv"), read("stores_new.csv").iloc[:, ::-1]:
        assert data.predict(network, rows)["predicted sold"].tolist() == ["yes", "no", "yes"]


def test_new_rows_take_the_training_files_marks(saved):
    rows = "".join(f"{i}.500,25;{i}%;{'Gdańsk' if i % 2 else '-99'};{i % 3}\n" for i in range(1, 25))
    text = "pay;share;town;y\n" + rows
    data = prepare(read_table(saved(text.encode("cp1250")), encoding="cp1250", missing=["-99"]))
    new = saved("town;share;pay\nGdańsk;3%;3.500\n-99;4%;19.000\n".encode("cp1250"), "new.csv")
    expected = {"pay": [3500, 19000], "share": [3, 4], "town": ["Gdańsk", None]}
    assert np.array_equal(data.encode(new), data.encode(expected))
    with pytest.raises(ValueError, match="'share' has % in only one"):
        data.encode(saved("town;share;pay\nx;0,03;3\n", "new.csv"))


def test_new_rows_with_no_names_and_no_label(saved):
    data = prepare(read_table(saved("".join(f"{'ab'[i % 2]},{i}.5,{i % 7}\n" for i in range(24)))), 0)
    expected = data.encode({"column 2": 3.5, "column 3": 6})
    for line in "3.5,6\n", "a,3.5,6\n", ",3.5,6\n":
        assert np.array_equal(data.encode(saved(line, "new.csv")), expected)


def test_a_quantity_is_scaled_and_comes_back_in_its_own_units(tmp_path):
    area = np.random.default_rng(0).uniform(30, 200, 200)
    data = prepare(pd.DataFrame({"area": area, "price": 3000 * area + 50_000}))
    assert (len(data.test.y), data.train.y.std()) == (50, pytest.approx(1))
    assert data.baseline == pytest.approx(np.mean(abs(data.test_rows.y - data.train_rows.y.mean())))
    data.save(trained(data), tmp_path / "m.json")
    assert nnlib.load(tmp_path / "m.json").predict({"area": 100})["predicted price"][0] == pytest.approx(
        350_000, rel=0.03
    )


def test_a_model_in_format_1_gives_what_it_gave_when_it_was_saved():
    found = nnlib.load(FILES / "stores-format-1.json").predict(FILES / "stores_new.csv")
    assert found["P(yes)"].tolist() == pytest.approx([0.9923922721, 0.00795295, 0.993139843], abs=1e-9)
