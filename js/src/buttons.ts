// A row or a list of buttons that Python fills.

import { button, make, setAttributes } from "./dom";
import { icon } from "./icons";
import type { Button } from "./state";
import type { View } from "./view";

type Given = Pick<Button, "key" | "label" | "enabled"> & Partial<Button>;

/** Each button keeps its node for as long as its key lasts, and with it the focus. */
export function createButtons(
  view: View,
  kind: string,
  press = (key: string) => view.send({ type: "press", key }),
) {
  const node = make("div", { class: kind, hidden: true });
  const kept = new Map<string, HTMLElement>();

  function keep(key: string, create: () => HTMLElement): HTMLElement {
    const child = kept.get(key) ?? create();
    kept.set(key, child);
    return child;
  }

  function one(given: Given): HTMLElement {
    const { key, label, primary, enabled, done, on, once, detail } = given;
    const click = (event: MouseEvent) => (event.detail > 1 && "once" in child.dataset) || press(key);
    const child: HTMLElement = keep(key, () => button("", click, { "data-key": key }));
    const looks = JSON.stringify([label, given.icon, detail]);
    if (child.dataset.looks !== looks) {
      const words = make("span", {}, ...view.deck.withChips(label, false));
      if (detail) words.append(" ", make("small", {}, detail));
      child.replaceChildren(given.icon ? icon(given.icon) : words);
    }
    setAttributes(child, {
      "data-looks": looks,
      "data-primary": primary,
      "data-once": once,
      "data-icon": Boolean(given.icon),
      "data-done": done?.toString(),
      role: on != null && "switch",
      "aria-checked": on?.toString(),
      title: Boolean(given.icon) && label,
      "aria-label": done ? view.words("done", { lesson: label }) : Boolean(given.icon) && label,
      "aria-disabled": String(!enabled || view.isOn("read_only")),
    });
    return child;
  }

  return {
    node,
    draw(buttons: Given[]): void {
      const children = buttons.flatMap((each, index) => {
        const { group } = each;
        if (!group || group === buttons[index - 1]?.group) return [one(each)];
        return [keep(`\n${each.key}${group}`, () => make("p", { class: "pw-group" }, group)), one(each)];
      });
      for (const [key, child] of kept) {
        if (children.includes(child)) continue;
        child.remove();
        kept.delete(key);
      }
      children.forEach((child, index) => {
        if (node.children[index] !== child) node.insertBefore(child, node.children[index] ?? null);
      });
      node.hidden = !buttons.length;
    },
  };
}
