// The table: a button for each place that a card can lie in.

import { place } from "./cards";
import { button, make, setAttributes, setText } from "./dom";
import type { Selection } from "./selection";
import { type Card, isPlayable, type Point, type Table } from "./state";
import type { View } from "./view";

export interface Spot {
  node: HTMLButtonElement;
  point: Point;
  where: string;
  card: Card | null;
  holds(table: Table): Card | null;
}

export type Board = ReturnType<typeof createBoard>;

export function createBoard(view: View, selection: Selection, lookThroughWaste: () => void) {
  const { deck, model } = view;
  const { art } = deck;

  function spot(point: Point, where: string, holds: Spot["holds"]): Spot {
    const node = place(make("button", { type: "button", class: "pw-card", hidden: true }), point);
    return { node, point, where, card: null, holds };
  }

  const stockTop = spot(art.stock, "top of the stock", (table) => table.stock_top);
  const spots = [
    stockTop,
    spot(art.waste, "top of the waste", (table) => table.waste.at(-1) ?? null),
    ...art.slots.map((point, slot) =>
      spot(point, `row ${(art.rows[slot] ?? 0) + 1}`, (table) => table.pyramid[slot] ?? null),
    ),
  ];
  const space = (point: Point) => place(make("span", { class: "pw-space", "aria-hidden": "true" }), point);
  const under = { stock: place(deck.picture(null), art.stock), waste: place(deck.picture(null), art.waste) };
  const stock = place(
    button("", () => selection.pick("stock"), { "data-stock": true }),
    art.stock,
  );
  const stockCount = place(make("span", { class: "pw-count" }), art.stock);
  const wasteCount = place(button("", lookThroughWaste, { class: "pw-count" }), art.waste);
  const wasteSpace = space(art.waste);
  const cleared = space(art.cleared);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": "The cards" },
    space(art.stock),
    wasteSpace,
    cleared,
    place(make("span", { class: "pw-count", "aria-hidden": "true" }, "Cleared"), art.cleared),
    under.stock,
    under.waste,
    stock,
    stockCount,
    ...spots.slice(0, 2).map((pile) => pile.node),
    wasteCount,
    ...spots.slice(2).map((slot) => slot.node),
  );
  node.style.setProperty("--card-width", String(art.card[0]));
  node.style.setProperty("--card-height", String(art.card[1]));

  function drawSpot(spot: Spot, table: Table, lit: Card[]): void {
    const card = spot.holds(table);
    if (card && card !== spot.card) deck.paint(spot.node, card);
    spot.card = card;
    setAttributes(spot.node, { hidden: !card, "data-card": card });
    if (!card) return;
    const playable = isPlayable(table, card);
    const mark = table.panel?.marks[card];
    const states = [playable ? "available" : "covered", lit.includes(card) && "has a move", mark && "marked"];
    setAttributes(spot.node, {
      "aria-label": [deck.name(card), spot.where, ...states.filter(Boolean)].join(", "),
      "aria-pressed": String(selection.selected() === card),
      tabindex: playable ? 0 : -1,
      "data-covered": !playable,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card),
      "data-mark": mark,
    });
  }

  function drawStock(table: Table): void {
    const look = table.stock_top ? "pw-count pw-draw" : table.stock ? "pw-card" : "pw-space";
    if (stock.className !== look && look === "pw-card") deck.paint(stock, null);
    stock.className = look;
    if (table.stock_top) setText(stock, `Draw ${table.stock}`);
    else if (!table.stock) setText(stock, table.turn ? "Redeal" : "Empty");
    const empty = table.turn ? "Redeal: turn the waste over" : "Empty stock, no redeal";
    setAttributes(stock, {
      "aria-label": table.stock ? `Draw, ${table.stock} left in the stock` : empty,
      "data-redeal": table.turn === "redeal",
      "data-mark": table.panel?.marks.stock,
    });
    setText(stockCount, `Stock ${table.stock}`);
    stockCount.hidden = Boolean(table.stock_top);
    under.stock.hidden = table.stock < 2;
  }

  function drawWaste(table: Table): void {
    const buried = table.waste.at(-2);
    if (buried) deck.paint(under.waste, buried);
    under.waste.hidden = !buried;
    setText(wasteCount, `Waste ${table.waste.length}`);
    setAttributes(wasteCount, { title: "Look through the waste" });
    const mark = table.panel?.marks.waste;
    setAttributes(wasteSpace, { "data-mark": mark });
    if (mark && spots[1]?.card) spots[1].node.dataset.mark ??= mark;
  }

  /** With a card selected, its partners; with none, every card that has a move. */
  function litCards(table: Table): Card[] {
    const selected = selection.selected();
    if (!model.get("show_partners") || table.past) return [];
    return selected ? selection.partners(selected) : table.removals.flat();
  }

  return {
    node,
    spots,
    stock,
    wasteCount,
    spotOf: (card: Card) => spots.find((spot) => spot.card === card),
    /** How far down the table the cards and the piles' labels reach. */
    lowestEdge: () =>
      Math.max(art.slots[1]?.[1] ?? 0, ...spots.map((s) => (s.card ? s.point[1] : 0))) + art.card[1],
    draw(): void {
      const table = view.table();
      const lit = litCards(table);
      node.style.setProperty("--height", String(table.height));
      for (const spot of spots) drawSpot(spot, table, lit);
      drawStock(table);
      drawWaste(table);
      setText(cleared, String(table.cleared));
    },
  };
}
