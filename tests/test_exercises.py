"""What holds for every exercise of every lesson."""

import ast

import pytest

from nnlib.exercises import check
from nnlib.exercises.catalogue import course_exercises, named

EXERCISES = list(course_exercises())
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)


def test_the_lessons_are_found_and_names_are_unique():
    names = [exercise.name for exercise in EXERCISES]
    assert {"average_scores", "predict", "softmax"} <= set(names)
    assert sorted(names) == sorted(set(names))


@each_exercise
def test_the_solution_is_correct_under_its_own_name(exercise):
    assert named(exercise.name) is exercise
    assert check(exercise.solution).status == "correct"


@each_exercise
def test_the_solution_on_show_passes_when_pasted(exercise):
    source = check(exercise.solution).solution
    assert ast.parse(source).body[0].returns is None
    # A lesson may give the learner helpers, so the solution's own module is in scope.
    scope = dict(exercise.solution.__globals__)
    exec(source, scope)
    assert check(scope[exercise.name]).status == "correct"


@each_exercise
def test_each_mistake_gets_its_own_sentence(exercise):
    assert len(exercise.mistakes) >= 3
    for sentence, mistake in exercise.wrong_functions():
        verdict = check(mistake, exercise)  # two mistakes with the same results would get neither sentence
        assert (verdict.status, verdict.cause) == ("wrong", sentence)


@each_exercise
def test_a_blank_is_not_attempted_and_has_hints(exercise):
    def blank(*arguments): ...

    verdict = check(blank, exercise)
    assert verdict.status == "not attempted"
    assert verdict.hints
