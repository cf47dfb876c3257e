"""The table app, driven through its widgets."""

import csv
import html
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg

import nnlib
from nnlib.apps.table_app import TableApp
from nnlib.network import Network
from nnlib.prepare import prepare

FILES = Path(__file__).with_name("files")
BOLD, COST, MELON = "<b>x</b>", "cost $ (in $)", "好瓜"


def fruit(rows=120):
    rng = np.random.default_rng(0)
    size, mass = rng.normal(5, 2, rows).round(2), rng.normal(4000, 900, rows).round()
    skin, taste = rng.choice(["red", "green", "gold"], rows), np.where(size > 5, "ripe", "sour")
    return pd.DataFrame({"id": range(rows), "skin": skin, "taste": taste, "size": size, "mass": mass})


def upload(app, name, content, label="taste", button=None):
    """As the page does it: the kernel asks for each piece."""
    content = content.to_csv(index=False).encode() if isinstance(content, pd.DataFrame) else content
    button, about = button or app.picker.upload, {"name": name, "size": len(content)}
    with mock.patch.object(button, "send") as send:
        button.receive(None, about | {"start": 0}, [])
        while "start" in (asked := send.call_args.args[0]):
            button.receive(None, about | {"start": asked["start"]}, [content[asked["start"] : asked["end"]]])
    if button is app.picker.upload and label in dict(app.picker.label.options):
        app.picker.label.value = label


def message(app):
    return html.unescape(app.picker.message.value) + " ".join(
        b.description for b in app.picker.ticks.children
    )


def train(app, epochs=10):
    frame = app.lab.advance(epochs)
    assert not frame.error and not frame.printed and app.lab.canvas.reusable
    return frame


@pytest.fixture
def app(tmp_path):
    return TableApp(tmp_path)


def test_it_opens_on_trained_penguins_and_lists_only_tables(tmp_path):
    for name in ("b.csv", "A.XLSX", "~$A.XLSX", ".hidden.csv", "lesson.ipynb"):
        (tmp_path / name).touch()
    app = TableApp(tmp_path)
    assert [name for name, _ in app.picker.file.options[1:]] == ["A.XLSX", "b.csv"]
    assert np.mean(app.network.predict(app.data.test.X) == app.data.test.y) > 0.95


def test_upload_train_and_predict(app):
    upload(app, "fruit.csv", fruit())
    assert (app.picker.label.value, app.picker.across.value) == ("taste", "size")
    assert "ids: 1 (id)" in message(app)
    new = {"skin": "red", "size": [1, 9], "mass": 4000}
    with pytest.raises(ValueError, match="Press Play"):
        app.predict(new)
    assert "skin = " in train(app).notes
    assert list(app.predict(new)["predicted taste"]) == ["sour", "ripe"]


def test_another_label_starts_again_but_another_view_does_not(app):
    before = train(app, 0)
    app.picker.up.value = "island"
    after = train(app, 0)
    assert after.play["label"] == "epoch 20" and not np.array_equal(before.pixels, after.pixels)
    app.picker.label.value = "sex"
    assert train(app, 0).play["label"] == "epoch 0"
    app.picker.label.value = "species"
    assert train(app, 0).play["label"] == "epoch 20"


def test_an_upload_never_overwrites(app, tmp_path):
    (tmp_path / "fruit.csv").write_text("mine")
    upload(app, "fruit.csv", fruit())
    assert "fruit (2).csv: 120 rows" in message(app)
    upload(app, "fruit.csv", fruit())
    upload(app, "fruit.csv", fruit(80))
    assert {path.name for path in tmp_path.iterdir()} == {"fruit.csv", "fruit (2).csv", "fruit (3).csv"}
    assert (tmp_path / "fruit.csv").read_text() == "mine"
    assert len(app.data.examples.y) == 80


def test_look_again_finds_new_files_and_edits_and_keeps_the_label(app, tmp_path):
    fruit().to_csv(tmp_path / "fruit.csv", index=False)
    app.picker.look_again.click()
    app.picker.file.label = "fruit.csv"
    app.picker.label.value = "skin"
    fruit(80).to_csv(tmp_path / "fruit.csv", index=False)
    app.picker.look_again.click()
    assert (app.data.examples.label, len(app.data.examples.y)) == ("skin", 80)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (b"a,b\n1.5,x\n2.5,x\n", "only one class"),
    ],
)
def test_a_bad_file_is_explained_and_the_app_recovers(app, content, words):
    upload(app, "bad.csv", content, label="b")
    assert words in message(app) and 'role="alert"' in message(app)
    assert "accuracy on" not in train(app).description
    with pytest.raises(ValueError, match="No table"):
        app.predict({})
    upload(app, "fruit.csv", fruit())
    assert "accuracy on" in train(app).description


def test_a_quantity_is_predicted_in_its_own_units(app):
    app.picker.label.value = "body_mass_g"
    assert "average miss in body_mass_g" in train(app, 30).description
    rows = app.data.test_rows
    assert np.mean(abs(app.predict(rows.inputs)["predicted body_mass_g"] - rows.y)) < app.data.baseline / 2


def test_no_score_appears_before_the_learner_chooses_the_label(app):
    upload(app, "fruit.csv", fruit(), label=None)
    assert app.picker.label.value is None and "accuracy" not in train(app).description


def test_one_class_is_explained_and_no_other_label_is_taken(app):
    upload(app, "one.csv", (FILES / "one_class.csv").read_bytes(), label="result")
    assert "only one class" in message(app) and app.picker.label.value == "result"


def test_a_decision_is_taken_back_by_its_tick(app):
    upload(app, "sums.csv", b"name,a,b,taste\nx,1,20,p\ny,2,31,q\nz,4,17,p\nw,3,5,q\nv,9,9,p\nall,19,82,\n")
    app.picker.boxes["text"].value = app.picker.boxes["totals"].value = False
    assert "name" in app.data.examples.inputs and "6 rows" in message(app)
    app.picker.boxes["totals"].value = True
    assert "5 rows" in message(app)


def test_a_workbook_has_a_menu_of_its_sheets(app):
    upload(app, "book.xlsx", (FILES / "hidden_sheet.xlsx").read_bytes(), label="kind")
    assert len(app.data.examples.y) == 20 and app.picker.more.value
    app.picker.sheet.value = "Old"
    assert "sheet 'Old'" in message(app)


def test_new_rows_have_their_own_door_and_go_out_as_text(app, tmp_path):
    upload(app, "fruit.csv", fruit())
    train(app)
    network, door = app.network, app.new_rows
    upload(app, "new.csv", b"note,mass,size,skin\n=1+1,4000,1,red\n<b>,4000,9,red\n", button=door.upload)
    assert app.network is network and "<b>" not in door.message.value
    door.save_csv.click()
    with (tmp_path / "new-predicted.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["note"], row["predicted taste"]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "sour"), ("<b>", "ripe")]


def test_the_button_saves_beside_an_earlier_model_and_a_new_app_goes_on(app, tmp_path):
    upload(app, "fruit.csv", fruit())
    for _ in range(2):
        train(app)
        app.new_rows.save.click()
    first, second = (nnlib.load(tmp_path / name) for name in ("fruit-model.json", "fruit-model (2).json"))
    assert second.predict(fruit()).equals(app.predict(fruit()))
    assert not first.predict(fruit()).equals(app.predict(fruit()))
    assert TableApp(tmp_path).network is app.network


def test_a_file_past_the_limit_gets_a_message(app, tmp_path):
    upload(app, "huge.csv", bytes(50_000_001))
    assert "limit is 50 MB" in message(app) and not list(tmp_path.iterdir())


def test_options_reach_the_learners_file_and_not_the_penguins(tmp_path):
    app = TableApp(tmp_path, inputs=["size"], separator=":")
    upload(app, "fruit.csv", fruit().to_csv(index=False, sep=":").encode())
    assert list(app.data.examples.inputs) == ["size"]
    train(app)  # one input has no map, but the rest is drawn


def test_the_learner_settles_a_doubtful_encoding_for_that_file_alone(app, tmp_path):
    table = pd.DataFrame({"size": np.arange(90) / 4, "taste": ["été", "hiver"] * 45})
    upload(app, "mac.csv", table.to_csv(index=False).encode("mac_roman"))
    assert app.picker.more.value and "mac_roman: été" in app.picker.encoding.options
    app.picker.encoding.value = "mac_roman: été"
    app.picker.label.value = "taste"
    assert app.data.train.classes == ("hiver", "été")
    upload(app, "plain.csv", table)
    assert app.data.train.classes == ("hiver", "été")


def test_look_again_keeps_the_trained_network_of_an_unchanged_table(app):
    before = message(app)
    app.picker.look_again.click()
    assert (train(app, 0).play["label"], message(app)) == ("epoch 20", before)


def test_fifty_classes_and_categories(app):
    words = [f"a_rather_long_name_{i % 50}" for i in range(500)]
    upload(app, "many.csv", pd.DataFrame({"x": np.arange(500) % 7, "from": words, "to": words[::-1]}), "to")
    assert (len(app.data.train.classes), app.picker.up.value) == (50, "from")
    train(app, 1)


@pytest.mark.filterwarnings("ignore:Glyph")  # not every machine has a Chinese font
def test_names_appear_as_typed(app):
    table = fruit().rename(columns={"size": COST, "skin": BOLD, "taste": MELON})
    table[MELON] = table[MELON].map({"ripe": "$1 or $2", "sour": "_" + MELON})
    table[BOLD] = table[BOLD].replace({"red": "$a$", "gold": "<i>"})
    upload(app, "a&amp;b.csv", table, MELON)
    app.picker.up.value = BOLD
    assert {BOLD, COST, MELON} <= set(dict(app.picker.label.options))
    assert BOLD not in app.picker.message.value
    assert all(name in message(app) for name in (MELON, "a&amp;b.csv"))
    with mock.patch.object(RendererAgg, "draw_text", autospec=True, side_effect=RendererAgg.draw_text) as pen:
        assert not app.lab.frame().error
    drawn = {call.args[4] for call in pen.call_args_list if not call.kwargs["ismath"]}
    assert {BOLD, COST, "$1 or $2", "_" + MELON, "$a$", "<i>"} <= drawn


@pytest.mark.parametrize("pair", [("size", "mass"), ("skin", "size"), ("mass", "skin")])
def test_the_map_asks_about_the_rows_that_it_shows(pair):
    data = prepare(fruit(), "taste")
    fine = data.grid(*pair, size=7)
    xs, ys = (np.arange(len(axis)) if axis.dtype == object else axis for axis in (fine.xs, fine.ys))
    points = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
    assert np.allclose(data.grid(*pair, size=2).at(points), fine.X)


def test_a_frame_on_a_big_table_does_a_bounded_amount_of_work(app):
    upload(app, "big.csv", fruit(120_000))
    frame = app.lab.frame([("play", 4)])
    with mock.patch.object(Network, "forward", autospec=True, side_effect=Network.forward) as forward:
        app.lab.frame()
    linear = app.play.value["linear"].network
    assert sum(len(call.args[1]) for call in forward.call_args_list if call.args[0] is linear) == 25_000
    assert sum(len(call.args[1]) for call in forward.call_args_list) < 2 * 25_000 + 10_000  # and the map
    assert "400 of the test rows" in frame.description and "25,000 of 30,000" in frame.description
    assert frame.play["label"] in ("epoch 0", "epoch 1")  # even flat out, it stops to draw
