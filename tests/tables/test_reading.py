import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from nnlib.tables import files, read_table, workbooks

PLAIN = "length,mass,kind\n1.5,20,cat\n2.25,31,dog\n3.5,47,cat\n4.75,52,dog\n6.5,18,cat\n"
VALUES = {
    "length": [1.5, 2.25, 3.5, 4.75, 6.5],
    "mass": [20, 31, 47, 52, 18],
    "kind": ["cat", "dog"] * 2 + ["cat"],
}
HEADER, BODY = PLAIN.split("\n", 1)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(data)
        try:
            return read_table(path, **options)
        finally:
            assert path.read_bytes() == data

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def values(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (PLAIN, "header in row 1"),
        ("My pets\n\n" + PLAIN, "title skipped (row 1)"),
        ("My pets,,\n,,\n" + PLAIN, "header in row 3"),
        ("Pets, weighed in May\nExported,2024\n" + PLAIN, "title skipped (row 1, 2)"),
        ("sep=;\n" + PLAIN.replace(",", ";"), "semicolons"),
        (PLAIN.replace(",", ";").replace(".", ","), "decimal comma"),
        (PLAIN.replace(",", " , "), "commas"),
        (PLAIN.replace(",", "    "), "spaces"),
        (PLAIN.replace("\n", ",\n"), "3 columns"),
        (PLAIN.replace("kind", "kind,"), "3 columns"),
        (PLAIN.replace(",", "\t").replace("47\t", "47\t\t"), "collapsed (row 4)"),
        (PLAIN.replace("3.5", f"\nMore pets\n{HEADER}\n3.5"), "repeated names: 2 (row 5, row 6)"),
        (f"{HEADER}\n(m),(kg),\n{BODY}", "repeated names: 1 (row 2)"),
        (f"{HEADER}\n,[kg],\n{BODY}", "repeated names: 1 (row 2)"),
        (PLAIN.replace("1.5", "１．５"), "decimal point"),
        (f"{HEADER}\n-,$,\n{BODY}", "repeated names: 1 (row 2)"),
        (PLAIN + "Total,168,\n", "totals or averages: 1 (row 7)"),
        (PLAIN + "18.5,168,\n", "totals or averages: 1 (row 7)"),
        (PLAIN + "\nSource: my garden\n", "repeated names: 1 (row 8)"),
    ],
)
def test_quirks_leave_the_values_alone_and_are_reported(read, capsys, content, said):
    table = read(content)
    assert values(table) == VALUES
    assert said in table.attrs["assumed"]
    assert capsys.readouterr().out == table.attrs["assumed"] + "\n"


@pytest.mark.parametrize("seed", range(150))
def test_a_table_saved_any_way_gives_the_same_values(read, seed):
    rng = np.random.default_rng(seed)
    m = rng.integers(8, 40)
    columns = {
        "cost $ (in $)": (rng.normal(0, 3000, m).round(2)).tolist(),
        "<b>x</b>": rng.integers(0, 90_000, m).tolist(),
        "gappy": [None if i % 5 == 3 else i / 4 for i in range(m)],
        "好瓜": rng.permutation(np.resize(["yes", "no, not", 'a "b"; c'], m)).tolist(),
    }
    columns = {name: columns[name] for name in rng.permutation(list(columns)).tolist()}
    separator, marks = rng.choice(list(",;\t| ")), rng.choice([",.", ".,", " ,"])
    grouping, gap, header = rng.choice(["", ","]), rng.choice(["", "NA", "?", "#N/A"]), rng.random() < 0.7

    def typed(cell):
        if cell is None or isinstance(cell, str):
            return cell or gap
        return format(cell, grouping).translate(str.maketrans(",.", marks))

    rows = [list(columns)] * header + [list(map(typed, row)) for row in zip(*columns.values(), strict=True)]
    rows.insert(rng.integers(len(rows)), [])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n", "\r"]))
    writer.writerows([["Survey"]] * rng.integers(2) + rows)
    table = read(text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert list(values(table).values()) == list(columns.values())
    assert list(table) == (list(columns) if header else [f"column {j}" for j in (1, 2, 3, 4)])


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["durée", "catégorie", "élevé", "modéré"]),
        ("cp1251", ["возраст", "город", "Москва", "Казань"]),
        ("gbk", ["密度", "颜色", "青绿", "乌黑"]),
    ],
)
def test_excel_encodings(read, encoding, words):
    table = pd.DataFrame({words[0]: np.arange(10) / 4, words[1]: words[2:] * 5})
    found = read(table.to_csv(index=False).encode(encoding))
    assert values(found) == values(table)
    assert f"text ({words[0]}, " in found.attrs["assumed"]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("cp1252", "niño"), ("cp1252", "São Paulo"), ("cp1252", "price (£)"), ("cp1252", "area m²"),
        ("cp1250", "średni"), ("cp1251", "Казань"), ("gbk", "北京"), ("cp1252", "m³"), ("cp1251", "Ж"),
        ("cp1250", "Łódź"), ("cp1250", "Gdańsk"), ("utf-16-le", "北京"), ("utf-16-be", "été"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("rows", [20, 5000])
def test_one_foreign_word_is_read_as_typed_or_asked_about(read, encoding, word, rows):
    table = pd.DataFrame({"size": np.arange(rows) / 4, "kind": ["plain"] * (rows - 1) + [word]})
    data = table.to_csv(index=False).encode(encoding)
    try:
        found = read(data)
    except ValueError as error:
        assert "encoding=" in str(error) and "UTF-8" in str(error)
        found = read(data, encoding=encoding)
    assert values(found) == values(table)


def test_the_question_shows_each_spelling(read):
    with pytest.raises(ValueError, match=r'"windows-1250" for Gdańsk.*"windows-1252" for Gdañsk'):
        read(PLAIN.replace("mass", "Gdańsk").encode("cp1250"))


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1253", "μήκος"), ("cp1256", "الطول"), ("mac_roman", "durée")]
)
def test_any_encoding_can_be_named(read, encoding, word):
    assert list(read(PLAIN.replace("mass", word).encode(encoding), encoding=encoding))[1] == word


def test_an_accent_far_down_the_file_is_seen(read):
    assert read(PLAIN + BODY * 5000 + "1.5,3,café\n").kind.iloc[-1] == "café"


@pytest.mark.parametrize(
    ("content", "message", "option", "column", "first"),
    [
        ("pay;kind\n19.000;a\n21.500;b\n", "decimal=','", {"decimal": ","}, "pay", 19000),
        ("pay\tkind\n19,000\ta\n21,500\tb\n", "decimal='.'", {"decimal": "."}, "pay", 19000),
        ("0,1,2\n5.5,3.1,0\n4.2,8.5,1\n", "header=True", {"header": True}, "0", 5.5),
        ("ann,red\nbob,blue\ncy,green\n", "header=False", {"header": False}, "column 1", "ann"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, message, option, column, first):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **option)[column][0] == first


def test_other_columns_settle_a_thousands_separator(read):
    assert read("pay;height\n19.000;1,72\n21.500;1,8\n").pay.tolist() == [19000, 21500]


def test_years_as_names(read):
    table = read("country,2019,2020\nPeru,5.5,6.1\nChad,3.2,2.9\nFiji,4.4,4.1\n")
    assert list(table) == ["country", "2019", "2020"]


def test_a_stray_word_is_a_reported_gap(read):
    table = read(PLAIN.replace("47", "4 7"))
    assert values(table)["mass"] == [20, 31, None, 52, 18]
    assert "'4 7' in row 4" in table.attrs["assumed"]


def test_what_only_looks_like_a_quirk_is_kept(read):
    rows = [["Average", "3+", "None", "-", "12345678901234567891"], ["Good", "1", "Some", "+", "7"]] * 3
    rows += [["Poor", "2", "Some", "+", "8"]] * 12
    table = read("\n".join(f"{','.join(row)},{i}" for i, row in enumerate(rows)))
    assert table.iloc[:, :5].to_numpy().tolist() == rows
    assert values(read(PLAIN.replace(",47,", ",,")))["kind"] == VALUES["kind"]
    assert len(read("name,score,grade\nann,5,Good\nAverage,3,Poor\nbob,1,Good\n")) == 3


def test_money_and_percentages(read):
    table = read('cost,share\n"$1,200.50",12%\n($30.00),7.5%\n−$4.25,80%\n')
    assert values(table) == {"cost": [1200.5, -30, -4.25], "share": [12, 7.5, 80]}


def test_each_guess_can_be_overridden(read):
    content = "a:b:c\nzone:code:n\nNA:007:-99\nÉU:012:4\n".encode("cp850")
    table = read(
        content, encoding="cp850", separator=":", skip=1, header=True, missing=["-99"], text=["code"]
    )
    assert values(table) == {"zone": ["NA", "ÉU"], "code": ["007", "012"], "n": [None, 4]}


def test_a_workbook_with_notes_first_and_the_table_off_the_corner(read):
    rows = [[None, *row] for row in [list(VALUES), *zip(*VALUES.values(), strict=True)]]
    data = workbook(Notes=[["Read me"]] * 30, Pets=[["My pets"], [], *rows], Small=[["a", "b"], [1.234, 2]])
    assert values(read(data)) == VALUES
    assert values(read(data, sheet="Small")) == {"a": [1.234], "b": [2]}
    with pytest.raises(ValueError, match=r"no sheet 'Cats'.*Pets"):
        read(data, sheet="Cats")


def picture():
    Image.new("RGB", (40, 40), "red").save(data := io.BytesIO(), "png")
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (picture(), "picture"),
        (HEADER, "header but no rows"),
        ("mass\n1\n2\n", "separator"),
        (PLAIN.replace("47", "47,5"), "row 4 has 4 cells"),
        (PLAIN.replace("47,", ""), "row 4 has 2 cells"),
        ("a   b   c\n1   5   2\n4       9\n7   3   8\n", "row 3 has 2 cells"),
        (PLAIN.replace("47", '"47'), "quotation mark"),
        (b"PK\x03\x04 cut short", "damaged"),
        (("1," * 1000 + "1\n") * 3, "limit is 1,000"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_refusal_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(ValueError, match=rf"table\.csv.*{message}"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(ValueError, match="No such file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="cannot be opened"):
        read_table(tmp_path)


def test_size_limits(read, monkeypatch):
    data = workbook(Pets=[["a", "b"], [1, 2]])
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    for limit, size, content in [
        ("MAX_UNPACKED_BYTES", unpacked, data),
        ("MAX_CELLS", 18, PLAIN),
        ("MAX_BYTES", len(PLAIN), PLAIN),
    ]:
        with monkeypatch.context() as patch:
            home = workbooks if "UNPACKED" in limit else files
            patch.setattr(home, limit, size)
            read(content)
            patch.setattr(home, limit, size - 1)
            with pytest.raises(ValueError, match="the limit is"):
                read(content)
