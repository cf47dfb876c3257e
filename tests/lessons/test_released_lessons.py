"""Learners keep their copies of the lessons as released, so those must run on today's nnlib."""

import json
from pathlib import Path

import nbformat
import pytest

from nnlib.exercises.verdict import Verdict
from tools.lessons import run_notebook

# The code cells of each lesson at commit 2029305. They are a record: never edit them.
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_it_runs_with_its_exercises_solved_and_its_labs_play(name):
    cells = [nbformat.v4.new_code_cell(source) for source in RELEASED[name]]
    lesson = run_notebook(nbformat.v4.new_notebook(cells=cells), solved=True)
    assert {result.status for result in lesson.results if isinstance(result, Verdict)} == {"correct"}
    assert lesson.labs
    for lab in lesson.labs:
        assert lab.advance(2).pixels is not None
