// While one of the lab's own sliders is dragged, its value travels in the frame requests alone, and reaches the
// kernel's widget on release: the slider's own messages would cost about a tenth of the frames.
// If its handle is not found, the slider works as usual.
function watchSliders(controls, change, options) {
  const press = ({ target }) => {
    const control = controls.find(({ id }) => target.closest?.(`.nn-slider-${id}`));
    const handle = control && target.closest(".noUi-target")?.noUiSlider;
    if (!handle || !control.model.get("continuous_update")) return;
    const base = control.model.get("base");
    const whole = control.model.get("_model_name") === "IntSliderModel";
    control.model.set("continuous_update", false);
    handle.on("slide.nnlib", () => {
      const [value, before] = [handle.get(true), control.held];
      control.held = base ? base ** value : whole ? Math.round(value) : value;
      if (control.held !== before) change();
    });
    const release = () => {
      handle.off(".nnlib");
      control.model.set("continuous_update", true); // before ipywidgets saves, so the kernel never sees it off
      setTimeout(() => {
        const shown = control.held;
        delete control.held;
        if (Math.abs(shown - control.model.get("value")) > 1e-9) change(); // as after a click on the track
      });
    };
    for (const end of ["mouseup", "touchend"]) document.addEventListener(end, release, { once: true, capture: true });
  };
  for (const start of ["mousedown", "touchstart"]) document.addEventListener(start, press, options);
}
