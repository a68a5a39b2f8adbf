// Colour a proof as Markdown, though its cell is one of code.
import { forEachCell, notebookPlugin, textOf } from "./notebooks.js";

const MARKDOWN = "text/x-ipythongfm";

export default (lab) =>
  notebookPlugin(lab, "prose", (panel) =>
    forEachCell(panel, (cell) => {
      if (cell.type !== "code") return;
      const colour = () => {
        if (textOf(cell).startsWith("%%proof")) cell.mimeType = MARKDOWN;
        else if (cell.mimeType === MARKDOWN) cell.mimeType = panel.content.codeMimetype;
      };
      colour();
      cell.contentChanged.connect(colour);
      // The notebook sets it again when the kernel has started.
      cell.mimeTypeChanged.connect(colour);
    }),
  );
