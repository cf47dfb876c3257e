"""Does the kernel grow? A lab's cell is run 200 times, and two labs train for ten minutes each."""

from playwright.sync_api import Page

from benchmarks.bench import bench, kernel, megabytes, table
from benchmarks.playground import CELL
from tools.browser import run_command, show_lab
from tools.lessons import read_lesson


def transformer() -> list[str]:
    """Lesson 19 as far as its training lab, which is made to go on without end."""
    cells = [cell.source for cell in read_lesson("19").cells if cell.cell_type == "code"]
    (lab,) = (cell for cell in cells if "Play(new_trainer" in cell)
    ideas = [cell.replace("max(0, 1 - step", "max(0.1, 1 - step") for cell in cells if "@live" not in cell]
    return [*ideas, lab.replace("until=2000, ", "")]


def flat_out(name: str, page: Page) -> list[object]:
    """With a rewind, and play from there, every two minutes."""
    lab, process = show_lab(page, 0), kernel(page)
    before = megabytes(process)
    lab.locator(".nn-speed").select_option(index=4)
    for _ in range(5):
        lab.locator(".nn-play").click()
        page.wait_for_timeout(120_000)
        reached = lab.locator(".nn-position").inner_text()
        rewind = lab.locator(".nn-rewind")
        rewind.fill(str(int(rewind.input_value()) - 5))
    return [f"{name}, ten minutes flat out, to {reached}", before, megabytes(process) - before]


def main() -> None:
    rows: list[list[object]] = []
    with bench() as on:
        with on.running("01") as (page, _):
            show_lab(page, 0).locator("xpath=ancestor::*[@data-lab]").locator(".jp-InputPrompt").click()
            process = kernel(page)
            before = megabytes(process)
            for _ in range(200):
                run_command(page, "notebook:run-cell")
            rows.append(["a lab's cell, run 200 times", before, megabytes(process) - before])
        for name, cells in {"the playground": [CELL], "lesson 19's transformer": transformer()}.items():
            with on.running(cells) as (page, _):
                rows.append(flat_out(name, page))
    table("The kernel's memory", ["", "before, MB", "growth, MB"], rows)
