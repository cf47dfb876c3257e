"""An instructor's file of exercises."""

import json
import runpy
from dataclasses import dataclass, replace
from pathlib import Path

from nnlib.exercises import Exercise, course
from nnlib.exercises.answer_key import answer_key
from nnlib.exercises.values import same
from nnlib.jupyter.homework.plain import from_plain, to_plain

COURSE = Path(course.__file__).parent.resolve()


@dataclass(frozen=True)
class Homework:
    path: Path
    text: str  # the file's docstring
    exercises: list[Exercise]

    @property
    def is_lesson(self) -> bool:
        return self.path.parent == COURSE


def load(name: str) -> Homework:
    """A Python file with a list EXERCISES, or the number of one of the course's lessons."""
    path = (COURSE / f"lesson{int(name):02}.py" if name.isdecimal() else Path(name)).resolve()
    if not path.is_file():
        raise ValueError(f"{name} is neither a file nor the number of a lesson with exercises.")
    try:
        names = runpy.run_path(str(path))
        exercises = names.get("EXERCISES")
        if not (isinstance(exercises, list) and {*map(type, exercises)} == {Exercise}):
            raise ValueError("it needs a list called EXERCISES, of nnlib.exercises.Exercise")
        for exercise in exercises:
            if not exercise.name.isidentifier() or sum(e.name == exercise.name for e in exercises) > 1:
                raise ValueError(
                    f"each solution must be a def with a name of its own, unlike {exercise.name}"
                )
            for result in answer_key(exercise).expected:
                if not same(from_plain(json.loads(json.dumps(to_plain(result)))), result, 0):
                    raise ValueError(f"{exercise.name} must return numbers, texts, or containers of them")
    except Exception as error:
        raise ValueError(f"Cannot use {path.name}: {type(error).__name__}: {error}") from None
    return Homework(path, names["__doc__"] or "", exercises)


def samples_of(exercise: Exercise) -> Exercise:
    """With the first half of its inputs, rounded up. Only marking uses the rest."""
    if len(exercise.inputs) < 2:
        raise ValueError(
            f"{exercise.name} needs two inputs or more, so that marking has one that is not shown."
        )
    return replace(exercise, inputs=exercise.inputs[: -(len(exercise.inputs) // 2)])
