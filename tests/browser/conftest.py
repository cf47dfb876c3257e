"""One Chromium and one JupyterLab for all the browser tests."""

import contextlib
import os
import shutil

import pytest

from nnlib.jupyter.copies import lessons
from tools.browser import chromium, find_chromium, jupyterlab, open_notebook, wait_for_kernel, write_notebook

CLOSE_ALL = """() => {
  for (const button of document.querySelectorAll('.jp-Dialog-button.jp-mod-reject')) button.click();
  for (const panel of [...jupyterapp.shell.widgets('main')]) panel.dispose();
}"""


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("browser tests need chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """JupyterLab as a learner has it, on an empty folder. It does not start where there is no browser."""
    with jupyterlab(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture(scope="session")
def window(browser, server):
    """One page for most tests, since JupyterLab takes longer to load than they take to run."""
    with open_notebook(browser, server, write_notebook(server.root / "first.ipynb", []).name) as page:
        page.evaluate(CLOSE_ALL)
        yield page


@pytest.fixture
def notebook(browser, server, window):
    """Open a page, not yet run: `notebook("01")` on a copy of a lesson, `notebook([...])` on these cells."""
    with contextlib.ExitStack() as pages:

        def notebook(content, size=(1440, 900), **options):
            path = server.root / f"{len(list(server.root.iterdir()))}.ipynb"
            if isinstance(content, str):
                (lesson,) = (lesson for lesson in lessons() if lesson.name.startswith(content))
                shutil.copy(lesson, path)
            else:
                write_notebook(path, content)
            if options:
                return pages.enter_context(open_notebook(browser, server, path.name, size=size, **options))
            pages.callback(server.shut_down_kernels)
            pages.callback(window.evaluate, CLOSE_ALL)
            window.set_viewport_size({"width": size[0], "height": size[1]})
            window.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", path.name)
            wait_for_kernel(window)
            return window

        yield notebook
