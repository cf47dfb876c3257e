"""An exercise is data: a solution, the inputs to try, hints, and the mistakes that beginners make."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Mistakes = Mapping[str, Function | list[Function]]  # a sentence, and each way of making that mistake
Rule = Callable[..., str | None]  # rule(result, *arguments) is a complaint, or None


@dataclass(frozen=True, eq=False)
class Exercise:
    """What `check` needs to know. In `inputs` and `extremes`, a list of numbers stands for an array."""

    solution: Function  # its name is the exercise's name
    inputs: Sequence[Arguments] = ((),)
    hints: Sequence[str] = ()
    mistakes: Mistakes = field(default_factory=dict)
    rule: Rule | Mapping[str, Rule] | None = None  # for the whole result, or one for each part
    tolerance: float = 1e-5  # relative and absolute; wide enough for float32
    extremes: Sequence[Arguments] = ()  # overflow on these earns a remark, not a failure
    parts: Sequence[str] = ()  # the names of the values in a tuple that the solution returns
    driver: Function | None = None  # driver(function, *arguments) calls it, and returns the numbers to judge

    def __post_init__(self) -> None:
        if not self.inputs:
            raise ValueError("inputs must hold at least one tuple of arguments")
        if isinstance(self.hints, str):
            raise ValueError("hints must be a list of sentences, not one string")
        for name in ("inputs", "extremes"):
            cases = getattr(self, name)
            if not all(isinstance(case, tuple) for case in cases):
                raise ValueError(f"{name} must hold tuples of arguments; write a single argument as (x,)")
            object.__setattr__(self, name, tuple(tuple(map(_as_argument, case)) for case in cases))

    @property
    def name(self) -> str:
        return self.solution.__name__

    def wrong_functions(self) -> Iterator[tuple[str, Function]]:
        for sentence, ways in self.mistakes.items():
            yield from ((sentence, way) for way in each(ways))


def each(ways: Function | list[Function]) -> list[Function]:
    return ways if isinstance(ways, list) else [ways]


def driven(function: Function, driver: Function | None) -> Function:
    """What is really called on an exercise's inputs."""
    return partial(driver, function) if driver else function


def _as_argument(value: Any) -> Any:
    """A list of numbers, or of rows of them, becomes an array. A list of arrays stays a list."""
    if isinstance(value, list) and all(isinstance(item, int | float | list) for item in value):
        return np.array(value)
    return value
