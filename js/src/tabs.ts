// The tabs over the panel.

import { button, make, setAttributes } from "./dom";
import type { Snapshot } from "./state";
import type { View } from "./view";

const NAMES = ["coach", "moves", "partners"] as const;
const STEPS_BY_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function createTabs(view: View) {
  const tabs = NAMES.map((name) =>
    button(view.words(`tab_${name}`), () => view.send({ type: "tab", name }), {
      class: "pw-tab",
      role: "tab",
    }),
  );
  const node = make("div", { class: "pw-tabs", role: "tablist", "aria-label": view.words("panel") }, ...tabs);
  node.addEventListener("keydown", (event) => {
    const step = STEPS_BY_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    const index = tabs.indexOf(event.target as HTMLButtonElement);
    const next = tabs.at((index + step) % tabs.length);
    next?.focus();
    next?.click();
  });
  return {
    node,
    draw(table: Snapshot): void {
      setAttributes(node, { hidden: !table.tab });
      tabs.forEach((tab, index) => {
        const isOpen = NAMES[index] === table.tab;
        const hasNews = NAMES[index] === "coach" && !isOpen && Boolean(table.panel ?? table.ending);
        setAttributes(tab, {
          "aria-selected": String(isOpen),
          tabindex: isOpen ? 0 : -1,
          "data-news": hasNews,
        });
      });
    },
  };
}
