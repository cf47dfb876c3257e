"""Imports run one way, as the table in docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

import nnlib

PACKAGE = Path(nnlib.__file__).parent
MATHS = {"arrays", "activations", "losses", "perceptron", "network", "training", "autograd", "layers"}
MATHS |= {"optimisers", "history", "operations"}
SHARED = {"jupyter.namespaces", "jupyter.printing", "jupyter.remarks"}
MAY_IMPORT = {
    **dict.fromkeys(MATHS, MATHS | {"saving"}),
    "__init__": MATHS | {"datasets", "saving"},
    "datasets": {"arrays"},
    "saving": MATHS | {"prepare"},
    "tables": {"arrays"},
    "prepare": MATHS | {"datasets", "saving", "tables"},
    "plots": MATHS | {"datasets"},
    "labs": SHARED | {"arrays", "history", "plots.style"},
    "exercises": MATHS | SHARED | {"datasets"},
    "apps": MATHS
    | SHARED
    | {"datasets", "jupyter.spreadsheet", "labs", "plots", "prepare", "saving"}
    | {"tables"},
    "jupyter": {"exercises"},
}


def imported(source):
    """The modules of nnlib that this code draws on. `from nnlib import Network` draws on `network`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "a relative import hides where it leads"
            for alias in node.names:
                package, _, name = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").partition(".")
                if package == "nnlib":
                    home = getattr(getattr(nnlib, name, None), "__module__", name)
                    yield home.removeprefix("nnlib.")


def forbidden(part, source):
    allowed = tuple(f"{name}." for name in MAY_IMPORT[part] | {part})
    return [name for name in imported(source) if not f"{name}.".startswith(allowed)]


def test_imports_run_one_way():
    for file in PACKAGE.rglob("*.py"):
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert not forbidden(part, file.read_text("utf-8")), file


@pytest.mark.parametrize(
    "line",
    [
        "from nnlib import Network",
        "from nnlib import sigmoid",
        "from nnlib import datasets",
        "from nnlib.plots import field",
        "import nnlib.training",
        "import nnlib",
    ],
)
def test_every_way_to_import_is_seen(line):
    assert forbidden("labs", line)
