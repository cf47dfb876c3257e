"""Make a homework to hand out, and mark the notebooks that come back."""

import argparse
import sys
from pathlib import Path

from nnlib.jupyter.homework.handout import make
from nnlib.jupyter.homework.homework import Homework, load
from nnlib.jupyter.homework.marking import find_submissions, mark_all
from nnlib.jupyter.homework.reports import Reports
from nnlib.jupyter.spreadsheet import csv_bytes


def mark(homework: Homework, folder: Path, csv: Path, seconds: float) -> None:
    pages, header = csv.with_name(f"{csv.stem}-feedback"), csv_bytes([["file"]]).strip()
    if csv.exists() and not csv.read_bytes().startswith(header):
        raise ValueError(f"{csv} exists, and is not a table of marks. Choose another name.")
    if not (files := find_submissions(folder, but={csv, pages, homework.path})):
        raise ValueError(
            f"There are no submissions in {folder}. It must be a folder: unpack a zip file first."
        )
    title = homework.text.strip().partition("\n")[0] or homework.path.stem
    reports = Reports(title, [exercise.name for exercise in homework.exercises], pages)
    for done, marked in enumerate(mark_all(homework, folder, files, seconds), 1):
        reports.add(marked)
        print(f"{done} of {len(files)}: {reports.rows[-1][-2]} for {marked.file!r}", flush=True)
    (draft := pages / "marks.tmp").write_bytes(csv_bytes(reports.rows))
    draft.replace(csv)
    print(f"The marks are in {csv}, and the page for the class is {reports.write_class_page()}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="nnlib-homework", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    making = commands.add_parser("make", help="write a notebook that holds no solutions")
    marking = commands.add_parser(
        "mark",
        help="mark a folder of notebooks",
        description="This runs students' code. It is not a sandbox.",
    )
    for command in making, marking:
        command.add_argument("homework", help="a Python file with a list EXERCISES, or a lesson's number")
    making.add_argument("out", type=Path, help="the notebook to write")
    marking.add_argument("folder", type=Path, help="the submissions, in folders or not")
    marking.add_argument("--csv", type=Path, default=Path("marks.csv"), help="marks.csv by default")
    marking.add_argument(
        "--seconds", type=float, default=10, help="for one statement or answer; 10 by default"
    )
    options = parser.parse_args()
    try:
        homework = load(options.homework)
        if options.command == "make":
            print(*make(homework, options.out), f"Wrote {options.out}", sep="\n")
        else:
            mark(homework, options.folder.resolve(), options.csv.resolve(), options.seconds)
    except (ValueError, OSError) as error:
        sys.exit(f"nnlib-homework: {error}")
