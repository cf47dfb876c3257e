"""Labs, driven from Python through the same code that answers the page."""

import threading
import time

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib import pyplot as plt
from pytest import approx
from threadpoolctl import threadpool_info, threadpool_limits

from nnlib import Network, Trainer, datasets, plots
from nnlib.jupyter.remarks import remark
from nnlib.labs import Draggable, Lab, Panels, Play, Pointer, live, log_slider

DATA = datasets.blobs(20)


def spy(**controls):
    """A lab on the plane, and the values that it was last drawn with."""
    seen = {}

    @live(**controls)
    def lab(ax, **values):
        seen.update(values)
        plots.frame(ax, DATA)

    lab.frame()
    return lab, seen


def at(lab, action, point):
    return (action, *lab.canvas.places["ax"].to_pixels(point))


def test_shorthands_widgets_and_defaults():
    @live(
        w1=(-3.0, 3.0),
        n=(1, 9),
        kind={"A": 1, "B": 2},
        on=True,
        rate=log_slider(0.01, 1),
        panels=widgets.fixed(7),
    )
    def lab(ax, n, on, panels, w1=1.5, kind=2, rate=0.5):
        print(w1, n, kind, on, rate, panels)

    assert lab.frame().printed == "1.5 5 2 True 0.5 7\n"
    assert (lab.controls["w1"].description, lab.controls["w1"].step) == ("w₁", 0.05)
    lab.set(w1=-1, on=False)
    assert lab.frame().printed == "-1.0 5 2 False 0.5 7\n"
    assert lab.frame(in_browser={"w1": -4e-16, "kind": 0, "rate": 1}).printed == "0.0 5 1 False 1.0 7\n"
    assert lab.controls["kind"].value == 2  # a late request must not undo what Python has set


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: live(lambda ax: None), "with brackets"),
        (lambda: live(a=(0, 1))(lambda ax, b: None), "a is a control, but"),
        (lambda: live(a=(0, 1))(lambda a: None), "must take its Axes first"),
        (lambda: live(Panels("p", "q"))(lambda p: None), "must take its Axes first: p, q"),
        (lambda: live(a=object())(lambda ax, a: None), "is not a control"),
        (lambda: live(a=Pointer(on="q"))(lambda ax, a: None), "not one of this lab's panels"),
        (lambda: live(a=(0.0, 1.0))(lambda ax, a=5.0: None), "a cannot be 5.0"),
        (lambda: Draggable([[1, 2, 3]]), "two columns"),
        (lambda: Play([1, 2]), "needs a function"),
    ],
)
def test_a_lab_that_is_put_together_wrongly_says_how(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_a_default_is_kept_exactly():
    lab = live(a=(0, 1), b=(0.0, 1e6), c=(0.0, 1e-9))(lambda ax, a=0.5, b=0.003, c=3e-10: print(a, b, c))
    assert lab.frame().printed == "0.5 0.003 3e-10\n"
    assert [float(format(c.value, c.readout_format)) for c in lab.controls.values()] == [0.5, 0.003, 3e-10]


@pytest.mark.parametrize("values", [{"a": 7}, {"n": 2.7}, {"rate": 0}])
def test_a_value_that_a_slider_cannot_take_is_refused(values):
    lab, seen = spy(a=(0.0, 1.0), n=(1, 5), rate=log_slider(0.01, 1))
    with pytest.raises(ValueError, match="cannot be"):
        lab.set(**values)
    lab.frame()
    assert seen == {"a": 0.5, "n": 3, "rate": 0.1}


def test_an_error_shows_the_learners_line_and_the_next_good_frame_clears_it(errors_shown):
    @live(a=(0, 2))
    def lab(ax, a=1):
        ax.plot([0, 1], [0, 1] * a)

    good = lab.frame().pixels
    lab.set(a=2)
    assert lab.frame().error.startswith("ValueError: x and y must have same first dimension")
    assert lab.frame().error.endswith("ax.plot([0, 1], [0, 1] * a)")
    lab.set(a=1)
    assert not lab.frame().error
    assert np.array_equal(lab.frame().pixels, good)


def titled(text):
    plt.title(text)


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        (lambda ax: plt.title("a"), "Write ax.set_title(...)"),
        (lambda ax: titled("a"), "Write ax.set_title(...)"),
        (lambda ax: plt.plot([1]), "Write ax.plot(...)"),
        (lambda ax: plt.colorbar(), "Write ax.figure.colorbar(...)"),
        (lambda ax: plt.show(), "Remove it"),
    ],
)
def test_pyplot_in_a_lab_gets_what_to_write_instead(draw, advice, errors_shown):
    assert advice in live()(draw).frame().error
    assert not plt.get_fignums()


def test_pyplots_shapes_and_colours_are_allowed():
    assert not live()(lambda ax: ax.add_patch(plt.Circle((0, 0), 1, color=plt.get_cmap()(0.5)))).frame().error


def test_only_the_labs_own_printing_is_kept(capsys):
    @live()
    def lab(ax):
        print("mine")
        other = threading.Thread(target=print, args=["a cell's"])
        other.start()
        other.join()

    assert lab.frame().printed == "mine\n"
    assert "a cell's" in capsys.readouterr().out


def test_a_frame_uses_one_core_and_gives_the_others_back():
    with threadpool_limits(2):
        lab = live()(lambda ax: print(min(pool["num_threads"] for pool in threadpool_info())))
        assert lab.frame().printed == "1\n"
        assert min(pool["num_threads"] for pool in threadpool_info()) == 2


def test_an_interrupted_frame_leaves_the_lab_working():
    interrupts = []

    @live()
    def lab(ax):
        ax.plot([0, 1])
        if interrupts:
            raise interrupts.pop()

    before = lab.frame().pixels
    interrupts.append(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        lab.frame()
    assert np.array_equal(lab.frame().pixels, before)


def test_points_are_moved_added_relabelled_and_removed_on_a_copy():
    original = DATA.X.copy()
    lab, seen = spy(data=Draggable(DATA, edit=True))
    tool = lab.controls["data"].tool
    lab.frame([at(lab, "press", (-2.9, 2.9)), at(lab, "drag", (0, 0))])
    assert seen["data"] is DATA
    lab.frame([at(lab, "press", DATA.X[3]), at(lab, "drag", (-2, 99))], density=2)
    assert seen["data"].X[3] == approx((-2, 3))
    for tool.value, labels in [(0, [0]), ("relabel", [1]), ("remove", [])]:
        lab.frame([at(lab, "press", (2, -2))])
        assert seen["data"].y[20:].tolist() == labels
    assert np.array_equal(DATA.X, original)


def test_a_pointer_loses_no_point_of_a_stroke():
    path = np.column_stack([np.linspace(-2, 2, 9), np.linspace(1, 0, 9)])
    for kind, expected in [("click", path[-1]), ("stroke", path), ("strokes", [path, path])]:
        lab, seen = spy(p=Pointer(kind=kind))
        for _ in range(2):
            lab.frame([at(lab, "press", path[0]), *(at(lab, "drag", point) for point in path[1:4])])
            lab.frame([at(lab, "drag", point) for point in path[4:]])
        assert np.array(seen["p"]) == approx(np.array(expected))


def test_hovering_ends_when_the_pointer_leaves():
    lab, seen = spy(p=Pointer(kind="hover"))
    lab.frame([at(lab, "hover", (1, 2))])
    assert seen["p"] == approx((1, 2))
    lab.frame([("hover", -99, -99)])
    assert seen["p"] is None


def new_trainer(width=3, output="sigmoid"):
    return Trainer(Network([2, width, 1], "linear", output=output), DATA.X, DATA.y, batch_size=5)


def tune(trainer, learning_rate=0.1):
    trainer.learning_rate = learning_rate


def test_some_controls_restart_a_run_and_others_steer_it():
    lab, seen = spy(width=(1, 5), learning_rate=(0.0, 1.0), run=Play(new_trainer, tune))
    lab.advance(3)
    lab.set(learning_rate=0.5)
    lab.frame([("play", 0)])
    assert (seen["run"].epochs, seen["run"].steps, seen["run"].learning_rate) == (3, 13, 0.5)
    lab.set(width=5)
    lab.frame()
    assert (seen["run"].steps, seen["run"].network.sizes, seen["run"].learning_rate) == (0, [2, 5, 1], 0.5)


def test_results_depend_on_neither_speed_nor_rewinding():
    lab, seen = spy(run=Play(new_trainer, until=100))
    lab.advance(500)
    straight = seen["run"].network.weights[0].copy()
    lab.frame([("reset", 0), ("play", 0), ("play", 2), ("play", 3), ("seek", 4)])
    assert seen["run"].epochs == 4
    assert lab.frame([("seek", 9)]).play["label"] == "epoch 9"
    while not lab.frame([("play", 4)]).play["ended"]:
        pass
    assert np.array_equal(seen["run"].network.weights[0], straight)


def test_rewinding_keeps_few_moments_of_a_long_run_and_its_very_end():
    lab, _ = spy(run=Play(new_trainer))
    last = lab.advance(2001).play["last"]
    assert last < 250
    assert lab.frame([("seek", 0), ("seek", last)]).play["label"] == "epoch 2,001"


def test_several_trainers_keep_pace():
    lab, seen = spy(run=Play(lambda: {"a": new_trainer(), "b": Trainer(Network([2, 1]), DATA.X, DATA.y)}))
    lab.advance(7)
    assert [(trainer.epochs, trainer.steps) for trainer in seen["run"].values()] == [(7, 28), (7, 7)]


def test_a_list_is_stepped_through_and_keeps_its_place():
    lab, seen = spy(by=(1, 3), run=Play(lambda by=1: list(range(0, 10, by))))
    lab.advance(2)
    lab.set(by=3)
    assert not lab.frame().play["ended"]
    assert seen["run"] == [0, 3, 6]
    assert lab.advance(9).play["ended"]


def test_divergence_stops_play_in_words_with_the_last_state_drawn_and_reset_works():
    @live(Panels("plane", "loss"), learning_rate=(0.0, 9.0), run=Play(lambda: new_trainer(3, "linear"), tune))
    def lab(plane, loss, run):
        plots.points(plane, DATA)
        plots.field(plane, run.network.predict)
        plots.loss_curves(loss, run.history)

    lab.set(learning_rate=9)
    frame = lab.advance(200)
    assert "Training diverged" in frame.notes
    assert (frame.play["stopped"], frame.error, frame.printed) == (True, "", "")
    assert frame.pixels is not None
    lab.set(learning_rate=0.01)
    frame = lab.frame([("reset", 0), ("advance", 5)])
    assert (frame.play["stopped"], frame.notes, frame.play["label"]) == (False, "", "epoch 5")


def test_a_newer_remark_on_a_topic_replaces_one_that_a_paused_run_keeps():
    def start():
        remark("Old.", "whose")
        remark("Kept.")
        return [0, 1]

    lab = live(run=Play(start))(lambda ax, run: [remark("Newer.", "whose"), remark("Newest.", "whose")])
    assert [lab.frame().notes for _ in range(2)] == ["Newest. Kept."] * 2


def messages(lab):
    """What the lab sends to its page from now on."""
    sent = []
    lab.view.send = lambda content, images=(): sent.append(content | {"images": len(images)})
    return sent


def test_two_labs_share_a_run_and_its_preview_and_neither_discards_it():
    made, drawn = [], []

    def start(width=3):
        made.append(width)
        return new_trainer(width)

    first = live(width=(1, 5), run=Play(start, preview=4))(lambda ax, run: None)
    first._ipython_display_()
    second = live(run=first.play)(lambda ax, run: drawn.append(run.epochs))
    second._ipython_display_()
    assert (made, max(drawn), drawn[-1]) == ([3, 3], 4, 0)

    heard = messages(second)
    first.frame([("advance", 7)])
    first.frame()
    assert len(heard) == 1
    third = live(run=first.play)(lambda ax, run: print(run.epochs))
    third._ipython_display_()
    assert third.frame().printed == "7\n"
    assert made == [3, 3]


def test_a_request_with_unchanged_values_draws_nothing_unless_it_is_for_a_sharp_frame():
    lab, _ = spy(a=(0, 9), word="emma")
    sent = messages(lab)
    for a, word, sharp in [(1, "e", False), (1, "e", False), (1, "em", False), (1, "em", True)]:
        request = {"id": 1, "values": {"a": a, "word": word}, "events": [], "sharp": sharp, "density": 1}
        lab._answer(None, request, None)
    assert [reply["images"] for reply in sent] == [1, 0, 1, 1]


def test_a_click_keeps_the_old_stroke():
    lab, seen = spy(p=Pointer(kind="stroke", start="old"))
    lab.frame([("press", 200, 200), ("drag", 203, 204)])
    assert seen["p"] == "old"
    lab.frame([("drag", 210, 200), ("drag", 201, 200)])
    assert len(seen["p"]) == 4


def test_playing_on_from_a_rewind_keeps_the_furthest_model():
    lab, seen = spy(run=Play(new_trainer))
    lab.advance(30)
    trained = seen["run"].network.weights[0].copy()
    last = lab.frame([("seek", 2), ("advance", 1)]).play["last"]
    assert lab.frame([("seek", last)]).play["label"] == "epoch 30"
    assert np.array_equal(seen["run"].network.weights[0], trained)


def test_an_app_may_lay_out_the_view_alone():
    lab = Lab(lambda ax: None, Panels(), {}, arrange=lambda view: view)
    lab._ipython_display_()
    assert lab.view.setup["size"] == lab.panels.pixels


def test_a_lab_that_fails_fails_its_test():
    with pytest.raises(ZeroDivisionError):
        live()(lambda ax: 1 / 0).advance()


def test_a_frame_is_timed_by_the_one_clock_that_is_fine_on_windows(monkeypatch):
    """There the processor's clocks tick every 15.6 ms, and the page compares a frame's time with 15."""
    now = [0.0]
    lab = live()(lambda ax: now.append(0.004))
    sent = messages(lab)
    monkeypatch.setattr(time, "perf_counter", lambda: now[-1])
    lab._answer(None, {"id": 1, "values": {}, "events": [], "sharp": False, "density": 1}, None)
    assert sent[0]["ms"] == approx(4)
