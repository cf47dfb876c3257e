"""For a slip that nobody foresaw: which one small change to the solution gives the learner's results?"""

import ast
from collections.abc import Iterator
from functools import cache

import numpy as np

from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.common_mistakes import Cause, cause
from nnlib.exercises.exercise import Exercise, Function, driven
from nnlib.exercises.running import Outcome, run
from nnlib.exercises.showing import plain_source
from nnlib.exercises.trials import failures, mark
from nnlib.exercises.values import floats, leaves, same

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"}


def near_miss(exercise: Exercise, key: AnswerKey, outcomes: list[Outcome]) -> Cause | None:
    """The change that explains the first wrong part on every input, and then the most other parts."""
    if not exercise.solution.__module__.startswith(f"{__package__}.course"):
        return None  # another author's solution may not be safe to change and run
    trials = mark(outcomes, key)
    part = next(part for part in trials if failures(trials[part]))
    telling = [trial for trial in failures(trials[part]) if _has_fractions(trial.gave)]
    if not telling or any(outcome.error for outcome in outcomes):
        return None  # whole numbers may match by chance

    first, best, found = telling[0], 0, None
    for new, old, function in variants(exercise.solution):
        value = run(driven(function, key.driver), first.arguments).value
        if value is None or not same(value[key.parts[part]] if part else value, first.gave, key.tolerance):
            continue
        theirs = mark([run(driven(function, key.driver), given) for given in key.inputs], key)
        agreeing = [
            name
            for name in trials
            if all(
                same(a.gave, b.gave, key.tolerance) for a, b in zip(trials[name], theirs[name], strict=True)
            )
        ]
        if part in agreeing and len(agreeing) > best:
            best, found = len(agreeing), cause("near miss", new, old)
    return found


def _has_fractions(value: object) -> bool:
    arrays = (array for array in map(floats, leaves(value)) if array is not None)
    return any(np.any(array[np.isfinite(array)] % 1) for array in arrays)


@cache
def variants(solution: Function) -> list[tuple[str, str, Function]]:
    """(new text, old text, the solution with that change). The shortest texts come first."""
    source = ast.unparse(ast.parse(plain_source(solution)))  # with one line for each statement
    tree, found = ast.parse(source), []
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names |= {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    # Many changes inside a comparison give the same True or False, so a match there proves little.
    tests = {inner for node in ast.walk(tree) if isinstance(node, ast.Compare) for inner in ast.walk(node)}
    for node in ast.walk(tree):
        if node in tests or not isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.AugAssign):
            continue
        for new in _changes(node, sorted(names)):
            lines, scope = source.encode().splitlines(), dict(solution.__globals__)
            line = lines[node.lineno - 1]
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            lines[node.lineno - 1] = before + new.encode() + after
            exec(b"\n".join(lines), scope)
            found.append((ast.unparse(ast.parse(new)), ast.unparse(node), scope[solution.__name__]))
    return sorted(found, key=lambda variant: len(variant[1]))


def _changes(node: ast.AST, names: list[str]) -> Iterator[str]:
    def instead_of(item: ast.expr) -> list[str]:
        if isinstance(item, ast.Constant) and isinstance(number := item.value, int | float):
            return [f"{other:g}" for other in (number * 10, number / 10, 1 - number, 1 - 10 * (1 - number))]
        return [*names, f"({item.id} + 1)", f"({item.id} - 1)"] if isinstance(item, ast.Name) else []

    match node:
        case ast.BinOp(left, op, right) if sign := SIGNS.get(type(op)):
            a, b = ast.unparse(left), ast.unparse(right)
            yield from (f"(({a}) {other} ({b}))" for other in ("+", "-", "*", "/") if other != sign)
            yield from (
                f"({a})",
                f"({b})",
                f"(({b}) {sign} ({a}))",
                f"{a} {sign} {b}",
            )  # the last lost brackets
            yield from {"-": [f"(-({b}))"], "*": [f"(({b}) / ({a}))"]}.get(sign, [])
            if isinstance(right, ast.BinOp):  # the brackets close too early
                yield f"({ast.unparse(ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right))})"
            yield from (f"({other} {sign} ({b}))" for other in instead_of(left))
            yield from (f"(({a}) {sign} {other})" for other in instead_of(right))
        case ast.UnaryOp(operand=operand):
            yield f"({ast.unparse(operand)})"
        case ast.Call(function, [first, *rest], keywords):
            yield f"({ast.unparse(first)})"
            for other in instead_of(first):
                yield ast.unparse(ast.Call(function, [ast.Name(other), *rest], keywords))
            yield ast.unparse(ast.Call(function, [*rest, first], keywords))
        case ast.Call(ast.Attribute(array, method), [], keywords):
            options = ", ".join(map(ast.unparse, keywords))
            yield from (f"{other}.{method}({options})" for other in instead_of(array))
            yield from (f"({ast.unparse(array)}).{other}({options})" for other in ("sum", "mean", "max"))
        case ast.AugAssign(target, _, value):
            for sign in ("=", "= -1 *", "+=", "-=", "*="):
                yield f"{ast.unparse(target)} {sign} {ast.unparse(value)}"
