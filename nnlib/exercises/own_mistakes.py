"""Recognise one of an exercise's own mistakes by its results. A wrong diagnosis is worse than none."""

from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.trials import Trial, Trials, failures, mark
from nnlib.exercises.values import same


def own_mistake(trials: Trials, part: str, key: AnswerKey) -> str | None:
    """The sentence of the one mistake that best explains what is wrong with `part`."""
    fits = [
        (fit, sentence)
        for sentence, outcomes in key.mistakes
        if (fit := _fit(trials, mark(outcomes, key), part, key.tolerance))
    ]
    best = {sentence for fit, sentence in fits if fit == max(fits)[0]}
    return best.pop() if len(best) == 1 else None


def _fit(learner: Trials, mistake: Trials, part: str, tolerance: float) -> tuple[int, ...] | None:
    """How well the mistake fits, to be compared with others. None if it does not."""

    def agrees(name: str, where_it_raised: bool = False) -> bool:
        pairs = zip(learner[name], mistake[name], strict=True)
        return all(_alike(a, b, tolerance) for a, b in pairs if bool(a.outcome.error) == where_it_raised)

    same_errors = agrees(part, where_it_raised=True)
    wrong_values = sum(not trial.outcome.error for trial in failures(learner[part]))
    if not agrees(part) or not (same_errors or wrong_values > 1):  # one match alone may be chance
        return None
    spoilt = [name for name in mistake if failures(mistake[name])]
    if part not in spoilt or not all(failures(learner[name]) for name in spoilt):
        return None
    explained = sum(map(agrees, spoilt))
    return explained - len(spoilt), explained, same_errors


def _alike(a: Trial, b: Trial, tolerance: float) -> bool:
    if a.outcome.error or b.outcome.error:
        return a.outcome.error == b.outcome.error
    if a.complaint or b.complaint:
        return a.complaint == b.complaint
    return (a.right and b.right) or same(a.gave, b.gave, tolerance)
