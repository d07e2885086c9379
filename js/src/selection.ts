// Choosing cards. Clicks, keys and drops all come through here; Python lists the moves, and has the words.

import type { Action, Connection } from "./protocol";
import type { Queue } from "./queue";
import type { Card } from "./state";
import type { View } from "./view";

export type Selection = ReturnType<typeof createSelection>;

const isMove = (action: Action) => action.type === "remove" || action.type === "stock";

export function createSelection(
  view: View,
  queue: Queue,
  connection: Connection,
  showRefusal: (card: Card) => void,
) {
  let selected: Card | null = null;

  const isPlayable = (card: Card) => view.table().playable.includes(card);
  const isOnTable = (card: Card) => view.table().pyramid.includes(card) || view.table().waste.includes(card);

  /** Return the cards of the removals that Python has not answered yet. */
  function leaving(): Card[] {
    return connection.pending().flatMap((action) => (action.type === "remove" && action.cards) || []);
  }

  /** Return the unanswered actions that may change the table. */
  function changesUnderWay(): Action[] {
    return connection.pending().filter((action) => action.type !== "select");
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
    connection.send({ type: "remove", cards });
  }

  function select(card: Card | null): void {
    selected = card;
    connection.send({ type: "select", card: card ?? "" });
  }

  /** Return the partner that a tap takes along with the option `one_tap`: the card's only one. */
  function oneTapPartner(card: Card): Card | undefined {
    if (!view.isOn("one_tap") || card === selected) return undefined;
    const all = partners(card);
    return all.length === 1 ? all[0] : undefined;
  }

  /** Return whether a click on a card may mean something else once Python has answered. */
  function dependsOnAnswers(card: Card, isDragged: boolean): boolean {
    const changes = changesUnderWay();
    if (!changes.length) return false;
    if (!changes.every(isMove) || leaving().includes(card) || !isPlayable(card)) return true;
    // A move takes cards away and uncovers others, but never parts two that pair.
    if (goesAlone(card) || (selected && partners(selected).includes(card))) return false;
    return selected !== null || (view.isOn("one_tap") && !isDragged);
  }

  function pickNow(card: Card, isDragged: boolean): void {
    const partner = isDragged ? undefined : oneTapPartner(card);
    if (!isPlayable(card)) {
      connection.send({ type: "select", card }); // Python answers with the reason
      showRefusal(card);
    } else if (goesAlone(card)) remove(card);
    else if (selected && partners(selected).includes(card)) remove(selected, card);
    else if (partner) remove(card, partner);
    else select(card === selected ? null : card);
  }

  /** Queue what a card is to do. It is dropped if the card or its game has gone by its turn. */
  function queueCard(card: Card, isDragged: boolean, act: () => void): void {
    queue.add({
      cards: [card],
      mustWait: () => dependsOnAnswers(card, isDragged),
      carryOut(game) {
        const isThere = isOnTable(card) || card === view.table().stock_top;
        if (isThere && game === view.table().game) act();
      },
    });
  }

  function turnStock(): void {
    const action = { type: "stock" };
    queue.add({
      action,
      carryOut(game) {
        selected = null;
        connection.send(action, game);
      },
    });
  }

  return {
    leaving,
    goesAlone,
    partners,
    isPlayable,
    selected: () => selected,
    /** Return whether a card is selected, or a click on it waits for its turn. */
    isPicked: (card: Card) => card === selected || queue.cards().includes(card),
    /** Return whether a card is playable, or an answer that is on its way may make it so. */
    canDrag: (card: Card) => isPlayable(card) || changesUnderWay().length > 0,
    /** Act on a click on a card or the stock: select, put down, remove or draw. */
    pick(target: Card | "stock"): void {
      if (target === "stock") turnStock();
      else queueCard(target, false, () => pickNow(target, false));
      view.redraw();
    },
    /** Act on a drop as on a click on the dragged card and then on its target. */
    drop(card: Card, target: Card | null): void {
      queueCard(card, true, () => {
        if (selected === card) return;
        if (selected) select(null);
        pickNow(card, true);
      });
      if (target) {
        queueCard(target, true, () => {
          if (selected === card) pickNow(target, true);
        });
      }
      view.redraw();
    },
    /** Put down the selected card. If there is none, send the action `otherwise`. */
    putDown(otherwise?: Action): void {
      queue.add({
        carryOut(game) {
          if (selected) select(null);
          else if (otherwise) connection.send(otherwise, game);
        },
      });
      view.redraw();
    },
    /** After the table has changed, forget the selected card if it no longer applies. */
    forgetIfStale(isNewGame: boolean): void {
      if (selected && (isNewGame || !isPlayable(selected))) selected = null;
    },
  };
}
