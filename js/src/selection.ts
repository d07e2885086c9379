// Choosing cards. Clicks, keys and drops all come through here.

import { type Card, isFaceUp, isPlayable, partnersOf } from "./state";
import type { View } from "./view";

const TOTAL = 13;

export type Selection = ReturnType<typeof createSelection>;

export function createSelection(view: View, refused: (card: Card) => void) {
  const { label, value } = view.deck;
  let selected: Card | null = null;
  // A quick player clicks a card that an unanswered move will uncover. Such clicks wait, in order.
  let early: (Card | "stock")[] = [];

  const leaving = () => view.pending().flatMap((action) => (action.type === "remove" ? action.cards : []));
  const goesAlone = (card: Card) => view.table().removals.some((c) => c.length === 1 && c[0] === card);

  function remove(...cards: Card[]): void {
    selected = null;
    view.send({ type: "remove", cards });
  }

  function locked(): boolean {
    const { past, ending } = view.table();
    if (view.model.get("read_only")) view.say("This board is read-only.", true);
    else if (past) view.say("This is an earlier position. Choose “Try again from here” to play it.", true);
    else if (ending && !view.pending().length) view.say("The game is over.", true);
    else return false;
    return true;
  }

  function choose(card: Card): void {
    const table = view.table();
    const other = selected;
    if (!isPlayable(table, card)) {
      view.say(table.covered[card] ?? `${label(card)} has moved, so that click was not played.`, true);
      refused(card);
    } else if (card === other) {
      selected = null;
      view.say(`${label(card)} is no longer selected.`);
    } else if (goesAlone(card)) {
      remove(card);
    } else if (other && value(other) + value(card) === TOTAL) {
      remove(other, card);
    } else {
      selected = card;
      const chosen = `${label(card)} selected: it needs a partner worth ${TOTAL - value(card)}.`;
      const sum =
        other && `${value(other)} + ${value(card)} is ${value(other) + value(card)}, not ${TOTAL}. `;
      view.say((sum ?? "") + chosen, Boolean(sum));
    }
  }

  function pick(target: Card | "stock"): void {
    if (locked() || leaving().includes(target)) return;
    const unready = target !== "stock" && !isPlayable(view.table(), target) && leaving().length > 0;
    if (early.length || unready) {
      early.push(target);
    } else if (target === "stock") {
      selected = null;
      view.send({ type: "stock" });
    } else {
      choose(target);
    }
    view.redraw();
  }

  return {
    pick,
    leaving,
    goesAlone,
    selected: () => selected,
    canDrag: (card: Card) =>
      isPlayable(view.table(), card) && !view.model.get("read_only") && !view.table().past,
    partners: (card: Card) => partnersOf(view.table(), card),
    /** A drop is a click on the dragged card and then on its target. */
    drop(card: Card, target: Card | null): void {
      selected = null;
      pick(card);
      if (target && selected === card) pick(target);
    },
    clear(): boolean {
      const had = selected;
      selected = null;
      early = [];
      if (had) view.say(`${label(had)} is no longer selected.`);
      view.redraw();
      return Boolean(had);
    },
    /** The table has changed. */
    review(newGame: boolean): void {
      const table = view.table();
      if (newGame) early = [];
      if (selected && (newGame || table.past || table.ending || !isPlayable(table, selected)))
        selected = null;
    },
    /** Python has answered. */
    resume(): void {
      const clicks = early.filter((target) => target === "stock" || isFaceUp(view.table(), target));
      early = [];
      clicks.forEach(pick);
    },
  };
}
