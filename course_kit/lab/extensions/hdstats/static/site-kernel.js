// The browser edition's kernel: JupyterLite's own, started by course_kit/site/runtime/, and able to stop.
export default async (lab) => {
  const [{ PageConfig }, { Notification }, { IKernelClient, IKernelSpecs }, { IServiceWorkerManager }] =
    await Promise.all(
      ["@jupyterlab/coreutils", "@jupyterlab/apputils", "@jupyterlite/kernel", "@jupyterlite/server"].map(lab),
    );
  const { PyodideKernel } = await lab("@jupyterlite/pyodide-kernel");
  const site = JSON.parse(PageConfig.getOption("hdstatsSite"));
  const absolute = (address) => new URL(address, PageConfig.getBaseUrl()).href;
  // The kernel installs each of these unless told that it is there.
  const PROVIDED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide_kernel", "sqlite3", "ssl"];
  const SECONDS_TO_STOP = 4;
  const workers = new WeakMap();

  class Kernel extends PyodideKernel {
    initWorker(options) {
      workers.set(this, super.initWorker(options));
      return workers.get(this);
    }

    async handleMessage(message) {
      if (message.header.msg_type === "input_reply") return super.handleMessage(message);
      const token = URL.createObjectURL(new Blob(["go on"]));
      workers.get(this).postMessage({ stopToken: token });
      const done = super.handleMessage(message);
      this.request = { token, done };
      try {
        await done;
      } finally {
        this.request = null;
        workers.get(this).postMessage({ stopToken: null });
        URL.revokeObjectURL(token);
      }
    }

    async executeRequest(content) {
      const reply = await super.executeRequest(content).catch((error) => this.failure(error));
      // JupyterLite drops the waiting cells after any error, even one that was to be passed over.
      return content.stop_on_error === false && !content.silent ? { ...reply, status: "ok" } : reply;
    }

    failure(error) {
      const failed = { ename: error.name, evalue: error.message, traceback: [error.message] };
      this.publishExecuteError(failed);
      return { status: "error", execution_count: this.executionCount, ...failed };
    }

    // A slider waits for the end of its last move, which may have been stopped.
    commMsg(message) {
      return super.commMsg(message).catch(console.warn);
    }

    // Gives false if Python goes on regardless, as under a bare `except` or deep in compiled code.
    async stop() {
      if (!this.request) return true;
      URL.revokeObjectURL(this.request.token);
      const late = new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS_TO_STOP, false));
      return (await Promise.race([this.request.done.then(() => true), late])) || this.isDisposed;
    }
  }

  // The kernel reaches the student's files through the service worker, which a forced reload leaves out.
  async function hasFiles(serviceWorker) {
    const container = navigator.serviceWorker;
    if (crossOriginIsolated) return true;
    if (!container || !(await serviceWorker.ready.then(() => true, () => false))) return false;
    for (let tries = 0; tries < 50 && !container.controller; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return Boolean(container.controller);
  }

  return {
    id: "hdstats:site-kernel",
    autoStart: true,
    requires: [IKernelSpecs, IKernelClient, IServiceWorkerManager],
    activate(app, specs, client, serviceWorker) {
      specs.register({
        spec: { name: "python3", display_name: "Python 3", language: "python", argv: [], resources: {} },
        async create(options) {
          const mountDrive = await hasFiles(serviceWorker);
          const archives = Object.entries(site.archives).map(([name, address]) => [name, absolute(address)]);
          return new Kernel({
            ...options,
            mountDrive,
            logger: ({ payload }) => payload.level === "critical" && console.error(payload.data),
            pyodideUrl: absolute(site.start),
            contentsManager: app.serviceManager.contents,
            browsingContextId: serviceWorker.browsingContextId,
            loadPyodideOptions: {
              packages: PROVIDED,
              site: {
                pyodide: absolute(site.pyodide),
                fromPyodide: site.fromPyodide,
                archives: Object.fromEntries(archives),
                env: {},
              },
            },
          });
        },
      });

      client.interrupt = async (id) => {
        const kernel = await client.getModel(id);
        if (!kernel || (await kernel.stop())) return;
      };
    },
  };
};
