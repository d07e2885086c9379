// For each two ranks that pair, the cards that are left of them and where they lie.

import { make, setAttributes, whenChanged } from "./dom";
import type { Snapshot } from "./state";
import type { View } from "./view";

const PLACES = { p: "pyramid", s: "stock", w: "waste" } as const;

export function createPartners({ deck, words }: View) {
  const node = make("div", { class: "pw-partners" });

  /** Return the chip for a card and its place, which are written as "QHp". */
  function chipWithPlace(code: string): HTMLElement {
    const card = code.slice(0, 2);
    const place = PLACES[code.charAt(2) as keyof typeof PLACES];
    const chip = deck.chip(card);
    const name = words(`card_in_${place}`, { card: deck.name(card) });
    setAttributes(chip, { "data-place": place, "aria-label": name, title: name });
    return chip;
  }

  function cardsOfOneRank(codes: string): HTMLElement {
    const chips = codes.match(/\S+/g)?.map(chipWithPlace) ?? ["–"];
    return make("span", { class: "pw-side-of-pair" }, ...chips);
  }

  function legendEntry(place: string, label: string): HTMLElement {
    return make("span", {}, make("i", { class: "pw-chip", "data-place": place }), label);
  }

  const draw = whenChanged((rows: Snapshot["partners"]) => {
    setAttributes(node, { hidden: !rows });
    const items = (rows ?? []).map(({ sides, note, short }, index) =>
      make(
        "li",
        { "data-short": short, "aria-label": deck.art.pairs[index] },
        ...sides.map(cardsOfOneRank),
        make("p", { class: "pw-note" }, ...deck.withChips(note, { focusable: true })),
      ),
    );
    const legend = [legendEntry("pyramid", words("in_pyramid")), legendEntry("stock", words("in_piles"))];
    node.replaceChildren(make("ul", {}, ...items), make("p", { class: "pw-note pw-legend" }, ...legend));
  });
  return { node, draw };
}
