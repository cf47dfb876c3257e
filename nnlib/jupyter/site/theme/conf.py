"""Sphinx's settings. Formulas become MathML here, so the pages need no script for them and no other host."""

import html
import re
from importlib.resources import files
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

project = html_title = "Neural networks, by hand"
extensions = ["myst_parser"]
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes = False
html_theme = "furo"
html_static_path = ["static", str(files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf")]
html_css_files = ["course.css"]
html_js_files = ["course.js"]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = False
html_math_renderer = "mathml"
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#0068a3", "color-brand-content": "#0068a3"},
    "dark_css_variables": {"color-brand-primary": "#56b4e9", "color-brand-content": "#56b4e9"},
}


def mathml(tex: str, display: str = "inline") -> str:
    try:
        return convert(tex, display=display)
    except Exception:  # the converter's errors have no common base
        return f"<code>{html.escape(tex)}</code>"


def inline(page: Any, node: nodes.Element) -> None:
    page.body.append(mathml(node.astext()))
    raise nodes.SkipNode


def block(page: Any, node: nodes.Element) -> None:
    page.body.append(f'<div class="formula">{mathml(node.astext(), "block")}</div>')
    raise nodes.SkipNode


def in_summaries(app: Any, tree: nodes.document) -> None:
    """Markdown stops at a <summary>, but Jupyter shows the formulas in it."""
    for node in tree.findall(nodes.raw):
        if node.astext().startswith(("<details><summary>", "</details>\n<details><summary>")):
            text = re.sub(r"\$([^$\n]+)\$", lambda tex: mathml(tex[1]), node.astext())
            node.replace(node[0], nodes.Text(text))


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (inline, None), (block, None))
    app.connect("doctree-read", in_summaries)
