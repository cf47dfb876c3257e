"""The notebooks that the lessons are timed beside.

Each draws the same scene (200 points, a 100 x 100 probability field and its boundary,
640 x 480) from one weight slider, the way that library's users would. `empty trip` draws
nothing but a bar: it is the cost of one trip to the kernel and back.
bqplot comes with the `benchmark` extra.
"""

from pathlib import Path

from tools.browser import write_notebook

SCENE = """\
import numpy as np, ipywidgets as W
rng = np.random.default_rng(0)
X = rng.normal(size=(200, 2)); y = (X.sum(1) > 0).astype(int)
g = np.linspace(-3, 3, 100); gx, gy = np.meshgrid(g, g)
field = lambda w: 1 / (1 + np.exp(-(w * gx + gy)))
slider = W.FloatSlider(1, min=-3, max=3, step=0.01, description="w1")
"""

PEERS = {
    "interact": """\
import matplotlib.pyplot as plt
@W.interact(w=slider)
def show(w):
    plt.figure(figsize=(6.4, 4.8))
    plt.contourf(gx, gy, field(w), 10, cmap="RdBu"); plt.plot(g, -w * g, "k")
    plt.scatter(*X.T, c=y); plt.xlim(-3, 3); plt.ylim(-3, 3); plt.show()
""",
    "bqplot": """\
import bqplot as bq
scales = {"x": bq.LinearScale(min=-3, max=3), "y": bq.LinearScale(min=-3, max=3)}
heat = bq.HeatMap(x=g, y=g, color=field(1), scales=scales | {"color": bq.ColorScale(scheme="RdBu")})
line = bq.Lines(x=g, y=-g, scales=scales)
dots = bq.Scatter(x=X[:, 0], y=X[:, 1], color=y, scales=scales | {"color": bq.ColorScale()})
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
fig = bq.Figure(marks=[heat, line, dots], axes=axes, layout=W.Layout(width="640px", height="480px"))
def move(change):
    heat.color = field(change.new); line.y = -change.new * g
slider.observe(move, "value")
W.VBox([slider, fig])
""",
    "empty trip": """\
bar = W.HTML()
def move(change=None):
    width = 100 * (slider.value + 3)
    bar.value = f'<svg width="640" height="20"><rect height="20" width="{width:.1f}"/></svg>'
slider.observe(move, "value"); move()
W.VBox([slider, bar])
""",
}


def write_peers(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [write_notebook(folder / f"{name}.ipynb", [SCENE, source]) for name, source in PEERS.items()]
