// A widget lives in its kernel. Where that is gone, show the still that its output holds, and say how to wake it.
import { forEachCell, notebookPlugin, onKernelLost } from "./notebooks.js";

const VIEW = "application/vnd.jupyter.widget-view+json";

const note = (text) => ({ output_type: "display_data", data: { "text/markdown": `*${text}*`, "text/plain": text }, metadata: {} });

function withoutWidget(output) {
  if (!output.data?.[VIEW]) return [output];
  const data = Object.fromEntries(Object.entries(output.data).filter(([type]) => type.startsWith("image/")));
  if (!Object.keys(data).length) return [note("Run this cell to bring it back.")];
  return [{ ...output, data }, note("This is a still. Run this cell to bring back its controls.")];
}

// Returns a function that undoes it, given the widgets that the kernel has. Undefined for a cell with none.
function freeze({ outputs }) {
  const before = outputs?.toJSON() ?? [];
  const ids = before.flatMap((output) => output.data?.[VIEW]?.model_id ?? []);
  if (!ids.length) return undefined;
  outputs.fromJSON(before.flatMap(withoutWidget));
  const still = outputs.get(0);
  return (alive) => ids.every((id) => id in alive) && !outputs.isDisposed && outputs.get(0) === still && outputs.fromJSON(before);
}

export default (lab) =>
  notebookPlugin(lab, "stills", (panel) => {
    onKernelLost(panel, () => panel.model && [...panel.model.cells].forEach(freeze));
    // A kernel may take long to answer, so the still comes first. It outlives a page that is only reloaded.
    forEachCell(panel, async (cell) => {
      const thaw = freeze(cell);
      if (!thaw) return;
      await panel.sessionContext.ready;
      const reply = await panel.sessionContext.session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" });
      thaw(reply?.content.comms ?? {});
    });
  });
