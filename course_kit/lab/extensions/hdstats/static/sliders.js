// After a click in an explorer, Left and Right move its slider. They would otherwise fold the notebook's section.
import { notebookPlugin } from "./notebooks.js";

const HANDLE = ".noUi-handle";

function focusHandle({ target }) {
  if (target.isContentEditable || target.closest("button, input, select, textarea")) return;
  const around = target.closest(".widget-slider") ?? target.closest(".jp-OutputArea-output");
  (target.closest(HANDLE) ?? around?.querySelector(HANDLE))?.focus({ preventScroll: true });
}

function keepArrows(event) {
  if (["ArrowLeft", "ArrowRight"].includes(event.key) && event.target.closest(".jupyter-widgets")) event.stopPropagation();
}

export default (lab) =>
  notebookPlugin(lab, "sliders", ({ content }) => {
    // The cell takes the focus as the pointer goes down. A drag may end off the slider, and a tap focuses late.
    content.node.addEventListener("pointerdown", (event) => setTimeout(focusHandle, 0, event), true);
    content.node.addEventListener("click", focusHandle, true);
    content.node.addEventListener("keydown", keepArrows);
  });
