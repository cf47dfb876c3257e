// Runs rehearsal.py in Pyodide, since only the browser's own version of Python can compile for it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, here] = process.argv.slice(2);
const read = (...path) => readFileSync(join(...path), "utf8");
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const pyodide = await loadPyodide({
    packages: Object.keys(JSON.parse(read(runtime, "pyodide-lock.json")).packages),
    fsInit: (FS, { sitePackages }) => FS.mount(FS.filesystems.NODEFS, { root: "site" }, sitePackages),
  });
  pyodide.mountNodeFS("/build", ".");
  pyodide.mountNodeFS("/here", here);
  pyodide.runPython(read(here, "rehearsal.py"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
