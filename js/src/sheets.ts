// What lies over the panel for a moment: the menu, the form for a new game, or a sheet that Python fills.

import { createChooser, type Form } from "./chooser";
import { focusedIn, make, setAttributes, setText } from "./dom";
import { createPanel } from "./panel";
import { closeButton } from "./side";
import type { View } from "./view";

export function createSheets(view: View, menu: HTMLElement) {
  const title = make("strong");
  const panel = createPanel(view, "pw-sheet-panel");
  const body = make(
    "div",
    { class: "pw-body", tabindex: 0, role: "group", "aria-label": "Contents" },
    menu,
    panel.node,
  );
  const top = make("div", { class: "pw-top" }, title, closeButton(close));
  const node = make(
    "div",
    { class: "pw-sheet", role: "dialog", tabindex: -1, hidden: true },
    top,
    body,
    panel.footer,
  );
  let own: "menu" | Form | null = null;
  let opener: HTMLElement | null = null;
  let shown = "";

  function show(next: typeof own): void {
    if (own && own !== "menu") for (const part of [own.node, own.footer]) part.remove();
    own = next;
    if (!own || own === "menu") return;
    body.append(own.node);
    node.append(own.footer);
  }

  function close(): boolean {
    if (node.hidden) return false;
    if (view.table().sheet) view.send({ type: "close" });
    show(null);
    view.redraw();
    return true;
  }

  return {
    node,
    close,
    isMenu: () => own === "menu",
    dismiss: () => show(null),
    complain: (words: string) => Boolean(own && own !== "menu" && (own.complain(words) ?? true)),
    /** Opens the menu or the form; if that is open, closes it. */
    toggle(kind: "menu" | "form", from: HTMLElement): void {
      if (own && (own === "menu") === (kind === "menu")) return void close();
      if (view.table().sheet) view.send({ type: "close" });
      opener = from;
      show(kind === "menu" ? kind : createChooser(view));
      view.redraw();
    },
    /** `active` is what had the focus, if that was in this board. */
    draw(active: HTMLElement | null): void {
      const { sheet, tools } = view.table();
      if (!Object.keys(tools).length) show(null);
      const name = own === "menu" ? "Menu" : own ? "Choose a game" : (sheet?.title ?? "");
      const held = focusedIn(node);
      if (name && !shown && !own) opener = active;
      node.hidden = !name;
      menu.hidden = own !== "menu";
      panel.draw(own ? null : sheet);
      setText(title, name);
      setAttributes(node, { "aria-label": name });
      if (name === shown) return;
      shown = name;
      body.scrollTo(0, 0);
      if (name && active) node.focus({ preventScroll: true });
      else if (held) opener?.focus({ preventScroll: true });
    },
  };
}
