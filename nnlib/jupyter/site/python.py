"""Python for the browser: Pyodide and the packages that the lessons need, made ready to start quickly.

Each package becomes one archive, which web/python.js unpacks: as the kernel starts, or at its first import.
"""

import gzip
import hashlib
import http.client
import importlib.metadata
import io
import json
import re
import shutil
import tarfile
import tempfile
import tomllib
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from nnlib.jupyter import copies
from nnlib.jupyter.site.course import HERE, PACKAGE, PROJECT, Refusal, run
from nnlib.jupyter.site.live import KERNEL, extension

RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
CACHE_TAG = f"cpython-{PYODIDE_PYTHON_VERSION.replace('.', '')}"
BROWSER = {"sys_platform": "emscripten", "python_version": PYODIDE_PYTHON_VERSION, "extra": ""}
FOR_THE_KERNEL = ["micropip", "ipython", "comm"]
# Tab completion works without jedi, and the other two hold only JavaScript for other hosts.
LEFT_OUT = {"jedi", "widgetsnbextension", "jupyterlab-widgets"}
UNUSED_FOLDERS = {"__pycache__", "tests", "sample_data", "nbextension", "labextension"}
UNUSED_ENDINGS = {".pyi", ".h", ".a", ".pxd", ".afm", ".map"}
ON_DEMAND = re.compile(r"(?<!DejaVuSans)\.(ttf|npz|gz)$")  # fonts and data, but for the font of every lab


def fetch(source: str, name: str, sha256: str | None = None) -> bytes:
    """One of Pyodide's files, from a folder or an address."""
    try:
        if source.startswith(("http://", "https://")):
            with urllib.request.urlopen(f"{source.rstrip('/')}/{name}", timeout=60) as reply:
                content = reply.read()
        else:
            content = Path(source, name).expanduser().read_bytes()
    except (OSError, http.client.HTTPException) as error:
        raise Refusal(
            f"Could not get {name} from {source} ({error}), so no site was written. "
            f"Try again, or give a folder of Pyodide {PYODIDE_VERSION} with --pyodide DIR."
        ) from error
    if sha256 and hashlib.sha256(content).hexdigest() != sha256:
        raise Refusal(f"{name} from {source} does not match its checksum, so no site was written.")
    return content


def for_a_browser(requirements: list[str]) -> list[str]:
    parsed = map(Requirement, requirements)
    return [wanted.name for wanted in parsed if not wanted.marker or wanted.marker.evaluate(BROWSER)]


def needed(lock: dict[str, Any], imports: set[str]) -> set[str]:
    """All that nnlib, the kernel and these imports depend on."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting = FOR_THE_KERNEL + for_a_browser(project["dependencies"])
    waiting += [name for name, package in lock.items() if imports & set(package["imports"])]
    found: set[str] = set()
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found | LEFT_OUT:
            found.add(name)
            in_lock = name in lock
            waiting += (
                lock[name]["depends"] if in_lock else for_a_browser(importlib.metadata.requires(name) or [])
            )
    return found


def unzipped(wheel: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def installed(name: str) -> dict[str, bytes]:
    """A package that Pyodide lacks, from this environment. Its compiled parts are only speed-ups."""
    files = [file for file in importlib.metadata.files(name) or [] if ".." not in file.parts]
    local = {".so", ".pyd", ".pyc"}, {"direct_url.json", "RECORD"}
    return {
        f.as_posix(): f.read_binary() for f in files if f.suffix not in local[0] and f.name not in local[1]
    }


def nnlib() -> dict[str, bytes]:
    """The library itself, without the manual and the lessons, but for any whose stored results it shows."""
    tops = [top for top in PACKAGE.iterdir() if top.suffix == ".py" or (top / "__init__.py").exists()]
    files = [file for top in [*tops, PACKAGE / "data"] for file in [top, *top.rglob("*")] if file.is_file()]
    own = {f.relative_to(PACKAGE.parent).as_posix(): f.read_bytes() for f in files if HERE not in f.parents}
    stored = {f"nnlib/notebooks/{lesson.name}": lesson.read_bytes() for lesson in copies.lessons()}
    return own | {name: lesson for name, lesson in stored.items() if b"read_only_without" in lesson}


def gather(out: Path, source: str, imports: set[str]) -> dict[str, dict[str, bytes]]:
    """Write Pyodide itself to `out`, and return the files of each package."""
    try:
        whole = json.loads(fetch(source, "pyodide-lock.json"))
        lock = {str(canonicalize_name(name)): package for name, package in whole["packages"].items()}
        python = whole["info"]["python"]
    except (ValueError, LookupError, TypeError) as error:
        raise Refusal(f"pyodide-lock.json from {source} is not a lock file of Pyodide.") from error
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}.") or not {"ipython", "numpy"} <= lock.keys():
        raise Refusal(f"{source} is not a full Pyodide {PYODIDE_VERSION}, which this JupyterLite needs.")
    names = sorted(needed(lock, imports))
    locked = {name: lock[name] for name in names if name in lock}
    sums = dict.fromkeys(RUNTIME) | {package["file_name"]: package["sha256"] for package in locked.values()}
    with ThreadPoolExecutor(4) as pool:
        got = dict(zip(sums, pool.map(lambda name: fetch(source, name, sums[name]), sums), strict=True))
    # Pyodide's own loader is kept for shared libraries, which are not wheels.
    whole["packages"] = {name: p for name, p in locked.items() if not p["file_name"].endswith(".whl")}
    out.mkdir(parents=True)
    (out / "pyodide-lock.json").write_text(json.dumps(whole), "utf-8")
    for name, content in got.items():
        if not name.endswith(".whl"):
            (out / name).write_bytes(content)
    packages = {
        name: unzipped(got[lock[name]["file_name"]]) if name in lock else installed(name)
        for name in names
        if name not in whole["packages"]
    }
    for wheel in (extension(KERNEL) / "static" / "pypi").glob("*.whl"):
        if (name := canonicalize_name(wheel.name.split("-")[0])) not in LEFT_OUT:
            packages[name] = unzipped(wheel.read_bytes())
    return packages | {"nnlib": nnlib()}


def used(name: str) -> bool:
    return Path(name).suffix not in UNUSED_ENDINGS and not UNUSED_FOLDERS & set(Path(name).parts)


def rehearse(runtime: Path, packages: dict[str, dict[str, bytes]], folder: Path) -> set[str]:
    """Start Python once, in Node.js, and keep what it compiles. Return the modules that a start imports."""
    for files in packages.values():
        for name, content in files.items():
            (folder / "site" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "site" / name).write_bytes(content)
    run("Starting Pyodide in Node.js", "node", HERE / "rehearsal.mjs", runtime, HERE, folder=folder)
    compiled = unzipped((folder / "compiled.zip").read_bytes())
    library = unzipped((runtime / "python_stdlib.zip").read_bytes())
    for files in [library, *packages.values()]:
        for name in files.keys() & compiled.keys():
            path = PurePosixPath(name)
            if files is packages["nnlib"]:  # its source stays: the checker shows solutions
                files[f"{path.parent}/__pycache__/{path.stem}.{CACHE_TAG}.pyc"] = compiled[name]
            else:
                files[f"{name}c"] = compiled[name]
                del files[name]
    for fonts in (folder / "site" / "matplotlib" / "cache").glob("*.json"):
        packages["matplotlib"][f"matplotlib/cache/{fonts.name}"] = fonts.read_bytes()
    with zipfile.ZipFile(runtime / "python_stdlib.zip", "w") as archive:
        for name, content in sorted(library.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return set(json.loads((folder / "start.json").read_bytes()))


def packed(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return gzip.compress(content.getvalue(), 6, mtime=0)


def digest(content: bytes) -> str:
    """Names change with contents, so a browser's cache never mixes two builds."""
    return hashlib.sha256(content).hexdigest()[:10]


def build(out: Path, source: str | None, imports: set[str]) -> set[str]:
    """Fill the folder `out`, and return the modules that can be imported there."""
    packages = gather(out / "pyodide", source or PYODIDE_CDN_URL, imports)
    packages = {name: {f: files[f] for f in files if used(f)} for name, files in packages.items()}
    modules = {
        name: sorted(
            {file.split("/")[0].split(".")[0] for file in files if file.endswith((".py", ".pyc", ".so"))}
        )
        for name, files in packages.items()
    }
    at_start = every = set().union(*modules.values())
    if shutil.which("node"):
        with tempfile.TemporaryDirectory() as scratch:
            at_start = rehearse(out / "pyodide", packages, Path(scratch))
    else:
        print("Node.js is not installed. With it, the site's Python would start about twice as quickly.")
    at_start = at_start | {"matplotlib_inline"}  # matplotlib looks for it without importing it
    runtime = f"pyodide-{digest(b''.join((out / 'pyodide' / name).read_bytes() for name in RUNTIME))}"
    (out / "pyodide").rename(out / runtime)
    first, on_demand = [], []
    later: dict[str, str] = {}
    for files in packages.values():
        for name in [name for name in files if ON_DEMAND.search(name) and len(files[name]) > 50_000]:
            content = files.pop(name)
            file = f"{digest(content)}-{Path(name).name}"
            (out / file).write_bytes(content)
            on_demand.append([name, file, len(content)])
    for name, archive in zip(packages, ThreadPoolExecutor().map(packed, packages.values()), strict=True):
        file = f"{name}-{digest(archive)}.bin"  # a server may unzip a file named .gz on the way
        (out / file).write_bytes(archive)
        if at_start & set(modules[name]):
            first.append(file)
        else:
            later |= dict.fromkeys(modules[name], file)
    libraries = list(json.loads((out / runtime / "pyodide-lock.json").read_bytes())["packages"])
    start = (HERE / "web" / "start.py").read_text("utf-8")
    plan = {"runtime": runtime, "libraries": libraries, "first": first, "later": later, "onDemand": on_demand}
    (out / "python.json").write_text(json.dumps(plan | {"start": start}), "utf-8")
    shutil.copyfile(HERE / "web" / "python.js", out / "python.js")
    return every
