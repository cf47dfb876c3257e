"""Contexts and targets from a word, and sampling at a temperature."""

import numpy as np

from nnlib.activations import softmax
from nnlib.arrays import Array
from nnlib.exercises.exercise import Arguments, Exercise, Function

Examples = tuple[list[str], list[str]]


def contexts_and_targets(word: str, size: int) -> Examples:
    text = "." * size + word + "."
    contexts = [text[i : i + size] for i in range(len(word) + 1)]
    return contexts, list(word + ".")


def sample(scores: Array, temperature: float, u: float) -> int:
    totals = np.cumsum(softmax(scores / temperature))
    return int(np.argmax(totals > u))  # argmax finds the first True


def cut(text: str, size: int, count: int | None = None) -> Examples:
    """The examples in a text that has been given its dots, rightly or wrongly."""
    starts = range(len(text) - size if count is None else count)
    return [text[i : i + size] for i in starts], [text[i + size] for i in starts]


def with_contexts(context: Function) -> Function:
    """Right targets, after `context(the letters before it, size)`."""
    return lambda word, size: ([context(word[:i], size) for i in range(len(word) + 1)], list(word + "."))


def changed(contexts: Function = list, targets: Function = list) -> Function:
    """The right answer, with one or both of its lists changed."""

    def answer(word: str, size: int) -> Examples:
        first, second = contexts_and_targets(word, size)
        return contexts(first), targets(second)

    return answer


def both(change: Function) -> list[Function]:
    return [changed(change, change), changed(contexts=change), changed(targets=change)]


def first_places(word: str, size: int) -> Examples:
    contexts, targets = contexts_and_targets(word, size)
    return [contexts[targets.index(letter)] for letter in targets], targets


def pick(p: Array, u: float) -> int:
    return int(np.argmax(np.cumsum(p) > u))


def first(passed: Array, otherwise: int | None) -> int | None:
    return int(np.argmax(passed)) if passed.any() else otherwise


def with_shares(shares: Function) -> list[Function]:
    """The ways to go on from wrong probabilities. They differ where no total is above u, or totals fall."""
    return [
        lambda z, T, u: pick(shares(z, T), u),
        lambda z, T, u: first(np.cumsum(shares(z, T)) > u, None),
        lambda z, T, u: first(np.cumsum(shares(z, T)) > u, len(z) - 1),
        lambda z, T, u: np.searchsorted(np.cumsum(shares(z, T)), u),
        lambda z, T, u: np.sum(np.cumsum(shares(z, T)) < u),
        lambda z, T, u: np.flatnonzero(np.cumsum(shares(z, T)) > u)[0],
    ]


def with_totals(choose: Function) -> Function:
    return lambda z, T, u: choose(np.cumsum(softmax(z / T)), u)


def draws() -> list[Arguments]:
    """A class number says little, so it takes many draws to tell one mistake from another."""
    rng = np.random.default_rng(18)
    return [
        (rng.normal(0.5, 1.5, k).round(1), T, round(rng.uniform(0.02, 0.98), 2))
        for k in (4, 5, 6, 9)
        for T in (0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0)
    ]


EXERCISES = [
    Exercise(
        contexts_and_targets,
        parts=["contexts", "targets"],
        inputs=[("emma", 3), ("noah", 2), ("liam", 1), ("jo", 4), ("barbara", 3), ("isabel", 5), ("o", 2)],
        hints=[
            'Put the dots in first: `"." * size` goes before the word, and one dot goes after it.',
            "In that longer text, a context is `text[i : i + size]`. Where is its target?",
            "There are `len(word) + 1` examples, and the target of number `i` is `text[i + size]`.",
        ],
        mistakes={
            "The last example is missing. After the whole word comes one more target: the dot that "
            "ends it.": (both(lambda items: items[:-1])),
            "The first example is missing. Its context is all dots, and its target is the first letter.": [
                *both(lambda items: items[1:]),
                lambda w, n: cut("." * (n - 1) + w + ".", n),
            ],
            "The word has no dots before it, so its first letters are never targets. Put `size` "
            "dots in front.": [
                lambda w, n: cut(w + ".", n),
                lambda w, n: cut(w, n),
            ],
            "You put one dot before the word. The first context needs `size` of them.": [
                lambda w, n: cut("." + w + ".", n),
                with_contexts(lambda before, n: ("." + before)[-n:]),
            ],
            "You always use 3, as in the example. The dots in front and the contexts must both "
            "follow `size`.": [
                lambda w, n: cut("..." + w + ".", 3),
                lambda w, n: cut("..." + w + ".", n),
                lambda w, n: cut("." * n + w + ".", 3),
                lambda w, n: cut("..." + w + ".", n, len(w) + 1),
                lambda w, n: cut("." * n + w + ".", 3, len(w) + 1),
                with_contexts(lambda before, n: ("..." + before)[-n:]),
                with_contexts(lambda before, n: ("..." + before)[len(before) : len(before) + n]),
            ],
            "You put `size` dots after the word, so there are too many examples. One dot ends a word.": (
                lambda w, n: cut("." * n + w + "." * n, n)
            ),
            "Your early contexts are too short. Fill the places before the word with dots.": [
                with_contexts(lambda before, n: before[-n:]),
                lambda w, n: ([w[i - n : i] for i in range(len(w) + 1)], list(w + ".")),
                lambda w, n: ([(w + ".")[i - n : i] for i in range(len(w) + 1)], list(w + ".")),
            ],
            "Your dots come after the letters of a context. They stand for the places before the word.": (
                with_contexts(lambda before, n: before[-n:].ljust(n, "."))
            ),
            "You fill the places before the word with spaces. Fill them with dots.": with_contexts(
                lambda before, n: before[-n:].rjust(n)
            ),
            "Each context already holds its own target. It must stop one character earlier.": [
                lambda w, n: (cut("." * (n - 1) + w + "..", n)[0], list(w + ".")),
                lambda w, n: ([c + t for c, t in zip(*contexts_and_targets(w, n))], list(w + ".")),
            ],
            "Each target is the last character of its own context. It should be the one after that.": (
                changed(targets=lambda targets: [".", *targets[:-1]])
            ),
            "Each target is the first character of its own context. It is `size` places further on.": (
                lambda w, n: (contexts_and_targets(w, n)[0], list("." * n + w)[: len(w) + 1])
            ),
            "Your contexts grow longer and longer. When a letter comes in, the oldest must go.": [
                with_contexts(lambda before, n: "." * n + before),
                with_contexts(lambda before, n: before.rjust(n, ".")),
                with_contexts(lambda before, n: before),
            ],
            "Your contexts are one character too short. A slice leaves out its end, so there is no need "
            "to subtract 1.": [
                changed(contexts=lambda contexts: [context[:-1] for context in contexts]),
                changed(contexts=lambda contexts: [context[1:] for context in contexts]),
            ],
            "With a size of 1, your context grows. `text[-0:]` is the whole text, not an empty one.": (
                with_contexts(lambda before, n: "." + before if n == 1 else ("." * n + before)[-n:])
            ),
            "Your contexts are backwards. The newest letter goes at the right-hand end.": changed(
                contexts=lambda contexts: [context[::-1] for context in contexts]
            ),
            "You drop the newest character of the context, but it is the oldest, on the left, that "
            "must go.": (with_contexts(lambda before, n: "." * (n - 1) + ("." + before)[-1])),
            "Your context never changes. After each example, the target must become its newest letter.": (
                with_contexts(lambda before, n: "." * n)
            ),
            "A repeated letter gets the context of its first appearance, because `.index` finds only that. "
            "Loop over positions.": first_places,
            'Your contexts are lists of characters. Each should be one string: `"".join` makes one.': [
                changed(contexts=lambda contexts: [list(context) for context in contexts]),
                changed(contexts=lambda contexts: [list(contexts[-1][1:] + ".")] * len(contexts)),
            ],
            "Your contexts have been split into single characters. `+=` and `extend` do that to a string; "
            "use `append`.": changed(contexts=lambda contexts: list("".join(contexts))),
            "Your targets are one string. Make them a list, with `list(...)`.": changed(targets="".join),
            "You give one list of pairs. Return two lists: all the contexts, then all the targets.": [
                lambda w, n: list(zip(*contexts_and_targets(w, n))),
            ],
            "You give only the first example. Is `return` inside your loop?": [
                changed(lambda contexts: contexts[:1], lambda targets: targets[:1]),
                changed(lambda contexts: contexts[0], lambda targets: targets[0]),
            ],
            "You give only the last example. Make the lists before the loop, and append inside it.": [
                changed(lambda contexts: contexts[-1:], lambda targets: targets[-1:]),
                changed(lambda contexts: contexts[-1], lambda targets: targets[-1]),
            ],
            "You ask for a target beyond the end of the text. There are `len(word) + 1` examples, and the "
            "text needs its dots at both ends.": lambda w, n: cut(w, n, len(w) + 1),
        },
    ),
    Exercise(
        sample,
        inputs=[
            ([2.0, 0.0], 1.0, 0.5),
            ([2.0, 0.0], 2.0, 0.8),
            ([2.0, 0.0], 0.5, 0.95),
            ([1, 3, 0], 2, 0.1),
            ([1, 3, 0], 2, 0.6),
            ([1, 3, 0], 2, 0.9),
            ([-1.0, 0.5, -2.0], 1.0, 0.999),
            *draws(),
        ],
        extremes=[([100.0, 101.0, 0.0], 0.1, 0.5)],
        hints=[
            "First find the probabilities: the softmax of the scores divided by the temperature.",
            "`np.cumsum(p)` gives the running totals. You want the position of the first that is above `u`.",
            "Loop over the totals and return early, or use `np.argmax(totals > u)`, which finds the "
            "first True.",
        ],
        mistakes={
            "The temperature has no effect. Divide the scores by it before the softmax. (Dividing afterwards "
            "and scaling back to a total of 1 changes nothing.)": lambda z, T, u: sample(z, 1, u),
            "You multiply the scores by the temperature, so a high one makes the choice safer. "
            "Divide by it.": (lambda z, T, u: sample(z, 1 / T, u)),
            "You divide the probabilities by the temperature, so they no longer add up to 1. Divide the "
            "scores, before the softmax.": with_shares(lambda z, T: softmax(z) / T),
            "You take the softmax twice. Divide the scores themselves by the temperature, and take "
            "it once.": [
                lambda z, T, u: pick(softmax(softmax(z) / T), u),
                lambda z, T, u: pick(softmax(softmax(z / T)), u),
            ],
            "You add up the scores themselves. Turn them into probabilities with `softmax` first.": [
                *with_shares(lambda z, T: z / T),
                *with_shares(lambda z, T: z / z.sum()),
            ],
            "Your exponentials do not add up to 1. Divide them by their total, as `softmax` does.": [
                *with_shares(lambda z, T: np.exp(z / T)),
                *with_shares(lambda z, T: np.exp((z - z.max()) / T)),
            ],
            "The temperature is in the top of your softmax, but not in its total. Divide the scores once, "
            "and use them for both.": with_shares(lambda z, T: np.exp(z / T) / np.exp(z).sum()),
            "The sign is flipped inside the softmax: your lowest score is picked most often.": (
                lambda z, T, u: sample(-z, T, u)
            ),
            "You always take the likeliest class, whatever `u` is. Compare `u` with the running totals.": (
                lambda z, T, u: np.argmax(z)
            ),
            "You compare `u` with each probability by itself. Compare it with their running totals.": [
                lambda z, T, u: np.argmax(softmax(z / T) > u),
                lambda z, T, u: first(softmax(z / T) > u, None),
                lambda z, T, u: first(softmax(z / T) > u, len(z) - 1),
                lambda z, T, u: np.searchsorted(softmax(z / T), u),
                lambda z, T, u: np.sum(softmax(z / T) < u),
                lambda z, T, u: np.flatnonzero(softmax(z / T) > u)[0],
            ],
            "Your comparison is the wrong way round. You want the first running total that is above `u`.": [
                with_totals(lambda totals, u: np.argmax(totals < u)),
                with_totals(lambda totals, u: first(totals < u, None)),
                with_totals(lambda totals, u: first(totals < u, len(totals) - 1)),
                with_totals(lambda totals, u: np.flatnonzero(totals < u)[0]),
            ],
            "You count the totals that are above `u`. You want the position of the first of them.": (
                with_totals(lambda totals, u: np.sum(totals > u))
            ),
            "You always give the last class. Many totals can be above `u`: stop at the first of them.": (
                lambda z, T, u: len(z) - 1
            ),
            "You take the running total that is nearest to `u`. You want the first that is above it.": (
                with_totals(lambda totals, u: np.argmin(np.abs(totals - u)))
            ),
            "Your class is one too high. Classes count from 0. In a loop, add a class's probability to the "
            "total before you compare.": [
                lambda z, T, u: sample(z, T, u) + 1,
                lambda z, T, u: min(sample(z, T, u) + 1, len(z) - 1),
                lambda z, T, u: k if (k := sample(z, T, u) + 1) < len(z) else None,
            ],
            "Your class is one too low. You want the first total above `u`, not the last one below it.": [
                lambda z, T, u: sample(z, T, u) - 1,
                lambda z, T, u: max(sample(z, T, u) - 1, 0),
            ],
            "Only the first class is ever tested. Is there a `return` in your loop that runs whatever the "
            "total is?": [
                with_totals(lambda totals, u: 0 if totals[0] > u else len(totals) - 1),
                with_totals(lambda totals, u: 0 if totals[0] > u else None),
                with_totals(lambda totals, u: 0 if totals[0] > u else 1),
                with_totals(lambda totals, u: 0 if totals[0] > u else -1),
            ],
            "You sort the probabilities, which moves the classes. Add them up in the order that they come.": [
                lambda z, T, u: sample(np.sort(z), T, u),
                lambda z, T, u: sample(-np.sort(-z), T, u),
                lambda z, T, u: np.argsort(-z)[sample(-np.sort(-z), T, u)],
            ],
            "You find the right class, but give its probability, total or score. Give its position.": [
                lambda z, T, u: softmax(z / T)[sample(z, T, u)],
                lambda z, T, u: np.cumsum(softmax(z / T))[sample(z, T, u)],
                lambda z, T, u: z[sample(z, T, u)],
            ],
            "You give the probabilities or their totals. One step is left: find the class that `u` picks.": [
                lambda z, T, u: softmax(z / T),
                with_totals(lambda totals, u: totals),
            ],
            "You give an answer for every class whose total is above `u`. Give only the position of "
            "the first.": [
                with_totals(lambda totals, u: totals > u),
                with_totals(lambda totals, u: np.flatnonzero(totals > u)),
                with_totals(lambda totals, u: np.where(totals > u)),
            ],
        },
    ),
]
