"""Most of a playground's picture is the same from one frame to the next, and is drawn only once."""

from collections.abc import Callable, Hashable
from typing import Any

from matplotlib.axes import Axes

from nnlib.labs.render.stamps import Group


class Keeper:
    """Holds each part of the picture for as long as every frame asks for it."""

    def __init__(self) -> None:
        self.now: dict[Hashable, Group] = {}
        self.before = self.now

    def next_frame(self) -> None:
        self.before, self.now = self.now, {}

    def __call__(self, draw: Callable[..., object], ax: Axes, *args: Any, key: Hashable = None) -> None:
        """Show what `draw(ax, *args)` adds. It is drawn anew when `key`, or else `args`, changes."""
        key = draw, ax, key or args
        if (group := self.before.get(key)) is None:
            others = set(ax.get_children())
            draw(ax, *args)
            parts = sorted((a for a in ax.get_children() if a not in others), key=lambda a: a.zorder)
            group = Group(ax, [], parts[0].zorder)
            group.parts = parts
            for part in parts:
                part.remove()
                part.axes = ax
                part.set_figure(ax.figure)
        self.now[key] = ax.add_artist(group)  # type: ignore[assignment]
