"""A run, written out as a few lines of nnlib code that repeat it."""

from typing import Any

from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES
from nnlib.apps.playground.task import Own, toy_options


def script(run: Run, playground: str = "pg") -> str:
    """`playground` is the variable from which the lines can fetch edited points."""
    setup = run.setup
    by_hand = {"points": run.diary.points_edited, "weights": run.weights_edited}
    edited = " and ".join(name for name, was in by_hand.items() if was)
    caveat = f"# You edited {edited} by hand. These lines leave that out, so they end with other weights."
    output = "" if run.task.train.classes else ', output="linear"'
    lines = [
        *([caveat] if edited else []),
        "import numpy as np",
        "import nnlib",
        "",
        *_data(run, playground),
        f"inputs = np.column_stack([{', '.join(FEATURES[name].code for name in setup.features)}])",
        f'network = nnlib.Network({run.network.sizes}, "{setup.activation}", seed={setup.seed}{output})',
        *_training(run),
    ]
    return "\n".join(lines)


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _data(run: Run, playground: str) -> list[str]:
    setup, task, own = run.setup, run.task, run.task.own
    split = f"train, test = data.split({setup.test_share}, seed={setup.data_seed})"
    if run.first_points is not task.train:
        source = [
            f"train = {playground}.trainer.first_points  # your playground holds the points that you edited"
        ]
    elif own is None:
        source = [f"data = nnlib.datasets.{setup.data}({_keywords(toy_options(setup))})", split]
    else:
        source = [
            "# X and y are the ones that you gave the playground.",
            f"data = nnlib.datasets.Dataset(X, {_answers(own)})",
            split,
        ]
    if own is None:
        return [*source, "x1, x2 = train.X.T"]
    return [
        *source,
        f"centre, spread = {task.centre}, {task.spread}",
        "x1, x2 = ((train.X - centre) / spread).T",
    ]


def _answers(own: Own) -> str:
    if own.labels is None:
        return f"(np.ravel(y).astype(float) - {own.middle!r}) / {own.reach!r}, classes=()"
    return "np.unique(np.ravel(y).tolist(), return_inverse=True)[1]"


def _training(run: Run) -> list[str]:
    stages = run.diary.stages or ((0, run.settings),)
    now = stages[0][1]
    said = {name: value for name, value in now.items() if value or name == "learning_rate"}
    options, m = _keywords({**said, "seed": run.seed}), len(run.first_points.X)
    if len(stages) == 1 and run.steps == run.epochs * len(range(0, m, now["batch_size"] or m)):
        return [f"nnlib.train(network, inputs, train.y, epochs={run.epochs}, {options})"]
    lines = [f"trainer = nnlib.Trainer(network, inputs, train.y, {options})"]
    ends = [*(step for step, _ in stages[1:]), run.steps]
    for (_, settings), end in zip(stages, ends, strict=True):
        lines += [f"trainer.{name} = {value!r}" for name, value in settings.items() if value != now[name]]
        lines += [f"while trainer.steps < {end}:", "    trainer.step()"]
        now = settings
    return lines
