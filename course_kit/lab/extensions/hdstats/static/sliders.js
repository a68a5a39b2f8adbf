// A click anywhere on a slider gives it the arrow keys, which would otherwise fold the notebook's section.
import { notebookPlugin } from "./notebooks.js";

export default (lab) =>
  notebookPlugin(lab, "sliders", ({ content }) => {
    const focusHandle = ({ target }) => {
      if (target.isContentEditable || target.closest(".noUi-handle:focus")) return;
      const handle = target.closest(".noUi-handle") ?? target.closest(".widget-slider")?.querySelector(".noUi-handle");
      handle?.focus({ preventScroll: true });
    };
    // The first is for a drag that ends off the slider, and the second takes the focus back from the cell.
    content.node.addEventListener("pointerdown", focusHandle, true);
    content.node.addEventListener("pointerup", focusHandle, true);
    content.node.addEventListener("click", focusHandle, true);
  });
