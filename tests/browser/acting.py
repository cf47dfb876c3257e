"""What a learner does, and sees, in the page."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tools.browser import run_all

expect.set_options(timeout=30_000)  # generous: these tests are about what happens, not how fast

FILES = tempfile.TemporaryDirectory()  # to upload
TRAINING = """\
from nnlib import Network, Trainer, datasets, plots
from nnlib.labs import Play, live
data = datasets.circle(60)
def new_trainer():
    return Trainer(Network([2, 4, 1]), data.X, data.y, batch_size=10)
"""
PLAYING = """\
@live(run=Play(new_trainer, speed={speed}))
def training(ax, run):
    plots.points(ax, data)
    plots.field(ax, run.network.predict_proba)
"""
SLIDING = """\
from nnlib.labs import live
@live(a=(0, 100))
def sliding(ax, a=50):
    ax.plot([0, 100], [0, a])
    ax.set(ylim=(0, 100), title=f"a = {a}")
"""


def labs(page, count):
    """Run All, and wait for this many labs."""
    run_all(page)
    expect(page.locator(".nn-lab .nn-view canvas")).to_have_count(count)
    return page.locator(".nn-lab").all()


def pixels(lab):
    """The picture, once it has come to rest and turned sharp."""
    canvas = lab.locator("canvas")
    canvas.scroll_into_view_if_needed()
    lab.page.wait_for_timeout(100)
    expect(canvas).to_have_attribute("data-sharp", "true")
    return canvas.evaluate("canvas => canvas.toDataURL()")


def changed(lab, before):
    lab.page.wait_for_function(
        "([canvas, before]) => canvas.dataset.sharp === 'true' && canvas.toDataURL() !== before",
        arg=[lab.locator("canvas").element_handle(), before],
    )
    return pixels(lab)


def says(lab, words):
    """The text alternative, which holds the figure's titles, comes to end with these words."""
    expect(lab.locator(f"canvas[aria-label$='{words}']")).to_be_attached()


def epoch(lab):
    return int(lab.locator(".nn-position").inner_text().split()[1].replace(",", ""))


def goes_on(lab, frames=4):
    for _ in range(frames):
        position = lab.locator(".nn-position")
        expect(position).not_to_have_text(position.inner_text())


def stands_still(lab):
    """Wait for a whole second with no new epoch."""
    for _ in range(10):
        before = epoch(lab)
        lab.page.wait_for_timeout(1000)
        if epoch(lab) == before:
            return before
    raise AssertionError("it is still playing")


def upload(app, button, name, content):
    (file := Path(FILES.name, name)).write_bytes(content)
    with app.page.expect_file_chooser() as chooser:
        app.get_by_role("button", name=button).click()
    chooser.value.set_files(file)


def train_on(app, name, content, label):
    """In the table app: upload, choose the label, play for a while and pause."""
    upload(app, "Upload a table", name, content)
    expect(app).to_contain_text(f"{name}: ", timeout=120_000)
    expect(app).to_contain_text("Choose the label")
    app.get_by_label("label", exact=True).select_option(label)
    expect(app.locator(".nn-position")).to_have_text("epoch 0", timeout=120_000)
    app.locator(".nn-play").click()
    expect(app.locator(".nn-position")).to_have_text(re.compile(r"epoch \d\d"))
    app.locator(".nn-play").click()
    stands_still(app)
    expect(app.locator(".nn-error")).to_be_empty()


def predictions(app):
    expect(app.locator("table")).to_be_visible()
    return app.locator("table").inner_text()
