"""Keeps a lesson readable where a package that it needs is missing: Run All would wipe its results."""

import json
from importlib.util import find_spec
from typing import Any

from IPython import get_ipython

from nnlib.jupyter import LESSONS

STORED = {"text/plain": "(A stored result. This cell was not run here.)"}


def stored_results(cell: Any) -> list[dict[str, Any]]:
    outputs = [output.get("data") or {"text/plain": output.get("text", "")} for output in cell["outputs"]]
    results = [{kind: "".join(lines) for kind, lines in output.items()} for output in outputs]
    return results and [*results, STORED]


def read_only_without(package: str, lesson: str) -> None:
    """If the package is missing, the lesson's other cells show the results that the course has for them."""
    if find_spec(package):
        return
    cells = [
        cell for cell in json.loads((LESSONS / lesson).read_bytes())["cells"] if cell["cell_type"] == "code"
    ]
    stored = {"".join(cell["source"]).strip(): stored_results(cell) for cell in cells[1:]}

    def show_instead(lines: list[str]) -> list[str]:
        results = stored.get("".join(lines).strip())
        return lines if results is None else [f"display(*{results!r}, raw=True)\n"]

    get_ipython().input_transformers_cleanup.insert(0, show_instead)
    print(f"{package} is not installed here, so the cells below show stored results. You can read on.")
