"""Shared by the tests of each lesson's exercises."""

from copy import deepcopy

import numpy as np

from nnlib.exercises import check
from nnlib.exercises.catalogue import named
from nnlib.exercises.common_mistakes import SENTENCES
from nnlib.exercises.values import same


def assert_right(name, *answers):
    for answer in answers:
        verdict = check(answer, named(name))
        assert verdict.status == "correct", verdict


def assert_recognised(name, rewrites):
    """`rewrites` is {a few words of a mistake's sentence: that mistake written another way}, for each.

    A key may end in " #" and a note. Then its words may also be the name of a common mistake.
    """
    exercise, covered = named(name), set()
    for key, rewrite in rewrites.items():
        words, _, note = key.partition(" #")
        sentences = [sentence for sentence in exercise.mistakes if words in sentence]
        sentences = [words] if note and words in SENTENCES else sentences
        assert len(sentences) == 1, f"{words!r} is in {len(sentences)} sentences"
        verdict = check(rewrite, exercise)
        assert (verdict.status, verdict.cause) == ("wrong", sentences[0]), verdict
        covered.add(sentences[0])
    assert covered >= set(exercise.mistakes), f"no rewrite for {set(exercise.mistakes) - covered}"


def assert_solution_equals(name, careful):
    exercise = named(name)
    for arguments in exercise.inputs:
        assert same(exercise.solution(*deepcopy(arguments)), careful(*deepcopy(arguments)), 1e-9), arguments


def written(source, *changes):
    """The function in `source`, with each (old, new) change made to its text."""
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    names = {"np": np}
    exec(source, names)
    return names["answer"]
