"""The `nnlib` command: copy the lessons to the learner's folder, and open JupyterLab there."""

import os
import sys
import tempfile
import urllib.parse
from pathlib import Path

from nnlib.jupyter import copies, progress

DEFAULT_FOLDER = "my-lessons"
HELP = f"""\
usage: nnlib [FOLDER] [--newer] [--copy-only] [jupyter lab options]

Open the neural networks course in JupyterLab.

The lessons are copied to FOLDER ({DEFAULT_FOLDER}, unless you name another).
Run the same command to come back to where you left off: missing lessons are added, and none is overwritten.
For a fresh copy of a lesson beside your own, rename yours and run the command again.
With --newer, each lesson that has a newer version gets it beside your own copy.
With --copy-only, the lessons are copied and JupyterLab is not started.

Other options go to JupyterLab (`jupyter lab --help` lists them), for example:
  --port 8899     use this port, or the next free one
  --no-browser    print the address instead of opening it

To stop, press Ctrl+C twice."""
FRESH_COPY = "For a fresh copy beside your own, rename yours (add -mine, say) and run this command again."
NEWER = "To get the newer versions beside your own, run this command again with --newer."
ELSEWHERE = f'Name a folder of your own instead, for example: nnlib "{Path("~", DEFAULT_FOLDER)}"'


def prepare(folder: Path, newer: bool) -> None:
    """Add the missing lessons to `folder`, and say which of the others are outdated or damaged."""
    folder.mkdir(parents=True, exist_ok=True)
    with copies.draft_in(folder) as draft:
        draft.touch()  # better to learn now that work cannot be saved here
    added, outdated, damaged = [], [], []
    for lesson in copies.lessons():
        own, beside = folder / lesson.name, folder / copies.newer_name(lesson)
        try:
            if copies.add_copy(lesson, own):
                added.append(own.name)
            elif copies.recorded_version(own) not in (None, copies.version(lesson)):
                if newer and copies.add_copy(lesson, beside):
                    added.append(beside.name)
                elif not beside.exists():
                    outdated.append(own.name)
        except ValueError:
            damaged.append(lesson.name)
    print(f"Your lessons are in {folder}" + (f" ({len(added)} added)" if added else ""))
    if outdated:
        print("These lessons have a newer version. Your copies are untouched:", *outdated, sep="\n  ")
        print(NEWER)
    if damaged:
        print("These files cannot be read as notebooks, and are left as they are:", *damaged, sep="\n  ")
        print(FRESH_COPY)


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """The learner's options, after those of ours that they do not replace."""
    lesson = urllib.parse.quote(progress.left_off(folder))
    ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{lesson}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # in a container there is often no other user
        ours.append("--allow-root")
    given = {option.partition("=")[0] for option in options}
    return [option for option in ours if option.partition("=")[0] not in given] + options


def is_folder(options: list[str], i: int) -> bool:
    """Whether this word is neither an option nor an option's value."""
    if options[i].startswith("-"):
        return False
    if i == 0 or not options[i - 1].startswith("-") or "=" in options[i - 1]:
        return True
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return options[i - 1].lstrip("-") in {*LabApp.flags, *flags}


def run_jupyterlab(arguments: list[str]) -> None:
    # Imported late, so that --help and a refusal come at once.
    from ipykernel.kernelspec import write_kernel_spec
    from jupyterlab.labapp import LabApp

    # The learner may have a "python3" kernel from another Python, with no nnlib. Ours is found first.
    with tempfile.TemporaryDirectory(prefix="nnlib-") as data:
        write_kernel_spec(Path(data, "kernels", "python3"))
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [data, os.environ.get("JUPYTER_PATH")]))
        try:
            LabApp.launch_instance(arguments)
        except SystemExit as stop:
            if stop.code:
                print(
                    "JupyterLab did not start; the reason is above. If the port is busy, choose another, "
                    "as in --port 8899. For the options, see nnlib --help.",
                    file=sys.stderr,
                )
            raise


def main(arguments: list[str] | None = None) -> None:
    options = list(sys.argv[1:] if arguments is None else arguments)
    if "-h" in options or "--help" in options:
        print(HELP)
        return
    if not copies.lessons():
        sys.exit(f"nnlib: there are no lessons in {copies.LESSONS}. Install the course again.")
    copy_only, newer = "--copy-only" in options, "--newer" in options
    options = [option for option in options if option not in ("--copy-only", "--newer")]
    places = [i for i in range(len(options)) if is_folder(options, i)]
    if len(places) > 1:
        sys.exit("nnlib: name one folder only. If its name has a space, put it in quotation marks.")
    folder = Path(os.path.abspath(os.path.expanduser(options.pop(places[0]) if places else DEFAULT_FOLDER)))
    if os.path.isfile(folder):
        sys.exit(f"nnlib: {folder} is a file, not a folder.\n{ELSEWHERE}")
    try:
        prepare(folder, newer)
    except OSError as error:
        sys.exit(f"nnlib: cannot write to {folder} ({error.strerror}).\n{ELSEWHERE}")
    if not copy_only:
        print("Starting JupyterLab. To stop it, press Ctrl+C twice.", flush=True)
        run_jupyterlab(lab_arguments(folder, options))
