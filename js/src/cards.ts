// Card faces and names, from the art that Python sends.

import { make, setAttributes, setVariable } from "./dom";
import type { Art, Card, Word } from "./state";
import type { Words } from "./words";

export type Point = [x: number, y: number];

export type Deck = ReturnType<typeof createDeck>;

export interface Look {
  /** The colour of the ring around the card. */
  mark?: string;
  /** Whether J, Q, K and A show their values. */
  values?: boolean;
  small?: boolean;
}

/** What `paint` takes for a card's back, and for an empty place. */
export const BACK = null;
export const NO_CARD = "";

/** A card as a sentence writes it, such as 10♥. */
const LABEL = /((?:10|[2-9AJQK])[♣♦♥♠])/g;

/** Return what draws and names cards. One that `isSuitless` has an invented suit, which is never shown. */
export function createDeck(art: Art, words: Words, isSuitless: (card: Card) => boolean) {
  const cardsByLabel = new Map<string, Card>();
  for (const [rank, { label }] of Object.entries(art.ranks))
    for (const [suit, { symbol }] of Object.entries(art.suits)) cardsByLabel.set(label + symbol, rank + suit);
  /** The markup that each node was last given. */
  const painted = new WeakMap<HTMLElement, string>();

  /** Return the letter of the suit that a card shows, if it shows one. */
  function shownSuit(card: Card | null): string | null {
    if (!card || isSuitless(card)) return null;
    return card.charAt(1) || null;
  }

  const rankArt = (card: Card) => art.ranks[card.charAt(0)];
  const suitArt = (card: Card) => art.suits[shownSuit(card) ?? ""];

  /** Return the spoken name of a card, or of "stock" or "waste". */
  function name(card: Card): string {
    const rank = rankArt(card);
    const suit = suitArt(card);
    if (!rank) return words(`the_${card}` as Word);
    return suit ? words("card", { rank: rank.name, suit: suit.name }) : rank.name;
  }

  function faceSvg(card: Card, look: Look): string {
    const rank = rankArt(card);
    const pip = suitArt(card)?.pip;
    const withPip = (part: string | undefined, instead: string) =>
      `<g>${part?.replaceAll("{pip}", pip ?? instead)}</g>`;
    if (look.small) return withPip(rank?.small, "");
    return withPip(look.values ? rank?.valued : rank?.top, "") + withPip(rank?.bottom, art.no_suit);
  }

  /** Draw a card's face, BACK or NO_CARD on a node, with its ring if it has one. */
  function paint(node: HTMLElement, card: Card | null, look: Look = {}): void {
    let picture = "";
    if (card === BACK) picture = art.back;
    else if (card !== NO_CARD) picture = faceSvg(card, look);
    const markup = `<g>${picture}</g>${art.rings[look.mark ?? ""] ?? ""}`;
    if (painted.get(node) === markup) return;
    painted.set(node, markup);
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${markup}</svg>`;
    setAttributes(node, { "data-suit": shownSuit(card), "data-mark": look.mark });
  }

  /** Return a chip: a small card in a line of text. */
  function chip(card: Card, { focusable = false } = {}): HTMLElement {
    const attributes = {
      class: "pw-chip",
      "data-chip": card,
      "data-suit": shownSuit(card),
      role: "img",
      "aria-label": name(card),
    };
    const label = `${rankArt(card)?.label}${suitArt(card)?.symbol ?? ""}`;
    return make("span", focusable ? { ...attributes, tabindex: 0 } : attributes, label);
  }

  /** Return the parts of a text, with a chip for each card's label. An empty text has none. */
  function withChips(text: string, { focusable = false } = {}): (Node | string)[] {
    if (!text) return [];
    return text.split(LABEL).map((part) => {
      const card = cardsByLabel.get(part);
      return card ? chip(card, { focusable }) : part;
    });
  }

  return {
    art,
    name,
    paint,
    chip,
    withChips,
    /** Return a spoken label, followed by the colour of the ring if there is one. */
    withMark(label: string, mark: string | undefined): string {
      return mark ? `${label}, ${words(`marked_${mark}` as Word)}` : label;
    },
    /** Turn each card's label inside a node into a chip. */
    addChips(node: HTMLElement): void {
      const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      const texts: Text[] = [];
      while (walker.nextNode()) texts.push(walker.currentNode as Text);
      for (const text of texts) {
        if (text.parentElement?.closest(".pw-prints pre, .pw-traceback")) continue; // its columns must stay
        const isInLink = Boolean(text.parentElement?.closest("a"));
        text.replaceWith(...withChips(text.data, { focusable: !isInLink }));
      }
    },
    /** Return a text with each card's name for its label. Screen readers say "black heart suit" for ♥. */
    withSpokenNames(text: string): string {
      return text.replace(LABEL, (label) => name(cardsByLabel.get(label) ?? ""));
    },
    /** Return a card that is only to be looked at. */
    picture(card: Card | null, look: Look = {}): HTMLElement {
      const node = make("span", { class: "pw-card" });
      paint(node, card, look);
      return node;
    },
  };
}

/** Put a node at a point of the table, and return it. */
export function place<Node extends HTMLElement>(node: Node, [x, y]: Point): Node {
  setVariable(node, "--x", x);
  setVariable(node, "--y", y);
  return node;
}
