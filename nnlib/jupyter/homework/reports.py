"""What marking gives: a row and a page for each submission, and a page for the class."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from html import escape
from pathlib import Path

from nnlib.exercises.common_mistakes import SENTENCES
from nnlib.exercises.verdict import prose
from nnlib.jupyter.homework.marking import Marked

MOST_NOTES, MOST_MISTAKES = 5, 15
STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 58em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100% }
td { padding: 6px 10px 6px 0; border-bottom: 1px solid #8884 }
.bar { width: 32%; white-space: nowrap }
.bar i { display: inline-block; height: 1.1em; margin-right: 6px; vertical-align: middle; background: #d60 }
"""


def page(title: str, body: str) -> bytes:
    head = '<!doctype html><html lang="en"><meta charset="utf-8">'
    head += '<meta name="viewport" content="width=device-width">'
    title = escape(title)
    return f"{head}<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>{body}".encode(
        errors="replace"
    )


def chart(rows: Iterable[tuple[str, int]], of: int) -> str:
    """A bar for each (HTML label, count)."""
    bar = '<tr><td>{}<td class="bar"><i style="width: {:.1%}"></i>{}'
    return f"<table>{''.join(bar.format(label, 0.8 * n / max(of, 1), n) for label, n in rows)}</table>"


class Reports:
    def __init__(self, title: str, names: list[str], folder: Path) -> None:
        self.title, self.folder = title, folder
        self.rows: list[list[object]] = [["file", *names, "total", "note"]]
        self.missed, self.mistakes = Counter(dict.fromkeys(names, 0)), Counter[tuple[str, str]]()
        self.links: list[str] = []
        folder.mkdir(exist_ok=True)

    def add(self, marked: Marked) -> None:
        verdicts, notes = marked.verdicts, marked.notes[:MOST_NOTES]
        marks = [int(bool(verdict)) for verdict in verdicts.values()]
        lost = {name: verdict for name, verdict in verdicts.items() if not verdict}
        self.missed.update(list(lost))
        self.mistakes.update((name, verdict.cause) for name, verdict in lost.items() if verdict.cause)
        reasons = [
            f"{name}: {v.reason}" + f" ({v.error})" * bool(v.error) for name, v in lost.items() if v.reason
        ]
        note = " ".join([*notes, *reasons]).encode(errors="replace").decode()
        self.rows.append([marked.file, *marks, sum(marks), note])

        score = f"{sum(marks)} of {len(marks)}"
        body = (
            f"<p>{escape(marked.file)}: <strong>{score}</strong>{''.join(f'<p>{escape(n)}' for n in notes)}"
        )
        body += "".join(f"<h2>{name}</h2>{v._repr_html_()}" for name, v in verdicts.items() if v.reason)
        slug = re.sub(r"[^A-Za-z0-9]+", "-", marked.file.removesuffix(".ipynb")).strip("-")[:60] or "notebook"
        name = f"{slug}-{hashlib.sha256(marked.file.encode()).hexdigest()[:8]}.html"
        (self.folder / name).write_bytes(page(self.title, body))
        self.links.append(f'<tr><td><a href="{name}">{escape(marked.file)}</a><td>{score}')

    def write_class_page(self) -> Path:
        count, commonest = len(self.links), self.mistakes.most_common(MOST_MISTAKES)
        mistakes = [
            (f"<strong>{name}</strong>: {prose(re.sub(r'{.*?}', '…', SENTENCES.get(cause, cause)))}", n)
            for (name, cause), n in commonest
        ]
        body = f"<p>Submissions: {count}<h2>Hardest exercises</h2><p>Submissions that did not get the mark."
        body += chart(self.missed.most_common(), count)
        body += "<h2>Commonest mistakes</h2>"
        body += chart(mistakes, commonest[0][1]) if commonest else "<p>No named mistake was made."
        body += f"<h2>Feedback for each</h2><table>{''.join(self.links)}</table>"
        (path := self.folder / "class.html").write_bytes(page(f"{self.title} (the class)", body))
        return path
