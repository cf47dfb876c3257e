"""Everything that can be chosen in a playground, checked, and some choices worth starting from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from nnlib.activations import ACTIVATIONS
from nnlib.arrays import Array, count, one_of


class Feature(NamedTuple):
    label: str
    code: str
    formula: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", "x1", lambda x1, x2: x1),
    "x2": Feature("x₂", "x2", lambda x1, x2: x2),
    "x1^2": Feature("x₁²", "x1**2", lambda x1, x2: x1**2),
    "x2^2": Feature("x₂²", "x2**2", lambda x1, x2: x2**2),
    "x1*x2": Feature("x₁x₂", "x1 * x2", lambda x1, x2: x1 * x2),
    "sin(x1)": Feature("sin x₁", "np.sin(x1)", lambda x1, x2: np.sin(x1)),
    "sin(x2)": Feature("sin x₂", "np.sin(x2)", lambda x1, x2: np.sin(x2)),
}
CLASSIFICATION, REGRESSION, OWN = ("circle", "xor", "blobs", "spiral"), ("plane", "hills"), "own"
MOST_LAYERS, MOST_UNITS = 6, 16
RANGES = {
    "n_classes": (2, 6), "points": (20, 1000), "noise": (0.0, 1.0), "test_share": (0.1, 0.9),
    "learning_rate": (0.0, 1000.0), "momentum": (0.0, 0.999), "l1": (0.0, 1000.0), "l2": (0.0, 1000.0),
}  # fmt: skip

# A change to the first group makes new points, and to the second a new network. The third applies mid-run.
OF_DATA = ("data", "n_classes", "points", "noise", "test_share", "data_seed")
OF_NETWORK = ("features", "hidden", "activation", "seed")
OF_TRAINING = ("learning_rate", "batch_size", "momentum", "l1", "l2")


@dataclass(frozen=True)
class Setup:
    data: str = "circle"
    n_classes: int = 2
    points: int = 500
    noise: float = 0.0
    test_share: float = 0.5
    data_seed: int = 0
    features: tuple[str, ...] = ("x1", "x2")
    hidden: tuple[int, ...] = (4, 2)
    activation: str = "tanh"
    seed: int = 0
    learning_rate: float = 0.1
    batch_size: int | None = 10
    momentum: float = 0.0
    l1: float = 0.0
    l2: float = 0.0
    show_test: bool = False
    hard: bool = False

    def __post_init__(self) -> None:
        one_of("data", self.data, [*CLASSIFICATION, *REGRESSION, OWN])
        one_of("activation", self.activation, ACTIVATIONS)
        tidy: dict[str, Any] = {"show_test": bool(self.show_test), "hard": bool(self.hard)}
        for name, (low, high) in RANGES.items():
            value: Any = getattr(self, name)
            if not (isinstance(value, Real) and low <= float(value) <= high):
                raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
            tidy[name] = count(name, value) if isinstance(low, int) else float(f"{value:.12g}")
        for name in ("seed", "data_seed"):
            tidy[name] = count(name, getattr(self, name), least=0)
        if self.batch_size is not None:
            tidy["batch_size"] = count("batch_size", self.batch_size)

        chosen = [one_of("each feature", name, FEATURES) for name in listed(self.features)]
        if not chosen:
            raise ValueError("features must name at least one input")
        tidy["features"] = tuple(name for name in FEATURES if name in chosen)
        tidy["hidden"] = hidden = tuple(count("each width in hidden", n) for n in listed(self.hidden))
        if len(hidden) > MOST_LAYERS or max(hidden, default=0) > MOST_UNITS:
            raise ValueError(
                f"hidden can hold {MOST_LAYERS} layers of up to {MOST_UNITS} units, not {hidden}"
            )
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    def but(self, **changes: Any) -> Setup:
        for name in changes:
            one_of("each setting", name, [field.name for field in fields(self)])
        return replace(self, **changes)

    def part(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def toy_options(self) -> dict[str, Any]:
        """The arguments for the function in `datasets`."""
        classes = {} if self.data in REGRESSION else {"n_classes": self.n_classes}
        return {"m": self.points, "noise": self.noise, "seed": self.data_seed, **classes}


def listed(value: Any) -> list[Any]:
    """A lone name or number stands for a list of one."""
    return [value] if isinstance(value, str | Real) else list(value)


PRESETS = {
    "circle": Setup(),
    "one neuron": Setup("blobs", hidden=()),
    "xor": Setup("xor", hidden=(4,)),
    "spiral": Setup("spiral", hidden=(16, 16), learning_rate=0.03, momentum=0.9),
    "three classes": Setup("spiral", n_classes=3, hidden=(8, 8), learning_rate=0.01, momentum=0.9),
    "regression": Setup("hills", hidden=(8, 8), learning_rate=0.01, momentum=0.9),
    "overfitting": Setup(
        points=200, noise=0.5, test_share=0.8, hidden=(16, 16), activation="relu", show_test=True
    ),
    "dead units": Setup(hidden=(8, 8), activation="relu", learning_rate=2.0),
    "deep": Setup(hidden=(8,) * 6, learning_rate=0.03),
}
