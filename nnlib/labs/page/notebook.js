// A lab as a whole, with its controls, in the page around it.

// A view is made before it is put in the page, and may lie hidden there until it is scrolled to.
function whenShown(el, act) {
  const observer = new ResizeObserver(() => {
    if (!el.offsetWidth) return;
    observer.disconnect();
    act(el.closest(".nn-lab") ?? el);
  });
  observer.observe(el);
}

// A control keeps the keys that work it. Every other key, such as Ctrl+S or Shift+Enter, goes to the notebook.
function shareKeys(lab, options) {
  // Or JupyterLab takes the arrows to change cell. It looks for this mark on the focused element itself.
  lab.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"), options);
  const share = (event) => {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    const notebooks = key === "Enter" ? command || event.shiftKey || event.altKey : command && key === "s";
    const typing = (target.matches(":read-write, select") && key !== "Escape") || document.fullscreenElement;
    const controls = typing || /^(Arrow.*|Page.*|Home|End|Enter| |Tab|Shift|Control|Alt|Meta)$/.test(key);
    const cell = lab.closest(".jp-Cell");
    if (!cell || (controls && !notebooks)) return;
    event.stopPropagation();
    cell.focus({ preventScroll: true });
    if (!cell.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  };
  lab.addEventListener("keydown", share, options);
}

// Shift+Enter scrolls to the next cell before the lab is there to be seen.
function stayInView(lab) {
  const cell = lab.closest(".jp-Cell");
  if (cell?.nextElementSibling?.matches(".jp-mod-active")) lab.scrollIntoView({ block: "nearest" });
}

// The lab keeps its layout, and is enlarged as a whole until it meets the edges of the screen.
function offerFullScreen(lab, el, resized, options) {
  if (!document.fullscreenEnabled) return;
  const button = Object.assign(document.createElement("button"), { className: "nn-full", title: "Full screen" });
  button.innerHTML = `<svg viewBox="0 0 16 16"><path d="M1 6V1h5M10 1h5v5M15 10v5h-5M6 15H1v-5"/></svg>`;
  el.querySelector(".nn-picture").append(button);
  const extent = (start, end) => {
    const boxes = [...lab.children].map((part) => part.getBoundingClientRect()).filter((box) => box.width);
    return Math.max(...boxes.map((box) => box[end])) - Math.min(...boxes.map((box) => box[start]));
  };
  let width;
  button.onclick = () => {
    if (document.fullscreenElement) return document.exitFullscreen();
    width = extent("left", "right") + 8;
    lab.requestFullscreen();
  };
  const fit = () => {
    if (width === undefined) return;
    Object.assign(lab.style, { zoom: "", padding: "" });
    if (document.fullscreenElement === lab) {
      lab.style.padding = `0 calc(50% - ${width / 2}px)`;
      const height = extent("top", "bottom") + 16;
      const zoom = Math.min(innerWidth / width, innerHeight / height);
      const spare = (innerHeight / zoom - height) / 2 + 6;
      Object.assign(lab.style, { zoom, padding: `${spare}px calc(50% - ${width / 2}px) 0` });
    }
    resized();
  };
  lab.addEventListener("fullscreenchange", fit, options);
  window.addEventListener("resize", fit, options);
}
