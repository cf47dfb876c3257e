"""Exercises that are more than numbers in and numbers out: graphs, random generators and training loops."""

import numpy as np

from nnlib.exercises import Exercise, check, working


class Node:
    def __init__(self, *parents):
        self.parents, self.visits = parents, 0


def visit(node):
    node.visits += 1
    for parent in node.parents:
        visit(parent)


def on_a_chain(function, length):
    nodes = [Node()]
    for _ in range(length):
        nodes.append(Node(nodes[-1], nodes[-1]))
    function(nodes[-1])
    return [node.visits for node in nodes]


def visits_one(node):
    node.visits = 1


VISIT = Exercise(visit, [(1,), (3,)], driver=on_a_chain, mistakes={"Only the last.": visits_one})


def test_a_driver_judges_what_a_function_does_to_objects():
    def blank(node): ...

    verdict = check(lambda node: setattr(node, "visits", 1), VISIT)
    assert verdict.cause == "Only the last."
    assert "length = 1" in verdict.example
    assert check(visit, VISIT).status == "correct"
    assert check(blank, VISIT).status == "not attempted"
    assert check(lambda: 1, VISIT).cause == "arguments"


def test_in_a_lab_a_driven_function_changes_the_real_objects_once():
    for answer in (visit, visits_one):
        assert on_a_chain(working(answer, VISIT), 2) == [4, 2, 1]


def drop(x, rng):
    return x * (rng.random(x.shape) < 0.75)


def a_quarter_dropped(result, x, rng):
    return None if abs(np.mean(result == 0) - 0.25) < 0.05 else "The share of zeros is not a quarter."


DROP = Exercise(
    drop,
    [(np.ones((4, 5, 6, 7)), np.random.default_rng(0))],
    rule=a_quarter_dropped,
    mistakes={"Kept and dropped are swapped.": lambda x, rng: x * (rng.random(x.shape) < 0.25)},
)


def test_a_rule_accepts_any_right_use_of_a_generator():
    assert check(lambda x, rng: x * rng.binomial(1, 0.75, x.shape), DROP).status == "correct"
    verdict = check(lambda x, rng: x * (rng.random(x.shape) > 0.75), DROP)
    assert verdict.cause == "Kept and dropped are swapped."
    assert "(4, 5, 6, 7)" in verdict.example


def test_in_a_lab_a_generator_moves_on_as_in_a_plain_call():
    for answer in (drop, lambda x, rng: x):
        rng, twin = np.random.default_rng(1), np.random.default_rng(1)
        for _ in range(2):
            assert working(answer, DROP)(np.ones(50), rng).tolist() == drop(np.ones(50), twin).tolist()
