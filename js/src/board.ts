// The table: a button for each place that a card can lie in.

import { NO_CARD, place } from "./cards";
import { make, setAttributes, setText, setVariable } from "./dom";
import { createPile } from "./pile";
import type { Selection } from "./selection";
import { createShapes } from "./shapes";
import { createOutline, createSpot, type Spot } from "./spots";
import type { Card, Snapshot } from "./state";
import { createStock } from "./stock";
import type { View } from "./view";

const MAX_PILES = 8;

export type Board = ReturnType<typeof createBoard>;

export function createBoard(view: View, selection: Selection) {
  const { deck, words } = view;
  const { art } = deck;

  const stock = createStock(view, () => selection.pick("stock"));
  const stockTop = createSpot(
    () => words("stock_top"),
    ({ stock_top, stock_at }) => (stock_top && stock_at ? [stock_top, stock_at] : null),
  );
  const piles = Array.from({ length: MAX_PILES }, (_, index) => createPile(view, index));
  const pileSpots = piles.flatMap((pile) => pile.spots);
  const pyramidSpots = art.slots.map((point, slot) =>
    createSpot(
      () => words("row", { number: (art.rows[slot] ?? 0) + 1 }),
      (table) => (table.pyramid[slot] ? [table.pyramid[slot], point] : null),
    ),
  );
  const spots = [stockTop, ...pileSpots, ...pyramidSpots];
  const cleared = createOutline();
  const clearedLabel = make(
    "span",
    { class: "pw-count pw-pile-name pw-cleared-name", "aria-hidden": "true" },
    words("cleared"),
  );
  const shapes = createShapes(view);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": words("cards") },
    cleared,
    clearedLabel,
    ...stock.nodes,
    stockTop.node,
    ...piles.flatMap((pile) => pile.nodes),
    ...pyramidSpots.map((spot) => spot.node),
    ...shapes.nodes,
  );
  setVariable(node, "--card-width", art.card[0]);
  setVariable(node, "--card-height", art.card[1]);

  /** Return the colour of a card's ring. The waste's top card wears a ring that is on the waste. */
  function markOf(card: Card, spot: Spot, table: Snapshot): string | undefined {
    return table.marks[card] ?? (spot === piles[0]?.top ? table.marks.waste : undefined);
  }

  /** Return a card's spoken name, with the value that its painted face shows: "Queen of hearts, Q = 12". */
  function nameWithValue(card: Card, face: HTMLElement): string {
    const printed = face.textContent?.split(" ") ?? [];
    return printed.length > 1 ? `${deck.name(card)}, ${printed.join(" = ")}` : deck.name(card);
  }

  function drawSpot(spot: Spot, table: Snapshot, lit: Card[]): void {
    const [card, point] = spot.cardIn(table) ?? [null, spot.point];
    spot.card = card;
    spot.point = point;
    place(spot.node, point);
    setAttributes(spot.node, { hidden: !card, "data-card": card });
    if (!card) {
      deck.paint(spot.node, NO_CARD);
      return;
    }
    const mark = markOf(card, spot, table);
    deck.paint(spot.node, card, { mark, values: view.isOn("show_values") });
    const isFree = table.available.includes(card) || table.playable.includes(card);
    const label = [nameWithValue(card, spot.node), spot.spokenPlace(table)];
    label.push(words(isFree ? "available" : "covered"));
    if (lit.includes(card)) label.push(words("has_move"));
    setAttributes(spot.node, {
      "aria-label": deck.withMark(label.join(", "), mark),
      "aria-pressed": String(selection.isPicked(card)),
      tabindex: isFree ? 0 : -1,
      "data-covered": !isFree,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card),
    });
  }

  function drawCleared(table: Snapshot): void {
    setText(cleared, String(table.gone.length));
    for (const part of [cleared, clearedLabel]) {
      place(part, table.cleared_at ?? art.corners[1]);
      setAttributes(part, { hidden: !table.cleared_at });
    }
  }

  /** Return the selected card's partners or, with none selected, every card that has a move. */
  function litCards(table: Snapshot): Card[] {
    if (!view.isOn("show_partners")) return [];
    const selected = selection.selected();
    return selected ? selection.partners(selected) : table.removals.flat();
  }

  /** Return what stands for a card that is out of sight: its pile's top card, the cleared cards or the stock. */
  function pileHolding(card: Card, table: Snapshot): HTMLElement | undefined {
    if (!table.waste.includes(card)) return table.gone.includes(card) ? cleared : stock.button;
    // `waste` lists the first pile's cards last.
    let fromTheEnd = table.waste.length - 1 - table.waste.indexOf(card);
    for (const [index, { size }] of table.piles.entries()) {
      if (fromTheEnd < size) return piles[index]?.top.node;
      fromTheEnd -= size;
    }
    return undefined;
  }

  return {
    node,
    spots,
    pyramidSpots,
    pileSpots,
    stock: stock.button,
    spotOf: (card: Card) => spots.find((spot) => spot.card === card),
    /** Point out a card that a text names, or the pile that hides it. Null points out none. */
    pointOut(card: Card | null): void {
      for (const found of node.querySelectorAll("[data-found]")) found.removeAttribute("data-found");
      const found = card && (node.querySelector(`[data-card="${card}"]`) ?? pileHolding(card, view.table()));
      if (found) setAttributes(found, { "data-found": true });
      setAttributes(node, { "data-pointing": Boolean(found) });
    },
    draw(): void {
      const table = view.table();
      const lit = litCards(table);
      for (const spot of spots) drawSpot(spot, table, lit);
      stock.draw(table);
      for (const pile of piles) pile.draw(table);
      drawCleared(table);
      shapes.draw();
    },
  };
}
