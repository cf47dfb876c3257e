"""Record the README's animation: the playground learning a spiral, in a real JupyterLab."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tools.browser import ask, chromium, jupyterlab, open_notebook, run_all, show_lab, write_notebook

CELL = 'from nnlib.apps import playground\npg = playground(preset="spiral")'
TARGET = Path(__file__).parents[1] / "docs" / "playground.gif"


def main() -> None:
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        notebook = write_notebook(Path(folder, "spiral.ipynb"), [CELL])
        with (
            jupyterlab(Path(folder)) as server,
            chromium() as browser,
            open_notebook(browser, server, notebook.name, size=(1440, 1000)) as page,
        ):
            run_all(page)
            lab = show_lab(page, 0)
            for epoch in range(0, 200, 10):
                expect(lab.locator(".nn-position")).to_have_text(f"epoch {epoch}")
                page.wait_for_timeout(200)
                expect(lab.locator("canvas")).to_have_attribute("data-sharp", "true")
                frames.append(Image.open(io.BytesIO(lab.screenshot())).convert("RGB"))
                ask(page, "pg.lab.advance(10);")
    width, height = frames[0].size
    small = [frame.resize((720, 720 * height // width), Image.Resampling.LANCZOS) for frame in frames]
    palette = small[-1].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in small)
    first.save(TARGET, save_all=True, append_images=rest, duration=[180] * len(rest) + [1500], loop=0)


if __name__ == "__main__":
    main()
