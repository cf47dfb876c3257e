"""The playground as a lab: it joins the set-up, the widgets and the drawing."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib.apps.playground import drawing
from nnlib.apps.playground.controls import SHOWABLE, Dashboard, Hand
from nnlib.apps.playground.kept import Keeper
from nnlib.apps.playground.layout import Layout, Spot, layout_for
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.script import script
from nnlib.apps.playground.setup import OF_DATA, OF_NETWORK, OWN, PRESETS, Setup, listed
from nnlib.apps.playground.task import Own, Task, own_data
from nnlib.arrays import Array, count, one_of
from nnlib.labs import Draggable, Lab, Play, Pointer
from nnlib.network import Network


class Playground:
    """What `playground` returns. `setup` is the one record of what is chosen; all else follows it."""

    def __init__(
        self,
        setup: Setup,
        own: Own | None,
        shown: list[str],
        goal: str | None,
        reached: Callable[[Run], bool] | None,
        **pace: Any,
    ) -> None:
        self.goal, self.reached, self._own, self._keep = goal, reached, own, Keeper()
        self._chosen, self._task = widgets.fixed(setup), Task(setup, own)
        self._locked = frozenset({"features", "hidden"} - set(shown))
        self._dashboard = Dashboard(lambda: self.setup, self._change, own is not None)
        self._hand = Hand("network", self._layout, lambda: self.trainer, self._change)
        self._points = Draggable(self._task.train, on="output", edit=True)
        self._play = Play(lambda: Run(self.setup, self._task), Run.adjust, **pace)
        pointer = Pointer("network", "hover")
        pointer.cursor = "pointer"
        controls = {
            "run": self._play, "setup": self._chosen, "pointer": pointer, "pinned": self._hand,
            "train": self._points,
            **{name: widget for name, widget in self._dashboard.values.items() if name in shown},
        }  # fmt: skip
        tools = self._points.widgets(lambda: self.lab.refresh())
        self.lab: Lab = Lab(
            self._playground,
            drawing.FixedPanels(),
            controls,
            lambda view: self._dashboard.arrange(view, shown, tools),
            self._follow_sliders,
        )

    @property
    def setup(self) -> Setup:
        return self._chosen.value

    def _layout(self) -> Layout:
        return layout_for(self.setup.features, self.setup.hidden, self._task.outputs, self._locked)

    def _playground(
        self, network: Axes, output: Axes, loss: Axes, run: Run, pinned: Spot | None, pointer: Any, **_: Any
    ) -> None:
        """A network with a map of each unit, its answer behind the data, and its loss."""
        keep, layout = self._keep, self._layout()
        keep.next_frame()
        run.network.check_parameters()  # they may have been set by hand
        under = layout.find(pointer) if pointer else None
        drawing.draw_network(network, keep, layout, run, under or pinned, pointer is not None)
        drawing.draw_output(output, keep, layout, run, under)
        drawing.draw_loss(loss, keep, run)
        if self.goal:
            keep(drawing.draw_goal, network, self.goal, bool(self.reached and self.reached(run)))
        else:
            keep(drawing.draw_heading, network, tuple(run.network.sizes))

    def set(self, preset: str | None = None, **settings: Any) -> None:
        """Change the set-up. Naming a preset, or any setting of the data or the network, starts a new run."""
        base = self.setup if preset is None else PRESETS[one_of("preset", preset, PRESETS)]
        self._apply(base.but(**settings), settings if preset is None else OF_DATA)
        self._dashboard.show()
        self.lab.refresh()

    def _change(self, **settings: Any) -> None:
        """As `set`, for a control. A slider that is let go where it was dragged to brings nothing new."""
        if "preset" in settings or self.setup.but(**settings) != self.setup:
            self.set(**settings)

    def _follow_sliders(self, values: dict[str, Any]) -> None:
        if moved := self._dashboard.dragged(values):
            with suppress(ValueError):  # too few points for this split: on release the slider springs back
                self._apply(self.setup.but(**moved), moved)

    def _apply(self, setup: Setup, named: Collection[str]) -> None:
        if any(name in OF_DATA for name in named):
            self._task = Task(setup, self._own)
            self._points.load(self._task.train)
        if any(name in OF_DATA + OF_NETWORK for name in named):
            self._hand.value = self._hand.held = self._play.run = None
        self._chosen.value = setup

    @property
    def trainer(self) -> Run:
        """The present run: a Trainer that also has `loss`, `accuracy` and their validation scores."""
        self._play.follow({"setup": self.setup, "train": self._points.value})
        return self._play.value

    @property
    def network(self) -> Network:
        """The network on show. It takes the chosen features, `trainer.inputs(X)`."""
        return self.trainer.network

    def predict(self, X: ArrayLike) -> Array:
        """The network's answers for (m, 2) points, in the units and the labels of the data."""
        run = self.trainer
        return run.task.answers(run.network.predict(run.inputs(X)))

    def code(self) -> str:
        """Code that makes the network on show, with exactly its weights, and prints its validation score."""
        return script(self.trainer)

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
    setup = PRESETS[one_of("preset", preset, PRESETS)].but(**({"data": OWN} if own else {}) | settings)
    shown = SHOWABLE if show is None else [one_of("each of show", name, SHOWABLE) for name in listed(show)]
    until = None if until is None else count("until", until)
    made = Playground(setup, own, shown, goal, reached, speed=speed, until=until, preview=preview)
    display(made.lab)
    return made
