// A JupyterLab extension that puts the course map in each lesson's toolbar, and reopens a lesson at the learner's
// place. It needs no kernel and no server, and the map is drawn afresh each time, so it cannot be out of date.
(() => {
  const here = document.currentScript.src;
  const modules = Promise.all(["progress.js", "view.js"].map((name) => import(new URL(name, here))));
  const scrollTo = (panel, cell) => cell && panel?.setFragment(`#cell-id=${cell}`);

  async function openMap({ commands, shell, serviceManager: { contents } }) {
    const [{ readCopy, readCourse }, { showMap }] = await modules;
    const folder = shell.currentWidget?.context?.path.replace(/\/?[^/]*$/, "") ?? "";
    const edited = [...shell.widgets("main")].map(({ context }) => context).filter((context) => context?.model.dirty);
    const damaged = [];
    async function read({ path, name, last_modified }) {
      try {
        const onScreen = edited.find((context) => context.path === path)?.model.toJSON();
        return readCopy(onScreen ?? (await contents.get(path, { content: true })).content, path, last_modified);
      } catch {
        damaged.push(name);
      }
    }
    const files = (await contents.get(folder, { content: true })).content.filter(({ type }) => type === "notebook");
    const copies = (await Promise.all(files.map(read))).filter(Boolean);
    const go = async ({ path, cell }) => scrollTo(await commands.execute("docmanager:open", { path }), cell);
    if (document.querySelector(".nn-map")) return; // the button was clicked twice
    showMap(readCourse(copies), { damaged: damaged.sort(), unsaved: edited.map(({ path }) => path), go });
  }

  // The cell that the learner is at: the selected one, unless they have scrolled away from it.
  function cellInView({ activeCell, widgets, node }) {
    const frame = node.getBoundingClientRect();
    return [activeCell, ...widgets].find((cell) => {
      const box = cell?.node.getBoundingClientRect();
      return box?.height && box.bottom > frame.top + 40 && box.top < frame.bottom - 40;
    });
  }

  // The place is saved in the lesson itself. Its time is that of the learner's last action, since an autosave
  // may come when they have long moved on to another lesson.
  function keepPlace(panel) {
    const { model } = panel.context;
    let place, timer;
    const look = () => (place.cell = cellInView(panel.content)?.model.id ?? place.cell);
    function act() {
      place = { ...place, time: new Date().toISOString() };
      clearTimeout(timer);
      timer = setTimeout(() => panel.isDisposed || look(), 200);
    }
    for (const type of ["pointerup", "keydown", "wheel", "touchmove"])
      panel.node.addEventListener(type, act, { capture: true, passive: true });
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      const notebook = toJSON();
      if (place && !panel.isDisposed) look();
      if (place && notebook.metadata.nnlib?.version) notebook.metadata.nnlib = { ...notebook.metadata.nnlib, place };
      return notebook;
    };
  }

  let shared;
  async function activate(app) {
    if (!app.docRegistry) return; // as in Voilà
    const [components] = Object.values(shared["@jupyterlab/ui-components"]);
    const [{ CommandToolbarButton }, [{ readCopy }]] = [(await components.get())(), await modules];
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("map.css", here) }));
    const [{ commands }, id] = [app, "nnlib:map"];
    commands.addCommand(id, { label: "Course map", caption: "What you have done, and what is next", execute: () => openMap(app) });
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        context.ready.then(() => {
          const lesson = readCopy(context.model.toJSON(), context.path);
          if (!lesson) return;
          panel.toolbar.insertItem(0, "nnlib-map", new CommandToolbarButton({ commands, id }));
          keepPlace(panel);
          scrollTo(panel, lesson.cell);
        });
      },
    });
  }
  // JupyterLab loads an extension as a "module federation" container. Written out, it needs no build.
  (window._JUPYTERLAB ??= {})["nnlib-map"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: { id: "nnlib:map", autoStart: true, activate } }),
  };
})();
