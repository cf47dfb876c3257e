"""Lesson 20 compares the real lesson 19 with PyTorch, and can be read where PyTorch is missing."""

import ast

import numpy as np
import pytest
from nbclient import NotebookClient

from nnlib.jupyter.reading import STORED
from tools.lessons import read_lesson, run_lesson, torch_lesson


def test_its_copy_of_the_model_is_lesson_19s():
    lesson, copy = run_lesson("19", solved=True), {}
    cells = {cell.id: cell.source for cell in read_lesson("20").cells}
    imports = [ast.unparse(line) for line in ast.parse(cells["imports"]).body]
    exec("\n".join([*(line for line in imports if "torch" not in line), cells["lesson-19"]]), copy)
    scores = [
        names["Transformer"](np.random.default_rng(3)).scores(names["X"][:8]) for names in (lesson, copy)
    ]
    assert np.array_equal(*scores)
    assert np.array_equal(lesson["y"], copy["y"])


def test_the_whole_transformer_agrees_with_pytorch():
    pytest.importorskip("torch")
    lesson = torch_lesson()
    assert lesson["our_loss"].item() == pytest.approx(lesson["their_loss"].item(), rel=1e-6)
    assert len(lesson["gaps"]) == 19_419 and max(lesson["gaps"]) < 1e-6
    assert np.median(np.concatenate([abs(p.grad) for p in lesson["ours"].parameters()], axis=None)) > 1e-4


def test_run_all_without_pytorch_keeps_every_result():
    def results(notebook):
        outputs = [output for cell in notebook.cells[3:] for output in cell.get("outputs", [])]
        return [output.get("data") or {"text/plain": output.text} for output in outputs]

    lesson, stored = read_lesson("20"), results(read_lesson("20"))
    hide = "--IPKernelApp.exec_lines=import sys; sys.modules['torch'] = None"
    NotebookClient(lesson, extra_arguments=[hide]).execute()
    assert [result for result in results(lesson) if result != STORED] == stored
    assert results(lesson).count(STORED) == len(stored) > 0
