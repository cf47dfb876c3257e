"""The digit pad, on synthetic handwriting: 40 model-written shapes, each bent, turned, sized and moved."""

import numpy as np
import pytest

from nnlib import Network, datasets
from nnlib.apps.digit_pad import digit_pad, to_pixels
from tools.lessons import run_lesson

# Two ways to write each digit. A point is two figures, x then y; a comma lifts the pen.
SHAPES = {
    0: ["39 18 05 11 30 51 65 58 39", "49 28 15 11 30 52 66 59 39"],
    1: ["39 30", "16 49 49 40"],
    2: ["07 29 59 66 32 00 00 60", "18 39 58 55 10 10 31 60"],
    3: ["08 39 68 56 25 25 54 62 40 01", "09 69 69 25 25 55 62 40 01"],
    4: ["39 03 03 73, 56 50", "19 04 04 64, 59 50"],
    5: ["69 19 19 05 05 46 63 40 01", "19 15 15 45 63 51 30 00, 19 69"],
    6: ["59 27 03 10 50 63 35 03", "49 16 02 20 51 53 34 12"],
    7: ["09 69 69 20, 14 64", "09 69 69 20"],
    8: ["58 39 08 16 53 51 30 01 13 56 58", "39 17 35 57 39, 35 02 30 62 35"],
    9: ["58 39 07 15 45 68 68 63 40 11", "68 39 07 25 56 68 68 50"],
}
# Two more ways, which played no part in choosing the pad's constants.
FRESH = {
    0: ["29 07 02 20 40 62 67 49 18", "59 29 04 10 40 65 69 37"],
    1: ["49 20", "17 39 39 30, 10 50"],
    2: ["17 28 49 67 43 10 00 00 30 70", "08 39 57 42 10 01 13 31 60"],
    3: ["19 59 57 35 35 64 51 10", "07 29 59 56 35 35 65 61 30 02"],
    4: ["50 59 59 03 03 73", "29 15 04 34 75, 58 40"],
    5: ["69 09 09 05 05 55 62 40 00", "68 29 29 15 15 54 52 30 11"],
    6: ["68 49 18 03 20 50 63 45 13", "39 04 01 30 61 54 24 20"],
    7: ["07 09 09 69 69 44 30", "18 58 69 69 30, 25 75"],
    8: ["35 17 29 59 57 35 12 20 50 62 35", "69 29 07 44 61 30 11 34 69"],
    9: ["67 49 18 16 35 67 67 60", "59 19 06 34 66 59 59 64 51 20"],
}


def write(shape, rng):
    """The strokes of one shape, in an unsteady hand, somewhere on the pad."""
    moved, strokes = rng.normal(0, 0.25, (10, 10, 2)), []
    for stroke in shape.split(","):
        line = np.array([moved[int(x), int(y)] + (int(x), int(y)) for x, y in stroke.split()])
        for _ in range(2):  # round the corners, except where a point is repeated
            cut = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
            line = np.vstack([line[0], *cut, line[-1]])
        strokes.append(line - (3, 4.5))
    wide, slant, tilt = rng.uniform(0.7, 1.3), rng.uniform(-0.1, 0.25), rng.uniform(-0.1, 0.1)
    hand, place = np.array([[wide, tilt], [slant, 1]]) * rng.uniform(0.02, 0.07), rng.uniform(0.35, 0.65, 2)
    return [stroke @ hand + place for stroke in strokes]


def rates(network, shapes, seed, n=50):
    """The share of each shape that is read rightly, as (digit, way of writing it)."""
    rng = np.random.default_rng(seed)

    def read(shape):
        return network.predict([to_pixels(write(shape, rng)).ravel() for _ in range(n)])

    return np.array([[np.mean(read(shape) == digit) for shape in ways] for digit, ways in shapes.items()])


@pytest.fixture(scope="module")
def network():
    return run_lesson("12")["reader"]


def draw(lab, strokes):
    lab.frame()
    for stroke in strokes:
        first, *rest = lab.canvas.places["pad"].to_pixels(stroke)
        frame = lab.frame([("press", *first), *(("drag", *pixel) for pixel in rest)])
        assert not frame.error
    return frame.description


@pytest.mark.parametrize(("shapes", "least"), [(SHAPES, 0.92), (FRESH, 0.8)], ids=["tuned on", "fresh"])
def test_most_drawings_of_every_digit_are_recognised(network, shapes, least):
    right = rates(network, shapes, seed=2024)
    print(f"{right.mean():.1%} recognised; by digit {right.mean(axis=1).round(2)}")
    assert right.mean() > least, right
    assert right.max(axis=1).min() > 0.8, right


@pytest.mark.parametrize(("digit", "way"), [(6, 0), (1, 1)], ids=["curled 6", "1 with a foot"])
def test_the_styles_that_lesson_12_warns_of_are_misread_because_the_data_lacks_them(network, digit, way):
    rng, data = np.random.default_rng(0), datasets.digits()
    drawn = np.array([to_pixels(write(FRESH[digit][way], rng)).ravel() for _ in range(50)])
    nearest = np.linalg.norm(drawn[:, None] - data.X / 16, axis=2).argmin(axis=1)
    assert np.mean(network.predict(drawn) == digit) < 0.6
    assert np.mean(data.y[nearest] == digit) < 0.6  # the likest real picture is of another digit too


def test_drawings_have_the_datas_ink_and_frame():
    rng, data = np.random.default_rng(0), datasets.digits().X.reshape(-1, 8, 8) / 16
    drawn = np.array([to_pixels(write(shape, rng)) for ways in SHAPES.values() for shape in ways])
    assert drawn.mean() == pytest.approx(data.mean(), rel=0.05)
    ours, theirs = (np.cov(range(8), aweights=ink.mean(axis=(0, 1)), ddof=0) for ink in (drawn, data))
    assert np.sqrt(ours) == pytest.approx(np.sqrt(theirs), rel=0.1)  # as wide
    ours, theirs = (np.average(range(8), weights=ink.mean(axis=(0, 1))) for ink in (drawn, data))
    assert ours == pytest.approx(theirs, abs=0.25)  # and as central
    assert drawn[:, [0, -1]].max(axis=2).min() > 0.3


def test_place_size_and_direction_make_no_difference():
    strokes = write(SHAPES[4][0], np.random.default_rng(0))
    elsewhere = [(stroke * 37 - (5, 90))[::-1] for stroke in strokes[::-1]]
    np.testing.assert_allclose(to_pixels(elsewhere), to_pixels(strokes), atol=0.02)


@pytest.mark.parametrize("strokes", [[], [np.empty((0, 2))], [[(0.5, 0.5)]], [[(1, 1), (1, 1)]]])
def test_nothing_or_a_tap_is_a_blank(strokes):
    assert not to_pixels(strokes).any()


@pytest.mark.parametrize(
    "strokes",
    [
        [[(0, 0), (1, 0)]],
        [[(0, 0), (0, 1)]],
        [[(0, 0)], [(1, 1)]],
        [np.random.default_rng(0).random((3000, 2))],
    ],
)
def test_dashes_dots_and_scribbles_are_still_pictures(strokes):
    pixels = to_pixels(strokes)
    assert pixels.min() == 0 and 0.4 < pixels.max() <= 1


def test_the_first_press_removes_the_example_and_later_ones_add(network):
    lab = digit_pad(network)
    assert "reads 3," in lab.frame().description
    assert "reads 7," in draw(lab, [[(0.3, 0.8), (0.7, 0.8), (0.45, 0.2)], [(0.4, 0.5), (0.75, 0.5)]])
    assert len(lab.controls["strokes"].value) == 2


def test_clear_empties_the_pad(network):
    lab = digit_pad(network)
    (clear,) = lab.widget.children[0].children
    clear.click()
    assert "nothing to read" in lab.frame().description
    assert "reads 1," in draw(lab, [[(0.1, 0.9), (0.1, 0.6)]])


def test_a_network_of_the_wrong_kind_is_refused():
    with pytest.raises(ValueError, match="64 inputs and 10 softmax outputs"):
        digit_pad(Network([2, 3]))
    with pytest.raises(TypeError, match="needs a Network"):
        digit_pad(None)
