// The kernel's worker. It starts Python at once, and JupyterLite's own worker then takes that for its Pyodide.
// The build defines SITE above this line.
(() => {
  const absolute = (address) => new URL(address, new URL("..", location.href)).href;
  const PYODIDE = absolute(SITE.pyodide);
  const [LOOK_EVERY_MS, IDLE_MS, SIGINT] = [200, 3000, 2];
  // These are fetched side by side while Python starts. Any other is fetched when it is imported.
  const FOR_THE_KERNEL = ["comm", "ipython", "pygments", "pyodide-kernel", "sqlite3", "traitlets", "course-kit"];
  const FOR_CHECKS = ["course-lib", "numpy"];
  const FOR_EXPLORERS = ["ipywidgets", "matplotlib", "pillow", "pyparsing", "python-dateutil"];
  // Browsers offer no cache to a page served over plain HTTP.
  const shelf = self.caches?.open("hdstats").catch(() => undefined);
  const BYTECODE = absolute("python/bytecode");

  importScripts(absolute(crossOriginIsolated ? SITE.workers.isolated : SITE.workers.usual));
  const started = start();
  self.loadPyodide = async () => (await started).pyodide;

  let [stopToken, nextLook, idleTimer] = [null, 0, undefined];
  self.addEventListener("message", async ({ data }) => {
    if (data?.warmUp) (await started).python.warm_up(data.warmUp);
    if (data?.stopToken === undefined) return;
    [stopToken, nextLook] = [data.stopToken, Date.now() + LOOK_EVERY_MS];
    waitForIdle();
  });

  function waitForIdle() {
    clearTimeout(idleTimer);
    if (!stopToken) idleTimer = setTimeout(useIdleTime, IDLE_MS);
  }

  async function start() {
    const offered = fetch(`${PYODIDE}pyodide-lock.json`).then(async (reply) => offer((await reply.json()).packages));
    const fetched = new Map();
    const fetchAhead = async (name) => {
      const { url } = (await offered)[name];
      const reply = await fetch(url);
      if (reply.ok) fetched.set(url, await reply.arrayBuffer());
    };
    const download = (url) => {
      const data = fetched.get(url) ?? fetchNow(url);
      fetched.delete(url);
      return data;
    };
    const hasExplorers = "course_lib" in SITE.archives;
    const forTheKernel = Promise.allSettled(FOR_THE_KERNEL.map(fetchAhead));
    const forChecks = forTheKernel.then(() => Promise.allSettled(FOR_CHECKS.map(fetchAhead)));
    const forExplorers = forChecks.then(() => hasExplorers && Promise.allSettled(FOR_EXPLORERS.map(fetchAhead)));

    importScripts(`${PYODIDE}pyodide.js`);
    const loading = self.loadPyodide({ indexURL: PYODIDE });
    const [pyodide, packages, bytecode] = await Promise.all([loading, offered, keptBytecode(), forTheKernel]);
    // Or the kernel would install them again, in full, on seeing an import in a cell.
    for (const { name } of Object.values(packages)) pyodide.loadedPackages[name] = "default channel";
    pyodide.FS.mkdirTree("/hdstats");
    for (const [name, text] of Object.entries(SITE.modules)) pyodide.FS.writeFile(`/hdstats/${name}.py`, text);
    pyodide.runPython("import sys; sys.path.append('/hdstats')");
    const python = pyodide.pyimport("kernel_start");
    python.start(JSON.stringify(packages), download, bytecode);
    await forChecks;
    python.warm_up("import course_kit.check.checker");
    pyodide.setInterruptBuffer({ get 0() { return stopSignal(); }, set 0(_) {} });
    waitForIdle();
    return { pyodide, python, forExplorers };
  }

  // A busy worker reads no messages, and shared memory needs headers that a static host may not send.
  // So each request comes with the address of a blob, which the page revokes to say "stop".
  function stopSignal() {
    if (!stopToken || Date.now() < nextLook) return 0;
    if (!fetchNow(stopToken)) stopToken = null;
    nextLook = Date.now() + LOOK_EVERY_MS;
    return stopToken ? 0 : SIGINT;
  }

  async function keptBytecode() {
    try {
      return await (await (await shelf)?.match(BYTECODE))?.arrayBuffer();
    } catch {
      return undefined;
    }
  }

  // While the student reads, import what was put off, and keep its bytecode for the next visit.
  async function useIdleTime() {
    const [{ python, forExplorers }, cache] = await Promise.all([started, shelf]);
    if (await forExplorers) python.warm_up("import course_kit.explore");
    python.warm_up("import late_imports; late_imports.finish()");
    const data = cache && python.new_bytecode();
    if (data) await cache.put(BYTECODE, new Response(data));
  }

  // Only what the course uses, or pandas and others would fetch every optional package that they try.
  function offer(locked) {
    const packages = {};
    for (const name of closure(SITE.fromPyodide, locked)) {
      const { depends, file_name } = locked[name];
      packages[name] = { ...locked[name], depends: depends.map(normalised), url: PYODIDE + file_name };
    }
    for (const [name, url] of Object.entries(SITE.archives)) {
      packages[normalised(name)] = { name: normalised(name), imports: [name], depends: [], url: absolute(url) };
    }
    return packages;
  }

  const normalised = (name) => name.toLowerCase().replaceAll("_", "-");

  function closure(names, packages) {
    const found = new Set(names.map(normalised));
    for (const name of found) packages[name].depends.forEach((other) => found.add(normalised(other)));
    return [...found];
  }

  function fetchNow(url) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return undefined;
    }
    return request.status === 200 ? request.response : undefined;
  }
})();
