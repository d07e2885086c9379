// Choosing cards. Clicks, keys and drops all come through here; Python lists the moves, and has the words.

import type { Card } from "./state";
import type { View } from "./view";

export type Selection = ReturnType<typeof createSelection>;

export function createSelection(view: View, refused: (card: Card) => void) {
  let selected: Card | null = null;
  // A quick player clicks a card that an unanswered move will uncover. Such clicks wait, in order.
  let early: (Card | "stock")[] = [];

  const leaving = () => view.pending().flatMap((action) => action.cards ?? []);
  const goesAlone = (card: Card) => view.table().removals.some((c) => c.length === 1 && c[0] === card);
  const isPlayable = (card: Card) => view.table().playable.includes(card);
  const isFaceUp = (card: Card) => [...view.table().pyramid, ...view.table().available].includes(card);
  const partners = (card: Card) =>
    view.table().removals.flatMap((cards) => (cards.includes(card) ? cards.filter((c) => c !== card) : []));

  function remove(...cards: Card[]): void {
    selected = null;
    view.send({ type: "remove", cards });
  }

  function hold(card: Card | null): void {
    selected = card;
    view.send({ type: "select", card: card ?? "" });
  }

  /** With the option, a tap takes the card's only partner along. A drag never does. */
  function choose(card: Card, tapped: boolean): void {
    const [partner, rival] = tapped && card !== selected && view.isOn("one_tap") ? partners(card) : [];
    if (!isPlayable(card)) {
      view.send({ type: "select", card });
      refused(card);
    } else if (goesAlone(card)) remove(card);
    else if (selected && partners(selected).includes(card)) remove(selected, card);
    else if (partner && !rival) remove(card, partner);
    else hold(card === selected ? null : card);
  }

  function pick(target: Card | "stock", tapped = true): void {
    if (leaving().includes(target)) return;
    const unready = target !== "stock" && !isPlayable(target) && leaving().length > 0;
    if (early.length || unready) {
      early.push(target);
    } else if (target === "stock") {
      selected = null;
      view.send({ type: "stock" });
    } else {
      choose(target, tapped);
    }
    view.redraw();
  }

  return {
    pick,
    leaving,
    goesAlone,
    partners,
    selected: () => selected,
    canDrag: isPlayable,
    /** A drop is a click on the dragged card and then on its target. */
    drop(card: Card, target: Card | null): void {
      if (selected !== card) {
        if (selected) hold(null);
        pick(card, false);
      }
      if (target && selected === card) pick(target, false);
    },
    clear(): boolean {
      const had = selected;
      early = [];
      if (had) hold(null);
      view.redraw();
      return Boolean(had);
    },
    /** The table has changed. */
    review(newGame: boolean): void {
      if (newGame) early = [];
      if (selected && (newGame || !isPlayable(selected))) selected = null;
    },
    /** Python has answered. */
    resume(): void {
      const clicks = early.filter((target) => target === "stock" || isFaceUp(target));
      early = [];
      for (const target of clicks) pick(target);
    },
  };
}
