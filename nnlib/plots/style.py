"""One look for every figure in the course. Importing this module applies it to matplotlib."""

import matplotlib
from cycler import cycler
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

# After Okabe and Ito's palette, which colour-blind readers can tell apart, with three more from Paul Tol.
ORANGE, BLUE, GREEN, PINK, RED, SKY = "#E69F00", "#0072B2", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"
INK, MUTED, GREY, FAINT, PALE = "#22272E", "#57606A", "#8B949E", "#C4CAD1", "#E8EBEE"
COLOURS = (ORANGE, BLUE, GREEN, PINK, RED, SKY, "#332288", "#999933", "#882255", "#666666", "#C9BC1F")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "p", "<", ">")

CJK_FONTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "Microsoft YaHei", "SimHei", "PingFang SC",
    "Hiragino Sans GB", "Arial Unicode MS", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei",
)  # fmt: skip


def colour(k: int) -> str:
    """The colour of class k. A negative weight is drawn in class 0's, and a positive one in class 1's."""
    return COLOURS[k % len(COLOURS)]


def marker(k: int) -> str:
    return MARKERS[k % len(MARKERS)]


def plain(text: object) -> str:
    """Someone's own words, safe from being read as a formula between dollar signs."""
    return str(text).replace("$", r"\$")


def drawable(text: str) -> bool:
    """Whether the figures' fonts have every character. One that they lack is drawn as a box."""
    fonts = [get_font(findfont(FontProperties(family=[name]))) for name in matplotlib.rcParams["font.family"]]
    return all(any(font.get_char_index(ord(c)) for font in fonts) for c in set(text) - {"\n"})


def number(value: float, spec: str = "g") -> str:
    """As `f"{value:spec}"`, with a true minus sign. It never rounds to −0.0, or a share to all or none."""
    text = format(value, spec)
    if text.endswith("%") and 0 < value < 1 and float(text[:-1]) in (0, 100):
        least = 0.01 / 10 ** len(text[:-1].partition(".")[2])
        return f"<{least:{spec}}" if value < 0.5 else f">{1 - least:{spec}}"
    if text.lstrip().startswith("-") and float(text.strip(" %").replace(",", "")) == 0:
        text = format(-value, spec)
    return text.replace("-", "−")


def chance(p: float) -> str:
    """A probability to two places, never rounded to a certainty."""
    return "<0.01" if p < 0.005 else ">0.99" if p >= 0.995 else f"{p:.2f}"


_installed = {font.name for font in fontManager.ttflist}
matplotlib.rcParams.update(
    {
        "font.family": ["DejaVu Sans", *[name for name in CJK_FONTS if name in _installed][:1]],
        "font.size": 10,
        "text.color": INK,
        "figure.figsize": (5.2, 4.2),
        "axes.prop_cycle": cycler(color=(BLUE, ORANGE, *COLOURS[2:])),
        "axes.edgecolor": FAINT,
        "axes.labelcolor": INK,
        "axes.axisbelow": True,
        "axes.titlesize": 10.5,
        "axes.titlecolor": INK,
        "axes.titley": 1.0,  # a fixed height, so that a title can be drawn without measuring the axes
        "grid.color": PALE,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
        "xtick.labelcolor": MUTED,
        "ytick.labelcolor": MUTED,
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
        "lines.linewidth": 2,
        "legend.fontsize": 9,
        "legend.edgecolor": PALE,
        "legend.handlelength": 1.4,
        "legend.handletextpad": 0.4,
        "legend.labelspacing": 0.3,
    }
)
