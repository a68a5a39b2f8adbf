// Let any cell run first in a new kernel. `course_kit/lab/catch_up.py` picks what it needs of the cells not yet run.
import { isSetUp, notebookPlugin, onAction, onKernelLost, textOf } from "./notebooks.js";
import { checkedBy, isDone, tasksOf } from "./tasks.js";

// For text and lists of it, JSON is Python.
const python = JSON.stringify;

export default async (lab) => {
  const { NotebookActions } = await lab("@jupyterlab/notebook");
  return notebookPlugin(lab, "catch-up", (panel) => {
    const run = new Set();
    // Silent requests go ahead of the cell's own, and leave no output and no count.
    const quietly = (code) => panel.sessionContext.session?.kernel?.requestExecute({ code, silent: true, stop_on_error: false });

    function prepare(model) {
      const cells = [...panel.model.cells].filter((cell) => cell.type === "code");
      const setUp = cells.find(isSetUp);
      if (setUp && !run.has(setUp)) {
        quietly(textOf(setUp));
        run.add(setUp);
      }
      const isProgress = textOf(model).includes("check.progress(");
      const skipped = (isProgress ? cells : cells.slice(0, cells.indexOf(model))).filter((cell) => !run.has(cell));
      if (skipped.length) {
        const answers = cells.map(textOf).map(checkedBy).filter(Boolean);
        const given = [textOf(model), skipped.map(textOf), answers].map((value) => python(value));
        quietly(`__import__("importlib").import_module("course_kit.lab.catch_up").catch_up(${given}, globals())`);
      }
      if (isProgress) {
        const written = tasksOf(panel.model.toJSON().cells).filter((task) => task.isProof && isDone(task));
        quietly(`check.written_proofs = ${python(written.map((task) => task.id))}`);
      }
    }

    onKernelLost(panel, () => run.clear());
    onAction(panel, NotebookActions.executed, ({ cell, success }) => success || run.delete(cell.model));
    onAction(panel, NotebookActions.executionScheduled, ({ cell }) => {
      run.add(cell.model);
      if (textOf(cell.model).trim() && !isSetUp(cell.model)) prepare(cell.model);
    });
  });
};
