"""From outcomes to a verdict. Nothing here runs the learner's code or the solution."""

from collections.abc import Sequence

from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.common_mistakes import Cause, cause, known_error, wrong_order, wrong_result
from nnlib.exercises.exercise import Arguments
from nnlib.exercises.own_mistakes import own_mistake
from nnlib.exercises.running import Outcome
from nnlib.exercises.showing import show, table, tidy
from nnlib.exercises.trials import WHOLE, Trial, Trials, failures, mark
from nnlib.exercises.values import has_parts_of, leaves
from nnlib.exercises.verdict import Status, Verdict


def judge(outcomes: list[Outcome], key: AnswerKey, known: Cause | None = None) -> Verdict:
    """The verdict on an outcome for each of `key.inputs`. A `known` cause is given for any failure."""
    if all({leaf is ... for leaf in leaves(outcome.value)} == {True} for outcome in outcomes):
        advice = f"Fill in `{key.name}`: leave no `...`, and return your answer. Then run this cell again."
        return Verdict("not attempted", advice)
    whole = mark(outcomes, key, in_parts=False)[WHOLE]
    if outcomes[-1].stopped:
        stop = known or cause("endless")
        return Verdict("wrong", stop[1], _example(whole[-1], whole, key), stop[0])
    trials = mark(outcomes, key)
    statuses = {part: _status(trials[part]) for part in trials}
    if set(statuses.values()) == {"correct"}:
        return Verdict("correct", f"Your `{key.name}` passes every test.")

    split = bool(key.parts) and all(has_parts_of(trial.gave, trial.expected) for trial in whole)
    if split and (order := wrong_order(whole, key)):
        split, known = False, known or order
    wrong = [part for part in trials if statuses[part] == "wrong"]
    # Two mistakes can meet in the first wrong part, while a later part shows one of them alone.
    findings = [(part, *_diagnosis(trials, part, trials[part] if split else whole, key)) for part in wrong]
    findings = findings or [(WHOLE, whole[0], cause("unfinished"))]
    part, shown, found = next((finding for finding in findings if finding[2]), findings[0])
    fallback = "It stops with an error." if shown.outcome.error else "The result is not the expected one."
    name, sentence = known or found or (None, fallback)
    if not split:
        return Verdict("wrong", sentence, _example(whole[shown.number], whole, key), name)
    reason = " ".join([*_overview(statuses, findings[0][0], part), sentence])
    return Verdict("wrong", reason, _example(shown, whole, key, part), name, statuses)


def _status(trials: list[Trial]) -> Status:
    if any(leaf is ... for trial in trials for leaf in leaves(trial.gave)):
        return "not attempted"
    return "wrong" if failures(trials) else "correct"


def _diagnosis(trials: Trials, part: str, judged: list[Trial], key: AnswerKey) -> tuple[Trial, Cause | None]:
    """The failure to show, and its cause if that is known. `judged` are the trials of `part`, or whole."""
    failed = [judged[trial.number] for trial in failures(trials[part])]
    raised = [trial for trial in failed if trial.outcome.error]
    if sentence := own_mistake(trials, part, key):
        return next((trial for trial in failed if trial not in raised), failed[0]), (sentence, sentence)
    for trial in raised:
        if found := known_error(trial.outcome.error):
            return trial, found
    return (raised[0], None) if raised else (failures(judged)[0], wrong_result(judged, key))


def _overview(statuses: dict[str, Status], first: str, shown: str) -> list[str]:
    def having(status: Status) -> str:
        return ", ".join(f"`{part}`" for part in statuses if statuses[part] == status)

    sentences = [
        ("These parts are right: {}.", having("correct")),
        ("These parts are not filled in: {}.", having("not attempted")),
        ("The first wrong part is `{}`.", first),
        ("`{}` is wrong too, and there the cause is clearer.", shown if shown != first else ""),
    ]
    return [sentence.format(parts) for sentence, parts in sentences if parts]


def _example(trial: Trial, whole: list[Trial], key: AnswerKey, part: str | None = None) -> str:
    """The input, and what came of it. If it raised no error but another input did, that one follows."""
    outcome, label = trial.outcome, f"{part} = " if part else ""
    digits = 4 if show(trial.gave) != show(trial.expected) else 10
    rows = outcome_rows(key.input_names, trial.arguments, outcome, label + show(trial.gave, digits))
    rows.append(("But", trial.complaint or ""))
    # With no arguments, the expected value is the solution.
    if trial.arguments and key.rule is None and not outcome.stopped:
        rows.append(("Expected", label + show(trial.expected, digits)))
    raised = next((other for other in whole if other.outcome.error), None)
    if raised and not outcome.error:
        rows += [("", " "), *outcome_rows(key.input_names, raised.arguments, raised.outcome, "")]
    return table(rows)


def outcome_rows(
    names: Sequence[str], given: Arguments, outcome: Outcome, gave: str
) -> list[tuple[str, str]]:
    return [
        ("For", "\n".join(f"{name} = {show(value, 8)}" for name, value in zip(names, given, strict=False))),
        ("You printed", "\n".join(tidy(outcome.printed).splitlines()[:5])),
        ("Stopped at" if outcome.stopped else "Your line", outcome.line),
        ("Raised", outcome.error),
        ("You gave", "" if outcome.error or outcome.stopped else gave),
    ]
