// Tab visits the cards that can be played, the arrows visit all of them, and letters are shortcuts.

import type { Board } from "./board";
import type { Point } from "./cards";
import { focusedIn } from "./dom";
import type { Selection } from "./selection";
import type { Sheets } from "./sheets";
import type { View } from "./view";

const LETTERS: Record<string, string> = { u: "undo", r: "redo", h: "hint" };

interface Stop {
  node: HTMLElement;
  point: Point;
}

function nearest(stops: Stop[], [x, y]: Point): Stop | undefined {
  const distance = ({ point }: Stop) => Math.hypot(point[0] - x, 3 * (point[1] - y));
  return stops.toSorted((a, b) => distance(a) - distance(b))[0];
}

function passToHost(event: KeyboardEvent): void {
  for (const node of event.composedPath()) {
    if (!(node instanceof HTMLElement) || !node.dataset.lmSuppressShortcuts) continue;
    delete node.dataset.lmSuppressShortcuts;
    setTimeout(() => Object.assign(node.dataset, { lmSuppressShortcuts: "true" }));
  }
}

export function createKeyboard(view: View, board: Board, selection: Selection, sheets: Sheets) {
  /** In the order of reading. */
  function stops(): Stop[] {
    const { stock_at } = view.table();
    const all = [
      ...(stock_at ? [{ node: board.stock, point: stock_at }] : []),
      ...board.spots.filter((spot) => spot.card),
    ];
    return all.sort((a, b) => a.point[1] - b.point[1] || a.point[0] - b.point[0]);
  }

  const playable = () => stops().filter((stop) => stop.node.tabIndex === 0);
  const first = () => playable().find((stop) => stop.node === board.stock) ?? playable()[0];

  function step(from: HTMLElement, key: string): Stop | undefined {
    const all = stops();
    const index = all.findIndex((stop) => stop.node === from);
    const here = all[index];
    if (!here) return from.matches(".pw-root") && key.startsWith("Arrow") ? first() : undefined;
    const rows = (below: boolean) => all.filter((s) => (s.point[1] - here.point[1]) * (below ? 1 : -1) > 0);
    const next: Record<string, Stop | undefined> = {
      ArrowLeft: all.at(index - 1),
      ArrowRight: all[(index + 1) % all.length],
      ArrowUp: nearest(rows(false), here.point) ?? here,
      ArrowDown: nearest(rows(true), here.point) ?? here,
      Home: all[0],
      End: all.at(-1),
    };
    return next[key];
  }

  function toolFor(event: KeyboardEvent): string | undefined {
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) return LETTERS[key];
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : undefined;
  }

  /** A key that is held stops at the end of the pass. */
  function overshoots(event: KeyboardEvent): boolean {
    const { stock, drawn } = view.table();
    return event.repeat && view.pending().filter(({ type }) => type === "stock").length * drawn >= stock;
  }

  /** A key that the panel takes for itself, such as a rank. Python has them in order, however fast they come. */
  function forPanel(event: KeyboardEvent): boolean {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const presses =
      ["Enter", " "].includes(key) && (event.target as HTMLElement).matches("button, summary, a");
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key === "Enter"));
    if (!plain || presses || !sheets.node.hidden || !view.table().panel?.keys.includes(key)) return false;
    if (!event.repeat || key.startsWith("Arrow")) view.send({ type: "key", key });
    (event.currentTarget as HTMLElement).focus({ preventScroll: true });
    return true;
  }

  function handled(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    if (target.matches(".pw-side input")) return false;
    if (forPanel(event)) return true;
    if (event.key === "Escape") {
      if (!sheets.node.hidden) sheets.close();
      else if (!selection.clear()) view.send({ type: "close" });
      return true;
    }
    // A habit from running cells, which must not play a card.
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) return true;
    // A key that is still held from the last card must not press the button that has taken the focus.
    if (event.key === "Enter" && event.repeat && target.matches("[data-once]")) return true;
    const next = step(target, event.key);
    if (event.altKey || (!next && !sheets.node.hidden)) return false;
    const tool = toolFor(event);
    if (next) next.node.focus();
    else if (tool && tool in view.table().tools) {
      // An answer that is on its way may switch the tool on.
      const usable = view.table().tools[tool] || (view.pending().length > 0 && !event.repeat);
      if (usable && !(event.repeat && tool === "hint")) view.send({ type: tool });
    } else if (event.key.toLowerCase() === "d" && !event.ctrlKey && !event.metaKey) {
      if (!overshoots(event)) selection.pick("stock");
    } else return target === board.stock && event.key === "Enter" && overshoots(event);
    return true;
  }

  return {
    bind(root: HTMLElement): void {
      root.addEventListener("keydown", (event) => {
        if (event.key === "s" && (event.ctrlKey || event.metaKey)) return passToHost(event);
        // The host's other shortcuts would add, cut and run cells.
        event.stopPropagation();
        if (handled(event)) event.preventDefault();
      });
      // After a click, Enter must again be the panel's, and not press the same button.
      root.addEventListener("click", ({ detail, target }) => {
        const onTable = (target as HTMLElement).closest(".pw-stage, .pw-keypad, .pw-footer, [data-tool]");
        if (detail && onTable && sheets.node.hidden && view.table().panel?.keys.length)
          root.focus({ preventScroll: true });
      });
    },
    /** When the focused card or button has gone, the nearest playable card takes the focus. */
    rescueFocus(root: HTMLElement, lost: HTMLElement): void {
      const now = focusedIn(root);
      if (now && now !== lost) return;
      const from = board.spots.find((spot) => spot.node === lost)?.point;
      (((from && nearest(playable(), from)) ?? first())?.node ?? root).focus({ preventScroll: true });
    },
  };
}
