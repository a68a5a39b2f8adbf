// Bring a cell into view, and hold it there while a notebook that has just opened is laid out and typeset.

const PAUSE_MS = 200;
const [STEADY_PAUSES, MOST_PAUSES] = [8, 100];

export async function reveal(notebook, place) {
  const taken = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => taken.abort(), { capture: true, signal: taken.signal });
  }
  notebook.activeCellIndex = place;
  for (let pause = 0, steady = 0; pause < MOST_PAUSES && steady < STEADY_PAUSES; pause++) {
    if (taken.signal.aborted || !notebook.isVisible) break;
    steady = isInView(notebook.activeCell.node, notebook.node) ? steady + 1 : 0;
    // It is turned down whenever another request follows.
    if (!steady) notebook.scrollToItem(place, "center").catch(() => {});
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
  taken.abort();
}

function isInView(node, frame) {
  const [inner, outer] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
  const middle = (inner.top + inner.bottom) / 2;
  return inner.height > 0 && outer.top < middle && middle < outer.bottom;
}
