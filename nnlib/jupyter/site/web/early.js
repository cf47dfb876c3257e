// JupyterLite makes the kernel's worker only once JupyterLab has loaded. This makes it first, so that Python and
// JupyterLab load side by side, and hands it over when JupyterLite asks for one.
window.pythonFailure = new Promise((failed) => {
  const spare = [];
  window.Worker = class extends Worker {
    constructor(url, options) {
      if (spare.length && `${url}`.includes("/comlink.worker.")) return spare.pop();
      super(url, options);
      this.addEventListener("message", ({ data }) => data?.pythonFailed && failed(data.pythonFailed));
    }
  };
  // An isolated page uses another kind of worker, which JupyterLite must make itself.
  if (!crossOriginIsolated) spare.push(new Worker(document.currentScript.dataset.worker, { type: "module" }));
});
