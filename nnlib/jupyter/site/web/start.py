"""What the browser's kernel does while JupyterLab is still loading. `fetch_package` comes from python.js."""

import importlib
import os
import site
import sys
from collections.abc import Callable


def start(fetch_package: Callable[[str], bool]) -> None:
    class Later:
        """Packages that the first lab does not need, such as pandas, are downloaded when first imported."""

        @staticmethod
        def find_spec(name: str, *_: object) -> None:
            if fetch_package(name):
                importlib.invalidate_caches()

    sys.meta_path.insert(0, Later)
    importlib.invalidate_caches()
    os.environ["MPLCONFIGDIR"] = f"{site.getsitepackages()[0]}/matplotlib/cache"  # has the font list
    try:
        for name in "piplite", "pyodide_kernel", "ipykernel", "nnlib.exercises", "nnlib.labs", "nnlib.plots":
            importlib.import_module(name)
    except Exception:
        sys.stderr = sys.__stderr__  # the kernel has taken it, and would swallow the error
        raise
    sys.modules["pyodide_kernel"].ipython_shell.Completer.use_jedi = False
