// Choosing cards. Clicks, keys and drops all come through here; Python lists the moves, and has the words.

import type { Card } from "./state";
import type { View } from "./view";

export type Selection = ReturnType<typeof createSelection>;

export function createSelection(view: View, showRefusal: (card: Card) => void) {
  let selected: Card | null = null;
  // A quick player clicks a card that an unanswered move will uncover. Such clicks wait, in order.
  let waitingClicks: (Card | "stock")[] = [];

  const isPlayable = (card: Card) => view.table().playable.includes(card);
  const isFaceUp = (card: Card) =>
    view.table().pyramid.includes(card) || view.table().available.includes(card);

  /** Return the cards of the removals that Python has not answered yet. */
  function leaving(): Card[] {
    return view.pending().flatMap((action) => action.cards ?? []);
  }

  function goesAlone(card: Card): boolean {
    return view.table().removals.some((cards) => cards.length === 1 && cards[0] === card);
  }

  /** Return the cards that can be removed with this one now. */
  function partners(card: Card): Card[] {
    const removals = view.table().removals.filter((cards) => cards.includes(card));
    return removals.flat().filter((other) => other !== card);
  }

  function remove(...cards: Card[]): void {
    selected = null;
    view.send({ type: "remove", cards });
  }

  function select(card: Card | null): void {
    selected = card;
    view.send({ type: "select", card: card ?? "" });
  }

  /** Return the partner that a tap takes along with the option `one_tap`: the card's only one. */
  function oneTapPartner(card: Card): Card | undefined {
    if (!view.isOn("one_tap") || card === selected) return undefined;
    const all = partners(card);
    return all.length === 1 ? all[0] : undefined;
  }

  function pickCard(card: Card, isDragged: boolean): void {
    const partner = isDragged ? undefined : oneTapPartner(card);
    if (!isPlayable(card)) {
      view.send({ type: "select", card }); // Python answers with the reason
      showRefusal(card);
    } else if (goesAlone(card)) remove(card);
    else if (selected && partners(selected).includes(card)) remove(selected, card);
    else if (partner) remove(card, partner);
    else select(card === selected ? null : card);
  }

  /** Act on a click on a card or the stock: select, put down, remove or draw. */
  function pick(target: Card | "stock", { isDragged = false } = {}): void {
    if (leaving().includes(target)) return;
    const maySoonBePlayable = target !== "stock" && !isPlayable(target) && leaving().length > 0;
    if (waitingClicks.length || maySoonBePlayable) {
      waitingClicks.push(target);
    } else if (target === "stock") {
      selected = null;
      view.send({ type: "stock" });
    } else {
      pickCard(target, isDragged);
    }
    view.redraw();
  }

  return {
    pick,
    leaving,
    goesAlone,
    partners,
    isPlayable,
    selected: () => selected,
    /** Act on a drop as on a click on the dragged card and then on its target. */
    drop(card: Card, target: Card | null): void {
      if (selected !== card) {
        if (selected) select(null);
        pick(card, { isDragged: true });
      }
      if (target && selected === card) pick(target, { isDragged: true });
    },
    /** Put down the selected card, and return whether there was one. */
    clear(): boolean {
      const hadCard = selected !== null;
      waitingClicks = [];
      if (hadCard) select(null);
      view.redraw();
      return hadCard;
    },
    /** After the table has changed, forget the selected card and the waiting clicks if they no longer apply. */
    forgetIfStale(isNewGame: boolean): void {
      if (isNewGame) waitingClicks = [];
      if (selected && (isNewGame || !isPlayable(selected))) selected = null;
    },
    /** After an answer, act on the clicks that were waiting for it. */
    playWaitingClicks(): void {
      const clicks = waitingClicks.filter((target) => target === "stock" || isFaceUp(target));
      waitingClicks = [];
      for (const target of clicks) pick(target);
    },
  };
}
