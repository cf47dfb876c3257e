"""A run's network, written out as code. It holds the weights themselves, so no edit can be left out."""

from typing import Any

from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES, OF_TRAINING
from nnlib.arrays import Array

SCRIPT = """\
import numpy as np
import nnlib


def inputs(points):
    x1, x2 = np.transpose({scaled})
    return np.column_stack([{features}])


network = nnlib.Network({network.sizes}, "{network.activation.name}", output="{network.output}")
network.weights = {weights}
network.biases = {biases}

{data}
# To train it further: nnlib.train(network, inputs(train.X), train.y, {settings})
print(f"validation loss {{network.loss(inputs(validation.X), validation.y):.3g}}")"""
ACCURACY = """
print(f"validation accuracy {np.mean(network.predict(inputs(validation.X)) == validation.y):.1%}")"""


def script(run: Run) -> str:
    setup, task, network = run.setup, run.task, run.network
    network.check_parameters()
    scaled = f"(np.asarray(points) - {task.centre.tolist()}) / {task.spread.tolist()}"
    return SCRIPT.format(
        network=network,
        data=_data(run),
        scaled=scaled.replace("inf", "np.inf") if task.own else "points",
        features=", ".join(FEATURES[name].code for name in setup.features),
        weights=_arrays(network.weights),
        biases=_arrays(network.biases),
        settings=_keywords({name: value for name, value in setup.part(OF_TRAINING).items() if value}),
    ) + (ACCURACY if task.train.classes else "")


def _data(run: Run) -> str:
    """A toy dataset by name. Any other points are written out, so that the code needs no variable."""
    setup, task = run.setup, run.task
    if run.train is task.train and not task.own:
        data = f"data = nnlib.datasets.{setup.data}({_keywords(setup.toy_options())})"
        return f"{data}\ntrain, validation = data.split({setup.test_share}, seed={setup.data_seed})"
    lines = [
        f"{name} = nnlib.datasets.Dataset({part.X.tolist()}, {part.y.tolist()}, classes={part.classes})"
        for name, part in {"train": run.train, "validation": task.test}.items()
    ]
    if task.own and not task.train.classes:
        lines.insert(0, f"# Here y, like the network's answer, is (your y - {task.middle}) / {task.reach}.")
    return "\n".join(lines)


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _arrays(arrays: list[Array]) -> str:
    """With every digit, and a line for each row."""
    lines = "".join(f"    np.array({array.tolist()}),\n" for array in arrays)
    return "[\n" + lines.replace("], [", "],\n              [") + "]"
