"""`import nnlib`, `check`, and `train` beside scikit-learn doing the same work."""

import subprocess
import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median

from sklearn.neural_network import MLPClassifier

from benchmarks.bench import table
from nnlib import Network, datasets, train
from nnlib.datasets import Dataset
from nnlib.exercises import check
from nnlib.exercises.catalogue import course_exercises


def seconds(*jobs: Callable[[], object], runs: int = 5) -> list[float]:
    """The median time of each job, run in turn."""
    rounds = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def beside_scikit_learn(data: Dataset, hidden: list[int], batch: int, epochs: int) -> list[object]:
    sizes = [data.X.shape[1], *hidden, 1 if len(data.classes) == 2 else len(data.classes)]
    peer = MLPClassifier(
        hidden, "tanh", solver="sgd", alpha=0, batch_size=batch, learning_rate_init=0.03, momentum=0,
        max_iter=epochs, n_iter_no_change=epochs,
    )  # fmt: skip
    with warnings.catch_warnings(action="ignore"):  # it warns that it ran all its epochs
        ours, theirs = seconds(
            lambda: train(Network(sizes), data.X, data.y, epochs, learning_rate=0.03, batch_size=batch),
            lambda: peer.fit(data.X, data.y),
        )
    return ["-".join(map(str, sizes)), len(data.X), batch, epochs / ours, epochs / theirs, theirs / ours]


def main() -> None:
    modules = ["numpy", "nnlib", "nnlib.exercises", "nnlib.labs"]
    imports = seconds(
        *(partial(subprocess.check_call, [sys.executable, "-c", f"import {m}"]) for m in modules)
    )
    table("Starting Python and importing", ["module", "seconds"], zip(modules, imports, strict=True))

    checks = [
        (1000 * seconds(partial(check, answer, exercise), runs=3)[0], exercise.name)
        for exercise in course_exercises()
        for answer in (exercise.solution, *(wrong for _, wrong in exercise.wrong_functions()))
    ]
    table("check, on every solution and known mistake", ["answers", "median, ms", "slowest, ms", "which"],
          [[len(checks), median(ms for ms, _ in checks), *max(checks)]])  # fmt: skip

    small = datasets.circle(250)
    work = [
        (small, [4, 2], 10, 200), (small, [8, 8], 10, 200), (small, [8] * 6, 10, 100),
        (small, [8, 8], 250, 1000), (datasets.circle(200), [7], 200, 1000), (datasets.digits(), [32], 32, 30),
        (datasets.spiral(100_000), [16, 16], 32, 2),
    ]  # fmt: skip
    table("train, in epochs a second", ["network", "rows", "batch", "nnlib", "scikit-learn", "ratio"],
          [beside_scikit_learn(*job) for job in work])  # fmt: skip
