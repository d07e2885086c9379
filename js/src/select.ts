// A select that is never clipped. A browser's own keeps to one line, so it lies unseen over a text that wraps.

import { make } from "./dom";
import { icon } from "./icons";

/** Return a node that shows a select. Call `draw` whenever the select's value has changed. */
export function wrapSelect(select: HTMLSelectElement) {
  const node = make("span", { class: "pw-select" }, icon("down"), select);
  return {
    node,
    draw(): void {
      node.dataset.chosen = select.selectedOptions[0]?.text ?? "";
    },
  };
}
