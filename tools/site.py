"""Try a built site as a learner meets it: in Chromium, under a sub-path, with every other host blocked.

Every lesson runs all its cells, and every lab's picture must follow a control.
"""

import argparse
import contextlib
import functools
import gzip
import http.server
import io
import json
import sys
import threading
import urllib.parse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, Page, Position

from nnlib.labs import Lab
from tools.browser import chromium, run_all, show_lab
from tools.lessons import grip, run_lesson

PATIENCE = 120_000  # ms: a shared machine can be slow
SUB_PATH = "/school/course/"
CHROMIUMS_OWN = "content-autofill.googleapis.com"  # asked of any page with a text box, and refused too
COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".ipynb", ".wasm", ".ttf", ".svg")


@dataclass
class Host:
    port: int = 0
    sent: dict[str, int] = field(default_factory=dict)  # bytes, by path
    missing: list[str] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)  # what was asked of other hosts, and refused

    def url(self, path: str = "") -> str:
        return f"http://127.0.0.1:{self.port}{SUB_PATH}{path}"

    def lesson(self, name: str) -> str:
        return self.url(f"live/lab/index.html?path={urllib.parse.quote(name)}")


@contextlib.contextmanager
def hosting(folder: Path, compress: bool = False) -> Iterator[Host]:
    """Python's plain file server. `compress` adds gzip and ten minutes' caching, as on a real host."""
    host = Host()
    zipped = {
        file: gzip.compress(file.read_bytes(), 6)
        for file in folder.rglob("*")
        if compress and file.suffix in COMPRESSED and file.is_file()
    }

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            inside = path.startswith(SUB_PATH)
            return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/no/such/file")

        def parse_request(self) -> bool:
            parsed = super().parse_request()
            if parsed and not self.path.startswith(("/", CHROMIUMS_OWN)):  # asked as a proxy
                host.elsewhere.append(self.path)
            return parsed

        def send_head(self) -> Any:
            file = Path(self.translate_path(self.path))
            if file not in zipped:
                return super().send_head()
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(file))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(zipped[file])))
            self.end_headers()
            return io.BytesIO(zipped[file])

        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length":
                host.sent[self.path] = int(value)
                super().send_header("Cache-Control", "max-age=600" if compress else "no-cache")
            super().send_header(keyword, value)

        def log_message(self, format: str, *args: Any) -> None:
            if args[0] == 404:
                host.missing.append(self.path)

    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_: Any) -> None:
            """A page that is closed leaves its downloads unfinished."""

    with Server(("127.0.0.1", 0), functools.partial(Handler, directory=str(folder))) as server:
        host.port = server.server_port
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextlib.contextmanager
def visitor(browser: Browser, host: Host, **options: Any) -> Iterator[BrowserContext]:
    """A browser with nothing stored. What it asks of any other host goes to `host`, which refuses."""
    proxy = {"server": f"http://127.0.0.1:{host.port}", "bypass": "127.0.0.1"}
    options = {"viewport": {"width": 1440, "height": 900}, "proxy": proxy, **options}
    with contextlib.closing(browser.new_context(**options)) as context:
        context.set_default_timeout(PATIENCE)
        yield context


def wait_for_python(page: Page) -> None:
    page.locator("#nn-run:visible, #nn-trouble:visible").first.wait_for()
    assert page.locator("#nn-run").is_visible(), page.locator("#nn-trouble").inner_text()


def errors(page: Page) -> list[str]:
    """What cells raised or warned of, and the cells that did not run."""
    return page.evaluate(
        """() => jupyterapp.shell.currentWidget.model.toJSON().cells.filter(c => c.outputs && c.source.trim())
          .flatMap(c => c.execution_count ? c.outputs.filter(o => o.ename || o.name === 'stderr')
            .map(o => `${c.id}: ${o.text ?? `${o.ename} ${o.evalue}`}`) : [`${c.id} did not run`])"""
    )


def count_labs(page: Page) -> int:
    return page.evaluate(
        """() => jupyterapp.shell.currentWidget.content.widgets
          .filter(cell => cell.model.outputs?.toJSON().some(output => output.metadata?.nnlib)).length"""
    )


def at_rest(lab: Locator) -> str:
    lab.locator("canvas[data-sharp=true], .nn-error:not(:empty)").first.wait_for()
    assert not lab.locator(".nn-error").inner_text(), lab.locator(".nn-error").inner_text()
    return lab.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def gestures(lab: Locator, twin: Lab) -> Iterator[Callable[[], None]]:
    """The ways to use the lab's controls. Its twin, in this process, knows where there is a point to grip."""
    for button in lab.locator(".nn-step").all():
        yield button.click
    for handle in lab.locator(".noUi-handle:visible").all():
        for key in ["End", "Home"]:
            yield functools.partial(handle.press, key)
    for menu in lab.locator(".widget-dropdown select:visible").all():
        yield functools.partial(menu.press, "ArrowDown")
    for text in lab.locator(".widget-text input:visible").all():
        yield functools.partial(text.press, "a")
    for choice in lab.locator(".widget-toggle-button:not(.mod-active), .widget-checkbox input").all():
        yield choice.click
    canvas = lab.locator("canvas")
    box = canvas.bounding_box()
    assert box
    for control in twin.on_figure:
        across, up = grip(twin, control) / twin.panels.pixels
        x, y = float(across * box["width"]), float((1 - up) * box["height"])
        start, end = Position(x=x, y=y), Position(x=x + 30, y=y + 40)
        yield functools.partial(canvas.drag_to, canvas, source_position=start, target_position=end)


def follows_a_control(lab: Locator, twin: Lab) -> bool:
    lab.locator("canvas").scroll_into_view_if_needed()
    before = at_rest(lab)
    for gesture in gestures(lab, twin):
        gesture()
        for _ in range(20):
            lab.page.wait_for_timeout(150)
            if at_rest(lab) != before:
                return True
    return False


def try_lesson(page: Page) -> list[str]:
    """Run the open lesson and move each of its labs. Return what went wrong."""
    wait_for_python(page)
    twins = run_lesson(page.evaluate("jupyterapp.shell.currentWidget.context.path")[:2]).labs
    run_all(page)
    if found := errors(page):
        return found
    if count_labs(page) != len(twins):
        return [f"{count_labs(page)} labs in place of {len(twins)}"]
    return [
        f"{twin.draw.__name__} follows no control"
        for i, twin in enumerate(twins)
        if not follows_a_control(show_lab(page, i), twin)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("site", type=Path, help="a folder made by nnlib-site")
    parser.add_argument("lessons", nargs="*", help="such as 01; by default, all that a browser can run")
    options = parser.parse_args()
    course = json.loads((options.site / "live" / "course.json").read_bytes())
    failed = False
    with hosting(options.site) as host, chromium() as browser:
        for name, lesson in course.items():
            if name.startswith(tuple(options.lessons) or "") and not lesson["lacks"]:
                with visitor(browser, host) as context:
                    page = context.new_page()
                    page.goto(host.lesson(name))
                    try:
                        found = try_lesson(page) + host.elsewhere
                    except Exception as error:
                        found = [str(error)]
                    print(name, f"{count_labs(page)} labs", *found or ["ok"], sep=": ", flush=True)
                    failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
