// For each two ranks that pair, the cards that are left of them and where they lie.

import { make, onChange, setAttributes } from "./dom";
import type { Snapshot } from "./state";
import type { View } from "./view";

const PLACES = { p: "pyramid", s: "stock", w: "waste" } as const;

export function createPartners({ deck, words }: View) {
  const node = make("div", { class: "pw-partners" });

  function side(cards: string): HTMLElement {
    const chips = (cards.match(/\S+/g) ?? []).map((text) => {
      const [card, place] = [text.slice(0, 2), PLACES[text.charAt(2) as keyof typeof PLACES]];
      const chip = deck.chip(card);
      const name = words(`card_in_${place}`, { card: deck.name(card) });
      setAttributes(chip, { "data-place": place, "aria-label": name, title: name });
      return chip;
    });
    return make("span", { class: "pw-side-of-pair" }, ...(chips.length ? chips : ["–"]));
  }

  const key = (place: string, label: string) =>
    make("span", {}, make("i", { class: "pw-chip", "data-place": place }), label);
  const draw = onChange((rows: Snapshot["partners"]) => {
    node.hidden = !rows;
    const items = (rows ?? []).map(({ sides, note, short }, index) =>
      make(
        "li",
        { "data-short": short, "aria-label": deck.art.pairs[index] },
        ...sides.map(side),
        make("p", { class: "pw-note" }, ...(note ? deck.withChips(note) : [])),
      ),
    );
    const legend = [key("pyramid", words("in_pyramid")), key("stock", words("in_piles"))];
    node.replaceChildren(make("ul", {}, ...items), make("p", { class: "pw-note pw-legend" }, ...legend));
  });
  return { node, draw };
}
