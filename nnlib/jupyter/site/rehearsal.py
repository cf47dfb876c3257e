"""Run by rehearsal.mjs, in Pyodide: start as the browser will, and compile every module that is imported."""

import importlib.util
import json
import marshal
import pkgutil
import re
import runpy
import sys
import zipfile
from pathlib import Path

runpy.run_path("/here/web/start.py")["start"](lambda name: False)
Path("/build/start.json").write_text(json.dumps(list(sys.modules)))

parts = [part.name for part in pkgutil.walk_packages(sys.modules["nnlib"].__path__, "nnlib.")]
for name in [*parts, "matplotlib.pyplot", "matplotlib_inline.backend_inline", "numpy.random"]:
    if not name.startswith("nnlib.jupyter."):
        importlib.import_module(name)

specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
with zipfile.ZipFile("/build/compiled.zip", "w") as compiled:
    for path, spec in {spec.origin: spec for spec in specs if spec and spec.origin}.items():
        if path.endswith(".py"):
            source = spec.loader.get_data(path)
            # PEP 552: flags of 1 say that the source's hash follows, and that no one need check it.
            header = (
                importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + importlib.util.source_hash(source)
            )
            code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
            compiled.writestr(re.sub(r".*(site-packages|\.zip)/", "", path), header + code)
