"""Time every slider of some notebooks, from input to pixels, in a real JupyterLab.

    python -m benchmarks.probe [--shots DIR] [--first] [--json FILE] NOTEBOOK...

It knows nothing about the notebooks: it runs all cells, finds the ipywidgets sliders,
and watches the pictures (2D canvas, img, svg) in the same cell's output.

  step   arrow key -> first animation frame that shows a new picture (median, 95th centile)
  fps    new pictures a second while the handle is dragged to and fro, beside the browser's own frame rate
  trail  how long pictures keep arriving after the handle is let go
  blank  frames during the drag in which a picture had vanished (flicker)
"""

import argparse
import json
import os
import statistics
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

from tools.browser import chromium, jupyterlab, open_notebook, run_all

HANDLES = ".jp-Notebook .widget-slider:not(.jupyter-widgets-disabled) .noUi-handle:visible"

WATCH = """handle => {
  const area = handle.closest('.jp-Cell-outputArea');
  const hash = (n, at) => { let h = 0; for (let i = 0; i < n; i++) h = (h * 31 + at(i)) | 0; return h; };
  const digest = e => {
    if (e.tagName !== 'CANVAS') {
      const text = e.outerHTML;
      return hash(text.length, i => text.charCodeAt(i));
    }
    const pixels = new Uint32Array(e.getContext('2d').getImageData(0, 0, e.width, e.height).data.buffer);
    return hash(pixels.length / 7, i => pixels[7 * i]);
  };
  // A picture is digested again only after its markup changed or something drew on it.
  if (!window.digests) {
    window.digests = new WeakMap();
    const pen = CanvasRenderingContext2D.prototype;
    for (const name of ['drawImage', 'putImageData', 'fill', 'stroke', 'fillRect', 'clearRect', 'fillText']) {
      const draw = pen[name];
      pen[name] = function (...args) { digests.delete(this.canvas); return draw.apply(this, args); };
    }
    new MutationObserver(changes => { for (const {target} of changes)
      for (let e = target; e; e = e.parentElement) digests.delete(e);
    }).observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
    document.addEventListener('keydown', () => { probe.input = performance.now(); }, true);
  }
  const look = () => [...area.querySelectorAll('canvas, img, svg')]
    .filter(e => e.tagName === 'svg' ? !e.parentElement.closest('svg') : e.width > 0 || !e.complete)
    .map(e => e.complete === false ? null : digests.get(e) ?? digests.set(e, digest(e)).get(e));
  const log = window.probe = {changes: [], blank: 0, input: 0};
  let last = look(); const pictures = last.length;
  const tick = () => {
    if (window.probe !== log) return;
    const time = performance.now(), now = look();
    if (now.length < pictures) log.blank++;
    else if (!now.includes(null) && now.join() !== last.join()) { last = now; log.changes.push(time); }
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}"""

DRAG = """async handle => {
  const track = handle.closest('.noUi-base').getBoundingClientRect(), box = handle.getBoundingClientRect();
  let x = box.x + box.width / 2, moves = 0;
  const fire = (type, buttons) => handle.dispatchEvent(new MouseEvent(type,
    {bubbles: true, cancelable: true, clientX: x, clientY: box.y + box.height / 2, buttons}));
  fire('mousedown', 1);
  const start = performance.now();
  for (; performance.now() - start < 2000; moves++) {
    await new Promise(requestAnimationFrame);
    const phase = ((performance.now() - start) / 1000) % 1;
    x = track.x + track.width * (0.1 + 1.6 * Math.min(phase, 1 - phase));
    fire('mousemove', 1);
  }
  fire('mouseup', 0);
  return [start, probe.input = performance.now(), moves];
}"""

QUIET = "ms => performance.now() - Math.max(probe.input, probe.changes.at(-1) ?? 0) > ms"


def probe(page: Page, handle: Locator, steps: int) -> dict[str, Any]:
    """Measure one slider; `step` is None where no key press changed any picture."""
    handle.scroll_into_view_if_needed()
    handle.focus()
    handle.evaluate(WATCH)
    delays = []
    for i in range(steps):
        page.evaluate("probe.changes = []")
        page.keyboard.press("ArrowRight" if i % 2 else "ArrowLeft")
        page.wait_for_function(f"() => probe.changes.length || ({QUIET})(1500)")
        page.wait_for_function(QUIET, arg=120 + 7 * (i % 5), timeout=10_000)
        delays += page.evaluate("probe.changes.slice(0, 1).map(t => t - probe.input)")
        if i == 3 and not delays:
            break
    page.evaluate("probe.changes = []; probe.blank = 0")
    start, end, moves = handle.evaluate(DRAG)
    page.wait_for_function(QUIET, arg=700, timeout=30_000)
    changes, blank = page.evaluate("[probe.changes, probe.blank]")
    return {
        "slider": handle.evaluate("h => h.closest('.widget-slider').querySelector('label').innerText"),
        "step": round(statistics.median(delays), 1) if delays else None,
        "step95": round(sorted(delays)[int(0.95 * len(delays))], 1) if delays else None,
        "fps": round(sum(t <= end for t in changes) * 1000 / (end - start), 1),
        "ceiling": round(moves * 1000 / (end - start), 1),
        "trail": round(max([0, *(t - end for t in changes)])),
        "blank": blank,
    }


def probe_notebook(
    page: Page, path: Path, *, first: bool = False, steps: int = 20, shots: Path | None = None
) -> list[dict[str, Any]]:
    """Run the notebook that is open in `page`; print and return a row for each slider, or for the first."""
    seconds = run_all(page)
    page.wait_for_timeout(2500)
    handles = page.locator(HANDLES).all()
    print(f"{path.name}: ran in {seconds:.1f} s, {len(handles)} sliders", flush=True)
    rows = []
    for i, handle in enumerate(handles[:1] if first else handles):
        row = probe(page, handle, steps)
        print("  {slider!r}: step {step} ms (p95 {step95}), {fps} of {ceiling} fps, "
              "trail {trail} ms, blank {blank}".format(**row), flush=True)  # fmt: skip
        rows.append({"notebook": path.name, "run_seconds": round(seconds, 1), **row})
        if shots:
            cell = handle.locator("xpath=ancestor::*[contains(@class, 'jp-Cell-outputArea')]")
            cell.screenshot(path=shots / f"{path.stem}-{i}.png")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--shots", type=Path, help="save a screenshot of each probed cell here")
    parser.add_argument("--first", action="store_true", help="only the first slider of each notebook")
    parser.add_argument("--steps", type=int, default=20, help="key presses for each slider")
    parser.add_argument("--json", type=Path, help="also write the rows to this file")
    args = parser.parse_args()
    paths = [path.resolve() for path in args.notebooks]
    root = Path(os.path.commonpath([path.parent for path in paths]))
    rows = []
    with jupyterlab(root, windowing=False) as server, chromium() as browser:
        for path in paths:
            with open_notebook(browser, server, path.relative_to(root).as_posix()) as page:
                rows += probe_notebook(page, path, first=args.first, steps=args.steps, shots=args.shots)
    if args.json:
        args.json.write_text(json.dumps(rows, indent=1))


if __name__ == "__main__":
    main()
