// Stands in for pyodide.mjs in the kernel's worker, and starts Python as soon as it is imported.
const here = (name) => new URL(name, import.meta.url).href;
const NETWORK_IS_DOWN = 38; // ENETDOWN, which Python raises as an OSError

async function get(name, options) {
  const reply = await fetch(here(name), options);
  if (!reply.ok) throw new Error(`${name} could not be downloaded (${reply.status})`);
  return reply;
}

async function unzip(name) {
  const { body } = await get(name, { priority: "low" }); // the lesson's text comes first
  return new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// Python's tarfile would take a second over what this does in a tenth.
function untar(tar, FS, folder) {
  const text = (at, length) => new TextDecoder().decode(tar.subarray(at, at + length)).split("\0")[0];
  for (let at = 0, size; tar[at]; at += 512 + 512 * Math.ceil(size / 512)) {
    const path = [folder, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    size = parseInt(text(at + 124, 12), 8);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at + 512, at + 512 + size), { canOwn: true });
  }
}

// An import cannot wait for a promise, so this request blocks.
function getNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", here(name), false);
  try {
    request.send();
  } catch {}
  if (request.status === 200) return request.response;
  throw new Error(`${name} could not be downloaded. Check your connection, then restart the kernel.`);
}

// A file that is downloaded when it is first read.
function promise(FS, path, name, size) {
  let bytes;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  Object.defineProperty(Object.assign(FS.create(path, 0o444), { usedBytes: size }), "contents", {
    get() {
      try {
        return (bytes ??= new Uint8Array(getNow(name)));
      } catch {
        throw new FS.ErrnoError(NETWORK_IS_DOWN);
      }
    },
  });
}

async function start() {
  const plan = await (await get("python.json", { cache: "no-cache" })).json();
  let folder;
  const loading = import(here(`${plan.runtime}/pyodide.mjs`)).then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: here(plan.runtime),
      packages: plan.libraries,
      fsInit: (_, { sitePackages }) => void (folder = sitePackages),
    }),
  );
  const [pyodide, ...archives] = await Promise.all([loading, ...plan.first.map(unzip)]);
  for (const tar of archives) untar(tar, pyodide.FS, folder);
  for (const [path, ...file] of plan.onDemand) promise(pyodide.FS, `${folder}/${path}`, ...file);
  const later = new Map(Object.entries(plan.later));
  const globals = pyodide.toPy({});
  pyodide.runPython(plan.start, { globals });
  globals.get("start")((name) => {
    if (!later.has(name)) return false;
    pyodide.unpackArchive(getNow(later.get(name)), "gztar", { extractDir: folder });
    return later.delete(name);
  });
  return pyodide;
}

// A frame's pixels are handed over to the page, not copied.
const post = postMessage.bind(self);
self.postMessage = (message, given = message?._kernelMessage?.buffers?.map((b) => b.buffer)) => post(message, given);

const started = start();
started.catch((error) => postMessage({ pythonFailed: `${error}` }));
export const loadPyodide = () => started;
