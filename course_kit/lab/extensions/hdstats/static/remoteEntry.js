// The container that JupyterLab expects of a prebuilt extension, written by hand so that there is no build step.
// Each plugin is a module whose default export takes `lab`, and gives a JupyterLab plugin.
// `await lab("@jupyterlab/notebook")` is one of the packages that the page shares.
(() => {
  const PLUGINS = ["home"];
  const here = document.currentScript.src;
  let shared;
  const lab = async (name) => (await Object.values(shared[name])[0].get())();
  const load = async (name) => (await import(new URL(`${name}.js`, here))).default(lab);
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
