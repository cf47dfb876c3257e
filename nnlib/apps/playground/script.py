"""A run's network, written out as code. It holds the weights themselves, so no edit can be left out."""

from typing import Any

from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES, OF_TRAINING
from nnlib.arrays import Array

SCRIPT = """\
import numpy as np
import nnlib

{data}
train, validation = data.split({setup.test_share}, seed={setup.data_seed})


def inputs(points):
    x1, x2 = np.transpose({scaled})
    return np.column_stack([{features}])


network = nnlib.Network({network.sizes}, "{setup.activation}", output="{network.output}")
network.weights = {weights}
network.biases = {biases}
# To train it further: nnlib.train(network, inputs(train.X), train.y, {settings})

print(f"validation loss {{network.loss(inputs(validation.X), validation.y):.3g}}")"""
ACCURACY = """
print(f"validation accuracy {np.mean(network.predict(inputs(validation.X)) == validation.y):.1%}")"""


def script(run: Run) -> str:
    setup, task, network = run.setup, run.task, run.network
    network.check_parameters()
    data, scaled = f"data = nnlib.datasets.{setup.data}({_keywords(setup.toy_options())})", "points"
    if task.own:
        y = "np.unique(np.ravel(y).tolist(), return_inverse=True)[1]"
        if not task.train.classes:
            y = f"(np.ravel(y).astype(float) - {task.middle}) / {task.reach}, classes=()"
        data = f"data = nnlib.datasets.Dataset(X, {y})  # the X and y that you gave the playground"
        scaled = f"(np.asarray(points) - {task.centre.tolist()}) / {task.spread.tolist()}"
    return SCRIPT.format(
        setup=setup,
        network=network,
        data=data,
        scaled=scaled.replace("inf", "np.inf"),
        features=", ".join(FEATURES[name].code for name in setup.features),
        weights=_arrays(network.weights),
        biases=_arrays(network.biases),
        settings=_keywords({name: value for name, value in setup.part(OF_TRAINING).items() if value}),
    ) + (ACCURACY if task.train.classes else "")


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _arrays(arrays: list[Array]) -> str:
    """With every digit, and a line for each row."""
    lines = "".join(f"    np.array({array.tolist()}),\n" for array in arrays)
    return "[\n" + lines.replace("], [", "],\n              [") + "]"
