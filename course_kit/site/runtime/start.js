// Runs in the kernel's worker, which takes it for Pyodide's own script. The build puts MODULES above this line.
(() => {
  const LOOK_EVERY_MS = 200;
  const SIGINT = 2;
  // What every kernel imports. These are fetched side by side while Python starts; the rest when imported.
  const AT_ONCE = ["ipython", "comm", "pyodide_kernel"];

  self.loadPyodide = async ({ site }) => {
    const lockFileURL = `${site.pyodide}pyodide-lock.json`;
    const offered = fetch(lockFileURL).then(async (reply) => offer((await reply.json()).packages, site));
    const early = offered.then((packages) => fetchAll(closure(AT_ONCE, packages).map((name) => packages[name].url)));
    // That script replaces this function with Pyodide's.
    importScripts(`${site.pyodide}pyodide.js`);
    const [pyodide, packages, fetched] = await Promise.all([
      self.loadPyodide({ indexURL: site.pyodide, env: site.env }),
      offered,
      early,
    ]);
    // Or the kernel would install them again, in full, on seeing an import in a cell.
    for (const { name } of Object.values(packages)) pyodide.loadedPackages[name] = "default channel";

    const download = (url) => {
      const data = fetched.get(url) ?? fetchNow(url);
      fetched.delete(url);
      return data;
    };
    pyodide.FS.mkdirTree("/hdstats");
    for (const [name, text] of Object.entries(MODULES)) pyodide.FS.writeFile(`/hdstats/${name}.py`, text);
    pyodide.runPython("import sys; sys.path.append('/hdstats')");
    pyodide.pyimport("kernel_start").start(JSON.stringify(packages), download);
    pyodide.setInterruptBuffer(stopSignal());
    return pyodide;
  };

  // Only what the course uses, or pandas and others would fetch every optional package that they try.
  function offer(locked, site) {
    const packages = {};
    for (const name of closure(site.fromPyodide, locked)) {
      const { depends, file_name } = locked[name];
      packages[name] = { ...locked[name], depends: depends.map(normalised), url: site.pyodide + file_name };
    }
    for (const [name, url] of Object.entries(site.archives)) {
      packages[normalised(name)] = { name: normalised(name), imports: [name], depends: [], url };
    }
    return packages;
  }

  const normalised = (name) => name.toLowerCase().replaceAll("_", "-");

  function closure(names, packages) {
    const found = new Set(names.map(normalised));
    for (const name of found) packages[name].depends.forEach((other) => found.add(normalised(other)));
    return [...found];
  }

  async function fetchAll(urls) {
    const fetched = new Map();
    await Promise.allSettled(
      urls.map(async (url) => {
        const reply = await fetch(url);
        if (reply.ok) fetched.set(url, await reply.arrayBuffer());
      }),
    );
    return fetched;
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

  // A busy worker reads no messages, and shared memory needs headers that a static host may not send.
  // So each request comes with the address of a blob, which the page revokes to say "stop".
  function stopSignal() {
    let [token, nextLook] = [null, 0];
    self.addEventListener("message", ({ data }) => {
      if (data?.stopToken !== undefined) [token, nextLook] = [data.stopToken, Date.now() + LOOK_EVERY_MS];
    });
    return {
      get 0() {
        if (!token || Date.now() < nextLook) return 0;
        const isStopped = !fetchNow(token);
        [token, nextLook] = [isStopped ? null : token, Date.now() + LOOK_EVERY_MS];
        return isStopped ? SIGINT : 0;
      },
      set 0(_) {},
    };
  }
})();
