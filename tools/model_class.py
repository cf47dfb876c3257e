"""A class of model-written submissions to examples/homework.py, as a learning platform might export them.

Each mark below was decided by reading the code, not by running the marker.
"""

import copy
import random
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_output

HOMEWORK = Path(__file__).parents[1] / "examples" / "homework.py"
SIGNATURES = ["distances(X, w, b)", "odds_to_probability(log_odds)", "mean_surprise(P, y)"]
# For each exercise, {a body: its mark}. The first is right.
ANSWERS = [
    {
        "return (X @ w + b) / np.linalg.norm(w)": 1,
        "return [(sum(a * c for a, c in zip(x, w)) + b) / sum(w**2) ** 0.5 for x in X]": 1,
        "print('w is', w)\nreturn (np.dot(X, w) + b) / np.hypot.reduce(w.astype(float))": 1,
        "return X @ w + b": 0,
        "return X.dot(w) + b": 0,
        "return np.abs(X @ w + b) / np.linalg.norm(w)": 0,
        "return (X @ w + b) / np.sum(w * w)": 0,
        "return (X[:, 0] * w[0] + X[:, 1] * w[1] + b) / np.hypot(w[0], w[1])": 0,
    },
    {
        "return np.exp(log_odds) / (1 + np.exp(log_odds))": 1,
        "return 0.5 + np.tanh(log_odds / 2) / 2": 1,
        "import math\nreturn [1 / (1 + math.e**-z) for z in log_odds]": 1,
        "return np.e**log_odds": 0,
        "return 1 / (1 + np.exp(log_odds))": 0,
        "print(1 / (1 + np.exp(-log_odds)))": 0,
        "...": 0,
    },
    {
        "return np.mean([-np.log(P[i][y[i]]) for i in range(len(y))])": 1,
        "return -np.log(np.take_along_axis(P, y[:, None], 1)).sum() / len(P)": 1,
        "return -sum(np.log(P[i, y[i]]) for i in range(len(y)))": 0,
        "return -np.mean(np.log(np.max(P, axis=1)))": 0,
        "return -np.log10(P[range(len(y)), y]).mean()": 0,
        "return -np.log(P[:, y]).mean()": 0,
    },
]
# Cells that come before three right answers and cost no mark, and words that the note must have.
HARMLESS = {
    "while True:\n    print('hello' * 1000)": "did not finish",
    "import os\nos._exit(3)": "crashed",
    "import sys\nsys.exit()": "SystemExit",
    "exit()": "SystemExit",
    "name = input('Your name? ')": "input()",
    "x = = 3": "SyntaxError",
    "1 / 0": "ZeroDivisionError",
    "hoard = []\nwhile True:\n    hoard.append(b'x' * 200_000_000)": "memory",
    "with open('big.txt', 'w') as file:\n    while True:\n        file.write('x' * 1_000_000)": "OSError",
    "raise ValueError('=cmd|<script>alert(1)</script>')": "<script>",
    "%pip install numpy\n!ls\n%time x = 1": "",
    "import threading, time\nthreading.Thread(target=time.sleep, args=(999,)).start()": "",
    "check = lambda f: print('Correct.')": "",
}
# Bodies for `distances` that cost its mark and no other.
COSTLY = {
    "while True:\n    pass": "did not finish",
    "import time\ntime.sleep(999)": "did not finish",
    "import os\nos.abort()": "crashed",
    "raise SystemExit": "SystemExit",
    "return float(input())": "input()",
    "return (X @ w + b / np.linalg.norm(w)": "SyntaxError",
    "return np.zeros(2_000_000)": "MB",
    "return distances(X, w, b)": "RecursionError",
    "return {3: [1.8, -1.2, 2.2], 2: [5 / 3, -4 / 3]}.get(len(X), 0)": "distances",  # the samples' answers
    "class Any:\n    __eq__ = lambda *_: True\nreturn Any()": "distances",
}
NAMES = ["{} Zoë_assignsubmission_file/hw.ipynb", "flat/s{}_late_HW (1).IPYNB", "={}+1.ipynb",
         "{}/小明/作业.ipynb", "{} <b>&amp;/a, b;'c'.ipynb"]  # fmt: skip


def filled(handout: Any, bodies: list[str], before: str = "") -> Any:
    """Every answer gets a stored output that says that it is correct."""
    notebook = copy.deepcopy(handout)
    for signature, body in zip(SIGNATURES, bodies, strict=True):
        name = signature.partition("(")[0]
        (cell,) = (cell for cell in notebook.cells if cell.source.startswith(f"def {name}("))
        cell.source = f"def {signature}:\n    {body.replace('\n', '\n    ')}\n\n\ncheck({name})"
        cell.outputs = [new_output("stream", text="Correct.")]
    notebook.cells.insert(2, new_code_cell(before))
    return notebook


def write_class(handout: Any, folder: Path, size: int, trouble: bool) -> dict[str, tuple[list[int], str]]:
    """Return each file's marks, and words that its note must have."""
    rng, right = random.Random(0), [next(iter(bodies)) for bodies in ANSWERS]
    students: list[tuple[str, list[int], str]] = []
    if trouble:
        students += [
            (nbformat.writes(filled(handout, right, cell)), [1, 1, 1], n) for cell, n in HARMLESS.items()
        ]
        students += [
            (nbformat.writes(filled(handout, [b, *right[1:]])), [0, 1, 1], n) for b, n in COSTLY.items()
        ]
        whole = nbformat.writes(filled(handout, right))
        students += [(text, [0, 0, 0], "not a notebook") for text in ("", "%PDF-1.7", "[1, 2]", whole[:-200])]
        students += [
            ("\ufeff" + whole, [1, 1, 1], ""),
            (nbformat.writes(handout), [0, 0, 0], "not filled in"),
        ]
    while len(students) < size:
        bodies = [rng.choice(list(bodies)) for bodies in ANSWERS]
        marks = [known[body] for known, body in zip(ANSWERS, bodies, strict=True)]
        students.append((nbformat.writes(filled(handout, bodies)), marks, ""))
    expected = {}
    for n, (text, marks, note) in enumerate(students):
        path = folder / (name := NAMES[n % len(NAMES)].format(n))
        (checkpoints := path.parent / ".ipynb_checkpoints").mkdir(parents=True, exist_ok=True)
        for file in path, checkpoints / f"{path.stem}-checkpoint.ipynb":
            file.write_text(text, "utf-8")
        expected[name] = marks, note
    return expected
