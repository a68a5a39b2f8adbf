// A verdict of the first release does not record the text that it judged, so note when its answer is edited.
import { notebookPlugin } from "./notebooks.js";
import { hasNoReceipt } from "./verdicts.js";

export default (lab) =>
  notebookPlugin(lab, "edited", ({ model }) => {
    const cells = [...model.cells];
    const named = (id) => cells.find((cell) => cell.getMetadata("nbgrader")?.grade_id === id);
    for (const answer of cells) {
      const check = named(`${answer.getMetadata("nbgrader")?.grade_id}_check`);
      if (!check?.outputs?.toJSON().some(hasNoReceipt)) continue;
      answer.sharedModel.changed.connect((_, { sourceChange }) => sourceChange && answer.setMetadata("hdstats", { edited: true }));
    }
  });
