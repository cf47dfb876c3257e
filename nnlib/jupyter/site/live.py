"""The site's live half: JupyterLite with the lessons, and the bar that looks after the learner's work."""

import copy
import json
import re
import shutil
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path

from nnlib.jupyter import copies
from nnlib.jupyter.site.course import HERE, PROJECT, TITLE, Lesson, Refusal, run

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": True, "autosaveInterval": 1},
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},  # each kernel is a whole Python
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}
CONFIG = {
    "appName": TITLE,
    "exposeAppInBrowser": True,
    # Every restored tab would start a Python, so the layout is forgotten. The bar remembers the place.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "contentsStorageDrivers": ["asyncStorage"],  # IndexedDB or nothing: never pretend to save
    "settingsOverrides": SETTINGS,
    "litePluginSettings": {
        f"{KERNEL}:kernel": {
            "pyodideUrl": "./python/python.js",
            "disablePyPIFallback": True,
            # Named as loaded already, so that the kernel does not install them again.
            "loadPyodideOptions": {
                "packages": ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
            },
        }
    },
}


def extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").exists():
            return Path(folder, name)
    raise Refusal(f"The JupyterLab extension {name} is missing. Install nnlib's site extra again.")


def write_lesson(lesson: Lesson, folder: Path) -> str:
    """Write it as `nnlib` copies it for a learner, trusted and with its version, and return the version."""
    notebook = copy.deepcopy(lesson.notebook)
    notebook.metadata["nnlib"] = {"version": copies.version(lesson.path)}
    notebook.metadata.setdefault("language_info", {"name": "python"})  # or the learner is asked for a kernel
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["trusted"] = True
    (folder / lesson.path.name).write_text(json.dumps(notebook), "utf-8")  # nbformat would drop the trust
    return notebook.metadata["nnlib"]["version"]


def opening(lesson: Lesson) -> list[str]:
    """The code up to and including the first lab, which the page runs by itself."""
    sources = []
    for cell in lesson.notebook.cells:
        if cell.cell_type == "code":
            sources.append(cell.source)
            if any(output.get("metadata", {}).get("nnlib") for output in cell.outputs):
                return sources
    return []


def build(
    out: Path, work: Path, lessons: list[Lesson], files: list[Path], lacking: dict[str, list[str]]
) -> None:
    (work / "files").mkdir(parents=True)
    course = {
        lesson.path.name: {
            "version": write_lesson(lesson, work / "files"),
            "lacks": lacking[lesson.path.name],
            "opening": opening(lesson),
        }
        for lesson in lessons
    }
    for file in files:
        (work / "files" / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(lessons[0].path.parent / file, work / "files" / file)
    config = CONFIG | json.loads((PROJECT / "etc" / "page_config.json").read_bytes())
    (work / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": config}), "utf-8"
    )
    extensions = [*map(extension, EXTENSIONS), *(own.parent for own in HERE.parent.glob("*/package.json"))]
    options = {
        "apps": ["lab"],
        "output_dir": str(out),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "federated_extensions": list(map(str, extensions)),
        "disable_addons": [f"jupyterlite-pyodide-kernel-{part}" for part in ("lock", "piplite", "pyodide")],
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
    run("JupyterLite's build", sys.executable, "-m", "jupyterlite_core", "build", folder=work)

    # A worker that starts Python at once, and is the kernel's own as well. It lies beside the one it imports.
    (worker,) = (out / "extensions" / KERNEL / "static").glob("comlink.worker.*.js")
    early = worker.with_name(f"early.{worker.name}")
    early.write_text(f'import "../../../../python/python.js";\nimport "./{worker.name}";\n', "utf-8")
    (out / "course.json").write_text(json.dumps(course), "utf-8")
    shutil.copytree(HERE / "web", out / "course", ignore=shutil.ignore_patterns("python.js", "*.py", "__*"))
    head = f"""<title>{TITLE}</title>
    <script src="../course/early.js" data-worker="../{early.relative_to(out).as_posix()}"></script>
    <script src="../course/bar.js" type="module"></script>
    <link href="../course/bar.css" rel="stylesheet">"""
    page = out / "lab" / "index.html"
    page.write_text(re.sub("<title>.*</title>", head, page.read_text("utf-8")), "utf-8")
