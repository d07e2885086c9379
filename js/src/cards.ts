// Card faces and names, from the art that Python sends.

import { make, setAttributes } from "./dom";
import type { Art, Card, Point } from "./state";

export type Deck = ReturnType<typeof createDeck>;

export function createDeck(art: Art) {
  const rank = (card: Card) => art.ranks[card.charAt(0)];
  const suit = (card: Card) => art.suits[card.charAt(1)];
  const name = (card: Card) => `${rank(card)?.name} of ${suit(card)?.name}`;
  const label = (card: Card) => `${rank(card)?.label}${suit(card)?.symbol}`;
  const all = Object.keys(art.ranks).flatMap((r) => Object.keys(art.suits).map((s) => r + s));
  const names = new Map(all.map((card) => [label(card), name(card)]));

  function face(card: Card): string {
    const halves = rank(card)?.halves ?? [];
    return halves.map((half) => `<g>${half.replaceAll("{pip}", suit(card)?.pip ?? "")}</g>`).join("");
  }

  /** Shows a card's face on `node`, or a back for null. */
  function paint(node: HTMLElement, card: Card | null): void {
    const inside = card ? face(card) : art.back;
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${inside}</svg>`;
    setAttributes(node, { "data-suit": card?.charAt(1) });
  }

  return {
    art,
    name,
    label,
    paint,
    value: (card: Card) => rank(card)?.value ?? 0,
    /** Screen readers say "black heart suit" for ♥, or nothing. */
    spoken: (text: string) => text.replace(/(10|[2-9AJQK])[♣♦♥♠]/g, (found) => names.get(found) ?? found),
    /** A card that is only to be looked at. */
    picture(card: Card | null): HTMLElement {
      const node = make("span", { class: "pw-card" });
      paint(node, card);
      return node;
    },
  };
}

export function place<Node extends HTMLElement>(node: Node, [x, y]: Point): Node {
  node.style.setProperty("--x", String(x));
  node.style.setProperty("--y", String(y));
  return node;
}
