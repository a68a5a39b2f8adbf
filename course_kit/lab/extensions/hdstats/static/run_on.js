// After a cell fails, run those that were waiting behind it. The notebook is not tagged, so other tools still stop.
import { isSetUp, notebookPlugin, onAction, onKernelLost } from "./notebooks.js";

const STOP_BUTTON = ["KeyboardInterrupt", "Stopped"];

export default async (lab) => {
  const { NotebookActions } = await lab("@jupyterlab/notebook");
  return notebookPlugin(lab, "run-on", (panel) => {
    const waiting = new Set();

    async function runOn() {
      const behind = [...waiting];
      // The kernel answers in order, so by then it has turned them all down.
      await panel.sessionContext.session.kernel.requestKernelInfo();
      const dropped = behind.filter((cell) => waiting.delete(cell) && !cell.isDisposed);
      if (dropped.length) await NotebookActions.runCells(panel.content, dropped, panel.sessionContext);
    }

    onKernelLost(panel, () => waiting.clear());
    onAction(panel, NotebookActions.executionScheduled, ({ cell }) => waiting.add(cell));
    onAction(panel, NotebookActions.executed, ({ cell, success, error }) => {
      const wasTurnedDown = !success && !error?.errorName;
      if (wasTurnedDown || !waiting.delete(cell) || success) return;
      if (STOP_BUTTON.includes(error.errorName) || isSetUp(cell.model)) waiting.clear();
      else runOn();
    });
  });
};
