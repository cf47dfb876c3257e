"""What a site is made from: the project's own files, and a folder of lessons."""

import glob
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat

from nnlib.jupyter import copies

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
PROJECT = copies.LESSONS.parent  # the checkout; a wheel carries the same files inside the package
TITLE = "Neural networks, by hand"


class Refusal(Exception):
    """The site cannot be built, for a reason that its builder can mend."""


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: nbformat.NotebookNode

    def text(self, kind: str) -> str:
        return "\n".join(cell.source for cell in self.notebook.cells if cell.cell_type == kind)

    @property
    def imports(self) -> set[str]:
        """The packages that it cannot run without."""
        names = set(re.findall(r"^(?:import|from) (\w+)", self.text("code"), re.MULTILINE))
        own = {file.stem for file in self.path.parent.iterdir() if file.suffix == ".py" or file.is_dir()}
        return names - own - sys.stdlib_module_names


def read_lessons(folder: Path) -> list[Lesson]:
    lessons = []
    for name in sorted(glob.glob("*.ipynb", root_dir=folder)):
        try:
            lessons.append(Lesson(folder / name, nbformat.read(folder / name, as_version=4)))
            lessons[-1].text("code")
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise Refusal(f"{folder / name} is not a readable notebook.") from error
    if not lessons:
        raise Refusal(f"There are no notebooks in {folder}.")
    return lessons


def named_files(folder: Path, lessons: list[Lesson]) -> list[Path]:
    """The other files that a lesson names or imports. The rest may be private, so they are not published."""
    text = "\n".join(lesson.text("markdown") + "\n" + lesson.text("code") for lesson in lessons)

    def named(file: Path) -> bool:
        pattern = rf"(?<![\w.-]){re.escape(file.as_posix())}(?![\w-]|\.\w)"
        if file.suffix == ".py":
            pattern += rf"|^\s*(import|from) {re.escape('.'.join(file.with_suffix('').parts))}\b"
        return bool(file.suffix and re.search(pattern, text, re.MULTILINE))

    files = map(Path, glob.glob("**", root_dir=folder, recursive=True))  # not the hidden ones
    return [file for file in files if file.suffix != ".ipynb" and (folder / file).is_file() and named(file)]


def run(tool: str, *command: str | Path, folder: Path) -> None:
    """Run one of the build's tools. What it says is shown only if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise Refusal(f"{tool} failed, and no site was written:\n{(done.stdout + done.stderr)[-3000:]}")
