// The first thing that the page runs. The build defines START, the worker's address, above this line.

// Python starts while JupyterLab is still loading. `site_kernel.js` takes this worker for the first kernel.
const address = new URL(`../${START}`, location.href).href;
window.hdstatsEarly = { address, worker: new Worker(address) };

// Left to itself, a browser may show last week's list of units for hours.
const fetchAsUsual = window.fetch;
window.fetch = (what, options) =>
  fetchAsUsual(what, /\.(json|ipynb)$/.test(what) ? { cache: "no-cache", ...options } : options);
