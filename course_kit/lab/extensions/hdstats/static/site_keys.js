// JupyterLite, unlike JupyterLab, takes a key before its target has seen it, so that no slider gets the arrows.
export default async () => ({
  id: "hdstats:site-keys",
  autoStart: true,
  activate(app) {
    app.started.then(() => {
      for (const type of ["keydown", "keyup"]) {
        document.removeEventListener(type, app, true);
        document.addEventListener(type, app);
      }
    });
  },
});
