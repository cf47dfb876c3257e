"""A real JupyterLab in a real Chromium, for the browser tests, the benchmarks and the screenshots.

with jupyterlab(folder) as server, chromium() as browser:
    with open_notebook(browser, server, "01_perceptron.ipynb") as page:
        run_all(page)
"""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tools import KERNELSPEC

CHROMIUM_FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
]  # fmt: skip
KERNEL_IS_IDLE = (
    "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
)


@dataclass(frozen=True)
class Server:
    """A running JupyterLab, and the folder that it serves."""

    root: Path
    port: int
    token: str

    def url(self, notebook: str) -> str:
        """The address that opens one notebook, alone, in a workspace of its own."""
        path = f"lab/workspaces/{secrets.token_hex(4)}/tree/{urllib.parse.quote(notebook)}"
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def api(self, path: str, method: str = "GET", body: object = None) -> Any:
        """Call the server's REST interface, such as `api("kernels")`."""
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/{urllib.parse.quote(path)}",
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")

    def shut_down_kernels(self) -> None:
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def private_environment(home: Path) -> dict[str, str]:
    """This process's environment, with all that Jupyter reads or writes for a user moved to `home`."""
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextlib.contextmanager
def serve(command: list[str], home: Path) -> Iterator[Server]:
    """Run a command that starts a Jupyter server, with `home` for its files, until the block ends."""
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=private_environment(home), stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            try:
                (file,) = home.glob("runtime/jpserver-*.json")
                info = json.loads(file.read_text(encoding="utf-8"))
                server = Server(Path(info["root_dir"]), info["port"], info["token"])
                server.api("status")
                break
            except OSError, ValueError:  # not written, half written, or not yet listening
                time.sleep(0.1)
        else:
            raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def jupyterlab(root: Path, *, dark: bool = False, windowing: bool = True) -> Iterator[Server]:
    """Serve `root` on loopback with throw-away settings.

    `windowing=False` keeps every cell in the page; otherwise JupyterLab does what it does for a learner.
    """
    settings = {
        "notebook-extension/tracker": {} if windowing else {"windowingMode": "none"},
        "docmanager-extension/plugin": {"autosave": False},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"theme": "JupyterLab Dark" if dark else "JupyterLab Light"},
    }
    command = [
        sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser",
        "--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={root}", "--LabApp.extension_manager=readonly",
    ]  # fmt: skip
    with tempfile.TemporaryDirectory() as home:
        for plugin, values in settings.items():
            file = Path(home, f"settings/@jupyterlab/{plugin}.jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        with serve(command, Path(home)) as server:
            yield server


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, headless."""
    path = find_chromium()
    if path is None:
        raise FileNotFoundError("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def open_notebook(
    browser: Browser,
    server: Server,
    notebook: str,
    *,
    size: tuple[int, int] = (1440, 900),
    density: float = 1,
    touch: bool = False,
    on_error: Callable[[str], None] = lambda text: None,
) -> Iterator[Page]:
    """A page showing the notebook, with its kernel ready. Leaving shuts down the server's kernels.

    `on_error` is given each error in the browser's console, and each uncaught exception.
    """
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]}, device_scale_factor=density, has_touch=touch
    )
    page.on("console", lambda message: on_error(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: on_error(str(error)))
    try:
        page.goto(server.url(notebook), timeout=90_000)
        wait_for_kernel(page)
        yield page
    finally:
        page.close()
        server.shut_down_kernels()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(KERNEL_IS_IDLE, timeout=90_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    page.wait_for_timeout(500)  # the widget manager connects after the kernel's first "idle"


def run_command(page: Page, command: str) -> None:
    """Run one of JupyterLab's commands, such as "docmanager:save", to its end."""
    page.evaluate("async command => { await jupyterapp.commands.execute(command); }", command)


def run_all(page: Page) -> float:
    """Run every cell, and return the seconds that took. Widgets may appear a little later."""
    start = time.perf_counter()
    run_command(page, "notebook:run-all-cells")
    return time.perf_counter() - start


def select_cell(page: Page, index: int) -> None:
    page.evaluate("i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i; }", index)


def ask(page: Page, code: str) -> str:
    """Run code in the notebook's kernel, and return what it printed."""
    return page.evaluate(
        """async code => {
          const request = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code});
          let text = '';
          request.onIOPub = ({content}) => { text += content.text ?? content.evalue ?? ''; };
          await request.done;
          return text.trim();
        }""",
        code,
    )


def show_lab(page: Page, number: int) -> Locator:
    """Scroll to one of the notebook's labs, counting from 0. JupyterLab hides cells that are far off."""
    page.evaluate(
        """async number => {
          const notebook = jupyterapp.shell.currentWidget.content;
          const isLab = cell => cell.model.outputs?.toJSON().some(output => output.metadata?.nnlib);
          const cell = notebook.widgets.filter(isLab)[number];
          cell.node.dataset.lab = number;
          await notebook.scrollToCell(cell, 'end');
        }""",
        number,
    )
    lab = page.locator(f"[data-lab='{number}'] .nn-lab")
    lab.locator("canvas").wait_for()
    return lab


def write_notebook(path: Path, sources: Iterable[str]) -> Path:
    """Write a notebook with one code cell for each source."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    metadata = {"kernelspec": KERNELSPEC, "language_info": {"name": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
    return path
