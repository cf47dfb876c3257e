"""The widget that shows a lab's frames, and the forms in which frames travel and are stored."""

import base64
import io
import sys
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from nnlib.arrays import Array
from nnlib.plots.style import BLUE, INK, MUTED, ORANGE, PALE, RED

PAGE = Path(__file__).parent
CAPTION = "A still example, not your result. Run All Cells to make it live."
PALETTE = f":root {{ --nn-blue: {BLUE}; --nn-orange: {ORANGE}; --nn-red: {RED}; --nn-ink: {INK}; }}\n"


class View(anywidget.AnyWidget):
    """Asks for frames and shows them. It holds no maths and no state of the lab's."""

    _esm = "\n".join(script.read_text("utf-8") for script in sorted(PAGE.glob("*.js")))
    _css = PALETTE + (PAGE / "lab.css").read_text("utf-8")
    setup = traitlets.Dict().tag(sync=True)
    first = traitlets.Bytes().tag(sync=True)  # shown until the kernel is free to answer


def _save(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _image(pixels: Array) -> Image.Image:
    return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)


def encode(pixels: Array, sharp: bool) -> bytes:
    """A lossless PNG for a figure at rest; a JPEG, several times quicker, for one that is moving.

    A browser's own Python has no network to cross, and is slow to compress, so it sends the bare pixels.
    """
    if sys.platform == "emscripten":
        return pixels.tobytes()
    if sharp:
        return _save(_image(pixels).convert("RGB"), "png", compress_level=1)
    return _save(_image(pixels), "jpeg", quality=85)


def still(pixels: Array) -> str:
    """A small PNG, in base64, for the saved notebook, with a line beneath that says what it is."""
    height, width, _ = pixels.shape
    image = Image.new("RGB", (width, height + 22), PALE)
    image.paste(_image(pixels).convert("RGB"))
    font = ImageFont.truetype(str(findfont("DejaVu Sans")), 12)
    ImageDraw.Draw(image).text((width / 2, height + 11), CAPTION, MUTED, font, anchor="mm")
    small = image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    return base64.b64encode(_save(small, "png")).decode()
