"""An exercise is a plain function and a check, which names the learner's mistake when it knows it."""

from nnlib.exercises.checker import check
from nnlib.exercises.exercise import Exercise
from nnlib.exercises.stand_in import working
from nnlib.exercises.tally import progress

__all__ = ["Exercise", "check", "progress", "working"]
