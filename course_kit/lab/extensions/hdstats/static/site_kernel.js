// The browser edition's kernel: JupyterLite's own, on the worker of course_kit/site/runtime/, and able to stop.
import { folderOf, readSite } from "./site.js";

// JupyterLite installs each of these unless told that it is there.
const PROVIDED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide_kernel", "sqlite3", "ssl"];
const SECONDS_TO_STOP = 4;
const after = (seconds, value) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds, value));

export default async (lab) => {
  const { Notification } = await lab("@jupyterlab/apputils");
  const { INotebookTracker } = await lab("@jupyterlab/notebook");
  const { IKernelClient, IKernelSpecs } = await lab("@jupyterlite/kernel");
  const { IServiceWorkerManager } = await lab("@jupyterlite/server");
  const { PyodideKernel } = await lab("@jupyterlite/pyodide-kernel");
  const site = await readSite(lab);

  class Kernel extends PyodideKernel {
    #request = null;
    #failedAt = 0;

    constructor(options) {
      super(options);
      this.worker = options.worker;
    }

    initWorker({ worker }) {
      return worker;
    }

    async handleMessage(message) {
      if (message.header.msg_type === "input_reply") return super.handleMessage(message);
      if (message.header.msg_type === "execute_request") {
        message.content.store_history &&= !message.content.silent && !this.#isBehindAnError(message);
      }
      const stopToken = URL.createObjectURL(new Blob(["go on"]));
      this.worker.postMessage({ stopToken });
      this.#request = { stopToken, done: super.handleMessage(message) };
      try {
        await this.#request.done;
      } finally {
        this.#request = null;
        this.worker.postMessage({ stopToken: null });
        URL.revokeObjectURL(stopToken);
      }
    }

    async executeRequest(content) {
      if (this.#isBehindAnError(this.parent)) return { status: "aborted" };
      const reply = await super.executeRequest(content).catch((error) => this.#failure(error));
      if (reply.status !== "error") return reply;
      if (content.stop_on_error !== false) this.#failedAt = Date.now();
      // On the plain string, JupyterLite would drop every waiting message unanswered. This one is sent the same.
      return { ...reply, status: new String("error") };
    }

    #isBehindAnError({ header }) {
      return Date.parse(header.date) < this.#failedAt;
    }

    #failure(error) {
      const failed = { ename: error.name, evalue: error.message, traceback: [error.message] };
      this.publishExecuteError(failed);
      return { status: "error", execution_count: this.executionCount, ...failed };
    }

    // A slider waits for the end of its last move, which may have been stopped.
    commMsg(message) {
      return super.commMsg(message).catch(console.warn);
    }

    // Gives the request's end.
    stop() {
      if (this.#request) URL.revokeObjectURL(this.#request.stopToken);
      return this.#request?.done;
    }
  }

  // The page starts one before JupyterLab has loaded.
  function takeWorker() {
    const early = window.hdstatsEarly;
    delete window.hdstatsEarly;
    if (early?.address === site.start) return early.worker;
    early?.worker.terminate();
    return new Worker(site.start);
  }

  // The kernel reaches the student's files through a service worker, which needs HTTPS.
  async function reachesFiles(serviceWorker) {
    if (crossOriginIsolated) return true;
    const container = navigator.serviceWorker;
    if (!container || !(await serviceWorker.ready.then(() => true, () => false))) return false;
    const claimed = new Promise((resolve) => container.addEventListener("controllerchange", resolve, { once: true }));
    // After a forced reload, it never takes the page over.
    if (!container.controller) await Promise.race([claimed, after(5)]);
    return Boolean(container.controller);
  }

  function report({ payload: { level, data } }) {
    if (level !== "critical") return;
    console.error(data);
    const notice = "Python or a package could not load, or has crashed. Check your connection, and reload the page.";
    Notification.error(notice, { autoClose: false });
  }

  function activate(app, specs, client, serviceWorker, notebooks) {
    // Asked at once, so that a restart does not wait: JupyterLite drops a session that is 0.1 s without a kernel.
    const mounting = reachesFiles(serviceWorker);
    specs.register({
      spec: { name: "python3", display_name: "Python 3", language: "python", argv: [], resources: {} },
      async create(options) {
        const worker = takeWorker();
        worker.postMessage({ warmUp: site.notebooks.find(({ path }) => folderOf(path) === options.location)?.imports });
        return new Kernel({
          ...options,
          worker,
          mountDrive: await mounting,
          // The worker has its Pyodide already.
          pyodideUrl: "data:text/javascript,",
          loadPyodideOptions: { packages: PROVIDED },
          contentsManager: app.serviceManager.contents,
          browsingContextId: serviceWorker.browsingContextId,
          logger: report,
        });
      },
    });

    client.interrupt = async (id) => {
      const stopped = (await client.getModel(id))?.stop();
      if (stopped) offerRestart(id, stopped);
    };

    // Python may go on regardless, as under a bare `except` or deep in compiled code.
    async function offerRestart(id, stopped) {
      if (!(await Promise.race([stopped, after(SECONDS_TO_STOP, true)]))) return;
      const panel = notebooks.find(({ sessionContext }) => sessionContext.session?.kernel?.id === id);
      const restart = { label: "Restart Python", callback: () => panel.sessionContext.restartKernel() };
      const notice = Notification.warning("Python does not stop. A restart keeps all that you have typed.", {
        autoClose: false,
        actions: panel ? [restart] : [],
      });
      stopped.then(() => Notification.dismiss(notice));
    }
  }

  const requires = [IKernelSpecs, IKernelClient, IServiceWorkerManager, INotebookTracker];
  return { id: "hdstats:site-kernel", autoStart: true, requires, activate };
};
