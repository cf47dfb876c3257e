"""Model-written answers to part two's exercises, made without sight of the checker."""

import json
from pathlib import Path

import numpy as np
import pytest

from nnlib import softmax
from nnlib.exercises import check

ANSWERS = json.loads(Path(__file__).with_name("beginners.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ANSWERS)
def test_right_answers_pass_and_wrong_ones_get_a_cause(name):
    def verdict(source):
        exec(source, names := {"np": np, "softmax": softmax})
        return check(names[name])

    assert all(map(verdict, ANSWERS[name]["right"]))
    for mistake, source in ANSWERS[name]["wrong"].items():
        found = verdict(source)
        assert found.status == "wrong" and found.cause, (mistake, found)
