// What lies over the panel for a moment: the menu, or a sheet that Python fills.

import { createChooser, type Form } from "./chooser";
import type { Controls } from "./controls";
import { focusedIn, isShown, make, onChange, setAttributes, setText, showOpenedFolds } from "./dom";
import { createPanel } from "./panel";
import { closeButton } from "./side";
import type { Chooser } from "./state";
import type { View } from "./view";

export type Sheets = ReturnType<typeof createSheets>;

export function createSheets(view: View, { menu, more }: Controls) {
  const title = make("strong");
  const panel = createPanel(view, "pw-sheet-panel");
  const body = make(
    "div",
    { class: "pw-body", tabindex: 0, role: "group", "aria-label": view.words("contents") },
    menu,
    panel.node,
  );
  const top = make("div", { class: "pw-top" }, title, closeButton(view, close));
  const node = make(
    "div",
    { class: "pw-sheet", role: "dialog", tabindex: -1, hidden: true },
    top,
    body,
    panel.footer,
  );
  showOpenedFolds(body);
  let menuOpen = false;
  let form: Form | null = null;
  let opener: HTMLElement | null = null;
  let shown = "";

  const drawForm = onChange((chooser: Chooser | null) => {
    form?.node.remove();
    form?.footer.remove();
    form = chooser && createChooser(view, chooser);
    if (!form) return;
    body.append(form.node);
    node.append(form.footer);
  });

  function showMenu(open: boolean): void {
    if (view.table().sheet) view.send({ type: "close" });
    menuOpen = open;
    view.redraw();
  }

  function close(): void {
    showMenu(false);
  }

  return {
    node,
    close,
    isMenu: () => menuOpen,
    toggleMenu: () => showMenu(!menuOpen),
    closeMenu(): void {
      menuOpen = false;
    },
    /** Gives whether a form was there to show the complaint. */
    complain(words: string): boolean {
      form?.complain(words);
      return Boolean(form);
    },
    /** `active` is what had the focus, if that was in this board. */
    draw(active: HTMLElement | null): void {
      menuOpen &&= Object.keys(view.table().tools).length > 0;
      const sheet = menuOpen ? null : view.table().sheet;
      const name = menuOpen ? view.words("menu") : (sheet?.title ?? "");
      const held = focusedIn(node);
      if (name && !shown) opener = menuOpen ? more : active;
      node.hidden = !name;
      menu.hidden = !menuOpen;
      drawForm(sheet?.chooser ?? null);
      panel.draw(form ? null : sheet);
      setText(title, name);
      setAttributes(node, { "aria-label": name });
      if (name === shown) return;
      shown = name;
      body.scrollTo(0, 0);
      if (name && active) node.focus({ preventScroll: true });
      else if (held && opener && isShown(opener)) opener.focus({ preventScroll: true });
    },
  };
}
