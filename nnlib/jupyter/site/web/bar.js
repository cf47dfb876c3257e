// The bar above JupyterLab: says that Python is starting, and looks after the learner's work and place.
import { queueFrames, sendAtOnce } from "./haste.js";
import { zip } from "./zip.js";

const root = new URL("..", import.meta.url);
const PLACE = `nnlib place ${root.pathname}`; // the front page reads this too
const fresh = async (path) => (await fetch(new URL(path, root), { cache: "no-cache" })).json();

const bar = Object.assign(document.createElement("header"), { id: "nn-bar" });
bar.innerHTML = `
  <p><a href="../../index.html">← Contents</a>
    <span id="nn-python" role="status" class="nn-starting">Python is starting. You can read meanwhile.</span>
    <button id="nn-run" hidden>Run all cells</button></p>
  <p>Your work is saved only in this browser. <button id="nn-download" disabled>Download my work</button></p>
  <p id="nn-newer" class="nn-notice" role="status" hidden>This lesson has a newer version. Your copy is untouched.
    <button>Get it beside mine</button></p>
  <p id="nn-trouble" class="nn-notice" role="alert" hidden></p>`;
document.body.prepend(bar);
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--nn-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);
const [python, run, download, newer, trouble] = ["python", "run", "download", "newer", "trouble"].map((name) =>
  document.getElementById(`nn-${name}`),
);
const warn = (text) => Object.assign(trouble, { textContent: text, hidden: false });
const onClick = (button, act) => {
  button.onclick = async () => {
    button.disabled = true;
    await act().catch((error) => warn(`That did not work: ${error.message}`));
    button.disabled = false;
  };
};
pythonFailure.then((reason) => {
  python.hidden = true;
  warn(`Python could not start. Check your connection, then reload this page. (${reason.slice(-200)})`);
});
if (!navigator.serviceWorker)
  warn("Python cannot reach your files in this window. Use an https address, in a window that is not private.");

const course = await fresh("course.json");
while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 20));
const { commands, shell, serviceManager } = jupyterapp;
const { contents, kernels } = serviceManager;
sendAtOnce(kernels.serverSettings.WebSocket);
queueFrames(Worker);
const exists = (path) => contents.get(path, { content: false }).then(Boolean, () => false);
const open = (path) => commands.execute("docmanager:open", { path });
const lastOpen = localStorage.getItem(PLACE); // the cell is kept in the lesson itself, by map/
const lessonOf = (panel) => course[panel.context.path.replace(/-new-\w+(?=\.ipynb$)/, "")];

async function filesIn(folder) {
  const files = [];
  for (const { path, type, last_modified } of (await contents.get(folder, { content: true })).content) {
    if (type === "directory") files.push(...(await filesIn(path)));
    else {
      const reply = await fetch(await contents.getDownloadUrl(path));
      if (!reply.ok) throw new Error(`${path} could not be read.`);
      const bytes = new Uint8Array(await reply.arrayBuffer());
      files.push({ path: `my-lessons/${path}`, bytes, date: new Date(last_modified) });
    }
  }
  return files;
}

async function saveAll() {
  for (const { context } of shell.widgets("main")) if (context?.model.dirty) await context.save();
}

onClick(download, async () => {
  await saveAll();
  const href = URL.createObjectURL(zip(await filesIn("")));
  Object.assign(document.createElement("a"), { href, download: "my-lessons.zip" }).click();
});
onClick(run, () => commands.execute("notebook:run-all-cells"));

async function offerNewer(panel) {
  const { path, model } = panel.context;
  const [published, own] = [course[path]?.version, model.getMetadata("nnlib")?.version];
  const beside = path.replace(/\.ipynb$/, `-new-${published}.ipynb`);
  if (!published || !own || own === published || (await exists(beside)) || panel !== shell.currentWidget) return;
  newer.hidden = false;
  onClick(newer.querySelector("button"), async () => {
    const content = await fresh(`files/${encodeURIComponent(path)}`);
    if (!(await exists(beside))) await contents.save(beside, { type: "notebook", format: "json", content });
    await open(beside);
  });
}

// Make the first lab live, unless the learner has begun or has changed those cells: theirs might never end.
async function runToFirstLab(panel) {
  const { content, sessionContext } = panel;
  const { opening = [], lacks = [] } = lessonOf(panel) ?? {};
  const code = content.widgets.filter((cell) => cell.model.type === "code");
  const begun = code.some((cell) => cell.model.executionState === "running");
  const changed = opening.some((source, i) => source !== code[i]?.model.sharedModel.getSource());
  if (begun || changed || lacks.length) return;
  await Promise.all(code.slice(0, opening.length).map((cell) => cell.constructor.execute(cell, sessionContext)));
}

function showPython() {
  const panel = shell.currentWidget;
  if (!panel?.sessionContext) return;
  const lacks = lessonOf(panel)?.lacks ?? [];
  const ready = started.has(panel.sessionContext.session?.kernel);
  python.className = ready || lacks.length ? "" : "nn-starting";
  python.textContent = lacks.length
    ? `A browser has no ${lacks.join(", ")}. You can read this lesson here, and run it on your own computer.`
    : ready
      ? "Python is ready."
      : "Python is starting. You can read meanwhile.";
  run.hidden = !ready || lacks.length > 0;
}

const [started, watched] = [new WeakSet(), new WeakSet()];
async function watch(panel) {
  watched.add(panel);
  const { sessionContext } = panel;
  await panel.revealed;
  await sessionContext.ready;
  const kernel = sessionContext.session?.kernel;
  await kernel?.info;
  if (kernel) started.add(kernel);
  showPython();
  await runToFirstLab(panel);
}

async function show() {
  const panel = shell.currentWidget;
  newer.hidden = true;
  if (!panel?.content?.model?.cells) return void (run.hidden = true);
  if (!watched.has(panel)) watch(panel);
  await panel.context.ready;
  localStorage.setItem(PLACE, panel.context.path);
  showPython();
  await offerNewer(panel);
}

const asked = new URLSearchParams(location.search).has("path");
await jupyterapp.started;
shell.currentChanged.connect(show);
show();
await jupyterapp.restored;
download.disabled = false;
if (!asked) await open(lastOpen && (await exists(lastOpen)) ? lastOpen : Object.keys(course)[0]);
