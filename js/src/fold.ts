// A part of a panel that is folded away under a title.

import { make } from "./dom";
import { icon } from "./icons";

export function createFold(title: string, ...parts: HTMLElement[]): HTMLDetailsElement {
  return make(
    "details",
    { class: "pw-why" },
    make("summary", { tabindex: 0 }, title, icon("down")),
    ...parts,
  );
}

/** When the player opens a fold in `body`, scroll until its content shows or its title is at the top. */
export function scrollToOpenedFolds(body: HTMLElement): void {
  body.addEventListener("click", ({ target }) => {
    const fold = (target as Element).closest("summary")?.parentElement;
    if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
    requestAnimationFrame(() => {
      const inner = fold.getBoundingClientRect();
      const outer = body.getBoundingClientRect();
      body.scrollTop += Math.max(0, Math.min(inner.top - outer.top, inner.bottom - outer.bottom));
    });
  });
}
