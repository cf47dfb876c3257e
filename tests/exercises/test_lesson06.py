import numpy as np
from answers import assert_recognised, assert_right

from nnlib.exercises import check
from nnlib.exercises.catalogue import named


def rise(f, w, h):
    return f(w + h) - f(w - h)


def test_right_slopes():
    assert_right(
        "numerical_slope",
        lambda f, x, e: rise(f, x, e) / e / 2,
        lambda f, x, e: np.diff(f(np.array([x - e, x + e]))) / (2 * e),
        lambda f, x, e: np.mean([(f(x + e) - f(x)) / e, (f(x) - f(x - e)) / e]),
    )


def test_wrong_slopes():
    assert_recognised(
        "numerical_slope",
        {
            "right only": lambda f, w, h: rise(f, w + h / 2, h / 2) / h,
            "left only": lambda f, w, h: (f(w - h) - f(w)) / -h,
            "spans both": lambda f, w, h: (f(w + h) - f(w)) / h / 2,
            "twice too steep": lambda f, w, h: rise(f, w, h) / h,
            "run needs brackets": lambda f, w, h: rise(f, w, h) / 2 * h,
            "rise needs brackets": lambda f, w, h: f(w + h) - f(w - h) / 2 / h,
            "rise alone": rise,
            "sign #reversed": lambda f, w, h: rise(f, w, -h) / (2 * h),
            "add the two": lambda f, w, h: np.mean([f(w + h), f(w - h)]) / h,
            "not the input": lambda f, w, h: (f(w) + h - f(w)) / h,
            "of your own": lambda f, w, h: rise(f, w, 0.001) / 0.002,
            "half of": lambda f, w, h: rise(f, w, h / 2) / h,
        },
    )


def test_feedback_shows_the_function_as_typed():
    assert "lambda w: w**3" in check(rise, named("numerical_slope")).example


def loop(g, p, rate, n):
    return [p] + [p := p - rate * g(p) for _ in range(n)]


def in_place(first, keep):
    def answer(g, p, rate, n):
        path = [first(p)]
        for _ in range(n):
            p -= rate * g(p)
            path.append(keep(p))
        return path

    return answer


def test_right_descents():
    def table(g, start, rate, n):
        path = np.zeros((n + 1, len(start)))
        path[0] = start
        for i in range(n):
            path[i + 1] = path[i] - rate * g(list(path[i]))
        return path

    assert_right("descend", loop, table, in_place(list, list))


def test_wrong_descents():
    def early_return(g, p, rate, n):
        for _ in range(n):
            return [p, p - rate * g(p)]

    assert_recognised(
        "descend",
        {
            "start and the end": lambda g, start, rate, n: [
                start,
                named("descend").solution(g, start, rate, n)[-1],
            ],
            "climbing": lambda g, p, r, n: loop(lambda q: -g(q), p, r, n),
            "whole gradient": lambda g, p, r, n: loop(g, p, 1, n),
            "gradient at the start": lambda g, p, r, n: [p - i * r * g(p) for i in range(n + 1)],
            "sets off": lambda g, p, r, n: [p] + [p - r * g(p)] * n,
            "replace the point": lambda g, p, r, n: [p] + [p := -r * g(p) for _ in range(n)],
            "leaves out": lambda *given: np.array(loop(*given)[1:]),
            "one point short": lambda *given: np.array(loop(*given)[:-1]),
            "too few": lambda g, p, r, n: loop(g, p, r, n - 1),
            "too many": lambda g, p, r, n: loop(g, p, r, n + 1),
            "point alone": lambda *given: loop(*given)[-1],
            "All your rows": in_place(np.asarray, np.asarray),
            "After the start": in_place(np.copy, np.asarray),
            "appears twice": lambda g, p, r, n: [p, *loop(g, p, r, n)[:-1]],
            "first step": early_return,
        },
    )
