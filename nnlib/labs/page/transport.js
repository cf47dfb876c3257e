const FINISHED = "Training has finished. Drag the bar to look back, or press Reset to start again.";

// Play's buttons. Whether a lab is playing is known only here: the kernel just answers requests.
function makeTransport(speed, report, wake, say) {
  const bar = Object.assign(document.createElement("div"), { className: "nn-transport" });
  bar.innerHTML = `
    <button class="nn-play"></button>
    <button class="nn-step">Step</button>
    <button class="nn-reset">Reset</button>
    <input class="nn-rewind" type="range" min="0" value="0" aria-label="Rewind" title="Drag to rewind">
    <span class="nn-position"></span>
    <select class="nn-speed" aria-label="Speed"></select>`;
  const [play, step, reset, rewind, position, speeds] = bar.children;
  let state = null;
  const transport = {
    bar,
    playing: false,
    get speed() {
      return state ? speeds.selectedIndex : speed;
    },
    get pause() {
      return state?.speeds[transport.speed][1] ?? 0;
    },
    setPlaying(playing) {
      transport.playing = playing;
      play.textContent = playing ? "Pause" : "Play";
      play.classList.toggle("nn-playing", playing);
    },
    // `current` is false for a reply that a later click has already overtaken.
    show(next, current) {
      if (!state) next.speeds.forEach(([name], i) => speeds.add(new Option(name, i, false, i === speed)));
      state = next;
      position.textContent = state.label;
      if (!current) return;
      rewind.max = state.last;
      rewind.value = state.position;
      if (state.ended || state.stopped) transport.setPlaying(false);
    },
  };
  const stopAnd = (event) => {
    transport.setPlaying(false);
    if (state) state.ended = false; // until the kernel says so again
    report(event);
  };
  // A list of steps can be played again, and loses nothing. A trained model is discarded only by Reset.
  const finished = () => {
    const over = !transport.playing && state?.ended && !state.replays;
    if (over) say(FINISHED);
    return over;
  };
  play.onclick = () => {
    if (finished()) return;
    transport.setPlaying(!transport.playing);
    if (transport.playing) report(state?.ended ? ["seek", 0] : ["play", transport.speed]);
    else wake();
  };
  step.onclick = () => finished() || stopAnd(["play", Math.min(transport.speed, 3)]);
  reset.onclick = () => stopAnd(["reset", 0]);
  rewind.oninput = () => stopAnd(["seek", Number(rewind.value)]);
  transport.setPlaying(false);
  return transport;
}
