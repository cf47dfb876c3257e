"""Run notebooks in place, storing their text and a still of each lab.

A notebook whose results are the same keeps every byte. One that fails is left as it was.
"""

import argparse
import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from nnlib.labs.cells import WIDGET
from tools import KERNELSPEC

LESSONS = Path(__file__).parent.parent / "notebooks"


class UnfitOutput(Exception):
    """A cell showed something that a stored lesson must not."""


def keep_stills(notebook: NotebookNode) -> None:
    """A lab's widget dies with its kernel, so only its still is stored."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get("nnlib"):
                output.data.pop(WIDGET)


def check_outputs(notebook: NotebookNode) -> None:
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get("nnlib") and "image/png" not in output.data:
                raise UnfitOutput(f"cell {number} shows a lab that failed: {output.data['text/plain']}")
            if output.output_type == "error":  # one that was displayed, not raised
                raise UnfitOutput(f"cell {number} showed {output.ename}: {output.evalue}")
            if output.get("name") == "stderr":
                raise UnfitOutput(f"cell {number} wrote to stderr:\n{output.text}")
            if WIDGET in output.get("data", {}):
                raise UnfitOutput(f'cell {number} shows a widget with no still: "model not found" on opening')


def tidy(notebook: NotebookNode) -> None:
    """Remove what differs between runs and editors."""
    notebook.metadata = {"kernelspec": KERNELSPEC, "language_info": {"name": "python"}}
    notebook.nbformat_minor = 5
    for cell in notebook.cells:
        for key in ("execution", "trusted", "collapsed", "scrolled"):
            cell.metadata.pop(key, None)


def refresh(path: Path) -> bool:
    """Run one notebook and store its outputs. Return whether the file changed."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    keep_stills(notebook)
    check_outputs(notebook)
    tidy(notebook)
    content = (nbformat.writes(notebook) + "\n").encode()
    changed = content != path.read_bytes()
    if changed:
        path.write_bytes(content)
    return changed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, every lesson")
    failed = False
    for path in parser.parse_args().notebooks or sorted(LESSONS.glob("*.ipynb")):
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}", flush=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError, UnfitOutput, OSError) as error:
            failed = True
            plain = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
            print(f"{path.name}: FAILED, {plain}", file=sys.stderr, flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
