"""The playground flat out in a real browser, beside a plain NumPy loop that draws nothing."""

import inspect
import time
from contextlib import redirect_stdout
from itertools import pairwise
from statistics import median

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks import probe
from benchmarks.bench import bench, table
from nnlib import datasets
from nnlib.apps import playground
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import PRESETS
from nnlib.apps.playground.task import Task
from nnlib.labs.page.view import encode
from tools.browser import ask, show_lab

NETWORKS = [[4, 2], [8, 8], [8] * 6]
DRAGS = {"points": np.r_[20:1001:10], "noise": np.r_[0:101] / 100, "test_share": np.r_[10:91] / 100}
LOOP_NEEDS = "import time, numpy as np; from itertools import pairwise; from nnlib import datasets"
CELL = "from nnlib.apps import playground\npg = playground(learning_rate=0.03)"


def plain_loop(hidden: list[int], seconds: float = 2) -> float:
    """Epochs a second for the same work (250 points, batches of 10, tanh), written as a textbook would."""
    data, rng = datasets.circle(250), np.random.default_rng(0)
    W = [rng.normal(0, n**-0.5, (n, k)) for n, k in pairwise([2, *hidden, 1])]
    b = [np.zeros(w.shape[1]) for w in W]
    epochs, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        for rows in rng.permutation(250).reshape(-1, 10):
            layers = [data.X[rows]]
            for i in range(len(hidden)):
                layers.append(np.tanh(layers[-1] @ W[i] + b[i]))
            delta = (1 / (1 + np.exp(-(layers[-1] @ W[-1] + b[-1]))) - data.y[rows, None]) / 10
            for i in reversed(range(len(W))):
                dW, db = layers[i].T @ delta, delta.sum(axis=0)
                if i > 0:
                    delta = delta @ W[i].T * (1 - layers[i] ** 2)
                W[i] -= 0.03 * dW
                b[i] -= 0.03 * db
        epochs += 1
    return epochs / (time.perf_counter() - start)


def flat_out(lab: Locator, hidden: list[int]) -> list[float]:
    """Epochs a second in play and in the plain loop, their ratio, pictures a second, and ms to pause."""
    ask(lab.page, f"pg.set(hidden={hidden})")
    timing = probe.play(lab, steps=0, speed=4)
    ours = int(ask(lab.page, "print(pg.trainer.epochs)")) / (2 + timing.trail / 1000)
    loop = float(ask(lab.page, f"{LOOP_NEEDS}\n{inspect.getsource(plain_loop)}\nprint(plain_loop({hidden}))"))
    return [ours, loop, ours / loop, timing.fps, timing.trail]


def spiral(seed: int) -> tuple[int | None, float]:
    """The first epoch, of 500, at which the preset has 95% of held-out points right; and the seconds."""
    start, setup = time.perf_counter(), PRESETS["spiral"].but(seed=seed, data_seed=seed)
    run = Run(setup, Task(setup))
    while run.epochs < 500 and run.validation_accuracy < 0.95:
        run.epoch()
    return run.epochs if run.validation_accuracy >= 0.95 else None, time.perf_counter() - start


def slider(name: str, values: list[float]) -> float:
    """The median milliseconds of processor time for a frame of a drag, drawn and encoded."""
    with redirect_stdout(None):
        lab, times = playground().lab, []
    for value in values:
        start = time.process_time()
        pixels = lab.frame([], {name: value}, moving=True).pixels
        assert pixels is not None
        encode(pixels, sharp=False)
        times.append(1000 * (time.process_time() - start))
    return median(times)


def beside_the_loop(page: Page) -> None:
    """`page` has run CELL."""
    rounds = [[flat_out(show_lab(page, 0), hidden) for hidden in NETWORKS] for _ in range(3)]
    rows = [
        ["-".join(map(str, [2, *hidden, 1])), *map(median, zip(*runs, strict=True))]
        for hidden, *runs in zip(NETWORKS, *rounds, strict=True)
    ]
    header = ["network", "epochs a second", "plain loop", "ratio", "pictures a second", "pause, ms"]
    table("The playground, flat out: medians of 3 alternating runs", header, rows)


def main() -> None:
    drags = [[name, slider(name, values.tolist())] for name, values in DRAGS.items()]
    table("The sliders that make new data", ["slider", "processor time a frame, ms"], drags)
    with bench() as on, on.running([CELL]) as (page, _):
        beside_the_loop(page)
    table("The spiral preset to 95%", ["seed", "epoch", "seconds"], [[s, *spiral(s)] for s in range(10)])
