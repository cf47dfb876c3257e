"""The digit pad, on model-drawn handwriting. The claims of lessons 12 and 17 test their own readers."""

import numpy as np
import pytest

from nnlib import Network, datasets, train
from nnlib.apps.digit_pad import digit_pad, to_picture, to_pixels
from tools.handwriting import SHAPES, drawings, write

each_size = pytest.mark.parametrize("prepare", [to_picture, to_pixels])


@pytest.fixture(scope="module")
def network():
    """The reader of 8 × 8 digits that learners' older copies of lesson 12 train."""
    seen, _ = datasets.digits().split()
    reader = Network([64, 100, 10], activation="relu")
    train(reader, seen.X / 16, seen.y, epochs=40, learning_rate=0.2, batch_size=32)
    return reader


def draw(lab, strokes):
    lab.frame()
    for stroke in strokes:
        first, *rest = lab.canvas.places["pad"].to_pixels(stroke)
        frame = lab.frame([("press", *first), *(("drag", *pixel) for pixel in rest)])
    return frame.description


def test_the_small_reader_reads_most_drawings(network):
    drawn, y = drawings(each=40)
    right = network.predict([to_pixels(strokes).ravel() for strokes in drawn]) == y
    print(f"{right.mean():.1%} recognised; by digit {right.reshape(10, -1).mean(axis=1).round(2)}")
    assert right.mean() > 0.8


def test_pictures_have_the_ink_frame_and_centre_of_mnist():
    drawn = np.array([to_picture(strokes) for strokes in drawings(each=5)[0]])
    data = datasets.mnist(500).X.reshape(-1, 28, 28)
    assert drawn.mean() == pytest.approx(data.mean(), rel=0.1)
    for pictures in drawn, data:
        assert np.median((pictures.max(axis=2) > 0.2).sum(axis=1)) == pytest.approx(20, abs=1)
        for ink in pictures.sum(axis=1), pictures.sum(axis=2):
            np.testing.assert_allclose(ink @ np.arange(28) / ink.sum(axis=1), 14, atol=0.51)


@pytest.mark.parametrize("inputs", [784, 196, 64])
def test_each_size_of_reader_gets_a_picture_of_its_size(inputs):
    assert "reads " in digit_pad(Network([inputs, 10])).frame().description


def test_small_pictures_have_the_datas_ink_and_frame():
    data = datasets.digits().X.reshape(-1, 8, 8) / 16
    drawn = np.array([to_pixels(strokes) for strokes in drawings(each=5)[0]])
    assert drawn.mean() == pytest.approx(data.mean(), rel=0.05)
    ours, theirs = (np.cov(range(8), aweights=ink.mean(axis=(0, 1)), ddof=0) for ink in (drawn, data))
    assert np.sqrt(ours) == pytest.approx(np.sqrt(theirs), rel=0.1)  # as wide
    ours, theirs = (np.average(range(8), weights=ink.mean(axis=(0, 1))) for ink in (drawn, data))
    assert ours == pytest.approx(theirs, abs=0.25)  # and as central
    assert drawn[:, [0, -1]].max(axis=2).min() > 0.3


@each_size
def test_place_size_and_direction_make_no_difference(prepare):
    strokes = write(SHAPES[4][0], np.random.default_rng(0))
    elsewhere = [(stroke * 37 - (5, 90))[::-1] for stroke in strokes[::-1]]
    np.testing.assert_allclose(prepare(elsewhere), prepare(strokes), atol=0.02)


@each_size
@pytest.mark.parametrize("strokes", [[], [np.empty((0, 2))], [[(0.5, 0.5)]], [[(1, 1), (1, 1)]]])
def test_nothing_or_a_tap_is_a_blank(prepare, strokes):
    assert not prepare(strokes).any()


@each_size
@pytest.mark.parametrize(
    "strokes",
    [
        [[(0, 0), (1, 0)]],
        [[(0, 0), (0, 1)]],
        [[(0, 0)], [(1, 1)]],
        [np.random.default_rng(0).random((3000, 2))],
    ],
)
def test_dashes_dots_and_scribbles_are_still_pictures(prepare, strokes):
    pixels = prepare(strokes)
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
