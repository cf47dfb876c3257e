"""The site's pages to read: the notebooks and the manual as Markdown, which Sphinx turns into HTML."""

import base64
import html
import re
import shutil
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nnlib.jupyter.site.course import HERE, PACKAGE, PROJECT, Lesson, run

GLOSSARY_ROW = re.compile(r"^\| ([^|`]+?) \|[^|]+\| ([^|]+?) \| \[\d+\]", re.MULTILINE)
PICTURES = {"image/png": "png", "image/jpeg": "jpg"}


def anchor(term: str) -> str:
    return "term-" + re.sub(r"\W+", "-", term.lower())


def link_terms(text: str, meanings: dict[str, str]) -> str:
    """A term in bold leads to its row of the glossary."""

    def link(bold: re.Match[str]) -> str:
        word = bold[1].lower()
        term = word if word in meanings else word.removesuffix("s")
        if term not in meanings:
            return bold[0]
        row, meaning = f"../docs/glossary.html#{anchor(term)}", html.escape(meanings[term])
        return f'<a class="term" href="{row}" title="{meaning}"><b>{bold[1]}</b></a>'

    return re.sub(r"\*\*([^*\n]+)\*\*", link, text)


def link_pages(text: str) -> str:
    """A link to a notebook leads to its page."""
    return re.sub(r"(\]\((?!\w+:)[^)\s]+)\.ipynb(?=[)#])", r"\1.md", text)


def fenced(text: str, kind: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{kind}\n{text}\n{fence}"


def raw(markup: str) -> str:
    return fenced(markup, "{raw} html")


def show_output(output: Any, name: Path, live: str | None) -> str:
    """One stored output. A picture is written beside the page, as `name` with its ending."""
    data = output.get("data", {})
    for kind, ending in PICTURES.items():
        if kind in data:
            file = name.with_name(f"{name.name}.{ending}")
            file.write_bytes(base64.b64decode(data[kind]))
            alt = html.escape(output.metadata.get(kind, {}).get("alt") or data.get("text/plain", ""))
            picture = f'<img src="{quote(file.name)}" alt="{alt}" loading="lazy">'
            if live and output.metadata.get("nnlib"):
                picture = f'<a href="{live}" title="Open this lesson live">{picture}</a>'
            return raw(f'<p class="still">{picture}</p>')
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return raw(f'<div class="output">{markup}</div>')
    if "text/markdown" in data:
        return data["text/markdown"]
    text = output.get("text") or data.get("text/plain") or f"{output.get('ename')}: {output.get('evalue')}"
    return raw(f'<pre class="output">{html.escape(text)}</pre>')


def title_of(lesson: Lesson) -> tuple[str, str]:
    """Its heading, and the question in bold that follows."""
    found = re.match(r"\s*# (.+)\s*(?:\*\*(.+)\*\*)?", lesson.text("markdown"))
    return (found[1], found[2] or "") if found else (lesson.path.stem, "")


def lesson_page(lesson: Lesson, pictures: Path, lacks: list[str], meanings: dict[str, str]) -> str:
    live = None if lacks else f"../live/lab/index.html?path={quote(lesson.path.name)}"
    if live:
        action = (
            f'<a class="button" href="{live}">▶ Open this lesson live</a> <span>Nothing to install.</span>'
        )
    else:
        file = f"../live/files/{quote(lesson.path.name)}"
        action = (
            f'<a class="button" href="{file}" download>Download this lesson</a> '
            f'<span>A browser has no {", ".join(lacks)}. Read it here, or <a href="../README.html">run it on '
            "your own computer</a>.</span>"
        )
    heading = f"# {title_of(lesson)[0]}"
    parts = [heading, raw(f'<p class="action">{action} <a href="../docs/glossary.html">Glossary</a></p>')]
    for number, cell in enumerate(lesson.notebook.cells):
        if cell.cell_type == "markdown":
            text = re.sub(rf"\A\s*{re.escape(heading)}$", "", cell.source, flags=re.MULTILINE)
            for name, data in cell.get("attachments", {}).items():
                kind, content = next(iter(data.items()))
                text = text.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(content.split())}")
            parts.append(link_pages(link_terms(text, meanings)))
        elif cell.cell_type == "code" and cell.source.strip():
            code = fenced(cell.source, "python")
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                summary = html.escape(cell.source.strip().splitlines()[0].removeprefix("# "))
                code = f'<details class="code"><summary>{summary}</summary>\n\n{code}\n\n</details>'
            names = (pictures / f"{lesson.path.stem}-{number}-{i}" for i in range(len(cell.outputs)))
            parts += [
                code,
                *(show_output(o, name, live) for o, name in zip(cell.outputs, names, strict=True)),
            ]
    return "\n\n".join(parts)


def card(lesson: Lesson, page: str) -> str:
    title, question = map(html.escape, title_of(lesson))
    still = re.search(r'<p class="still">.*?<img src="([^"]+)"', page)
    picture = f'<img src="notebooks/{still[1]}" alt="" loading="lazy">' if still else ""
    address = f"notebooks/{quote(lesson.path.stem)}.html"
    return f'<a href="{address}">{picture}<b>{title}</b><span>{question}</span></a>'


def contents(caption: str, pages: list[str]) -> str:
    return fenced("\n".join([":hidden:", f":caption: {caption}", "", *pages]), "{toctree}")


def build(
    out: Path, work: Path, lessons: list[Lesson], files: list[Path], lacking: dict[str, list[str]]
) -> None:
    """The pages lie as their sources do in the repository, so that the links between them hold."""
    shutil.copytree(HERE / "theme", work)
    shutil.copytree(PROJECT / "docs", work / "docs")
    for folder in [work / "notebooks", work / "nnlib" / "data", out / "notebooks"]:
        folder.mkdir(parents=True)
    for name in ["README.md", "CHANGELOG.md", "LICENSE"]:
        shutil.copyfile(PROJECT / name, work / name)
    shutil.copyfile(PACKAGE / "data" / "README.md", work / "nnlib" / "data" / "README.md")
    for page in work.rglob("*.md"):
        page.write_text(link_pages(page.read_text("utf-8")), "utf-8")
    for file in files:
        (work / "notebooks" / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(lessons[0].path.parent / file, work / "notebooks" / file)

    glossary = (work / "docs" / "glossary.md").read_text("utf-8")
    meanings = {term.lower(): meaning for term, meaning in GLOSSARY_ROW.findall(glossary)}
    glossary = GLOSSARY_ROW.sub(lambda row: f'| <span id="{anchor(row[1])}"></span>{row[0][2:]}', glossary)
    (work / "docs" / "glossary.md").write_text(glossary, "utf-8")

    cards = []
    for lesson in lessons:
        text = lesson_page(lesson, out / "notebooks", lacking[lesson.path.name], meanings)
        (work / "notebooks" / f"{lesson.path.stem}.md").write_text(text, "utf-8")
        cards.append(card(lesson, text))
    manual = sorted(f"docs/{page.stem}" for page in (work / "docs").glob("*.md"))
    front = [
        (work / "index.md").read_text("utf-8"),
        raw(f'<nav class="cards" aria-label="Lessons">{"".join(cards)}</nav>'),
        contents("Lessons", [f"notebooks/{lesson.path.stem}" for lesson in lessons]),
        contents("Manual", ["On your own computer <README>", *manual, "CHANGELOG", "nnlib/data/README"]),
    ]
    (work / "index.md").write_text("\n\n".join(front), "utf-8")
    run("Sphinx", sys.executable, "-m", "sphinx", "-q", "-d", "_doctrees", ".", out, folder=work)
    (out / ".nojekyll").touch()  # or GitHub Pages would hide Sphinx's _static
