"""The plots, on an ordinary Axes, judged by their pixels."""

import io
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from pytest import approx

from nnlib import Network, Perceptron, Trainer, datasets, plots, train
from nnlib.datasets import Dataset
from nnlib.history import History
from nnlib.plots.picture import tint
from nnlib.plots.shapes import Shape


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure()).figure.add_subplot(xlim=(-3, 3), ylim=(-3, 3))


def colours_at(ax, points):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3] / 255
    x, y = ax.transData.transform(points).astype(int).T
    return pixels[y, x]


def test_a_zero_second_weight_gives_a_vertical_line(ax):
    plots.line(ax, [2, 0], -2)
    plots.regions(ax, Perceptron([2, 0], -2).predict)
    assert ax.lines[0].get_xdata() == approx([1, 1])
    assert colours_at(ax, [(0.9, 2), (1.1, -2)]) == approx(tint([0, 1], 0.2), abs=0.01)


@pytest.mark.parametrize(
    ("w", "b", "k"), [([0, 0], 0, 1), ([0, 0], -1, 0), ([1, 1], -100, 0), ([1e-300, 0], 1, 1)]
)
def test_no_line_in_the_frame_gives_one_colour(ax, w, b, k):
    plots.regions(ax, Perceptron(w, b).predict)
    plots.line(ax, w, b)
    assert np.abs(colours_at(ax, plots.grid([(-2.9, 2.9)] * 2, 200)) - tint(k, 0.2)).max() < 0.01
    assert ax.get_xlim() == (-3, 3)


@pytest.mark.parametrize("predicted", [[1], [0, 2], [3, 1], list(range(11))])
def test_a_region_has_the_colour_of_its_points(ax, predicted):
    X = np.column_stack([np.linspace(-2.5, 2.5, len(predicted)), np.zeros(len(predicted))])

    def nearest(grid):
        return np.array(predicted)[np.abs(grid[:, :1] - X[:, 0]).argmin(axis=1)]

    plots.points(ax, X, predicted)
    plots.regions(ax, nearest)
    dots, fills = colours_at(ax, X), colours_at(ax, X + np.array([0, 1]))
    assert 1 - fills == approx(0.2 * (1 - dots), abs=0.01)
    assert len(np.unique(dots, axis=0)) == len(predicted)


def test_a_boundary_is_within_a_pixel_of_the_true_curve(ax):
    plots.regions(ax, lambda X: np.hypot(*X.T) < 2)
    assert np.hypot(*ax.artists[-1].path.vertices.T) == approx(2, abs=0.005)


@pytest.mark.parametrize("draw", [plots.regions, plots.field])
def test_a_salary_column_gets_a_grid_of_fixed_size(ax, draw):
    asked = []
    plots.points(ax, Dataset(np.array([[18, 15_000], [60, 150_000]]), np.array([0, 1])))
    draw(ax, lambda X: asked.append(len(X)) or X[:, 1] > 80_000)
    assert sum(asked) < 5000
    poor, rich = colours_at(ax, [(40, 50_000), (40, 120_000)])
    assert poor[0] > poor[2]
    assert rich[0] < rich[2]


def test_a_field_is_the_right_way_up_even_on_a_reversed_axis(ax):
    ax.set_xlim(3, -3)
    plots.field(ax, lambda X: np.eye(3)[(X[:, 0] > 0) * (1 + (X[:, 1] > 0))])
    assert colours_at(ax, [(-2, 0), (2, -2), (2, 2)]) == approx(tint([0, 1, 2], 0.45), abs=0.01)


def test_labels_that_are_not_classes_are_refused_by_name(ax):
    with pytest.raises(ValueError, match="y must hold classes"):
        plots.points(ax, [[0, 0], [1, 1]], [-1, 1])
    with pytest.raises(ValueError, match="the result of predict must hold classes"):
        plots.regions(ax, lambda X: np.sign(X[:, 0]))


def test_the_confusion_matrix_has_a_row_for_each_true_class(ax):
    plots.confusion(ax, [0, 0, 0, 2], [0, 1, 1, 2], ["a", "b", "c"])
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        (0, 0): "1",
        (1, 0): "2",
        (2, 2): "1",
    }


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_plots_can_be_saved_and_names_with_dollars_stay_text(kind):
    data, network = datasets.blobs(20), Network([2, 3, 1])
    named = Dataset(data.X, data.y, ("cost $ (in $)", r"$\bad$"), ("_a", "$^$"))
    figure = Figure()
    plane, curves, diagram = figure.subplots(1, 3)
    plots.points(plane, named)
    plots.field(plane, network.predict_proba)
    plots.loss_curves(curves, train(network, data.X, data.y, 3))
    plots.network(diagram, network, weights=True)
    figure.savefig(file := io.BytesIO(), format=kind)
    assert len(file.getvalue()) > 5000
    assert [text.get_text() for text in plane.get_legend().texts] == ["_a", r"\$^\$"]


def test_loss_curves_names_every_run_and_keeps_its_legend_off_them(ax):
    flat = History(epochs=[0, 50], loss=[0.95, 0.95])
    plots.loss_curves(ax, {"_high": flat, "also": flat}, top=1, bottom=0.5)
    ax.figure.canvas.draw()
    legend = ax.get_legend()
    assert [text.get_text() for text in legend.texts] == ["_high", "also"]
    assert legend.get_window_extent().y1 < ax.transData.transform((0, 0.95))[1]
    assert (ax.get_xlabel(), ax.get_ylim()) == ("epoch", (0.5, 1))


def test_loss_curves_counts_steps_for_a_trainer_that_does(ax):
    data = datasets.blobs(20)
    trainer = Trainer(Network([2, 1]), data.X, data.y, batch_size=5, measure_every=3)
    trainer.advance(6)
    plots.loss_curves(ax, trainer.history)
    assert (ax.get_xlabel(), list(ax.lines[0].get_xdata())[:2]) == ("step", [0, 3])


def test_a_character_that_no_font_has_is_not_drawable():
    assert plots.drawable("x₁ é η\n−")
    assert not plots.drawable("a\U00013000")


def test_a_bars_label_is_never_minus_zero_nor_a_false_certainty(ax):
    plots.bars(ax, [-0.001, -0.5], ["a", "b"])
    plots.bars(ax, [0.004, 0.5, 0.996], ["a", "b", "c"], label=plots.chance)
    assert [text.get_text() for text in ax.texts] == ["0.00", "−0.50", "<0.01", "0.50", ">0.99"]


def test_a_wire_stops_at_a_rim_before_its_weight_so_that_it_is_no_minus_sign(ax):
    network = Network([1, 1])
    network.weights[0][:] = 1
    plots.network(ax, network, weights=True)
    ax.figure.canvas.draw()
    card = ax.texts[0].get_bbox_patch().get_window_extent()
    above_the_wire = [(card.x0 + dx, card.y1 - 3) for dx in (-1, 0, 1)]
    assert colours_at(ax, ax.transData.inverted().transform(above_the_wire)).min() < 0.8


def test_a_share_is_never_rounded_to_all_or_none():
    shares = [0, 0.004, 0.006, 0.994, 0.996, 1]
    assert [plots.number(share, ".0%") for share in shares] == ["0%", "<1%", "1%", "99%", ">99%", "100%"]
    assert [plots.number(share, ".1%") for share in (0.0004, 0.9996)] == ["<0.1%", ">99.9%"]


def test_a_lone_run_and_a_class_are_named_even_with_an_underscore(ax):
    data = replace(datasets.admissions(), classes=("_no", "_yes"))
    plots.points(ax, data)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_no", "_yes"]
    plots.loss_curves(ax, {"_run": Trainer(Network([2, 1]), data.X, data.y).history})
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_run"]


@pytest.mark.parametrize("marker", [None, *plots.style.MARKERS])
@pytest.mark.parametrize("scale", ["linear", "log"])
def test_a_shape_has_the_pixels_of_matplotlibs_own_line(marker, scale):
    corners = np.random.default_rng(0).uniform(0.5, 3.3, (12, 2))

    def pixels(draw):
        ax = Figure().subplots()
        ax.set(xlim=(1, 3), ylim=(1, 3), yscale=scale)
        draw(ax)
        (canvas := FigureCanvasAgg(ax.figure)).draw()
        return np.asarray(canvas.buffer_rgba())

    look = {"ls": "none", "marker": marker, "ms": 9, "mfc": "red", "mec": "blue", "mew": 1.2}
    theirs = pixels(
        lambda ax: ax.plot(
            *corners.T, **look if marker else {"c": "blue", "lw": 1.2, "solid_capstyle": "butt"}
        )
    )
    ours = pixels(lambda ax: Shape(ax, Path(corners), 2, "red" if marker else None, "blue", 1.2, marker, 9))
    assert np.array_equal(ours, theirs)


def test_points_without_a_frame_are_all_in_view():
    ax = Figure().subplots()
    plots.points(ax, [[10, -5], [30, 7]], [0, 1])
    assert (ax.get_xlim(), ax.get_ylim()) == (approx((9, 31)), approx((-5.6, 7.6)))
