"""One Chromium and one JupyterLab for all the browser tests."""

import contextlib
import os
import shutil

import pytest

from nnlib.jupyter.copies import lessons
from tools.browser import chromium, find_chromium, jupyterlab, open_notebook, write_notebook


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


@pytest.fixture
def notebook(browser, server):
    """Open a page, not yet run: `notebook("01")` on a copy of a lesson, `notebook([...])` on these cells."""
    with contextlib.ExitStack() as pages:

        def notebook(content, **options):
            path = server.root / f"{len(list(server.root.iterdir()))}.ipynb"
            if isinstance(content, str):
                (lesson,) = (lesson for lesson in lessons() if lesson.name.startswith(content))
                shutil.copy(lesson, path)
            else:
                write_notebook(path, content)
            return pages.enter_context(open_notebook(browser, server, path.name, **options))

        yield notebook
