// The keys: the panel's own, Escape, those that move the focus, and letters for the tools.

import type { Board } from "./board";
import { focusInPlace, isPointerClick } from "./dom";
import { NEVER_TWICE } from "./double-click";
import type { TableFocus } from "./focus";
import type { Selection } from "./selection";
import type { Sheets } from "./sheets";
import { drawsLeft } from "./stock";
import type { View } from "./view";

const TOOLS_BY_LETTER: Record<string, string> = { u: "undo", r: "redo", h: "hint" };

const hasCtrlOrMeta = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;

/** Return the name of the tool that a key is the shortcut for, if any. */
function toolFor(event: KeyboardEvent): string | undefined {
  const key = event.key.toLowerCase();
  if (!hasCtrlOrMeta(event)) return TOOLS_BY_LETTER[key];
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : undefined;
}

/** Let JupyterLab take this one key as a shortcut of its own. */
function letJupyterHandle(event: KeyboardEvent): void {
  for (const node of event.composedPath()) {
    if (!(node instanceof HTMLElement) || !node.dataset.lmSuppressShortcuts) continue;
    delete node.dataset.lmSuppressShortcuts;
    setTimeout(() => {
      node.dataset.lmSuppressShortcuts = "true";
    });
  }
}

interface Parts {
  board: Board;
  tableFocus: TableFocus;
  selection: Selection;
  sheets: Sheets;
}

export function bindKeyboard(root: HTMLElement, view: View, { board, tableFocus, selection, sheets }: Parts) {
  /** Return whether a key is being held, and the draws on their way already empty the stock. */
  function isHeldPastLastCard(event: KeyboardEvent): boolean {
    return event.repeat && drawsLeft(view) <= 0;
  }

  /** Send Python a key that the panel takes for itself, such as a rank. Return whether it was one. */
  function sendPanelKey(event: KeyboardEvent, target: HTMLElement): boolean {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const isShortcut = hasCtrlOrMeta(event) || event.altKey || (event.shiftKey && key === "Enter");
    const pressesButton = ["Enter", " "].includes(key) && target.matches("button, summary, a");
    if (isShortcut || pressesButton || sheets.isOpen()) return false;
    if (!view.table().panel?.keys.includes(key)) return false;
    if (!event.repeat || key.startsWith("Arrow")) view.send({ type: "key", key });
    focusInPlace(root);
    return true;
  }

  /** Close the sheet, or else put down the selected card, or else close the panel. */
  function closeTopmost(): void {
    if (sheets.isOpen()) sheets.close();
    else selection.putDown({ type: "close" });
  }

  function isUnwantedEnter(event: KeyboardEvent, target: HTMLElement): boolean {
    if (event.key !== "Enter") return false;
    // A habit from running cells, which must not play a card.
    if (event.shiftKey || hasCtrlOrMeta(event)) return true;
    // A key that is still held from the last card must not press the card or button that has taken the focus.
    if (event.repeat && target.matches(NEVER_TWICE)) return true;
    return target === board.stock && isHeldPastLastCard(event);
  }

  function useTool(tool: string, event: KeyboardEvent): void {
    if (event.repeat && tool === "hint") return;
    // An answer that is on its way may switch the tool on.
    const maySoonBeOn = view.pending().length > 0 && !event.repeat;
    if (view.table().tools[tool] || maySoonBeOn) view.send({ type: tool });
  }

  /** Act on a letter that stands for a tool or a draw. Return whether it was one. */
  function useShortcut(event: KeyboardEvent): boolean {
    const tool = toolFor(event);
    if (tool && tool in view.table().tools) {
      useTool(tool, event);
      return true;
    }
    if (event.key.toLowerCase() !== "d" || hasCtrlOrMeta(event)) return false;
    if (!isHeldPastLastCard(event)) selection.pick("stock");
    return true;
  }

  /** Act on a key. Return whether it was the board's, so that the browser must do nothing more with it. */
  function handleKey(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    // A field or a slider keeps its keys, and Escape may be ending an input method's word.
    if (target.matches("input, textarea") && (event.key !== "Escape" || event.isComposing)) return false;
    if (sendPanelKey(event, target) || isUnwantedEnter(event, target)) return true;
    if (event.key === "Escape") {
      if (!event.repeat) closeTopmost();
      return true;
    }
    if (event.altKey) return false;
    const next = tableFocus.nextFor(target, event.key);
    if (next) {
      next.focus();
      return true;
    }
    return !sheets.isOpen() && useShortcut(event);
  }

  root.addEventListener("keydown", (event) => {
    const isSave = event.key === "s" && hasCtrlOrMeta(event);
    if (isSave) return letJupyterHandle(event);
    // The host's other shortcuts would add, cut and run cells.
    event.stopPropagation();
    if (handleKey(event)) event.preventDefault();
  });
  // After a click, Enter must again be the panel's, and not press the same button.
  root.addEventListener("click", (event) => {
    const isOnTable = (event.target as HTMLElement).closest(".pw-stage, .pw-keypad, .pw-footer, [data-tool]");
    const panelTakesKeys = !sheets.isOpen() && view.table().panel?.keys.length;
    if (isPointerClick(event) && isOnTable && panelTakesKeys) focusInPlace(root);
  });
}
