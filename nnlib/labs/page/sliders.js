// While one of the lab's own sliders is dragged, its value travels in the frame requests alone, and reaches the
// kernel's widget on release: the slider's own messages would cost about a tenth of the frames.
function watchSliders(controls, change, options) {
  const press = ({ target }) => {
    const control = controls.find(({ id }) => target.closest?.(`.nn-slider-${id}`));
    const handle = control && target.closest(".noUi-target")?.noUiSlider;
    if (!handle) return;
    const base = control.model.get("base");
    const whole = control.model.get("_model_name") === "IntSliderModel";
    handle.on("slide.nnlib", () => {
      const [value, before] = [handle.get(true), control.held];
      control.held = base ? base ** value : whole ? Math.round(value) : value;
      if (control.held !== before) change();
    });
    const dragging = new AbortController();
    const release = () => {
      dragging.abort();
      handle.off(".nnlib");
      setTimeout(() => {
        const shown = control.held;
        delete control.held;
        if (Math.abs(shown - control.model.get("value")) > 1e-9) change(); // as after a click on the track
      });
    };
    for (const end of ["mouseup", "touchend", "touchcancel"]) {
      document.addEventListener(end, release, { signal: dragging.signal, capture: true });
    }
  };
  for (const start of ["mousedown", "touchstart"]) document.addEventListener(start, press, options);
}

// A slider's number can be typed. ipywidgets alone cannot read the true minus sign that it writes, nor a decimal
// comma or a per cent sign, it moves the number to the nearest step, and it ignores one that is left without Enter.
function takeTypedNumbers(lab, options) {
  let before;
  const onNumber = (type, act) =>
    lab.addEventListener(type, (event) => event.target.matches(".widget-readout") && act(event.target, event), options);
  const select = (readout) => {
    before = readout.textContent;
    getSelection().selectAllChildren(readout);
  };
  const translate = (readout) => {
    const handle = readout.parentElement.querySelector(".noUi-target").noUiSlider;
    if (Array.isArray(handle.get())) return; // a range has two numbers
    const typed = readout.textContent.replace("−", "-").replace(",", ".").replace("%", "").trim();
    const number = typed && readout.textContent !== before ? Number(typed) : NaN; // NaN changes nothing
    readout.textContent = before.endsWith("%") ? number / 100 : number;
    const { set } = handle;
    handle.set = (value) => set(value, true, true); // exactly there
    setTimeout(() => {
      handle.set = set;
      if (document.activeElement === readout) select(readout);
    });
  };
  onNumber("mousedown", (readout, event) => {
    if (document.activeElement === readout) return; // a second click places the caret
    event.preventDefault();
    readout.focus();
  });
  onNumber("focus", select);
  onNumber("keydown", (readout, event) => event.key === "Enter" && translate(readout));
  const enter = { key: "Enter", keyCode: 13, bubbles: true, cancelable: true };
  onNumber("blur", (readout) => readout.dispatchEvent(new KeyboardEvent("keydown", enter)));
}
