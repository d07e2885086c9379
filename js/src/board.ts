// The table: a button for each place that a card can lie in.

import { type Point, place } from "./cards";
import { button, make, onChange, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Selection } from "./selection";
import { createShapes } from "./shapes";
import type { Card, Snapshot } from "./state";
import type { View } from "./view";

export interface Spot {
  node: HTMLButtonElement;
  point: Point;
  where: string;
  card: Card | null;
  holds(table: Snapshot): Card | null;
}

export type Board = ReturnType<typeof createBoard>;

export function createBoard(view: View, selection: Selection) {
  const { deck, words } = view;
  const { art } = deck;

  function spot(point: Point, where: string, holds: Spot["holds"]): Spot {
    const node = place(make("button", { type: "button", class: "pw-card", hidden: true }), point);
    return { node, point, where, card: null, holds };
  }

  const wasteTop = spot(art.waste, words("waste_top"), (table) => table.waste.at(-1) ?? null);
  const spots = [
    spot(art.stock, words("stock_top"), (table) => table.stock_top),
    wasteTop,
    ...art.slots.map((point, slot) =>
      spot(
        point,
        words("row", { number: (art.rows[slot] ?? 0) + 1 }),
        (table) => table.pyramid[slot] ?? null,
      ),
    ),
  ];
  const space = (point: Point) => place(make("span", { class: "pw-space", "aria-hidden": "true" }), point);
  const under = { stock: place(deck.picture(null), art.stock), waste: place(deck.picture(null), art.waste) };
  const stock = place(
    button("", () => selection.pick("stock"), { "data-stock": true }),
    art.stock,
  );
  const stockCount = place(make("span", { class: "pw-count" }), art.stock);
  const look = { class: "pw-count", title: words("piles") };
  const wasteCount = place(
    button("", () => view.send({ type: "piles" }), look),
    art.waste,
  );
  const wasteSpace = space(art.waste);
  const cleared = space(art.cleared);
  const clearedLabel = place(
    make("span", { class: "pw-count pw-pile-name", "aria-hidden": "true" }, words("cleared")),
    art.cleared,
  );
  const shapes = createShapes(view);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": words("cards") },
    space(art.stock),
    wasteSpace,
    cleared,
    clearedLabel,
    under.stock,
    under.waste,
    stock,
    stockCount,
    ...spots.slice(0, 2).map((pile) => pile.node),
    wasteCount,
    ...spots.slice(2).map((slot) => slot.node),
    ...shapes.nodes,
  );
  node.style.setProperty("--card-width", String(art.card[0]));
  node.style.setProperty("--card-height", String(art.card[1]));

  const counted = (name: string, count: number) =>
    make("span", {}, make("span", { class: "pw-pile-name" }, `${name} `), make("b", {}, String(count)));

  function drawSpot(spot: Spot, table: Snapshot, lit: Card[]): void {
    const card = spot.holds(table);
    spot.card = card;
    setAttributes(spot.node, { hidden: !card, "data-card": card });
    const mark = card
      ? (table.marks[card] ?? (spot === wasteTop ? table.marks.waste : undefined))
      : undefined;
    deck.paint(spot.node, card ?? "", { mark, values: view.isOn("show_values") });
    if (!card) return;
    // The name says all that the face does: "Q = 12".
    const printed = spot.node.textContent?.split(" ") ?? [];
    const worth = printed.length > 1 ? `, ${printed.join(" = ")}` : "";
    const free = table.available.includes(card) || table.playable.includes(card);
    const states = [
      words(free ? "available" : "covered"),
      ...(lit.includes(card) ? [words("has_move")] : []),
    ];
    setAttributes(spot.node, {
      "aria-label": deck.marked([deck.name(card) + worth, spot.where, ...states].join(", "), mark),
      "aria-pressed": String(selection.selected() === card),
      tabindex: free ? 0 : -1,
      "data-covered": !free,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card),
    });
  }

  const drawStock = onChange(([count, open, turn, mark]: [number, boolean, string | null, string?]) => {
    const face = make("span", { class: "pw-ring" });
    deck.paint(face, count ? null : "", { mark });
    const empty = turn ? [icon("restart"), words("redeal")] : [words("empty")];
    stock.className = open ? "pw-count pw-draw" : count ? "pw-card" : "pw-space";
    stock.replaceChildren(...(open ? [counted(words("draw"), count)] : count ? [face] : [...empty, face]));
    const none = turn ? "redeal_label" : "empty_label";
    const label = words(count ? (open ? "open_draw_label" : "draw_label") : none, { count });
    setAttributes(stock, { "aria-label": deck.marked(label, mark), "data-mark": mark });
    stockCount.replaceChildren(counted(words("stock"), count));
    stockCount.hidden = open;
    under.stock.hidden = count < 2;
  });

  const drawWaste = onChange(([waste, mark]: [Card[], string?]) => {
    const buried = waste.at(-2);
    if (buried) deck.paint(under.waste, buried);
    under.waste.hidden = !buried;
    wasteCount.replaceChildren(counted(words("waste"), waste.length));
    setAttributes(wasteCount, { "aria-label": `${words("waste")} ${waste.length}` });
    deck.paint(wasteSpace, "", { mark: waste.length ? undefined : mark });
  });

  /** With a card selected, its partners; with none, every card that has a move. */
  function litCards(table: Snapshot): Card[] {
    const selected = selection.selected();
    if (!view.isOn("show_partners")) return [];
    return selected ? selection.partners(selected) : table.removals.flat();
  }

  return {
    node,
    spots,
    stock,
    spotOf: (card: Card) => spots.find((spot) => spot.card === card),
    /** Points out a card that a text names or, if it is out of sight, the pile that it is in. */
    find(card: Card | null): void {
      for (const found of node.querySelectorAll("[data-found]")) found.removeAttribute("data-found");
      if (!card) return;
      const table = view.table();
      const pile = table.waste.includes(card) ? wasteTop.node : table.gone.includes(card) ? cleared : stock;
      (node.querySelector(`[data-card="${card}"]`) ?? pile).setAttribute("data-found", "");
    },
    draw(): void {
      const table = view.table();
      const lit = litCards(table);
      for (const spot of spots) drawSpot(spot, table, lit);
      drawStock([table.stock, Boolean(table.stock_top), table.turn, table.marks.stock]);
      drawWaste([table.waste, table.marks.waste]);
      setText(cleared, String(table.gone.length));
      cleared.hidden = clearedLabel.hidden = table.strips.some(([, , , y]) => y < art.card[1]);
      shapes.draw();
    },
  };
}
