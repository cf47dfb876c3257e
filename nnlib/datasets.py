"""What to learn from: seeded toy data, and the real datasets that ship with the course."""

import gzip
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, column, count, examples

Limits = tuple[tuple[float, float], tuple[float, float]]
FOLDER = Path(__file__).with_name("data")
PLANE: Limits = ((-3, 3), (-3, 3))
MOST_NUMBERED_CLASSES = 20
UNNAMED = ("?",)  # in place of the names of classes: y then decides how many there are


def is_quantity(y: ArrayLike) -> bool:
    """Whether y measures something, like a price. Classes are words, or a few whole numbers that recur."""
    y = np.asarray(y)
    if y.dtype.kind not in "iuf" or len(values := np.unique(y)) <= 2:
        return False
    scattered = len(values) > y.size / 2 and np.ptp(values) >= 2 * len(values)
    return bool(len(values) > MOST_NUMBERED_CLASSES or np.any(values % 1) or scattered)


def mean_and_spread(train: ArrayLike) -> tuple[Array, Array]:
    """For (X − mean) / spread. A column that is constant in training has infinite spread: it gives 0."""
    train = np.asarray(train, dtype=float)
    varies = np.ptp(train, axis=0) > 0  # rounding can leave a constant column a deviation of 1e-17
    return train.mean(axis=0), np.where(varies, train.std(axis=0), np.inf)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Examples X (m, d) and labels y (m,), with the names and the frame that a plot of them needs."""

    X: Array
    y: Array
    features: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = UNNAMED  # a name for y = 0, 1, 2…; empty where y is a quantity
    limits: Limits | None = None

    def __post_init__(self) -> None:
        X = examples(self.X)
        y = column("y", self.y, len(X))
        whole = np.all(y == y.round())
        if self.classes is UNNAMED:
            numbered = whole and y.min() >= 0 and y.max() < 100 and not is_quantity(y)
            n_classes = max(2, int(y.max()) + 1) if numbered else 0
            object.__setattr__(self, "classes", tuple(f"class {k}" for k in range(n_classes)))
        object.__setattr__(self, "X", X)
        object.__setattr__(self, "y", y.astype(int) if self.classes and whole else y)

    def __repr__(self) -> str:
        label = f"classes {list(self.classes)}" if self.classes else "y is a quantity"
        return f"Dataset({len(self.X)} examples, {self.X.shape[1]} features, {label})"

    def rows(self, which: ArrayLike) -> Dataset:
        """Only these examples."""
        return replace(self, X=self.X[np.asarray(which)], y=self.y[np.asarray(which)])

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
        """Training examples and held-out ones. Each class is shared in proportion; copies stay together."""
        y = self.y if self.classes else np.zeros(len(self.y))
        train, test = split_rows(y, test_share, seed, originals(self.X))
        if not len(test):
            raise ValueError(f"{len(train)} points are too few to hold out a share of {test_share:g}")
        return self.rows(train), self.rows(test)


def originals(X: Array) -> Array:
    """For each row, the number of the first row that it is a copy of, or else its own number.

    Where the columns allow only a few different rows, as with two yes-or-no questions, rows repeat by chance.
    Those are not copies.
    """
    rows = np.ascontiguousarray(X + 0.0)  # −0.0 becomes 0.0, so equal rows have equal bytes
    _, first, kind = np.unique(rows.view(f"V{rows[0].nbytes}"), return_index=True, return_inverse=True)
    if len(first) <= max(10, len(X) / 5):
        possible = prod(len(np.unique(values)) for values in X[first].T)
        if possible <= 4 * len(first):
            return np.arange(len(X))
    return first[kind.ravel()]


def split_rows(
    y: ArrayLike, test_share: float = 0.25, seed: int = 0, original: Array | None = None
) -> tuple[Array, Array]:
    """Row numbers to train on and to test on. Every class keeps at least one training row.

    A row goes where its `original` goes: a test on copies of training rows would reward memory alone.
    """
    if not 0 < test_share < 1:
        raise ValueError(f"test_share must lie between 0 and 1, not {test_share}")
    y, rng = np.asarray(y), np.random.default_rng(seed)
    original = np.arange(len(y)) if original is None else original
    copies, held_out = np.bincount(original, minlength=len(y)), np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero((y == label) & (copies > 0)))
        middles = copies[rows].cumsum() - copies[rows] / 2
        held_out[rows[middles < round(test_share * copies[rows].sum())][: len(rows) - 1]] = True
    for label in np.setdiff1d(y, y[~held_out[original]]):  # its rows were copies of another class's
        held_out[original[y == label][0]] = False
    if not held_out.any() and copies.max() > 1 and np.count_nonzero(copies) <= len(np.unique(y)):
        return split_rows(y, test_share, seed)  # each class is one row, repeated: there is no other test
    return np.flatnonzero(~held_out[original]), np.flatnonzero(held_out[original])


def admissions(m: int = 40, noise: float = 0.0, seed: int = 51) -> Dataset:
    """Made-up students, admitted when 2·test + grades ≥ 18. With noise, the classes overlap."""
    rng = np.random.default_rng(seed)
    X = rng.uniform([1.5, 1.8], [9.7, 9.7], (4 * count("m", m) + 20, 2)).round(1)
    X = X[np.abs(X @ [2, 1] - 18) > (0 if noise else 1)][:m]  # a clear gap, so a line can be found by hand
    y = X @ [2, 1] + rng.normal(0, noise, m) >= 18
    return Dataset(X, y, ("test", "grades"), ("rejected", "admitted"), ((0, 10), (0, 10)))


def gate(name: str) -> Dataset:
    """The truth table of AND, OR, NOT (of x₁), NAND or XOR."""
    outputs = {"AND": "0001", "OR": "0111", "NOT": "1100", "NAND": "1110", "XOR": "0110"}
    if name not in outputs:
        raise ValueError(f"name must be one of {list(outputs)}, not {name!r}")
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([int(bit) for bit in outputs[name]])
    return Dataset(X, y, classes=("0", "1"), limits=((-0.5, 1.5), (-0.5, 1.5)))


def _shaken(X: Array, y: Array, n_classes: int, noise: float, rng: np.random.Generator) -> Dataset:
    """Move each point by about `noise`, keeping its label, and keeping it in the frame."""
    X = np.clip(X + rng.normal(0, noise, X.shape), -2.95, 2.95)
    return Dataset(X, y, classes=tuple(f"class {k}" for k in range(n_classes)), limits=PLANE)


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def blobs(m: int = 200, noise: float = 0.0, seed: int = 0, n_classes: int = 2) -> Dataset:
    """A round cloud for each class."""
    rng, y = np.random.default_rng(seed), np.arange(count("m", m)) % count("n_classes", n_classes)
    X = _polar(-1.6, np.pi / 4 + 2 * np.pi * y / n_classes) + rng.normal(0, 0.4, (m, 2))
    return _shaken(X, y, n_classes, noise, rng)


def circle(m: int = 200, noise: float = 0.0, seed: int = 0, n_classes: int = 2) -> Dataset:
    """A disc of the last class, with a ring around it for each of the others."""
    rng, y = np.random.default_rng(seed), np.arange(count("m", m)) % count("n_classes", n_classes)
    radius = 2.7 * (n_classes - y - rng.uniform(0, np.where(y == n_classes - 1, 1, 0.55))) / n_classes
    return _shaken(_polar(radius, rng.uniform(0, 2 * np.pi, m)), y, n_classes, noise, rng)


def xor(m: int = 200, noise: float = 0.0, seed: int = 0, n_classes: int = 2) -> Dataset:
    """Opposite wedges share a class. With two classes, 1 is where x₁ and x₂ differ in sign."""
    rng, wedge = np.random.default_rng(seed), np.arange(count("m", m)) % (2 * count("n_classes", n_classes))
    X = _polar(np.sqrt(rng.uniform(0.3, 7.8, m)), np.pi * (wedge + rng.uniform(0.08, 0.92, m)) / n_classes)
    return _shaken(X, wedge % n_classes, n_classes, noise, rng)


def spiral(m: int = 200, noise: float = 0.0, seed: int = 0, n_classes: int = 2) -> Dataset:
    """An arm for each class. Two arms make 1¾ turns, as in TensorFlow Playground; more arms make fewer."""
    rng, y = np.random.default_rng(seed), np.arange(count("m", m)) % count("n_classes", n_classes)
    along = np.linspace(0.02, 1, m)
    return _shaken(_polar(2.7 * along, 2 * np.pi * (3.5 * along + y) / n_classes), y, n_classes, noise, rng)


def plane(m: int = 200, noise: float = 0.0, seed: int = 0) -> Dataset:
    """A quantity from −1 to 1 that rises evenly from one corner to the other."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2.9, 2.9, (count("m", m), 2))
    return _shaken(X, X.sum(axis=1) / 6, 0, noise, rng)


def hills(m: int = 200, noise: float = 0.0, seed: int = 0) -> Dataset:
    """A quantity from −1 to 1: three hills and three hollows."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2.9, 2.9, (count("m", m), 2))
    return _shaken(X, np.cos(np.pi * X[:, 0] / 2) * np.sin(np.pi * X[:, 1] / 3), 0, noise, rng)


def penguins() -> Dataset:
    """Four measurements of 342 Palmer penguins (Gorman, Williams and Fraser, 2014; CC0)."""
    table = np.loadtxt(FOLDER / "penguins.csv", dtype=str, delimiter=",", skiprows=1)
    table = table[table[:, 2] != "NA"]  # two birds were never measured
    species, y = np.unique(table[:, 0], return_inverse=True)
    features = ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)")
    return Dataset(table[:, 2:6].astype(float), y, features, tuple(species.tolist()))


def digits() -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels, with ink from 0 to 16 (Alpaydin and Kaynak; CC BY 4.0)."""
    table = np.loadtxt(FOLDER / "digits.csv.gz", delimiter=",")
    return Dataset(table[:, :64], table[:, 64], tuple(f"pixel {i}" for i in range(64)), tuple("0123456789"))


def mnist(m: int = 12_000) -> Dataset:
    """Handwritten digits of 28 × 28 pixels, with ink from 0 to 1 (LeCun, Cortes and Burges; CC BY-SA 3.0)."""
    with np.load(FOLDER / "mnist.npz") as file:
        ink, labels = file["ink"], file["labels"]
    if count("m", m) > len(labels):
        raise ValueError(f"m must be at most {len(labels):,}, the digits that ship with the course, not {m}")
    return Dataset(ink[:m] / 255, labels[:m], tuple(f"pixel {i}" for i in range(784)), tuple("0123456789"))


def names(seed: int = 0) -> list[str]:
    """30,460 first names of babies born in the USA in 2015, shuffled (Social Security Administration)."""
    words = gzip.decompress((FOLDER / "names.txt.gz").read_bytes()).decode().split()
    return np.random.default_rng(seed).permutation(words).tolist()
