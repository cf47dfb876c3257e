"""Time and memory to read and prepare a table, Play's delay on it, and how often encodings are guessed right.

python -m benchmarks tables
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from nnlib.prepare import prepare
from nnlib.tables import read_table

SIZES = (1_000, 10_000, 100_000)
WORDS = {
    "French": "âge durée région catégorie élevé faible été hiver côte Genève Orléans prix poids oui non",
    "German": "Größe Länge Höhe Straße grün weiß groß klein München Köln Zürich Preis Alter ja nein",
    "Spanish": "año tamaño país categoría sí no pequeño grande Málaga León Córdoba precio edad niño peso",
    "Portuguese": "região preço média não sim Belém ação tamanho idade peso saúde cor número fácil país",
    "Italian": "età città qualità sì no perché più prezzo peso caffè Forlì grande piccolo colore unità",
    "Nordic": "ålder längd höjd färg grön röd blå Tromsø Göteborg pris vikt ja nej små større",
    "English with signs": "temp_°C price_£ cost_€ µg area_m² café naïve size age yes no red Bob’s weight A–B",
    "Polish": "wiek płeć długość średni mały duży Łódź Kraków Gdańsk żółty cena waga tak nie ilość",
    "Czech": "věk výška délka třída malý velký Plzeň Brno červený žlutý cena váha ano ne počet",
    "Russian": "возраст рост вес город класс да нет Москва Казань большой малый цена красный пол длина",
    "Chinese": "年龄 身高 体重 城市 类别 是 否 北京 上海 颜色 价格 密度 红色 性别 长度",
    "Traditional Chinese": "年齡 身高 體重 城市 類別 是 否 臺北 高雄 顏色 價格 密度 紅色 性別 長度",
    "English with Russian": "code age пол class да нет name score м ж weight кг x y type",
    "English with Chinese": "code age 性别 class 是 否 name score A级 B级 weight 男 女 height type",
    "Japanese": "年齢 身長 体重 都市 クラス はい いいえ 東京 大阪 サイズ 価格 密度 赤 性別 長さ",
}
UNICODE = {encoding: list(WORDS) for encoding in ("utf-8", "utf-8-sig", "utf-16")}
LEGACY = [
    ("cp1252", ["French", "German", "Spanish"]), ("cp1252", ["Portuguese", "Italian", "Nordic"]),
    ("cp1252", ["English with signs"]), ("cp1250", ["Polish", "Czech"]), ("cp1251", ["Russian"]),
    ("cp1251", ["English with Russian"]), ("gbk", ["Chinese"]), ("gbk", ["English with Chinese"]),
    ("big5", ["Traditional Chinese"]), ("cp932", ["Japanese"]),
]  # fmt: skip


def write_table(path: Path, rows: int) -> None:
    """Twenty columns: an id, 15 of numbers (one with gaps), 3 of categories and a label."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"id": np.arange(rows)} | {f"x{j}": rng.normal(50, 20, rows).round(4) for j in range(15)}
    )
    table.loc[rng.random(rows) < 0.02, "x0"] = np.nan
    for name in ("a", "b", "c", "label"):
        table[name] = rng.choice(["red", "green", "blue", "café"], rows)
    (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False)


def measure(path: Path) -> tuple[float, float]:
    """Seconds, and the whole process's peak memory in MB."""
    start = time.perf_counter()
    data = prepare(read_table(path, quiet=True), "label")
    assert len(data.train.X) > len(data.test.X)  # they are encoded on first use
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def frame_times(path: Path, frames: int = 100) -> list[float]:
    """Milliseconds from each of Play's requests to its picture, training included, in the table app."""
    from nnlib.apps.table_app import TableApp  # here, so that matplotlib is no part of the memory measured

    app = TableApp(path.parent)
    app.picker.file.value = path
    app.picker.label.value = "label"
    app.lab.frame()
    times = []
    for _ in range(frames):
        start = time.perf_counter()
        frame = app.lab.frame([("play", 1)])
        times.append(1000 * (time.perf_counter() - start))
        assert not frame.error
    return times


def in_fresh_process(function: Any, *arguments: Any) -> Any:
    """Peak memory never falls, so each job needs a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def outcomes(path: Path, encoding: str, languages: list[str], tables: int = 100) -> list[int]:
    """How many small tables come back just as typed, how many get a message, and how many are garbled."""
    rng, hits, asked = np.random.default_rng(0), 0, 0
    for _ in range(tables):
        words = rng.permutation(WORDS[rng.choice(languages)].split()).tolist()
        rows = rng.integers(5, 100)
        table = pd.DataFrame({name: rng.normal(50, 20, rows).round(1) for name in words[:3]})
        table[words[3]] = rng.choice(words[4:7], rows)
        table.to_csv(path, index=False, encoding=encoding)
        try:
            hits += read_table(path, quiet=True).equals(table)
        except ValueError:
            asked += 1
    return [hits, asked, tables - hits - asked]


def main() -> None:
    from benchmarks.bench import table  # here, so that the browser's driver is no part of the memory measured

    with tempfile.TemporaryDirectory() as folder:
        rows = []
        for suffix, size in product(("csv", "xlsx"), SIZES):
            path = Path(folder, f"table.{suffix}")
            in_fresh_process(write_table, path, size)
            runs = [in_fresh_process(measure, path) for _ in range(3)]
            rows.append([suffix, size, *map(median, zip(*runs, strict=True))])
        table("Read and prepare 20 columns: medians of 3", ["file", "rows", "seconds", "peak MB"], rows)
        times = in_fresh_process(frame_times, Path(folder, "table.csv"))
        table(
            "Play on the largest, in the kernel", ["median, ms", "worst, ms"], [[median(times), max(times)]]
        )
        rows = [
            [
                name,
                "all" if name in UNICODE else ", ".join(words),
                *outcomes(Path(folder, "t.csv"), name, words),
            ]
            for name, words in [*UNICODE.items(), *LEGACY]
        ]
        table("Encodings, of 100 tables each", ["encoding", "words", "right", "message", "garbled"], rows)
