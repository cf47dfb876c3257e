"""A backward rule, the backward walk, and a whole training loop."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.autograd import Tensor
from nnlib.exercises.exercise import Exercise, Function


def divide_backward(a: float, b: float, g: float) -> tuple[float, float]:
    return g / b, -g * a / b**2


def walk_back(values: list[Any]) -> None:
    values[-1].grad = 1.0
    for value in reversed(values):
        if value.inputs:
            for source, share in zip(value.inputs, value.rule(value.grad)):
                source.grad += share


def training_loop(
    parameters: list[Tensor], loss_of: Function, batches: list[Any], epochs: int, learning_rate: float
) -> list[float]:
    losses = []
    for _ in range(epochs):
        for X, y in batches:
            loss = loss_of(X, y)
            losses.append(loss.item())
            for parameter in parameters:
                parameter.grad = None
            loss.backward()
            for parameter in parameters:
                parameter.data -= learning_rate * parameter.grad
    return losses


@dataclass(eq=False)
class Value:
    """Has all that the lesson's Value has."""

    data: float
    name: str
    birth: int
    inputs: Any = field(default_factory=list)
    rule: Any = None
    grad: float = 0.0


def on_a_graph(walk: Function, a: float, b: float, steps: str) -> dict[str, float]:
    """Build the graph of steps such as "h = a × b, E = h + a", walk it, and give the gradients of a and b."""
    values = {"a": Value(a, "a", 0), "b": Value(b, "b", 1)}
    for step in steps.split(", "):
        name, _, left, *rest = step.split()
        if not rest:  # a plain number, such as "c = 3"
            values[name] = Value(float(left), name, len(values))
            continue
        sign, right = rest
        x, y = values[left], values[right]
        data, slopes = (x.data + y.data, (1, 1)) if sign == "+" else (x.data * y.data, (y.data, x.data))
        values[name] = Value(data, sign, len(values), [x, y], lambda g, s=slopes: [g * s[0], g * s[1]])
    walk(list(values.values()))
    return {"a.grad": values["a"].grad, "b.grad": values["b"].grad}


def wrong_walk(values: list[Value], slip: str) -> None:
    loss = values[0] if slip == "first is the loss" else values[-1]
    loss.grad = {"no start": 0.0, "starts at the loss": loss.data}.get(slip, 1.0)
    for value in {"oldest first": values, "one turn": [loss]}.get(slip, values[::-1]):
        if not value.inputs and slip == "stops":
            break
        if not value.inputs and slip != "no guard":
            continue
        shares = value.rule({"g is 1": 1.0, "g is data": value.data}.get(slip, value.grad))
        for i, source in enumerate(value.inputs[:1] if slip == "first input" else value.inputs):
            share = shares[0 if slip == "first share" else i] * (value.grad if slip == "g twice" else 1)
            share = value.grad if slip == "no rule" else share
            target = value if slip == "to itself" else source
            target.grad = share if slip == "overwrites" else target.grad + share


def walks(*slips: str) -> list[Function]:
    return [partial(wrong_walk, slip=slip) for slip in slips]


def on_a_line(loop: Function, batches: list[Any], epochs: int, learning_rate: float) -> dict[str, Any]:
    """Fit the line w·x + b, from w = 0.5 and b = 0, and give the loop's losses and where it left the line."""
    w, b = Tensor([0.5], requires_grad=True), Tensor([0.0], requires_grad=True)
    losses = loop([w, b], lambda X, y: ((y - w * X - b) ** 2).mean() / 2, batches, epochs, learning_rate)
    return {"w and b afterwards": np.append(w.data, b.data), "losses": losses}


def wrong_loop(
    parameters: list[Tensor], loss_of: Function, batches: list[Any], epochs: int, rate: float, slip: str
) -> list[Any]:
    losses: list[Any] = []
    epochs = {"one epoch": 1, "an epoch short": epochs - 1, "an epoch over": epochs + 1}.get(slip, epochs)
    rate = {"uphill": -rate, "no rate": 1, "no move": 0}.get(slip, rate)
    for _ in range(epochs):
        losses = [] if slip == "last epoch's losses" else losses
        for i, (X, y) in enumerate(batches):
            loss, last = loss_of(X, y), i == len(batches) - 1
            for p in parameters if slip != "never clears" and not (slip == "clears an epoch" and i) else []:
                p.grad = None
            if slip != "no gradient":
                loss.backward()
            moved = parameters[-1:] if slip == "last parameter" else parameters
            for p in moved if last or slip != "moves an epoch" else []:
                p.data -= rate * p.grad
            loss = loss_of(X, y) if slip == "loss afterwards" else loss
            losses += [loss.item()] if last or slip != "a loss an epoch" else []
    return losses


def loops(*slips: str) -> list[Function]:
    return [partial(wrong_loop, slip=slip) for slip in slips]


def batch(*pairs: tuple[float, float]) -> tuple[Array, Array]:
    X, y = np.transpose(pairs)
    return X, y


EXERCISES = [
    Exercise(
        divide_backward,
        inputs=[(6.0, 2.0, 5.0), (-1.5, 0.4, 3.0), (7, -3, -2), (0.3, 5.0, 0.5)],
        parts=["the share for a", "the share for b"],
        hints=[
            "Each share is `g` times the slope for that input.",
            "The slope for a is `1 / b`. The slope for b is `-a / b**2`.",
            "Return both, with a comma between them.",
        ],
        mistakes={
            "Here `a` and `b` are plain numbers, not Values, so they have no `.data`.": [
                lambda a, b, g: (g / b.data, -g * a.data / b.data**2),
            ],
            "That is the slope alone. The chain rule multiplies it by `g`.": [
                lambda a, b, g: (1 / b, -a / b**2),
                lambda a, b, g: (g / b, -a / b**2),
                lambda a, b, g: (1 / b, -g * a / b**2),
            ],
            "The share for b has lost its minus sign. A larger b makes a / b smaller.": (
                lambda a, b, g: (g / b, g * a / b**2)
            ),
            "The slope for b has b² below the line, and yours does not. Python writes it `b**2`.": [
                lambda a, b, g: (g / b, -g * a / b),
                lambda a, b, g: (g / b, -g * a / (2 * b)),
            ],
            "Your two b's cancel: `/ b * b` divides and then multiplies. Use `b**2`, or brackets.": (
                lambda a, b, g: (g / b, -g * a)
            ),
            "The share for b leaves out a. That would be the rule for 1 / b.": (
                lambda a, b, g: (g / b, -g / b**2)
            ),
            "That is the rule for a × b. Dividing by b has the slope 1 / b.": [
                lambda a, b, g: (g * b, g * a),
                lambda a, b, g: (g * b, -g * a / b**2),
            ],
            "You add `g` to the slope. The chain rule multiplies them.": (
                lambda a, b, g: (g + 1 / b, g - a / b**2)
            ),
            "You multiply `g` by the result a / b. It must be multiplied by the slope for a.": (
                lambda a, b, g: (g * a / b, -g * a / b**2)
            ),
        },
    ),
    Exercise(
        walk_back,
        driver=on_a_graph,
        inputs=[
            (2.0, 3.0, "h = a × b, E = h + a"),
            (2.0, 3.0, "h = a × b, s = h + b, E = h × s"),
            (-1.5, 0.5, "h = a + b, s = h × h, t = a × s, E = t × b"),
            (3.0, -2.0, "E = a × b"),
            (1.5, 2.5, "h = a × b, c = 3, E = h × c"),
            (0.7, -1.2, "h = a + b, s = h × a, c = 0.3, t = s + c, E = t × h"),
            (0.5, 4.0, "h = a × a, s = h × b, t = h + s, u = s × t, E = h × u"),
        ],
        hints=[
            "Begin with the loss: set `values[-1].grad` to 1.",
            "Go through `reversed(values)`, and skip those with no inputs.",
            "`zip(value.inputs, value.rule(value.grad))` pairs each input with its share.",
        ],
        mistakes={
            "No gradient reaches a or b. Set the last Value's `.grad` to 1 first, and then add each share to "
            "the `.grad` of its input.": walks("no start", "to itself"),
            "You start from the first Value. The loss is the last one, `values[-1]`.": (
                walks("first is the loss")
            ),
            "You start with the loss's own number. Its gradient ∂E/∂E is 1.": walks("starts at the loss"),
            "Only the loss passes its gradient on. Every Value needs a turn, from the newest to the oldest: "
            "one that has its turn too early still holds 0.": walks("oldest first", "one turn"),
            "A new share replaces the old one. Where a Value is used twice, its shares must add up.": (
                walks("overwrites")
            ),
            "You call the rule of a Value with no inputs, and it has none. Skip those.": walks("no guard"),
            "You stop at the first Value that has no inputs, but older ones still need their turn. Skip it, "
            "and go on.": walks("stops"),
            "Each input gets the result's own gradient. It needs its share, from `value.rule`.": walks(
                "no rule"
            ),
            "You give each rule a 1. It needs that Value's own gradient, `value.grad`.": walks("g is 1"),
            "You give each rule the Value's `.data`. It needs its `.grad`.": walks("g is data"),
            "You multiply each share by the gradient again. The rule has already done so.": walks("g twice"),
            "Only the first input gets its share. Go through all of `value.inputs`.": walks("first input"),
            "Every input gets the first share. Each has its own, in the same order.": walks("first share"),
        },
    ),
    Exercise(
        training_loop,
        driver=on_a_line,
        inputs=[
            ([batch((1, 2)), batch((2, 3))], 2, 0.1),
            ([batch((1, -1), (-2, 4)), batch((0.5, 0), (1.5, -2)), batch((-1, 2))], 3, 0.25),
            ([batch((0.5, 3), (2, 1)), batch((-1, 0.5))], 4, 0.05),
        ],
        hints=[
            "Use two loops: `for epoch in range(epochs)`, and inside it `for X, y in batches`.",
            "Steps 2 and 4 each need a small loop of their own, `for parameter in parameters`.",
            "The move is `parameter.data -= learning_rate * parameter.grad`.",
        ],
        mistakes={
            "The gradients are never cleared, so each step also uses those of all the steps before it.": (
                loops("never clears")
            ),
            "The gradients are cleared once an epoch. Clear them for every batch.": loops("clears an epoch"),
            "When you move the parameters, their `.grad` is None. Clear, then call `loss.backward()` with "
            "its brackets, and only then move.": loops("no gradient"),
            "The parameters never move. Change each one's `.data`: `parameter = ...` or `parameter -= ...` "
            "only makes a new Tensor.": loops("no move"),
            "You move with the gradient, which is uphill. Subtract it.": loops("uphill"),
            "You move by the whole gradient. Multiply it by `learning_rate`.": loops("no rate"),
            "Only the last parameter moves. The move needs a loop of its own over them all.": loops(
                "last parameter"
            ),
            "Your loop over the epochs is inside the loop over the batches. It belongs outside.": (
                lambda ps, loss_of, batches, epochs, rate: training_loop(
                    ps, loss_of, [b for b in batches for _ in range(epochs)], 1, rate
                )
            ),
            "You return only the last loss. Return the list of them all.": lambda *given: training_loop(
                *given
            )[-1],
            "You move once an epoch. Is the move inside the loop over the batches?": loops("moves an epoch"),
            "You go through the batches only once. Loop over the epochs, and `return` after that.": (
                loops("one epoch")
            ),
            "The number of epochs is off by one. `range(epochs)` gives exactly that many.": (
                loops("an epoch short", "an epoch over")
            ),
            "Your list has one loss for each epoch. Add one for every batch.": loops("a loss an epoch"),
            "Your list starts again in every epoch. Make it once, before the loops.": (
                loops("last epoch's losses")
            ),
            "You record the loss after the move. Keep the one that the gradient came from.": (
                loops("loss afterwards")
            ),
        },
    ),
]
