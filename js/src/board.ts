// The table: a button for each place that a card can lie in.

import { type Point, place } from "./cards";
import { button, make, onChange, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Selection } from "./selection";
import { createShapes } from "./shapes";
import type { Card, Pile, Snapshot } from "./state";
import type { View } from "./view";

/** The most piles that a table has, and the most cards that one of them shows. */
const [PILES, FANNED] = [8, 3];

export interface Spot {
  node: HTMLButtonElement;
  point: Point;
  card: Card | null;
  /** The pile that it belongs to, if any. */
  pile?: number;
  holds(table: Snapshot): [Card, Point] | null;
  where(table: Snapshot): string;
}

export type Board = ReturnType<typeof createBoard>;

export function createBoard(view: View, selection: Selection) {
  const { deck, words } = view;
  const { art } = deck;

  function spot(where: Spot["where"], holds: Spot["holds"], pile?: number): Spot {
    const node = make("button", { type: "button", class: "pw-card", hidden: true });
    return { node, point: art.corners[0], where, card: null, holds, pile };
  }

  const space = () => make("span", { class: "pw-space", "aria-hidden": "true" });
  const counted = (name: string, count: number) =>
    make("span", {}, make("span", { class: "pw-pile-name" }, `${name} `), make("b", {}, String(count)));

  /** Its spots count from the top card, so that the focus stays on top as cards come and go. */
  function createPile(index: number) {
    const cards = Array.from({ length: FANNED }, (_, place) => {
      const top = place === FANNED - 1;
      const where = ({ piles }: Snapshot) =>
        piles.length > 1
          ? words(top ? "pile_top" : "in_pile", { number: index + 1 })
          : words(top ? "waste_top" : "in_waste");
      return spot(where, (table) => table.piles[index]?.cards.at(place - FANNED) ?? null, index);
    });
    const [empty, under] = [space(), deck.picture(null)];
    const count = button("", () => view.send({ type: "piles" }), {
      class: "pw-count",
      title: words("piles"),
    });
    const nodes = [empty, under, ...cards.map(({ node }) => node), count];
    const draw = onChange(([pile, several, mark]: [Pile | undefined, boolean, string?]) => {
      [empty.hidden, under.hidden, count.hidden] = [!pile, !pile?.under, !pile?.label];
      if (!pile) return;
      for (const node of nodes) node.style.setProperty("--scale", String(pile.scale));
      deck.paint(place(empty, pile.point), "", { mark: pile.size ? undefined : mark });
      if (pile.under) deck.paint(place(under, pile.point), pile.under);
      place(count, pile.label ?? pile.point).replaceChildren(counted(words("waste"), pile.size));
      const which = several ? `, ${words("pile", { number: index + 1 })}` : "";
      setAttributes(count, { "aria-label": `${words("waste")} ${pile.size}${which}` });
    });
    return { cards, nodes, draw };
  }

  const stockTop = spot(
    () => words("stock_top"),
    ({ stock_top, stock_at }) => (stock_top && stock_at ? [stock_top, stock_at] : null),
  );
  const piles = Array.from({ length: PILES }, (_, index) => createPile(index));
  const slots = art.slots.map((point, slot) =>
    spot(
      () => words("row", { number: (art.rows[slot] ?? 0) + 1 }),
      (table) => (table.pyramid[slot] ? [table.pyramid[slot], point] : null),
    ),
  );
  const spots = [stockTop, ...piles.flatMap((pile) => pile.cards), ...slots];
  const wasteTop = piles[0]?.cards.at(-1);
  const [stockSpace, underStock] = [space(), deck.picture(null)];
  const stock = button("", () => selection.pick("stock"), { "data-stock": true });
  const stockCount = make("span", { class: "pw-count" });
  const cleared = space();
  const clearedLabel = make(
    "span",
    { class: "pw-count pw-pile-name", "aria-hidden": "true" },
    words("cleared"),
  );
  const shapes = createShapes(view);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": words("cards") },
    cleared,
    clearedLabel,
    stockSpace,
    underStock,
    stock,
    stockCount,
    stockTop.node,
    ...piles.flatMap((pile) => pile.nodes),
    ...slots.map((slot) => slot.node),
    ...shapes.nodes,
  );
  node.style.setProperty("--card-width", String(art.card[0]));
  node.style.setProperty("--card-height", String(art.card[1]));

  function drawSpot(spot: Spot, table: Snapshot, lit: Card[]): void {
    const [card, point] = spot.holds(table) ?? [null, spot.point];
    Object.assign(spot, { card, point });
    place(spot.node, point);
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
      "aria-label": deck.marked([deck.name(card) + worth, spot.where(table), ...states].join(", "), mark),
      "aria-pressed": String(selection.selected() === card),
      tabindex: free ? 0 : -1,
      "data-covered": !free,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card),
    });
  }

  type Stock = Pick<Snapshot, "stock" | "stock_at" | "drawn" | "turn"> & { open: boolean; mark?: string };
  const drawStock = onChange(({ stock: count, stock_at, drawn, turn, open, mark }: Stock) => {
    for (const node of [stockSpace, underStock, stock, stockCount])
      place(node, stock_at ?? art.corners[0]).hidden = !stock_at;
    if (!stock_at) return;
    const face = make("span", { class: "pw-ring" });
    deck.paint(face, count ? null : "", { mark });
    const empty = turn ? [icon("restart"), words("redeal")] : [words("empty")];
    stock.className = open ? "pw-count pw-draw" : count ? "pw-card" : "pw-space";
    stock.replaceChildren(...(open ? [counted(words("draw"), count)] : count ? [face] : [...empty, face]));
    const some = open ? "open_draw_label" : drawn > 1 ? "draw_many_label" : "draw_label";
    const none = turn ? "redeal_label" : "empty_label";
    const label = words(count ? some : none, { count, drawn });
    setAttributes(stock, { "aria-label": deck.marked(label, mark), "data-mark": mark });
    stockCount.replaceChildren(counted(words("stock"), count));
    stockCount.hidden = open;
    underStock.hidden = count < 2;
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
    slots,
    stock,
    spotOf: (card: Card) => spots.find((spot) => spot.card === card),
    /** Points out a card that a text names or, if it is out of sight, the pile that it is in. */
    find(card: Card | null): void {
      for (const found of node.querySelectorAll("[data-found]")) found.removeAttribute("data-found");
      if (!card) return;
      const table = view.table();
      // The waste lists the first pile's cards last.
      const owners = table.piles.flatMap(({ size }, at) => Array<number>(size).fill(at)).toReversed();
      const buried = piles[owners[table.waste.indexOf(card)] ?? -1];
      const pile = buried ? buried.cards.at(-1)?.node : table.gone.includes(card) ? cleared : stock;
      (node.querySelector(`[data-card="${card}"]`) ?? pile)?.setAttribute("data-found", "");
    },
    draw(): void {
      const table = view.table();
      const lit = litCards(table);
      for (const spot of spots) drawSpot(spot, table, lit);
      const { stock, stock_at, drawn, turn, marks, cleared_at } = table;
      drawStock({ stock, stock_at, drawn, turn, open: Boolean(table.stock_top), mark: marks.stock });
      piles.forEach((pile, at) => {
        pile.draw([table.piles[at], table.piles.length > 1, at ? undefined : marks.waste]);
      });
      setText(cleared, String(table.gone.length));
      for (const node of [cleared, clearedLabel])
        place(node, cleared_at ?? art.corners[1]).hidden = !cleared_at;
      shapes.draw();
    },
  };
}
