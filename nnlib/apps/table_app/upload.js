// Jupyter drops a message of over 10 MB, so the kernel asks for a file one piece at a time.
function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button widget-button" style="width: auto"></button><input type="file" hidden>`;
  const [button, input] = el.children;
  let file;
  button.textContent = model.get("description");
  button.onclick = () => input.click();
  input.onchange = () => {
    [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (file) model.send({ name: file.name, size: file.size, start: 0 });
  };
  model.on("msg:custom", async ({ name, start, end }) => {
    if (name !== file?.name) return; // meant for another view of this button
    button.textContent = end ? `${Math.floor((100 * start) / file.size)}%` : model.get("description");
    if (!end) return void (file = undefined);
    const piece = await file.slice(start, end).arrayBuffer().catch(() => new ArrayBuffer(0));
    model.send({ name, size: file.size, start }, undefined, [piece]);
  });
}

export default { render };
