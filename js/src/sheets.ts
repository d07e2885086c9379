// What lies over the panel for a moment: the menu, or a sheet that Python fills.

import { createCloseButton } from "./buttons";
import { createChooser, type Form } from "./chooser";
import type { Controls } from "./controls";
import { focusedIn, focusInPlace, isShown, make, setAttributes, setText, whenChanged } from "./dom";
import { scrollToOpenedFolds } from "./fold";
import { createPanel } from "./panel";
import type { Chooser } from "./state";
import type { View } from "./view";

export type Sheets = ReturnType<typeof createSheets>;

export function createSheets(view: View, { menu, moreButton }: Controls) {
  const title = make("strong");
  const panel = createPanel(view, "pw-sheet-panel");
  const body = make(
    "div",
    { class: "pw-body", tabindex: 0, role: "group", "aria-label": view.words("contents") },
    menu,
    panel.node,
  );
  const top = make("div", { class: "pw-top" }, title, createCloseButton(view, close));
  const node = make(
    "div",
    { class: "pw-sheet", role: "dialog", tabindex: -1, hidden: true },
    top,
    body,
    panel.footer,
  );
  scrollToOpenedFolds(body);
  let isMenuOpen = false;
  let form: Form | null = null;
  /** What gets the focus back when the sheet closes. */
  let opener: HTMLElement | null = null;
  let shownTitle = "";

  const drawForm = whenChanged((chooser: Chooser | null) => {
    form?.node.remove();
    form?.footer.remove();
    form = chooser && createChooser(view, chooser);
    if (!form) return;
    body.append(form.node);
    node.append(form.footer);
  });

  /** Close Python's sheet if one is open, and open or close the menu. */
  function setMenuOpen(open: boolean): void {
    if (view.table().sheet) view.send({ type: "close" });
    isMenuOpen = open;
    view.redraw();
  }

  function close(): void {
    setMenuOpen(false);
  }

  return {
    node,
    close,
    isOpen: () => !node.hidden,
    isMenuOpen: () => isMenuOpen,
    toggleMenu: () => setMenuOpen(!isMenuOpen),
    closeMenu(): void {
      isMenuOpen = false;
    },
    form: () => form,
    /** `focused` is what had the focus, if that was in this board. */
    draw(focused: HTMLElement | null): void {
      if (!Object.keys(view.table().tools).length) isMenuOpen = false;
      const sheet = isMenuOpen ? null : view.table().sheet;
      const newTitle = isMenuOpen ? view.words("menu") : (sheet?.title ?? "");
      const hadFocus = focusedIn(node) !== null;
      if (newTitle && !shownTitle) opener = isMenuOpen ? moreButton : focused;
      setAttributes(node, { hidden: !newTitle });
      setAttributes(menu, { hidden: !isMenuOpen });
      drawForm(sheet?.chooser ?? null);
      panel.draw(form ? null : sheet);
      setText(title, newTitle);
      setAttributes(node, { "aria-label": newTitle });
      if (newTitle === shownTitle) return;
      shownTitle = newTitle;
      body.scrollTo(0, 0);
      if (newTitle && focused) focusInPlace(node);
      else if (hadFocus && opener && isShown(opener)) focusInPlace(opener);
    },
  };
}
