"""The playground as a lab: it joins the set-up, the widgets and the drawing."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib.apps.playground.controls import SHOWABLE, SLIDERS, Dashboard, Hand
from nnlib.apps.playground.diagram import Diagram
from nnlib.apps.playground.drawing import Goal, draw_loss, draw_network, draw_output
from nnlib.apps.playground.layout import Layout, Spot, layout_for
from nnlib.apps.playground.panels import FixedPanels
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.script import script
from nnlib.apps.playground.setup import OF_DATA, OF_NETWORK, OF_TRAINING, OWN, PRESETS, Setup, listed, one_of
from nnlib.apps.playground.task import Own, make_task, own_data
from nnlib.arrays import Array, count
from nnlib.labs import Draggable, Lab, Play, Pointer
from nnlib.network import Network


class Playground:
    """What `playground` returns. `setup` is the one record of what is chosen; the widgets follow it."""

    def __init__(
        self,
        setup: Setup,
        own: Own | None,
        shown: list[str],
        goal: Goal | None,
        speed: int,
        until: int | None,
        preview: int,
    ) -> None:
        self.setup, self._own, self.goal = setup, own, goal
        self._task = make_task(setup, own)
        self._locked = frozenset({"features", "hidden"} - set(shown))
        self._diagram: Diagram | None = None
        self._slid = setup.part(list(SLIDERS))
        self._dashboard = Dashboard(setup, own is not None, self.set)
        self._hand = Hand("network", self._layout, lambda: self.trainer, self.set)
        self._points = Draggable(self._task.train, on="output", edit=True)
        self._start = widgets.fixed({**setup.part(OF_NETWORK), "task": self._task})
        self._settings = widgets.fixed(setup.part(OF_TRAINING))
        self._play = Play(
            lambda start: Run(self.setup, self._task),
            lambda run, settings, train: run.adjust(settings, train),
            speed,
            until,
            preview,
        )
        pointer = Pointer("network", "hover")
        pointer.cursor = "pointer"
        controls = {
            "run": self._play, "start": self._start, "settings": self._settings, "pointer": pointer,
            "pinned": self._hand, "train": self._points,
            **{name: widget for name, widget in self._dashboard.values.items() if name in shown},
        }  # fmt: skip
        tools = self._points.widgets(lambda: self.lab.refresh())
        self.lab: Lab = Lab(
            self._playground,
            FixedPanels(),
            controls,
            lambda view: self._dashboard.arrange(view, shown, tools),
            self._follow_sliders,
        )
        self.lab.watched.pop("preset", None)  # its turning to "choose…" after a drag needs no frame

    def _layout(self) -> Layout:
        return layout_for(self.setup.features, self.setup.hidden, self._task.outputs, self._locked)

    def _playground(
        self, network: Axes, output: Axes, loss: Axes, run: Run, pinned: Spot | None, pointer: Any, **_: Any
    ) -> None:
        """A network with a map of each unit, its answer behind the data, and its training and test loss."""
        layout = layout_for(run.setup.features, run.setup.hidden, run.task.outputs, self._locked)
        if not self._diagram or (layout, network) != (self._diagram.layout, self._diagram.ax):
            self._diagram = Diagram(network, layout)
        under = layout.find(pointer) if pointer else None
        spot = under or pinned
        with np.errstate(all="ignore"):  # a diverged network is drawn too
            draw_network(self._diagram, run, spot, pointer is not None, self.goal)
            draw_output(output, layout, run, self.setup, under)
            draw_loss(loss, run)

    def set(self, preset: str | None = None, **settings: Any) -> None:
        """Change the set-up as the controls do: other data or another network starts a new run."""
        base = self.setup if preset is None else PRESETS[one_of("preset", preset, list(PRESETS))]
        setup = base.but(**settings)
        if preset is not None or setup != self.setup:  # a slider that is let go brings nothing new
            self._apply(setup, afresh=preset is not None)
            self.lab.refresh()
        self._dashboard.show(self.setup)

    def _follow_sliders(self, values: dict[str, Any]) -> None:
        """Take up a slider that is being dragged, before its widget hears of it."""
        moved = {name: values[name] for name, seen in self._slid.items() if values.get(name, seen) != seen}
        self._slid |= moved
        if moved:
            with suppress(ValueError):  # too few points for this split: on release the slider springs back
                self._apply(self.setup.but(**moved))

    def _apply(self, setup: Setup, afresh: bool = False) -> None:
        if afresh or setup.part(OF_DATA) != self.setup.part(OF_DATA):
            self._task = make_task(setup, self._own)
            self._points.load(self._task.train)
        start = {**setup.part(OF_NETWORK), "task": self._task}
        if start != self._start.value:
            self._hand.value = self._hand.held = self._play.run = None
        self.setup, self._start.value, self._settings.value = setup, start, setup.part(OF_TRAINING)

    @property
    def trainer(self) -> Run:
        """The present run: a Trainer that also has `loss`, `test_loss`, `accuracy` and `test_accuracy`."""
        self._play.follow({name: control.value for name, control in self.lab.controls.items()})
        return self._play.value

    @property
    def network(self) -> Network:
        """The network on show. It takes the chosen features, `trainer.inputs(X)`."""
        return self.trainer.network

    def predict(self, X: ArrayLike) -> Array:
        """The network's answers for (m, 2) points, in the units and the labels of the data."""
        run = self.trainer
        answers = run.network.predict(run.inputs(X))
        return run.task.own.original(answers) if run.task.own else answers

    def code(self) -> str:
        """A few lines that repeat this run and end with the same weights, or say why they cannot."""
        names = (name for name, value in vars(sys.modules["__main__"]).items() if value is self)
        return script(self.trainer, next((name for name in names if not name.startswith("_")), "pg"))

    def _ipython_display_(self) -> None:
        """Nothing: `playground` has shown it already. To see it a second time, display `.lab`."""


def playground(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    preset: str = "circle",
    show: Iterable[str] | None = None,
    goal: str | None = None,
    reached: Callable[[Run], bool] | None = None,
    speed: int = 1,
    until: int | None = None,
    preview: int = 0,
    regression: bool | None = None,
    **settings: Any,
) -> Playground:
    """Show a network to reshape and train, on a toy dataset or on your own X (m, 2) and y (m,).

    `settings` change the `preset`: data, n_classes, points, noise, test_share, data_seed, features, hidden,
    activation, seed, learning_rate, batch_size, momentum, l1, l2, show_test and hard.
    `show` lists the controls to offer: any of those, "preset" and "edit".
    `goal` is written above the network, and turns green when `reached(trainer)` is true.
    `speed` is 0 (a batch a frame) to 4 (flat out), and `until` is an epoch to stop at.
    `preview` is the epoch that the saved still shows.
    `regression` says whether your y is a quantity, where the guess is wrong.
    """
    if (X is None) != (y is None):
        raise ValueError('give both X and y, or neither; a toy dataset is chosen by name, as data="spiral"')
    if reached and not goal:
        raise ValueError("reached needs a goal: the words to show")
    own = None if X is None or y is None else own_data(X, y, regression)
    setup = PRESETS[one_of("preset", preset, list(PRESETS))].but(**({"data": OWN} if own else {}) | settings)
    shown = SHOWABLE if show is None else [one_of("each of show", name, SHOWABLE) for name in listed(show)]
    until = None if until is None else count("until", until)
    made = Playground(setup, own, shown, Goal(goal, reached) if goal else None, speed, until, preview)
    display(made.lab)
    return made
