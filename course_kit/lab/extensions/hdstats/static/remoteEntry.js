// The container that JupyterLab expects of a prebuilt extension, written by hand so that there is no build step.
// Each plugin is a module whose default export takes `lab`, and gives a JupyterLab plugin.
// `await lab("@jupyterlab/notebook")` is one of the packages that the page shares.
(() => {
  const PLUGINS = ["home", "catch_up", "edited", "photos", "prose", "run_on", "saving", "sliders", "stills"];
  const here = document.currentScript.src;
  let shared;
  const lab = async (name) => (await Object.values(shared[name])[0].get())();
  const load = async (name) => (await import(new URL(`${name}.js`, here))).default(lab);
  // Jupyter lets a browser keep these files for a year. Asking again brings an upgrade in at the next visit.
  new PerformanceObserver((loaded) => {
    for (const { name, initiatorType } of loaded.getEntries()) {
      const isOurs = name.startsWith(new URL(".", here)) && initiatorType !== "fetch";
      if (isOurs) fetch(name, { cache: "no-cache" }).then((reply) => reply.blob(), console.warn);
    }
  }).observe({ type: "resource", buffered: true });
  window._JUPYTERLAB = window._JUPYTERLAB ?? {};
  window._JUPYTERLAB.hdstats = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const { PageConfig } = await lab("@jupyterlab/coreutils");
      const ofASite = JSON.parse(PageConfig.getOption("hdstatsSite") || "{}").plugins ?? [];
      const plugins = await Promise.all([...PLUGINS, ...ofASite].map(load));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
