import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

import nnlib
from nnlib.exercises import check
from nnlib.exercises.catalogue import named


def test_solutions_equal_the_librarys():
    assert_solution_equals("softmax", nnlib.softmax)
    assert_solution_equals("one_hot", nnlib.one_hot)


def textbook(z):
    return (np.exp(z).T / np.exp(z).sum(axis=-1)).T


def test_right_softmaxes():
    def row_by_row(scores):
        if scores.ndim == 2:
            return [row_by_row(row) for row in scores]
        scores -= max(scores)
        return [np.e**s / sum(np.e**scores) for s in scores]

    assert_right("softmax", textbook, row_by_row, lambda s: textbook(s.astype(np.float32)))


def test_only_the_textbook_softmax_earns_a_remark():
    assert "overflow" in check(textbook, named("softmax")).message
    assert "overflow" not in check(nnlib.softmax).message


def test_wrong_softmaxes():
    def shifted(s):
        return np.exp(s - s.max())

    assert_recognised(
        "softmax",
        {
            "and then take": lambda s: np.exp(s - s.sum()),
            "whole table": lambda s: shifted(s) / np.sum(shifted(s)),
            "whole table does #shifted": lambda s: (e := np.exp((s.T - s.max(axis=-1)).T)) / e.sum(),
            "columns add up": lambda s: np.exp(s) / sum(np.exp(s)),
            "scores themselves": lambda s: (s.T / s.sum(axis=-1)).T,
            "are the exponentials": lambda s: np.e**s,
            "total of the scores": lambda s: (np.exp(s).T / np.sum(s, axis=-1)).T,
            "sign is flipped": lambda s: textbook(-s),
            "lines it up": lambda s: shifted(s) / np.sum(shifted(s), -1),
            "Many rows work": lambda s: shifted(s) / np.sum(shifted(s), axis=1)[:, None],
            "with many rows": lambda s: shifted(s) / np.sum(shifted(s), 1),
            "top class": lambda s: (np.exp(s).T / np.exp(s).max(axis=-1)).T,
            "sigmoid": lambda s: np.exp(s) / (1 + np.exp(s)),
        },
    )


def test_right_one_hots():
    assert_right(
        "one_hot",
        lambda y, k: np.identity(k, dtype=int)[y],
        lambda y, k: y[:, None] == np.arange(k),
        lambda y, k: [[int(label == c) for c in range(k)] for label in y],
    )


def test_wrong_one_hots():
    def one_list_for_all(labels, n):
        table = [[0] * n] * len(labels)
        for i, label in enumerate(labels):
            table[i][label] = 1
        return table

    def loops_over_values(y, k):
        rows = np.zeros([y.size, k], int)
        for i in y:
            rows[i][y[i]] = 1
        return rows

    def filling(place, stop=None):
        def answer(labels, n):
            table = np.zeros((len(labels), n))
            for i, label in enumerate(labels[:stop]):
                table[place(i, label)] = 1
            return table

        return answer

    assert_recognised(
        "one_hot",
        {
            "last row": lambda labels, n: np.vstack([np.zeros((len(labels) - 1, n)), np.eye(n)[labels[-1]]]),
            "too early": lambda y, k: np.roll(y[:, None] == np.arange(k), -1, axis=1),
            "largest label": lambda y, k: [[label == c for c in range(max(y) + 1)] for label in y],
            "classes that occur": lambda y, k: [[label == c for c in sorted(set(y))] for label in y],
            "first row": filling(lambda i, label: (i, label), stop=1),
            "label as the row": filling(lambda i, label: label),
            "label as the row #and column": filling(lambda i, label: (label, label)),
            "constant #zeros": lambda y, k: [[0] * k for _ in y],
            "all the labels": one_list_for_all,
            "label itself": lambda y, k: [[c if label == c else 0 for c in range(k)] for label in y],
        },
    )
