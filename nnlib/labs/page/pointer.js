// Reports the mouse, a finger or a keyboard crosshair as ["press" | "drag" | "hover", x, y],
// in the figure's own pixels, counted from its lower left corner.
function watchPointer(canvas, { size: [width, height], cursor, hovers }, report) {
  Object.assign(canvas.style, { cursor, touchAction: "none" });
  let down = false;
  const at = (event) => {
    const box = canvas.getBoundingClientRect();
    return [((event.clientX - box.left) * width) / box.width, ((box.bottom - event.clientY) * height) / box.height];
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    down = true;
    canvas.setPointerCapture(event.pointerId);
    report(["press", ...at(event)]);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return; // a second finger, or a resting palm
    // The browser merges quick moves into one event; a stroke needs them all.
    const moves = event.getCoalescedEvents?.() ?? [];
    if (down) for (const move of moves.length ? moves : [event]) report(["drag", ...at(move)]);
    else if (hovers) report(["hover", ...at(event)]);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => (down &&= !event.isPrimary);
  canvas.onpointerleave = (event) => hovers && event.pointerType !== "touch" && report(["hover", -99, -99]);

  const crosshair = Object.assign(document.createElement("div"), { className: "nn-crosshair" });
  const hint = Object.assign(document.createElement("div"), {
    className: "nn-keys",
    textContent: "Arrow keys move the ring (Shift for more); Enter picks up and puts down.",
  });
  canvas.after(crosshair, hint);
  canvas.tabIndex = 0;
  let [x, y] = [width / 2, height / 2];
  canvas.onblur = () => crosshair.classList.toggle("nn-down", (down = false));
  canvas.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (way) {
      const stride = event.shiftKey ? 30 : 6;
      x = Math.max(0, Math.min(width, x + stride * way[0]));
      y = Math.max(0, Math.min(height, y + stride * way[1]));
      if (down || hovers) report([down ? "drag" : "hover", x, y]);
    } else if (event.key === "Enter" || event.key === " ") {
      if ((down = !down)) report(["press", x, y]);
    } else return;
    event.preventDefault();
    event.stopPropagation();
    crosshair.classList.toggle("nn-down", down);
    Object.assign(crosshair.style, { left: `${(100 * x) / width}%`, bottom: `${(100 * y) / height}%` });
  };
}
