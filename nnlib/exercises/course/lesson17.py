"""A convolution, and max pooling."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise, Function


def convolve(picture: Array, kernel: Array) -> Array:
    size = len(kernel)
    rows, columns = picture.shape
    result = np.zeros((rows - size + 1, columns - size + 1))
    for i in range(rows - size + 1):
        for j in range(columns - size + 1):
            window = picture[i : i + size, j : j + size]
            result[i, j] = np.sum(window * kernel)
    return result


def max_pool(picture: Array) -> Array:
    rows, columns = picture.shape
    result = np.zeros((rows // 2, columns // 2))
    for i in range(rows // 2):
        for j in range(columns // 2):
            result[i, j] = picture[2 * i : 2 * i + 2, 2 * j : 2 * j + 2].max()
    return result


def each_window(score: Function) -> Function:
    """Right, except that a window's number is `score(window, kernel)`."""
    return lambda P, K: np.array([[score(w, K) for w in row] for row in sliding_window_view(P, K.shape)])


def each_block(score: Function) -> Function:
    """Right, except that a block's number is `score(block)`."""
    return lambda P: np.array([[score(b) for b in row] for row in sliding_window_view(P, (2, 2))[::2, ::2]])


def then(function: Function, *changes: Function) -> list[Function]:
    """For each change, `function` with that change made to its result."""
    return [lambda *given, change=change: change(function(*given)) for change in changes]


def only(*places: Any) -> list[Function]:
    """Changes that leave all but these places at 0."""

    def keep(result: Array, place: Any) -> Array:
        kept = np.zeros_like(result)
        kept[place] = result[place]
        return kept

    return [lambda result, place=place: keep(result, place) for place in places]


def looped(shape: Function, entry: Function) -> Function:
    """Two loops that fill `shape(*arguments)` with `entry(i, j, *arguments)`, and fail as a learner's do."""

    def function(*given: Array) -> Array:
        result = np.zeros(shape(*given))
        for i, j in np.ndindex(result.shape):
            result[i, j] = entry(i, j, *given)
        return result

    return function


def map_shape(P: Array, K: Array) -> Array:
    return np.subtract(P.shape, len(K) - 1)


def half(P: Array) -> Array:
    return np.array(P.shape) // 2


def window_sum(i: int, j: int, P: Array, K: Array) -> Any:
    return np.sum(P[i : i + len(K), j : j + len(K)] * K)


def block_max(i: int, j: int, P: Array) -> Any:
    return P[2 * i : 2 * i + 2, 2 * j : 2 * j + 2].max()


def in_a_corner(result: Array, shape: tuple[int, ...]) -> Array:
    return np.pad(result, [(0, more) for more in np.subtract(shape, result.shape)])


def slips_of_the_loops(function: Function) -> dict[str, Any]:
    """The mistakes that both exercises share."""
    return {
        "Only the first row is worked out. Is `return` inside your loop?": then(
            function, *only(0, (0, 0)), lambda R: R[:1]
        ),
        "Only the last row or column is stored. Is the line that stores a number inside both loops?": then(
            function, *only(-1, np.s_[:, -1], (-1, -1))
        ),
        "All your rows are the same as the last. Are you using one list for every row?": then(
            function, lambda R: R[[-1] * len(R)]
        ),
        "Only the diagonal is worked out. You need two loops, one for the rows and one for the columns.": (
            then(function, lambda R: R * np.eye(*R.shape))
        ),
        "Your numbers are right, but they are in one long list. Return a table of rows and columns.": then(
            function, np.ravel
        ),
        "Your rows and columns are swapped. The row comes first, in the picture and in the result.": then(
            function, np.transpose
        ),
        "Each number includes those before it. Start afresh for every place in the result.": then(
            function,
            *(
                [lambda R: R.cumsum().reshape(R.shape), lambda R: R.cumsum(axis=1)]
                if function is convolve
                else [
                    lambda R: np.maximum.accumulate(R.ravel()).reshape(R.shape),
                    lambda R: np.maximum.accumulate(R, axis=1),
                ]
            ),
        ),
        "Your result holds whole numbers, so the decimals are cut off. Start from `np.zeros(shape)`.": then(
            function, lambda R: R.astype(int)
        ),
    }


def random(*shape: int) -> Array:
    return np.random.default_rng(shape).normal(0, 2, shape).round(1)


EXERCISES = [
    Exercise(
        convolve,
        inputs=[
            ([[1, 2, 0], [0, 1, 3], [4, 0, 1]], [[1, 2], [0, -1]]),
            (random(4, 4), random(3, 3)),
            (random(3, 5), random(2, 2)),
            (random(6, 4), random(3, 3)),
            ([[1, 0, 2, 5], [3, 1, 0, 2], [0, 4, 1, 1]], [[0.5, -0.25], [0.1, 1.5]]),
            (random(5, 5) + 1, random(5, 5).T),
            (random(7, 8), random(4, 4)),
            (random(2, 3), [[-2.0]]),
        ],
        hints=[
            "With `size = len(kernel)`, the result has `rows - size + 1` rows. Make it with `np.zeros`.",
            "Loop over the result's rows `i` and columns `j`. The window starts at `picture[i, j]`.",
            "The window is `picture[i : i + size, j : j + size]`. Multiply it by `kernel`, and take the sum.",
        ],
        mistakes={
            **slips_of_the_loops(convolve),
            "You turn the kernel over, as some mathematics books do. Networks use it as it is.": [
                lambda P, K, axis=axis: convolve(P, np.flip(K, axis)) for axis in (None, 0, 1)
            ],
            "The kernel's rows meet the window's columns. Each weight belongs to the pixel in the same row "
            "and column.": lambda P, K: convolve(P, K.T),
            "You take a matrix product. Multiply each pixel by its own weight, with `*`.": [
                each_window(lambda w, K: np.sum(w @ K)),
                each_window(lambda w, K: np.sum(K @ w)),
                each_window(lambda w, K: np.sum(w @ K.T)),
            ],
            "You take the mean of the products. Take their sum.": each_window(lambda w, K: np.mean(w * K)),
            "You divide by the kernel's total or its size. The sum of the products is the whole answer.": [
                each_window(lambda w, K: np.sum(w * K) / K.sum()),
                each_window(lambda w, K: np.sum(w * K) / len(K)),
            ],
            "You take the largest product. Add them all up.": each_window(lambda w, K: np.max(w * K)),
            "You add the kernel to the window. Multiply them.": each_window(lambda w, K: np.sum(w + K)),
            "You add up the window without its weights. Multiply by `kernel` first.": each_window(
                lambda w, K: w.sum()
            ),
            "You add up before you multiply. Multiply each pixel by its weight, and then add.": each_window(
                lambda w, K: w.sum() * K.sum()
            ),
            "Every weight meets the same pixel. Each needs its own pixel of the window.": [
                each_window(lambda w, K: w[0, 0] * K.sum()),
            ],
            "Only a window's last product is kept. Add each one to the total, with `+=`.": each_window(
                lambda w, K: w[-1, -1] * K[-1, -1]
            ),
            "A window's products must become one number. Use `np.sum`: Python's own `sum` adds only the "
            "rows of a table.": [
                each_window(np.multiply),
                each_window(lambda w, K: sum(w * K)),
                looped(map_shape, lambda i, j, P, K: sum(P[i : i + len(K), j : j + len(K)] * K)),
            ],
            "Your negative results are lost. A convolution keeps them: the ReLU is a later step.": then(
                convolve, np.abs, lambda R: np.maximum(R, 0)
            ),
            "The last row or column is missing. A window fits in `rows - size + 1` places: remember the "
            "+ 1.": then(
                convolve,
                lambda R: R[:-1, :-1],
                lambda R: R[:-1],
                lambda R: R[:, :-1],
                *only(np.s_[:-1, :-1]),
            ),
            "The first row and column are missing. Count the windows from 0.": then(
                convolve, lambda R: R[1:, 1:], *only(np.s_[1:, 1:])
            ),
            "Your window jumps. It should move one pixel at a time, so that the windows overlap.": [
                lambda P, K: convolve(P, K)[:: len(K), :: len(K)],
                lambda P, K: convolve(P, K)[::2, ::2],
            ],
            "Your result is too large. Use only the places where the whole window fits inside the picture.": [
                lambda P, K: convolve(np.pad(P, len(K) // 2), K),
                lambda P, K: convolve(np.pad(P, len(K) // 2), K)[: len(P), : P.shape[1]],
                lambda P, K: convolve(np.pad(P, len(K) - 1), K),
                lambda P, K: in_a_corner(convolve(P, K), P.shape),
                looped(lambda P, K: P.shape, window_sum),
            ],
            "You treat the picture as a square. Read both its rows and its columns from `picture.shape`.": [
                looped(lambda P, K: map_shape(P, K)[[0, 0]], window_sum),
                looped(lambda P, K: map_shape(P, K)[[1, 1]], window_sum),
            ],
            "Your loops mix up the number of rows and the number of columns. `picture.shape` gives the rows "
            "first.": looped(lambda P, K: map_shape(P, K)[::-1], window_sum),
            "Your code is for one size of kernel. Read the size with `len(kernel)`.": [
                *(
                    looped(
                        lambda P, K, n=n: np.subtract(P.shape, n - 1),
                        lambda i, j, P, K, n=n: np.sum(P[i : i + n, j : j + n] * K),
                    )
                    for n in (2, 3)
                ),
                looped(lambda P, K: np.subtract(P.shape, 2), window_sum),
            ],
            "Your window is one pixel too small. A slice leaves out its end, so go up to `i + size`.": looped(
                map_shape, lambda i, j, P, K: np.sum(P[i : i + len(K) - 1, j : j + len(K) - 1] * K)
            ),
            "Your window does not move. Both ends of each slice must depend on `i` or `j`.": [
                looped(map_shape, lambda i, j, P, K: window_sum(0, 0, P, K)),
                looped(map_shape, lambda i, j, P, K: np.sum(P[i : len(K), j : len(K)] * K)),
            ],
            "`picture[a:b][c:d]` cuts the rows twice. Put both slices in one bracket, with a comma.": looped(
                map_shape, lambda i, j, P, K: np.sum(P[i : i + len(K)][j : j + len(K)] * K)
            ),
            "Your result has the picture's type, so a picture of whole numbers loses the decimals. Start "
            "from `np.zeros(shape)`.": lambda P, K: convolve(P, K).astype(P.dtype),
        },
    ),
    Exercise(
        max_pool,
        inputs=[
            ([[1, 3, 0, 2], [5, 2, 1, 1], [0, 1, 7, 4], [2, 0, 3, 9]],),
            (random(2, 6),),
            (random(6, 4),),
            (random(4, 4) - 4,),
            (random(8, 8),),
            (random(2, 2),),
        ],
        hints=[
            "The result has `rows // 2` rows and `columns // 2` columns. Loop over those.",
            "The block for row `i` and column `j` of the result begins at `picture[2 * i, 2 * j]`.",
            "It is `picture[2 * i : 2 * i + 2, 2 * j : 2 * j + 2]`. Take its `.max()`.",
        ],
        mistakes={
            **slips_of_the_loops(max_pool),
            "You take each block's mean. Take its largest number.": each_block(np.mean),
            "You add up each block. Take its largest number.": each_block(np.sum),
            "You take each block's smallest number. Take its largest.": each_block(np.min),
            "`argmax` says where the largest number is. Use `max`, which gives the number.": each_block(
                np.argmax
            ),
            "You keep one corner of each block, and do not look at the other three. A slice leaves out its "
            "end.": [each_block(lambda b: b[0, 0]), each_block(lambda b: b[1, 1])],
            "You look at only part of each block. Compare all four of its numbers.": [
                each_block(lambda b, part=part: b.ravel()[part].max())
                for part in ([0, 1], [0, 2], [0, 3], [2, 3], [0, 1, 2])
            ],
            "A block of negative numbers gives you 0. Does your search for the largest start from 0?": (
                each_block(lambda b: max(0, b.max()))
            ),
            "You ignore the signs. The larger of −5 and −1 is −1.": [
                each_block(lambda b: np.abs(b).max()),
                each_block(lambda b: max(b.ravel(), key=abs)),
            ],
            "Python's own `max` compares whole rows of a table. Use `np.max`, or the block's `.max()`.": [
                each_block(max),
                each_block(lambda b: max(max(b.tolist()))),
            ],
            "You take the largest number of the whole picture. Take one for each block.": [
                np.max,
                lambda P: np.full(half(P), P.max()),
            ],
            "Your blocks overlap, because they move one pixel at a time. They should move two.": [
                lambda P: sliding_window_view(P, (2, 2)).max(axis=(2, 3)),
                looped(half, lambda i, j, P: P[i : i + 2, j : j + 2].max()),
                looped(half, lambda i, j, P: P[2 * i : 2 * i + 2, j : j + 2].max()),
                looped(half, lambda i, j, P: P[i : i + 2, 2 * j : 2 * j + 2].max()),
            ],
            "Your blocks are not 2 × 2. Each slice should go from `2 * i` to `2 * i + 2`.": [
                looped(half, lambda i, j, P: P[2 * i : 2 * i + 3, 2 * j : 2 * j + 3].max()),
                looped(half, lambda i, j, P: P[i : 2 * i + 2, j : 2 * j + 2].max()),
                looped(half, lambda i, j, P: P[2 * i : i + 2, 2 * j : j + 2].max()),
            ],
            "You halve only the rows or only the columns. Halve both.": [
                lambda P: np.maximum(P[::2], P[1::2]),
                lambda P: np.maximum(P[:, ::2], P[:, 1::2]),
            ],
            "Your result is as large as the picture. It should have one number for each block.": then(
                max_pool,
                lambda R: np.kron(R, np.ones((2, 2))),
                lambda R: np.kron(R, [[1, 0], [0, 0]]),
                lambda R: in_a_corner(R, (2 * len(R), 2 * R.shape[1])),
            ),
            "The last blocks are missing. Let your loops reach the edge of the picture.": then(
                max_pool, lambda R: R[:-1, :-1], *only(np.s_[:-1, :-1])
            ),
            "Your `reshape` groups the wrong pixels. Use `(rows // 2, 2, columns // 2, 2)`, and take the "
            "largest along axes 1 and 3.": [
                lambda P: P.reshape(*half(P), 4).max(axis=2),
                lambda P: P.reshape(2, len(P) // 2, 2, -1).max(axis=(0, 2)),
                lambda P: P.reshape(len(P) // 2, 2, -1, 2).max(axis=(0, 2)),
                lambda P: P.reshape(len(P) // 2, 2, -1, 2).max(axis=(2, 3)),
            ],
            "You treat the picture as a square. Read both its rows and its columns from `picture.shape`.": [
                looped(lambda P: half(P)[[0, 0]], block_max),
                looped(lambda P: half(P)[[1, 1]], block_max),
            ],
            "Your result is always 2 × 2. It is the blocks that are 2 × 2, so a larger picture has more.": [
                looped(lambda P: (2, 2), block_max),
                lambda P: P.reshape(2, len(P) // 2, 2, -1).max(axis=(1, 3)),
            ],
            "`rows / 2` is a float, which cannot be a size or an index. Use `//`.": [
                lambda P: np.zeros((len(P) / 2, P.shape[1] / 2)),  # type: ignore[type-var]
            ],
            "You store a block at its place in the picture. Its place in the result is half of that.": (
                lambda P: np.zeros(half(P)).__setitem__((0, 2), 0)
            ),
        },
    ),
]
