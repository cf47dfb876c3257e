"""Recognise one of an exercise's own mistakes by its results. A wrong diagnosis is worse than none."""

from nnlib.exercises.exercise import Exercise
from nnlib.exercises.trials import Trial, judge
from nnlib.exercises.values import same


def own_mistake(trials: list[Trial], exercise: Exercise) -> tuple[str, Trial] | None:
    """The sentence of the mistake that explains the most failures, and the smallest failure it explains."""
    explained: dict[str, list[Trial]] = {}
    for sentence, mistake in exercise.mistakes.items():
        alike = []
        for trial in trials:
            if _alike(trial, judge(mistake, exercise, trial.arguments, trial.expected), exercise.tolerance):
                alike.append(trial)
            elif trial.outcome.error is None:
                break
        else:
            failures = [trial for trial in alike if not trial.right]
            # One shared error is thin evidence: without a wrong value, every error must be the same.
            if failures and (alike == trials or any(trial.outcome.error is None for trial in failures)):
                explained[sentence] = failures
    most = max(map(len, explained.values()), default=0)
    best = [(sentence, failures[0]) for sentence, failures in explained.items() if len(failures) == most]
    return best[0] if len(best) == 1 else None


def _alike(ours: Trial, theirs: Trial, tolerance: float) -> bool:
    a, b = ours.outcome, theirs.outcome
    if a.error is not None or b.error is not None:
        return type(a.error) is type(b.error) and str(a.error) == str(b.error)
    if ours.complaint or theirs.complaint:
        return ours.complaint == theirs.complaint
    return (ours.right and theirs.right) or same(a.value, b.value, tolerance)
