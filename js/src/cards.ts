// Card faces and names, from the art that Python sends.

import { make, setAttributes } from "./dom";
import type { Art, Card, Word } from "./state";
import type { Words } from "./words";

export type Point = [x: number, y: number];

export type Deck = ReturnType<typeof createDeck>;

export interface Look {
  mark?: string;
  values?: boolean;
  small?: boolean;
}

const LABEL = /((?:10|[2-9AJQK])[♣♦♥♠])/g;

/** A card that `isSuitless` has an invented suit, which is never shown. */
export function createDeck(art: Art, words: Words, isSuitless: (card: Card) => boolean) {
  const rank = (card: Card) => art.ranks[card.charAt(0)];
  const suitOf = (card: Card | null) => (card && !isSuitless(card) && card.charAt(1)) || null;
  const suit = (card: Card) => art.suits[suitOf(card) ?? ""];
  /** A card or a pile, as it is spoken. */
  const name = (card: Card) =>
    suit(card) && rank(card)
      ? words("card", { rank: rank(card)?.name ?? "", suit: suit(card)?.name ?? "" })
      : (rank(card)?.name ?? words(`the_${card}` as Word));
  const label = (card: Card) => `${rank(card)?.label}${suit(card)?.symbol ?? ""}`;
  const all = Object.keys(art.ranks).flatMap((r) => Object.keys(art.suits).map((s) => r + s));
  const byLabel = new Map(
    all.map((card) => [`${rank(card)?.label}${art.suits[card.charAt(1)]?.symbol}`, card]),
  );
  const painted = new WeakMap<HTMLElement, string>();

  function face(card: Card, { values, small }: Look): string {
    const parts = rank(card);
    const halves = small ? [parts?.small] : [values ? parts?.valued : parts?.top, parts?.bottom];
    const pip = (lower: number) => suit(card)?.pip ?? (lower ? art.no_suit : "");
    return halves.map((half, lower) => `<g>${half?.replaceAll("{pip}", pip(lower))}</g>`).join("");
  }

  /** Shows a card's face on `node`, a back for null, or for "" no more than its ring. */
  function paint(node: HTMLElement, card: Card | null, look: Look = {}): void {
    const inside = `<g>${card ? face(card, look) : card === null ? art.back : ""}</g>${art.rings[look.mark ?? ""] ?? ""}`;
    if (painted.get(node) === inside) return;
    painted.set(node, inside);
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${inside}</svg>`;
    setAttributes(node, { "data-suit": suitOf(card), "data-mark": look.mark });
  }

  /** A card in a line of text. */
  function chip(card: Card, focusable = false): HTMLElement {
    const look = { class: "pw-chip", "data-chip": card, "data-suit": suitOf(card) };
    const spoken = { role: "img", "aria-label": name(card), ...(focusable && { tabindex: 0 }) };
    return make("span", { ...look, ...spoken }, label(card));
  }

  function withChips(text: string, focusable = true): (Node | string)[] {
    return text.split(LABEL).map((part) => {
      const card = byLabel.get(part);
      return card ? chip(card, focusable) : part;
    });
  }

  return {
    art,
    name,
    /** A spoken label, with the ring that lies on it. */
    marked: (label: string, mark?: string) => (mark ? `${label}, ${words(`marked_${mark}` as Word)}` : label),
    paint,
    chip,
    withChips,
    /** Turns each card's label inside `node` into a chip. */
    addChips(node: HTMLElement): void {
      const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      const texts: Text[] = [];
      while (walker.nextNode()) texts.push(walker.currentNode as Text);
      for (const text of texts) text.replaceWith(...withChips(text.data, !text.parentElement?.closest("a")));
    },
    /** Screen readers say "black heart suit" for ♥, or nothing. */
    spoken: (text: string) => text.replace(LABEL, (found) => name(byLabel.get(found) ?? "")),
    /** A card that is only to be looked at. */
    picture(card: Card | null, look: Look = {}): HTMLElement {
      const node = make("span", { class: "pw-card" });
      paint(node, card, look);
      return node;
    },
  };
}

export function place<Node extends HTMLElement>(node: Node, [x, y]: Point): Node {
  node.style.setProperty("--x", String(x));
  node.style.setProperty("--y", String(y));
  return node;
}
