"""Build the course as a static web site: pages to read, and every lesson live in the browser."""

import argparse
import contextlib
import importlib.util
import json
import secrets
import shutil
import sys
from pathlib import Path

from nnlib.jupyter import copies
from nnlib.jupyter.site.course import Refusal, named_files, read_lessons

RECORD = ".nnlib-site.json"  # lists the files that the last build made, and so may be replaced
EXTRA = ["jupyterlite_core", "jupyterlite_pyodide_kernel", "furo", "myst_parser", "latex2mathml", "ziamath"]


def files_in(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if not file.is_dir()}


def made_before(out: Path) -> set[str]:
    """The files in `out` that an earlier build made. Someone else's folder is refused."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        record = json.loads((out / RECORD).read_bytes())
        if record["format"] == 1:
            return files_in(out) & set(record["files"])
    except OSError, ValueError, LookupError, TypeError:
        pass
    raise Refusal(f"{out} was not made by this nnlib-site, so it is left alone. Name a new or empty folder.")


def publish(draft: Path, out: Path) -> None:
    """Move a finished site into `out`. What was added there by hand, such as CNAME or .git, stays."""
    old, new = made_before(out), files_in(draft)
    if taken := sorted((files_in(out) - old) & new):
        raise Refusal(f"{out / taken[0]} is your own file, and the site needs its name. Move it first.")
    out.mkdir(exist_ok=True)
    (out / RECORD).write_text(json.dumps({"format": 1, "files": sorted(old | new)}), "utf-8")
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft / name, out / name)
    for name in old - new:
        (out / name).unlink()
        for folder in Path(name).parents:
            with contextlib.suppress(OSError):
                (out / folder).rmdir()  # only if it is empty
    (out / RECORD).write_text(json.dumps({"format": 1, "files": sorted(new)}), "utf-8")


def build(out: Path, pyodide: str | None = None, folder: Path = copies.LESSONS) -> None:
    from nnlib.jupyter.site import live, pages, python  # these need the extra

    made_before(out)
    lessons = read_lessons(folder)
    files = named_files(folder, lessons)
    out.parent.mkdir(parents=True, exist_ok=True)
    draft = out.with_name(f".nnlib-{secrets.token_hex(8)}")  # on the same disk, so publishing only renames
    draft.mkdir()
    try:
        print("Gathering Python for the browser.", flush=True)
        imports = set().union(*(lesson.imports for lesson in lessons))
        modules = python.build(draft / "python", pyodide, imports)
        lacking = {lesson.path.name: sorted(lesson.imports - modules) for lesson in lessons}
        print("Building the pages and JupyterLite.", flush=True)
        pages.build(draft / "site", draft / "pages", lessons, files, lacking)
        live.build(draft / "site" / "live", draft / "lite", lessons, files, lacking)
        (draft / "python").rename(draft / "site" / "live" / "python")
        publish(draft / "site", out)
    finally:
        shutil.rmtree(draft)
    for file in files:
        print(f"Published with the lessons: {file}")
    for lesson, names in lacking.items():
        if names:
            print(f"{lesson} can be read but not run, as a browser has no {', '.join(names)}.")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="nnlib-site", description=__doc__)
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or one that this command made")
    parser.add_argument("--pyodide", metavar="DIR", help="Pyodide's folder or address, if not the official")
    parser.add_argument("--lessons", metavar="FOLDER", type=Path, help="your own version of the lessons")
    options = parser.parse_args(arguments)
    if not all(map(importlib.util.find_spec, EXTRA)):
        sys.exit('nnlib-site: install its extra first. In a copy of the repository: pip install ".[site]"')
    try:
        build(options.out.expanduser().resolve(), options.pyodide, options.lessons or copies.LESSONS)
    except (Refusal, OSError) as error:
        sys.exit(f"nnlib-site: {error}")
    print(f'Done. To see it at http://localhost:8000, run: python -m http.server -d "{options.out}"')


if __name__ == "__main__":
    main()
