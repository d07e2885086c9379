// A row or a list of buttons that Python fills.

import { button, make, setAttributes } from "./dom";
import { icon } from "./icons";
import type { Button } from "./state";
import type { View } from "./view";

export type ButtonState = Pick<Button, "key" | "label" | "enabled"> & Partial<Button>;

export function createCloseButton(view: View, close: () => void): HTMLButtonElement {
  return button([icon("close")], close, { class: "pw-close", "aria-label": view.words("close") });
}

/** Return a group of buttons. Each keeps its node for as long as its key lasts, and with it the focus. */
export function createButtons(
  view: View,
  className: string,
  press = (key: string) => view.send({ type: "press", key }),
) {
  const node = make("div", { class: className, hidden: true });
  const childrenByKey = new Map<string, HTMLElement>();

  function existingOrNew(key: string, create: () => HTMLElement): HTMLElement {
    const child = childrenByKey.get(key) ?? create();
    childrenByKey.set(key, child);
    return child;
  }

  function createButton(key: string): HTMLElement {
    return button("", () => press(key), { "data-key": key });
  }

  function faceOf(state: ButtonState): HTMLElement {
    if (state.icon) return icon(state.icon);
    const face = make("span", {}, ...view.deck.withChips(state.label));
    if (state.detail) face.append(" ", make("small", {}, state.detail));
    return face;
  }

  function drawButton(state: ButtonState): HTMLElement {
    const child = existingOrNew(state.key, () => createButton(state.key));
    const looks = JSON.stringify([state.label, state.icon, state.detail]);
    if (child.dataset.looks !== looks) child.replaceChildren(faceOf(state));
    const iconLabel = state.icon ? state.label : null;
    const isSwitch = typeof state.on === "boolean";
    setAttributes(child, {
      "data-looks": looks,
      "data-primary": state.primary,
      "data-once": state.once,
      "data-icon": Boolean(state.icon),
      "data-done": state.done?.toString(),
      role: isSwitch ? "switch" : null,
      "aria-checked": state.on?.toString(),
      title: iconLabel,
      "aria-label": state.done ? view.words("done", { lesson: state.label }) : iconLabel,
      "aria-disabled": String(!state.enabled || view.isOn("read_only")),
    });
    return child;
  }

  /** Return the heading over the first button of a group. No button's key starts with a line break. */
  function groupHeading(firstKey: string, group: string): HTMLElement {
    return existingOrNew(`\n${firstKey}${group}`, () => make("p", { class: "pw-group" }, group));
  }

  /** Make these the children, and move only those that are out of place: a node that is moved loses the focus. */
  function setChildren(children: HTMLElement[]): void {
    for (const [key, child] of childrenByKey) {
      if (children.includes(child)) continue;
      child.remove();
      childrenByKey.delete(key);
    }
    children.forEach((child, index) => {
      if (node.children[index] !== child) node.insertBefore(child, node.children[index] ?? null);
    });
  }

  return {
    node,
    draw(buttons: ButtonState[]): void {
      const children: HTMLElement[] = [];
      buttons.forEach((state, index) => {
        const { key, group } = state;
        if (group && group !== buttons[index - 1]?.group) children.push(groupHeading(key, group));
        children.push(drawButton(state));
      });
      setChildren(children);
      setAttributes(node, { hidden: !buttons.length });
    },
  };
}
