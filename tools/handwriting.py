"""Model-drawn digits in varied hands, as the strokes that a pad would receive. No person wrote them."""

import numpy as np

from nnlib.arrays import Array

# Ways to write each digit. A point is two figures, x then y; a comma lifts the pen.
SHAPES = {
    0: ["39 18 05 11 30 51 65 58 39", "49 28 15 11 30 52 66 59 39",
        "29 07 02 20 40 62 67 49 18", "59 29 04 10 40 65 69 37"],
    1: ["39 30", "49 20", "16 49 49 40", "17 39 39 30, 10 50", "27 49 49 40, 20 60"],
    2: ["07 29 59 66 32 00 00 60", "18 39 58 55 10 10 31 60",
        "17 28 49 67 43 10 00 00 30 70", "08 39 57 42 10 01 13 31 60"],
    3: ["08 39 68 56 25 25 54 62 40 01", "09 69 69 25 25 55 62 40 01",
        "19 59 57 35 35 64 51 10", "07 29 59 56 35 35 65 61 30 02"],
    4: ["39 03 03 73, 56 50", "19 04 04 64, 59 50", "50 59 59 03 03 73", "29 15 04 34 75, 58 40",
        "09 05 05 55, 59 50"],
    5: ["69 19 19 05 05 46 63 40 01", "19 15 15 45 63 51 30 00, 19 69",
        "69 09 09 05 05 55 62 40 00", "68 29 29 15 15 54 52 30 11"],
    6: ["59 27 03 10 50 63 35 03", "49 16 02 20 51 53 34 12",
        "68 49 18 03 20 50 63 45 13", "39 04 01 30 61 54 24 20"],
    7: ["09 69 69 20, 14 64", "09 69 69 20", "07 09 09 69 69 44 30", "18 58 69 69 30, 25 75"],
    8: ["58 39 08 16 53 51 30 01 13 56 58", "39 17 35 57 39, 35 02 30 62 35",
        "35 17 29 59 57 35 12 20 50 62 35", "69 29 07 44 61 30 11 34 69"],
    9: ["58 39 07 15 45 68 68 63 40 11", "68 39 07 25 56 68 68 50",
        "67 49 18 16 35 67 67 60", "59 19 06 34 66 59 59 64 51 20"],
}  # fmt: skip

# Other hands, written without sight of those above. Nothing has been tuned on them: keep it so.
OTHER_SHAPES = {
    0: ["39 18 05 11 30 51 65 58 39", "49 17 03 20 52 57 39 28", "28 14 20 41 65 59 29",
        "39 07 02 30 62 67 49"],
    1: ["39 30", "49 35 20", "17 39 39 30, 10 50", "28 39 39 30", "17 39 39 34 30 30 10 10 50"],
    2: ["07 29 59 66 33 00 00 60", "18 39 58 55 21 00 02 22 40 61", "08 49 57 10 10 61",
        "17 39 57 43 10 10 50"],
    3: ["08 39 68 56 25 25 54 62 40 01", "09 59 59 26 26 65 62 30 01", "18 49 57 35 35 63 51 20 01"],
    4: ["19 04 04 64, 59 50", "49 03 03 63, 49 40", "19 15 24 54, 59 55 40", "29 04 04 65, 47 40"],
    5: ["19 05 05 46 63 51 20 01, 19 69", "69 19 19 15 15 55 62 30 00", "29 16 16 45 53 41 10, 29 69"],
    6: ["59 28 04 11 30 52 54 35 03", "49 16 02 20 51 53 24 12", "39 15 11 40 62 44 23 20"],
    7: ["09 69 69 20", "09 69 69 30, 15 65", "07 09 09 69 69 44 30", "08 38 69 69 34 20"],
    8: ["58 39 18 16 44 52 40 10 12 35 57 59", "39 18 26 35 57 49 39, 35 13 11 30 51 53 35",
        "49 18 26 53 40 11 24 58 39"],
    9: ["58 39 08 06 25 57 58 58 50", "58 29 07 25 57 58 58 53 30 01", "68 49 17 25 56 69 69 30"],
}  # fmt: skip


def write(shape: str, rng: np.random.Generator) -> list[Array]:
    """The strokes of one shape, with its own wobble, slant, width and size, somewhere on the pad."""
    moved, strokes = rng.normal(0, 0.25, (10, 10, 2)), []
    for stroke in shape.split(","):
        line = np.array([moved[point] + point for point in (divmod(int(xy), 10) for xy in stroke.split())])
        for _ in range(2):  # round the corners, except where a point is repeated
            cut = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
            line = np.vstack([line[0], *cut, line[-1]])
        strokes.append(line - (3, 4.5))
    wide, slant, tilt = rng.uniform(0.7, 1.3), rng.uniform(-0.15, 0.3), rng.uniform(-0.1, 0.1)
    hand, place = np.array([[wide, tilt], [slant, 1]]) * rng.uniform(0.02, 0.07), rng.uniform(0.35, 0.65, 2)
    return [stroke @ hand + place for stroke in strokes]


def drawings(
    each: int = 30, seed: int = 0, hands: dict[int, list[str]] = SHAPES
) -> tuple[list[list[Array]], Array]:
    """So many drawings of each digit, going round its shapes, and their labels."""
    rng = np.random.default_rng(seed)
    drawn = [write(shapes[i % len(shapes)], rng) for shapes in hands.values() for i in range(each)]
    return drawn, np.repeat(list(hands), each)
