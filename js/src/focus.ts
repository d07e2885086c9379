// Moving the focus over the table. Tab visits the cards that can be played, and the arrows visit all of them.
// The focus is never left on something that has gone, or on a table where nothing can be played any more.

import type { Board } from "./board";
import type { Point } from "./cards";
import { focusedIn, focusInPlace, isShown } from "./dom";
import type { Sheets } from "./sheets";
import type { createSide } from "./side";
import type { View } from "./view";

/** A card or the stock. */
interface Target {
  node: HTMLElement;
  point: Point;
}

export type TableFocus = ReturnType<typeof createTableFocus>;

/** Return the nearest target. Height counts three times, so that one in the nearest row is preferred. */
function nearest(targets: Target[], [x, y]: Point): Target | undefined {
  const distance = ({ point }: Target) => Math.hypot(point[0] - x, 3 * (point[1] - y));
  return targets.toSorted((a, b) => distance(a) - distance(b))[0];
}

export function createTableFocus(view: View, board: Board) {
  function targetsInReadingOrder(): Target[] {
    const targets: Target[] = board.spots.filter((spot) => spot.card);
    const { stock_at } = view.table();
    if (stock_at) targets.unshift({ node: board.stock, point: stock_at });
    return targets.sort((a, b) => a.point[1] - b.point[1] || a.point[0] - b.point[0]);
  }

  function playableTargets(): Target[] {
    return targetsInReadingOrder().filter((target) => target.node.tabIndex === 0);
  }

  function firstTarget(): Target | undefined {
    const playable = playableTargets();
    return playable.find((target) => target.node === board.stock) ?? playable[0];
  }

  return {
    /** Return the card or stock that a key leads to from an element, if it is a key that moves the focus. */
    nextFor(from: HTMLElement, key: string): HTMLElement | undefined {
      if (from.matches(".pw-root")) return key.startsWith("Arrow") ? firstTarget()?.node : undefined;
      const targets = targetsInReadingOrder();
      const index = targets.findIndex((target) => target.node === from);
      const here = targets[index];
      if (!here) return undefined;
      const above = targets.filter((target) => target.point[1] < here.point[1]);
      const below = targets.filter((target) => target.point[1] > here.point[1]);
      const next: Record<string, Target | undefined> = {
        ArrowLeft: targets.at(index - 1),
        ArrowRight: targets[(index + 1) % targets.length],
        ArrowUp: nearest(above, here.point) ?? here,
        ArrowDown: nearest(below, here.point) ?? here,
        Home: targets[0],
        End: targets.at(-1),
      };
      return next[key]?.node;
    },
    /** Return the playable card that is nearest to a card that has gone; for anything else, the first. */
    nearestTo(lost: HTMLElement): HTMLElement | undefined {
      const lostPoint = board.spots.find((spot) => spot.node === lost)?.point;
      const target = lostPoint ? nearest(playableTargets(), lostPoint) : firstTarget();
      return target?.node;
    },
  };
}

interface Parts {
  board: Board;
  tableFocus: TableFocus;
  side: ReturnType<typeof createSide>;
  sheets: Sheets;
}

/** Return a function to call after each drawing, with what had the focus before it if that was in `root`. */
export function createFocusKeeper(root: HTMLElement, view: View, { board, tableFocus, side, sheets }: Parts) {
  let hadEnded = false;
  let wasTableDead = false;

  /** Return where the focus goes from something that is of no more use. */
  function successorOf(lost: HTMLElement, isTableDead: boolean): HTMLElement {
    if (sheets.isOpen()) return sheets.node;
    if (isTableDead) return [side.ending, side.panel].find(isShown) ?? root;
    if (!board.node.contains(lost) && isShown(side.panel)) return side.panel;
    return tableFocus.nearestTo(lost) ?? root;
  }

  return (before: HTMLElement | null): void => {
    const { ending, playable, turn } = view.table();
    // An ending that can be closed only says that a game which goes on is lost.
    const hasEnded = ending !== null && !ending.closable;
    const isTableDead = hasEnded || (!playable.length && !turn);
    const hasJustEnded = hasEnded && !hadEnded;
    const hasJustDied = isTableDead && !wasTableDead;
    hadEnded = hasEnded;
    wasTableDead = isTableDead;
    const requested = side.takeFocusRequest();
    if (!before) return;
    // The ending itself takes the focus, not its button: one Enter too many must not deal a new game.
    if (hasJustEnded) focusInPlace(side.ending);
    else if (requested) focusInPlace(requested);
    const now = focusedIn(root);
    const isOfNoUse = !now || !isShown(now) || (hasJustDied && board.node.contains(now));
    if (isOfNoUse) focusInPlace(successorOf(now ?? before, isTableDead));
  };
}
