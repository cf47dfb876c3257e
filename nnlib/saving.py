"""A trained model as a file. It is JSON: plain data, so that loading one never runs code."""

import json
import secrets
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from nnlib.activations import ACTIVATIONS, leaky_relu
from nnlib.network import Network

FORMAT = 1
KIND = "nnlib model"


def save(network: Network, path: str | PathLike[str], table: dict[str, Any] | None = None) -> None:
    """Write the network and, for a table's model, its preparation. Only an earlier model is replaced."""
    f, path = network.activation, Path(path).expanduser()
    if f.alpha is None and f not in ACTIVATIONS.values():
        raise ValueError(f"The activation {f.name!r} is code of your own, which a saved model cannot hold.")
    if path.exists() and not _is_model(path):
        raise FileExistsError(f"{path} exists and is not a saved model. Choose another name.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent} to save {path.name} in.")
    network.check_parameters()
    parts = {
        "activation": f.name,
        "alpha": None if f.alpha is None else float(f.alpha),
        "output": network.output,
        "loss": network.loss_name,
        "weights": [W.tolist() for W in network.weights],
        "biases": [b.tolist() for b in network.biases],
    }
    text = json.dumps({"format": FORMAT, "kind": KIND, "network": parts, "table": table}, allow_nan=False)
    draft = path.with_name(f"saving-{secrets.token_hex(8)}.tmp")  # renamed when whole
    try:
        draft.write_text(text, "utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | PathLike[str]) -> Any:
    """What was saved: a `Network`, or a table's model. Both have `.predict`."""
    path = Path(path).expanduser()
    if not _is_model(path):
        raise ValueError(f"{path.name} is not a model that nnlib saved, or it is cut off at its very start.")
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] == FORMAT:
            network = _network(**saved["network"])
            if saved["table"] is None:
                return network
            return import_module("nnlib.prepare").restore(network, saved["table"])
        newer = saved["format"] > FORMAT
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError(f"{path.name} is cut off or damaged ({error}). Save or copy it again.") from None
    advice = "A newer nnlib saved it: upgrade the course to open it." if newer else "It is damaged."
    raise ValueError(f"{path.name} has format {saved['format']}, and this nnlib reads {FORMAT}. {advice}")


def _is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return f'"{KIND}"'.encode() in file.read(200)


def _network(activation: str, alpha: Any, output: str, loss: str, weights: Any, biases: Any) -> Network:
    weights = [np.array(W, dtype=float) for W in weights]
    sizes = [len(weights[0]), *(W.shape[1] for W in weights)]
    if [len(W) for W in weights] != sizes[:-1]:
        raise ValueError("its layers do not fit together")
    network = Network(sizes, activation if alpha is None else leaky_relu(alpha), output=output, loss=loss)
    if (network.output, network.loss_name) != (output, loss):
        raise ValueError("its output or its loss is missing")
    network.weights, network.biases = weights, list(biases)
    network.check_parameters()
    return network
