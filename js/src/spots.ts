// The parts that the table, its stock and its piles are made of.

import type { Point } from "./cards";
import { make } from "./dom";
import type { Card, Snapshot } from "./state";

/** A place that a face-up card can lie in. Its button lasts as long as the board, and so keeps the focus. */
export interface Spot {
  node: HTMLButtonElement;
  /** What was last drawn. */
  card: Card | null;
  point: Point;
  /** Return the card that a table has here, and where it lies. */
  cardIn(table: Snapshot): [Card, Point] | null;
  /** Return what a screen reader calls this place. */
  spokenPlace(table: Snapshot): string;
}

export function createSpot(spokenPlace: Spot["spokenPlace"], cardIn: Spot["cardIn"]): Spot {
  const node = make("button", { type: "button", class: "pw-card", hidden: true });
  return { node, card: null, point: [0, 0], cardIn, spokenPlace };
}

/** Return the outline that shows where cards would lie. */
export function createOutline(): HTMLElement {
  return make("span", { class: "pw-space", "aria-hidden": "true" });
}

/** Return a pile's name and its number of cards, such as "Stock 24". */
export function nameAndCount(name: string, count: number): HTMLElement {
  return make("span", {}, make("span", { class: "pw-pile-name" }, `${name} `), make("b", {}, String(count)));
}
