"""What must hold of every lesson. Lessons, labs, controls and exercises are all found by themselves."""

import importlib
import re

import ipywidgets as widgets
import pytest

from nnlib.exercises.tally import Progress
from nnlib.exercises.verdict import Verdict
from nnlib.jupyter.copies import lessons
from nnlib.labs import Draggable, Play
from nnlib.labs.controls.pointer import OnFigure
from tools.lessons import NUMBERS, grip, read_lesson, run_lesson

each_lesson = pytest.mark.parametrize("number", NUMBERS)
# The lesson on PyTorch must read without it, so it has no lab and no exercise.
each_live_lesson = pytest.mark.parametrize(
    "number", [path.name[:2] for path in lessons() if "torch" not in path.name]
)


def picture(lab, *events):
    frame = lab.frame(events)
    assert not frame.error, f"{lab.draw.__name__}: {frame.error}"
    assert "Warning" not in frame.printed, f"{lab.draw.__name__}: {frame.printed}"
    return frame.pixels.tobytes()


def settings(control):
    """Both ends and a value between, or every choice."""
    if hasattr(control, "options"):
        indexes = range(len(control.options))
        return "index", indexes if len(indexes) <= 6 else [0, len(indexes) // 2, indexes[-1]]
    if isinstance(control.value, str):
        odd = "$a_{ 小明 é\n\tZoë, 7"
        return "value", [odd, control.value] if isinstance(control, widgets.Textarea) else ["", "anna", odd]
    if isinstance(control.value, bool):
        return "value", [False, True]
    low, high = control.min, control.max
    values = [low, low + round(0.37 * (high - low) / control.step) * control.step, high]
    return "value", [control.base**v for v in values] if hasattr(control, "base") else values


def pictures_from_widget(lab, control):
    trait, values = settings(control)
    before, pictures = getattr(control, trait), set()
    for value in values:
        setattr(control, trait, value)
        pictures.add(picture(lab, ("reset", 0), ("advance", 3)))
    setattr(control, trait, before)
    return pictures


def pictures_from_pointer(lab, control):
    pictures = {picture(lab, ("reset", 0), ("advance", 3))}
    place, before = lab.canvas.places[control.on or lab.panels.names[0]], control.value
    low, high = place.box.min, place.box.max
    for end in (low, 0.6 * low + 0.4 * high, high):
        start = 0.45 * low + 0.55 * high
        if isinstance(control, Draggable):
            start = grip(lab, control)
        events = [("hover", *end)] if control.hovers else [("press", *start), ("drag", *end)]
        pictures.add(picture(lab, *events, ("reset", 0), ("advance", 3)))
        control.value = before
    return pictures


def pictures_from_play(lab):
    start = picture(lab, ("reset", 0))
    pictures = {start, picture(lab, ("advance", 1)), picture(lab, ("advance", 60))}
    picture(lab, ("seek", 0))
    return pictures


@each_live_lesson
def test_every_control_changes_the_picture_and_none_breaks_it(number):
    lesson = run_lesson(number)
    assert_exercises_are("not attempted", number, lesson)
    assert lesson.labs
    for lab, first in zip(lesson.labs, lesson.first_frames, strict=True):
        assert picture(lab) == first.pixels.tobytes(), f"a later cell changed {lab.draw.__name__}"
        assert lab.canvas.reusable, f"{lab.draw.__name__} needs a whole new figure for every frame"
    for lab in lesson.labs:
        for name, control in lab.controls.items():
            if isinstance(control, widgets.fixed):
                continue
            if isinstance(control, Play):
                pictures = pictures_from_play(lab)
            elif isinstance(control, OnFigure):
                pictures = pictures_from_pointer(lab, control)
            else:
                pictures = pictures_from_widget(lab, control)
            assert len(pictures) > 1, f"{name} does nothing in {lab.draw.__name__}"


@each_live_lesson
def test_the_solutions_pass_in_their_lesson(number):
    assert_exercises_are("correct", number, run_lesson(number, solved=True))


def assert_exercises_are(status, number, lesson):
    solved = status == "correct"
    exercises = importlib.import_module(f"nnlib.exercises.course.lesson{number}").EXERCISES
    verdicts = [result for result in lesson.results if isinstance(result, Verdict)]
    assert [verdict.status for verdict in verdicts] == [status] * len(exercises)
    assert isinstance(lesson.results[-1], Progress)
    assert all(exercise.name in repr(lesson.results[-1]) for exercise in exercises)
    for frame in lesson.first_frames:
        assert not frame.error
        assert ("Running on the course's" if solved else "Running on your") not in frame.notes


@each_lesson
def test_it_is_a_whole_lesson(number):
    cells = read_lesson(number).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert prose.startswith(f"# {int(number)} · ")
    for part in ("**Predict.**", "## Recap", "## Check yourself", "## Go further"):
        assert part in prose
    neighbours = {other for other in NUMBERS if abs(int(other) - int(number)) == 1}
    assert set(re.findall(r"\]\((\d\d)_", cells[-1].source)) == neighbours
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code"), "nbval would skip a cell"
    assert not re.search(r"\b(simply|obviously|dive in)\b", prose)


@each_lesson
def test_ideas_are_in_view_and_drawing_and_answers_are_folded(number):
    cells = read_lesson(number).cells
    assert not [cell.id for cell in cells if re.fullmatch("[0-9a-f]{8}", cell.id)]
    code = [cell for cell in cells if cell.cell_type == "code"]
    folded = [cell for cell in code if cell.metadata.get("jupyter", {}).get("source_hidden")]
    assert all(cell.source.startswith("# ") for cell in folded), "a folded cell shows only its first line"
    long = [cell for cell in code if cell not in folded and len(re.findall(r"(?m)^.", cell.source)) > 15]
    assert len(long) <= 1 and not [cell.id for cell in long if "@live" in cell.source]
    for section in "\n".join(cell.source for cell in cells).split("**Predict.**")[1:]:
        assert re.search(r"<details><summary>\D", section), section[:80]
