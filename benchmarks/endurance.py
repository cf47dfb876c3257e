"""Does the kernel grow? A lab's cell is run 200 times, and the playground plays for ten minutes."""

from benchmarks.bench import bench, kernel, megabytes, table
from benchmarks.playground import CELL
from tools.browser import run_command, show_lab


def main() -> None:
    rows = []
    with bench() as on:
        with on.running("01") as (page, _):
            show_lab(page, 0).locator("xpath=ancestor::*[@data-lab]").locator(".jp-InputPrompt").click()
            process = kernel(page)
            before = megabytes(process)
            for _ in range(200):
                run_command(page, "notebook:run-cell")
            rows.append(["a lab's cell, run 200 times", before, megabytes(process) - before])
        with on.running([CELL]) as (page, _):
            lab, process = show_lab(page, 0), kernel(page)
            before = megabytes(process)
            lab.locator(".nn-speed").select_option(index=4)
            for _ in range(5):  # with a rewind, and play from there, every two minutes
                lab.locator(".nn-play").click()
                page.wait_for_timeout(120_000)
                reached = lab.locator(".nn-position").inner_text()
                rewind = lab.locator(".nn-rewind")
                rewind.fill(str(int(rewind.input_value()) - 5))
            rows.append([f"ten minutes flat out, to {reached}", before, megabytes(process) - before])
    table("The kernel's memory", ["", "before, MB", "growth, MB"], rows)
