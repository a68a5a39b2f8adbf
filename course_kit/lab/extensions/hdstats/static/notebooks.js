// Plugins that act on the course's notebooks, and leave any other as it is.
import { unitSetUpBy } from "./cells.js";

export const textOf = (model) => model.sharedModel.getSource();
export const isSetUp = (model) => model.type === "code" && Boolean(unitSetUpBy(textOf(model)));

// `equip(panel, app)` is called once for each of them, when it has loaded.
export async function notebookPlugin(lab, name, equip) {
  const { INotebookTracker } = await lab("@jupyterlab/notebook");
  const activate = (app, tracker) =>
    tracker.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      if (!panel.isDisposed && [...panel.model.cells].some(isSetUp)) equip(panel, app);
    });
  return { id: `hdstats:${name}`, autoStart: true, requires: [INotebookTracker], activate };
}

// For a signal of NotebookActions, which all notebooks share.
export function onAction(panel, signal, act) {
  const slot = (_, event) => event.notebook === panel.content && act(event);
  signal.connect(slot);
  panel.disposed.connect(() => signal.disconnect(slot));
}

// Whenever what the kernel held is gone.
export function onKernelLost({ sessionContext, content }, act) {
  sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && act(), content);
  sessionContext.statusChanged.connect((_, status) => /restarting|dead/.test(status) && act(), content);
}

// For the cells that it has, and those that it gets.
export function forEachCell({ model }, act) {
  [...model.cells].forEach(act);
  model.cells.changed.connect((_, { type, newValues }) => type === "add" && newValues.forEach(act));
}
