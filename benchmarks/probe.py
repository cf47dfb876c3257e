"""Time one control of a notebook, from input to pixels, by watching the pictures in its cell's output.

step   an input -> the first animation frame that shows a new picture (the median)
fps    new pictures a second in a drag to and fro, or in play; `ceiling` is the browser's own frame rate
trail  how long new pictures keep arriving after the hand lets go; `sharp`, when the lossless one does
blank  frames of the drag in which a picture had vanished
"""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Locator

HANDLES = ".widget-slider:not(.jupyter-widgets-disabled) .noUi-handle:visible"
Point = tuple[float, float]

WATCH = """handle => {
  const area = handle.closest('.jp-Cell-outputArea');
  const digest = e => {
    if (e.tagName !== 'CANVAS') return e.outerHTML;
    const pixels = new Int32Array(e.getContext('2d').getImageData(0, 0, e.width, e.height).data.buffer);
    let hash = 0;
    for (let i = 0; i < pixels.length; i += 7) hash = (Math.imul(hash, 31) + pixels[i]) | 0;
    return hash;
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
    for (const input of ['keydown', 'pointermove', 'click'])
      document.addEventListener(input, () => { probe.input = performance.now(); }, true);
  }
  const look = () => [...area.querySelectorAll('canvas, img, svg')]
    .filter(e => e.tagName === 'svg' ? !e.parentElement.closest('svg') : e.width > 0 || !e.complete)
    .map(e => e.complete === false ? null : digests.get(e) ?? digests.set(e, digest(e)).get(e));
  const log = window.probe = {changes: [], sharp: [], blank: 0, input: 0};
  let last = look(); const pictures = last.length;
  const tick = () => {
    if (window.probe !== log) return;
    const time = performance.now(), now = look();
    if (now.length < pictures) log.blank++;
    else if (!now.includes(null) && now.some((picture, i) => picture !== last[i])) {
      last = now;
      log[area.querySelector('canvas[data-sharp=true]') ? 'sharp' : 'changes'].push(time);
    }
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}"""

# Two seconds of moves, one for each animation frame. `path` is in pixels from the element's top left.
DRAG = """async (element, [kind, path]) => {
  const box = (element.closest('.noUi-base') ?? element).getBoundingClientRect();
  const Input = kind === 'mouse' ? MouseEvent : PointerEvent;
  const fire = (type, [x, y], buttons) => element.dispatchEvent(new Input(kind + type,
    {bubbles: true, cancelable: true, pointerId: 1, isPrimary: true, buttons,
     clientX: box.x + x, clientY: box.y + y}));
  const [grip, from, to] = path;
  let at = grip, moves = 0;
  fire('down', at, 1);
  const start = performance.now();
  for (; performance.now() - start < 2000; moves++) {
    await new Promise(requestAnimationFrame);
    const phase = ((performance.now() - start) / 1000) % 1, part = 2 * Math.min(phase, 1 - phase);
    fire('move', at = from.map((v, i) => v + part * (to[i] - v)), 1);
  }
  fire('up', at, 0);
  if (kind === 'pointer') element.dispatchEvent(new MouseEvent('mouseup', {bubbles: true}));
  return [start, probe.input = performance.now(), moves];
}"""

PLAY = """async button => {
  button.click();
  const start = performance.now(), playing = () => button.classList.contains('nn-playing');
  let frames = 0;
  for (; performance.now() - start < 2000 && playing(); frames++) await new Promise(requestAnimationFrame);
  if (playing()) button.click();
  return [start, probe.input = performance.now(), frames];
}"""

QUIET = "ms => performance.now() - Math.max(probe.input, probe.changes.at(-1) ?? 0) > ms"


@dataclass(frozen=True)
class Timing:
    step: float | None  # None where no input changed any picture
    fps: float
    ceiling: float
    trail: float
    sharp: float | None
    blank: int


def _step(element: Locator, act: Callable[[int], object], steps: int) -> float | None:
    page, delays = element.page, []
    for i in range(steps):
        page.evaluate("probe.changes = []")
        act(i)
        page.wait_for_function(f"() => probe.changes.length || ({QUIET})(1000)")
        page.wait_for_function(QUIET, arg=120 + 7 * (i % 5), timeout=10_000)
        delays += page.evaluate("probe.changes.slice(0, 1).map(t => t - probe.input)")
        if i == 3 and not delays:
            break
    return statistics.median(delays) if delays else None


def _watch(element: Locator) -> None:
    element.evaluate("e => e.closest('.jp-Cell-outputArea').scrollIntoView({block: 'center'})")
    element.page.wait_for_timeout(400)
    element.evaluate(WATCH)


def _motion(element: Locator, step: float | None, script: str, argument: object = None) -> Timing:
    page = element.page
    page.wait_for_function(QUIET, arg=400)
    page.evaluate("probe.changes = []; probe.sharp = []; probe.blank = 0")
    start, end, frames = element.evaluate(script, argument)
    page.wait_for_function(QUIET, arg=600, timeout=30_000)
    changes, sharp, blank = page.evaluate("[probe.changes, probe.sharp, probe.blank]")
    return Timing(
        step,
        fps=sum(t <= end for t in changes) * 1000 / (end - start),
        ceiling=frames * 1000 / (end - start),
        trail=max([0, *(t - end for t in changes)]),
        sharp=sharp[-1] - end if sharp else None,
        blank=blank,
    )


def slider(handle: Locator, steps: int) -> Timing:
    """Arrow keys, then a drag over the middle four fifths of the track. The slider is then put back."""
    _watch(handle)
    handle.focus()
    x, y, width = handle.evaluate(
        """handle => {
          const a = handle.getBoundingClientRect(), b = handle.closest('.noUi-base').getBoundingClientRect();
          return [a.x + a.width / 2 - b.x, b.height / 2, b.width];
        }"""
    )
    keys = ["ArrowLeft", "ArrowRight"][:: 1 if x > width / 2 else -1]
    step = _step(handle, lambda i: handle.page.keyboard.press(keys[i % 2]), steps)
    before = handle.evaluate("h => h.closest('.noUi-target').noUiSlider.get()")
    timing = _motion(handle, step, DRAG, ["mouse", [(x, y), (0.1 * width, y), (0.9 * width, y)]])
    handle.evaluate("(h, value) => h.closest('.noUi-target').noUiSlider.set(value)", before)
    return timing


def pointer(canvas: Locator, grip: Point, corners: tuple[Point, Point], steps: int) -> Timing:
    """Press at `grip` and move by a few pixels at a time, then drag between two corners."""
    _watch(canvas)
    box, mouse = canvas.bounding_box(), canvas.page.mouse
    assert box
    x, y = box["x"] + grip[0], box["y"] + grip[1]
    mouse.move(x, y)
    mouse.down()
    canvas.page.wait_for_timeout(200)
    step = _step(canvas, lambda i: mouse.move(x + 6 * (1 - i % 2), y + 6 * (1 - i % 2)), steps - steps % 2)
    mouse.up()
    return _motion(canvas, step, DRAG, ["pointer", [grip, *corners]])


def play(lab: Locator, steps: int, speed: int) -> Timing:
    """Step, then play for two seconds at one of the five speeds."""
    _watch(lab)
    lab.locator(".nn-speed").select_option(index=1)
    lab.locator(".nn-reset").click()
    lab.page.wait_for_timeout(400)
    step = _step(lab, lambda _: lab.locator(".nn-step").dispatch_event("click"), steps)
    lab.locator(".nn-speed").select_option(index=speed)
    lab.locator(".nn-reset").click()
    return _motion(lab.locator(".nn-play"), step, PLAY)
