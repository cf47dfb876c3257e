"""The project's own rules: the docs run, links lead somewhere, nbval is strict."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tools.lessons import NUMBERS, read_lesson, run_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("nnlib, nnlib.exercises", "matplotlib ipywidgets pandas"),
        ("nnlib.plots", "ipywidgets pandas matplotlib.pyplot"),
        ("nnlib.apps", "pandas matplotlib.pyplot"),
    ],
)
def test_nothing_heavy_is_loaded_unasked(modules, heavy):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"])
    assert not set(heavy.split()) & set(loaded.decode().split())


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = run_page(page)
    assert [frame.error for frame in notebook.first_frames] == [""] * len(notebook.labs)


def test_no_link_is_broken():
    texts = {page: page.read_text("utf-8") for page in PAGES}
    for number in NUMBERS:
        cells = [cell.source for cell in read_lesson(number).cells if cell.cell_type == "markdown"]
        texts[ROOT / "notebooks" / number] = "\n".join(cells)
    for page, text in texts.items():
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), f"{page.name} links to {link}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", texts[target], re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], link


def test_the_lessons_are_numbered_in_a_row_and_store_a_still_of_each_lab():
    assert [int(number) for number in NUMBERS] == list(range(len(NUMBERS)))
    assert sum(path.stat().st_size for path in ROOT.glob("notebooks/*.ipynb")) < 400_000 * len(NUMBERS)
    for number in NUMBERS:
        for cell in read_lesson(number).cells:
            outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
            assert not any("widget" in kind for data in outputs for kind in data)
            assert "@live" not in cell.source or cell.cell_type != "code" or "image/png" in outputs[-1]


def test_nbval_fails_when_a_printed_number_is_changed(tmp_path):
    lesson = read_lesson("01")
    printed = (o for cell in lesson.cells for o in cell.get("outputs", []) if o.output_type == "stream")
    output = next(o for o in printed if re.search(r"\d", o.text))
    output.text = re.sub(r"\d", lambda digit: str(9 - int(digit[0])), output.text, count=1)
    nbformat.write(lesson, tmp_path / "changed.ipynb")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        ROOT / "pyproject.toml",
        "-p",
        "no:cacheprovider",
        tmp_path,
    ]
    assert "1 failed" in subprocess.run(command, capture_output=True, text=True).stdout
