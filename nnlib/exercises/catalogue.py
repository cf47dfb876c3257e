"""The course's exercises: the list `EXERCISES` in each course/lessonNN.py."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from nnlib.exercises.exercise import Exercise


def course_exercises() -> Iterator[Exercise]:
    """Every exercise, in the order of the course. A lesson is loaded only when it is reached."""
    for path in sorted(Path(__file__).with_name("course").glob("lesson[0-9][0-9].py")):
        yield from import_module(f"{__package__}.course.{path.stem}").EXERCISES


@cache
def named(name: str) -> Exercise:
    for exercise in course_exercises():
        if exercise.name == name:
            return exercise
    raise LookupError(f"No exercise is called `{name}`. Keep the name that the lesson gave the function.")
