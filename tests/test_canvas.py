"""A reused figure must give the picture that plain matplotlib draws on a new one, whatever the lab does."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Circle
from matplotlib.text import Text
from matplotlib.ticker import MultipleLocator

from nnlib import Perceptron, datasets, plots
from nnlib.labs import Panels
from nnlib.labs.render.canvas import Canvas

X, STUDENTS = np.linspace(0.1, 3, 20), datasets.admissions()


def lesson(ax, t):
    plots.points(ax, STUDENTS)
    plots.regions(ax, Perceptron([t, 1], -12).predict)
    ax.set_title(f"t = {t}")


def curve(ax, t):
    return ax.plot(X, X**t, label=f"power {t // 2}")


FAST = {
    "a lesson's lab": lesson,
    "the colour cycle and autoscaling": lambda ax, t: [curve(ax, k) for k in range(t)],
    "a grid over a picture": lambda ax, t: (lesson(ax, t), ax.grid()),
    "inward ticks": lambda ax, t: (lesson(ax, t), ax.tick_params(direction="in", length=9)),
    "a reversed axis": lambda ax, t: (curve(ax, t), ax.invert_yaxis()),
    "a legend in the best place": lambda ax, t: (curve(ax, t), ax.legend()),
    "a legend in a fixed place": lambda ax, t: (curve(ax, t), ax.legend(loc="upper left")),
    "a legend changed later": lambda ax, t: (
        curve(ax, 1),
        (L := ax.legend(loc=2)),
        t == 2 and L.set_title("2"),
    ),
    "a legend now and then": lambda ax, t: (curve(ax, 1), t == 2 and ax.legend(loc=2)),
    "a log axis": lambda ax, t: (ax.set_yscale("log"), curve(ax, t)),
    "a log axis, set last": lambda ax, t: ax.semilogy(X, X**t),
    "a log axis now and then": lambda ax, t: (curve(ax, t), t == 2 and ax.set_yscale("log")),
    "limits now and then": lambda ax, t: (curve(ax, t), t == 2 and ax.set_ylim(top=50)),
    "limits that change": lambda ax, t: (curve(ax, t), ax.set_xlim(t, -1), ax.set(ylim=(0, 5 * t))),
    "limits, then a line": lambda ax, t: (ax.set_xlim((0, t)), curve(ax, t)),
    "limits on a log axis": lambda ax, t: (ax.semilogy(X, X**t), ax.set_ylim(0.1, 10 * t)),
    "limits that matplotlib widens": lambda ax, t: (curve(ax, t), ax.set_xlim(t, t + 1e-15 * t)),
    "a changing label": lambda ax, t: ax.set_xlabel(f"t = {t}"),
    "ticks beyond the data": lambda ax, t: (curve(ax, t), ax.set_xticks([0, 5, 10])),
    "titles now and then": lambda ax, t: ax.set_title(
        "a\nb", loc="left" if t == 1 else "center", style=STYLES[t]
    ),
    "texts": lambda ax, t: ax.text(0.5, 0.5, "a", color=f"C{t}", bbox={"fc": f"C{t + 1}"}, rotation=9 * t),
    "odd texts": lambda ax, t: (
        ax.text(0, 0.9, f" {t}\n\n{t} ", weight="bold", family="monospace"),
        ax.text(0.6, 0.5, f"{t} word " * 9, wrap=True),
        ax.text(0, 0, f"{t}", size=20 * t),
        ax.text(np.nan, 0, f"{t}"),
    ),
    "a text's card": lambda ax, t: ax.text(0.5, 0.5, "a", bbox={"boxstyle": f"round,pad={t}", "fc": "w"}),
    "an annotation": lambda ax, t: ax.annotate("a", (0.1 * t, 0.2), (0.7, 0.7), arrowprops={"width": 1}),
    "a picture that moves": lambda ax, t: plots.picture(ax, np.eye(2), (0, t / 4, 1 - t / 4, 1 / t)),
    "imshow": lambda ax, t: ax.imshow(np.arange(6 * t).reshape(2, -1)),
    "contourf and scatter": lambda ax, t: (ax.contourf(np.outer(X, X**t)), ax.scatter(X, X, c=X)),
    "bars and a histogram": lambda ax, t: (ax.bar([1, 2], [t, 3]), ax.hist(X**t)),
    "equal axes": lambda ax, t: (curve(ax, t), ax.axis("equal")),
    "no axes": lambda ax, t: (ax.add_patch(Circle((0.5, 0.5), t / 9)), ax.axis("off")),
    "margins": lambda ax, t: (curve(ax, t), ax.margins(0.3)),
    "nothing after something": lambda ax, t: t == 1 and curve(ax, t),
}
STYLES = ["normal", "normal", "italic", "normal"]
SLOW = {
    "a colour bar": lambda ax, t: ax.figure.colorbar(ax.scatter(X, X, c=X**t)),
    "a twin axis": lambda ax, t: (curve(ax, 1), curve(ax.twinx(), t)),
    "an inset": lambda ax, t: curve(ax.inset_axes([0.5, 0.5, 0.4, 0.4]), t),
    "named bars": lambda ax, t: ax.bar(["a", str(t)], [1, t]),
    "a pie": lambda ax, t: (ax.clear(), ax.pie([1, t])),
    "a figure title": lambda ax, t: ax.figure.suptitle(str(t)),
    "a spine now and then": lambda ax, t: t != 2 and ax.spines["top"].set_visible(False),
    "a locator now and then": lambda ax, t: t != 2 and ax.xaxis.set_major_locator(MultipleLocator(0.5)),
    "a tick label now and then": lambda ax, t: t != 2 and ax.get_xticklabels()[1].set_color("red"),
    "a background now and then": lambda ax, t: t != 2 and ax.figure.set_facecolor("pink"),
}


def compare(canvas, draw, density=1, moving=False):
    """Check a frame against plain matplotlib's, and return the largest difference, of 255."""
    ours = canvas.render(draw, density, moving).astype(int)
    figure, (ax,) = Panels().figure()
    figure.dpi = canvas.figure.dpi
    draw(ax)
    sides = canvas.figure.subplotpars
    figure.subplots_adjust(sides.left, sides.bottom, sides.right, sides.top)
    FigureCanvasAgg(figure).draw()
    off = (ours - figure.canvas.buffer_rgba())[::-1]

    elsewhere = off.copy()
    for text in ax.get_children() if moving else []:
        if type(text) is Text and text.get_text() and np.isfinite(text.get_position()).all():
            left, bottom, right, top = text.get_window_extent().padded(2).extents.clip(0).astype(int)
            letters = off[bottom:top, left:right]
            # They may lie an eighth of a pixel off each way, which moves their ink but does not change it.
            assert np.abs(letters).max() <= 255 / 4, text
            assert np.abs(letters.mean(axis=(0, 1))).max() < 0.5, text
            elsewhere[bottom:top, left:right] = 0
    assert np.abs(elsewhere).max() <= 3  # a stamp is rounded once more than what is drawn directly
    return np.abs(off).max()


@pytest.mark.parametrize("name", FAST | SLOW)
def test_every_frame_equals_a_fresh_figure(name):
    canvas, lab = Canvas(Panels()), (FAST | SLOW)[name]
    frames = [(1, 1, False), (2, 1, True), (2, 1, True), (2, 1, False), (3, 1, True), (3, 2, False)]
    for t, density, moving in [*frames, (1, 1, False)]:
        compare(canvas, lambda ax, t=t: lab(ax, t), density, moving)
    assert canvas.reusable == (name in FAST)


def test_a_moving_frame_differs_only_in_the_edges_of_its_new_letters():
    def draw(ax, t):
        plots.bars(ax, [t / 7, 1 - t / 9], ["a", "b"])
        ax.set_title(f"ŷ = {t / 3:.3f}, of {1000 * t:,}\nloss {-t}%", loc=["left", "center", "right"][t % 3])
        ax.text(t / 9, 0.5, f"w₁ {t}", color=f"C{t}", alpha=t / 6, size=8 + t, bbox={"fc": "w"}, ha="right")
        ax.text(1.2, 0.7, f"cut off at {t}00000", clip_on=True)
        ax.text(0, 0.2, f"slant {t}", rotation=30)
        ax.text(1, 0.2, f"$x^{t}$")

    canvas = Canvas(Panels())
    for t in range(1, 7):
        assert compare(canvas, lambda ax, t=t: draw(ax, t), moving=True) > 3  # so they were kept letters
        compare(canvas, lambda ax, t=t: draw(ax, t))


def test_the_lowest_layers_join_the_background_only_while_they_stay_the_same():
    def draw(ax, under, over):
        ax.text(0.4, 0.5, under, zorder=0, size=30)
        ax.plot([0, 1], [0.5, over], lw=9)
        ax.set(xlim=(0, 1), ylim=(0, 1))

    canvas = Canvas(Panels())
    for under, over in zip("aaaabbbaaa", np.linspace(0.4, 0.7, 10), strict=True):
        compare(canvas, lambda ax, under=under, over=over: draw(ax, under, over))
    assert canvas.sheets[1].steady[0]


def test_a_lessons_lab_keeps_its_figure_and_background():
    canvas = Canvas(Panels())
    canvas.render(lambda ax: lesson(ax, 1))
    figure, background = canvas.figure, canvas.sheets[1].background
    canvas.render(lambda ax: lesson(ax, 2))
    assert canvas.figure is figure
    assert canvas.sheets[1].background is background


def test_longer_tick_labels_are_given_room():
    canvas = Canvas(Panels())
    for top in (1, 0.0003):
        pixels = canvas.render(lambda ax, top=top: ax.set(ylim=(-top, top), ylabel="height"))
    assert canvas.axes[0].yaxis.label.get_window_extent().x0 > 0
    assert pixels[:, 0].min() == 255
