// A lab's output is a widget together with a still. This JupyterLab extension sees to it that the notebook shows
// the widget whenever the kernel has it, and otherwise the still. It runs in the page, so it needs no server.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const isLab = (output) => output.metadata?.nnlib?.still === true;
  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

  function asStill(output) {
    if (!isLab(output)) return output;
    const { [WIDGET]: _, ...data } = output.data;
    return { ...output, data };
  }

  // The value of a Python expression that gives JSON, or undefined if it fails.
  async function ask(kernel, expression) {
    const request = kernel.requestExecute({ code: `print(${expression})`, silent: true, stop_on_error: false });
    let text = "";
    request.onIOPub = ({ content }) => void (text += content.name === "stdout" ? content.text : "");
    const reply = await request.done;
    return reply.content.status === "ok" ? JSON.parse(text) : undefined;
  }

  // A widget dies with its kernel, and a file that named it would open with "model not found".
  function saveStills(model) {
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      const notebook = toJSON();
      for (const cell of notebook.cells) cell.outputs &&= cell.outputs.map(asStill);
      return notebook;
    };
  }

  function showOutputs(panel, cell, outputs, trusted = cell.model.trusted) {
    const { dirty } = panel.model;
    cell.model.trusted = trusted;
    if (JSON.stringify(outputs) !== JSON.stringify(cell.model.outputs.toJSON())) cell.model.outputs.fromJSON(outputs);
    panel.model.dirty = dirty;
  }

  // After a reload, the kernel may still have the labs, whether or not the notebook was saved since they ran.
  async function revive(panel) {
    await panel.sessionContext.ready;
    const kernel = panel.sessionContext.session?.kernel;
    const widgets = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
    if (!Object.keys(widgets?.content.comms ?? {}).length) return;
    const live = await ask(kernel, "__import__('sys').modules['nnlib.labs.cells'].live_outputs()");
    for (const cell of codeCells(panel)) {
      const labs = live?.[cell.model.id];
      if (!labs?.length) continue;
      // Only a trusted cell shows widgets. What an untrusted file held is not given that trust.
      const saved = cell.model.outputs.toJSON().filter((o) => cell.model.trusted || isLab(o) || o.text);
      if (saved.some((output) => output.data?.[WIDGET])) continue;
      showOutputs(panel, cell, [...saved.flatMap((o) => (isLab(o) ? labs.splice(0, 1) : [o])), ...labs], true);
    }
  }

  // In a fresh kernel, a lab's cell lacks the names of the cells above. Run those that have not been run, then it.
  function catchUp(panel, NotebookActions) {
    const labs = new Set(codeCells(panel).filter((cell) => cell.model.outputs.toJSON().some(isLab)));
    const ranAs = new Map(); // so that a cell that has been run, and then edited, is not run unasked
    const source = (cell) => cell.model.sharedModel.getSource().trim();
    let busy = false;
    NotebookActions.executed.connect(async (_, { notebook, cell }) => {
      if (notebook !== panel.content || cell.model.type !== "code") return;
      ranAs.set(cell, source(cell));
      const outputs = cell.model.outputs.toJSON();
      if (outputs.some(isLab)) labs.add(cell);
      const lacksName = (o) => o.ename === "NameError" || (isLab(o) && `${o.data["text/plain"]}`.includes("NameError"));
      if (busy || !labs.has(cell) || !outputs.some(lacksName)) return;
      busy = true;
      try {
        const history = "__import__('json').dumps(get_ipython().history_manager.input_hist_raw)";
        const ran = (await ask(panel.sessionContext.session.kernel, history)).map((code) => code.trim());
        const above = codeCells(panel).slice(0, codeCells(panel).indexOf(cell));
        const missing = above.filter((other) => !ran.includes(source(other)) && !ran.includes(ranAs.get(other)));
        if (missing.length) await NotebookActions.runCells(notebook, [...missing, cell], panel.sessionContext);
      } finally {
        busy = false;
      }
    }, panel);
  }

  // JupyterLab loads an extension as a "module federation" container. Written out, it needs no build.
  let shared;
  async function activate(app) {
    if (!app.docRegistry) return; // as in Voilà, which neither edits nor saves
    const [notebookPackage] = Object.values(shared["@jupyterlab/notebook"]);
    const { NotebookActions } = (await notebookPackage.get())();
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        saveStills(context.model);
        context.ready.then(() => {
          // Another editor may have saved the widgets too.
          for (const cell of codeCells(panel)) showOutputs(panel, cell, cell.model.outputs.toJSON().map(asStill));
          catchUp(panel, NotebookActions);
          revive(panel);
        });
      },
    });
  }
  const plugin = { id: "nnlib:labs", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).nnlib = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
