// The view pulls: it watches the controls in the page, and asks the kernel for a frame of their newest values.
const [QUICK, SLOW] = [15, 150]; // ms a frame: three requests may be in flight, or two, or one. More would lag.
const REST = 250; // ms without a change before the sharp frame is asked for
const PATIENCE = 2000; // ms before a request is thought lost, as after an interrupt

async function render({ model, el: host }) {
  const setup = model.get("setup");
  const [width, height] = setup.size;
  host.classList.add("nn-host"); // ipywidgets owns this element's style, so the width goes on a child
  const el = host.appendChild(Object.assign(document.createElement("div"), { className: "nn-view" }));
  el.style.width = `${width}px`;
  el.innerHTML = `
    <div class="nn-picture"><canvas role="img"></canvas></div>
    <div class="nn-status" role="status"></div><div class="nn-notes" role="status"></div>
    <pre class="nn-printed"></pre><pre class="nn-error" role="alert"></pre>`;
  const [canvas, status] = ["canvas", ".nn-status"].map((part) => el.querySelector(part));
  Object.assign(canvas, { width, height });
  canvas.style.aspectRatio = width / height;
  const show = makeScreen(canvas);

  let events = []; // not yet sent
  let [sent, answered, lastClick] = [0, 0, 0]; // request numbers
  let [changed, sharp, visible, alive] = [false, false, false, true];
  let [changedAt, playedAt, patience, inFlight] = [-Infinity, 0, PATIENCE, 2];
  let timer, watchdog, later;
  const controls = [];

  function pull() {
    clearTimeout(timer);
    if (!alive || sent - answered >= inFlight) return;
    const now = performance.now();
    const playing = Boolean(transport?.playing) && visible && !document.hidden;
    const untilPlay = playing ? playedAt + transport.pause - now : Infinity;
    const untilSharp = sharp || !visible || untilPlay < REST ? Infinity : changedAt + REST - now;
    if (untilPlay <= 0 && !events.some(([action]) => action === "play" || action === "seek")) {
      events.push(["play", transport.speed]);
      changed = true;
    }
    if (changed) {
      if (playing && events.some(([action]) => action === "play" || action === "seek")) playedAt = now;
      ask(playing && transport.pause > REST); // slow steps stay long enough to be read
      pull();
    } else if (untilSharp <= 0) {
      if (sent === answered) ask(true);
      if (playing) timer = setTimeout(pull, untilPlay);
    } else if (Math.min(untilPlay, untilSharp) < Infinity) {
      timer = setTimeout(pull, Math.min(untilPlay, untilSharp));
    }
  }

  function ask(wantSharp) {
    const all = controls.map((c) => [c.name, c.held ?? c.model.get(c.trait)]);
    const values = Object.fromEntries(all.filter(([, value]) => value != null)); // Pyodide's null is not None
    const scale = () => (Math.round(canvas.getBoundingClientRect().width) || width) / width;
    let density = document.fullscreenElement ? Math.min(scale(), 2.5) : 1;
    if (wantSharp) density = Math.min(5, Math.max(0.5, devicePixelRatio * scale()));
    if (sent === answered) watch();
    model.send({ id: ++sent, values, events, sharp: wantSharp, density });
    [events, changed, sharp] = [[], false, wantSharp];
  }

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      if (sent === answered || !alive) return;
      status.textContent = "Waiting for the kernel. Is a cell still running?";
      [answered, changed, patience] = [sent, true, Math.min(2 * patience, 30000)];
      pull();
    }, patience);
  }

  function change() {
    [changed, changedAt] = [true, performance.now()];
    pull();
  }

  // Out of sight, a lab waits for a quiet second, so that Run All does not draw it again after every cell.
  function refresh() {
    clearTimeout(later);
    if (visible) change();
    else [sharp, later] = [false, setTimeout(change, 1000)];
  }

  function report(event) {
    const replaces = ["hover", "seek"].includes(event[0]) && events.at(-1)?.[0] === event[0];
    events.splice(events.length - replaces, 1, event);
    lastClick = sent + 1;
    change();
  }

  function showWords(words, current) {
    for (const part of ["notes", "printed", "error"]) {
      const line = el.querySelector(`.nn-${part}`);
      if (line.textContent !== words[part]) line.textContent = words[part];
    }
    // One error may be an interrupt that compiled code has disguised, so play stops only at the second.
    if (words.error && canvas.classList.contains("nn-stale")) transport?.setPlaying(false);
    canvas.classList.toggle("nn-stale", Boolean(words.error));
    canvas.setAttribute("aria-label", words.description);
    if (words.play) transport.show(words.play, current);
  }

  function receive(reply, [data] = []) {
    if (reply.refresh) return refresh();
    if (reply.id > sent) return; // meant for another view of this lab
    [answered, patience] = [Math.max(answered, reply.id), PATIENCE];
    if (!reply.sharp && !reply.same) inFlight = reply.ms < QUICK ? 3 : reply.ms < SLOW ? 2 : 1;
    if (status.textContent && !(reply.sharp && status.textContent === FINISHED)) say("");
    watch();
    if (!reply.same) showWords(reply, reply.id >= lastClick);
    pull();
    if (data) show(reply.id, data, reply);
  }

  const say = (text) => (status.textContent = text);
  const transport = setup.speed == null ? null : makeTransport(setup.speed, report, pull, say);
  if (transport) el.prepend(transport.bar);
  if (setup.cursor) watchPointer(canvas, setup, report);
  showWords(setup.first, true);
  if (model.get("first").byteLength) show(0, model.get("first"), setup.first);

  for (const [name, id, trait] of setup.controls) {
    const control = { name, id, trait, model: await model.widget_manager.get_model(id) };
    // A widget that Python may be observing sends its own update first, so that the frame shows the effect.
    const ours = control.model.get("_dom_classes")?.includes(`nn-slider-${id}`);
    control.moved = ours ? () => control.held === undefined && change() : () => queueMicrotask(change);
    control.model.on(`change:${trait}`, control.moved);
    controls.push(control);
  }
  model.on("msg:custom", receive);
  model.on("comm_live_update", () => {
    alive = false;
    transport?.setPlaying(false);
    canvas.classList.add("nn-stale");
    status.textContent = "The kernel has stopped. Choose Run All Cells to make this lab live again.";
  });

  const onScreen = new IntersectionObserver((sightings) => {
    visible = sightings.at(-1).isIntersecting;
    pull();
  });
  onScreen.observe(el);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const letGo = () => {
    changedAt = -Infinity; // the hand has stopped, so there is no need to wait for rest
    setTimeout(pull);
  };
  document.addEventListener("mouseup", letGo, options);
  document.addEventListener("touchend", letGo, options);
  document.addEventListener("visibilitychange", pull, options);
  watchSliders(controls, change, options);
  whenShown(el, (lab) => {
    shareKeys(lab, options);
    takeTypedNumbers(lab, options);
    offerFullScreen(lab, el, () => ((sharp = false), pull()), options);
    stayInView(lab);
  });

  return () => {
    alive = false;
    onScreen.disconnect();
    listening.abort();
    for (const control of controls) control.model.off(`change:${control.trait}`, control.moved);
  };
}

export default { render };
