// For each two ranks that pair, the cards that are left of them and where they lie.

import { make, onChange, setAttributes } from "./dom";
import type { Table } from "./state";
import type { View } from "./view";

const PLACES: Record<string, string> = { p: "pyramid", s: "stock", w: "waste" };

export function createPartners({ deck }: View) {
  const node = make("div", { class: "pw-partners" });

  function side(cards: string): HTMLElement {
    const chips = (cards.match(/\S+/g) ?? []).map((text) => {
      const [card, place] = [text.slice(0, 2), PLACES[text.charAt(2)]];
      const chip = deck.chip(card);
      const name = `${deck.name(card)}, in the ${place}`;
      setAttributes(chip, { "data-place": place, "aria-label": name, title: name });
      return chip;
    });
    return make("span", { class: "pw-side-of-pair" }, ...(chips.length ? chips : ["–"]));
  }

  const key = (place: string, words: string) =>
    make("span", {}, make("i", { class: "pw-chip", "data-place": place }), words);
  const draw = onChange((rows: Table["partners"]) => {
    node.hidden = !rows;
    const items = (rows ?? []).map(({ sides, note, short }, index) =>
      make(
        "li",
        { "data-short": short, "aria-label": deck.art.pairs[index] },
        ...sides.map(side),
        make("p", { class: "pw-note" }, ...(note ? deck.withChips(note) : [])),
      ),
    );
    const legend = [key("pyramid", "In the pyramid"), key("stock", "In the stock or waste")];
    node.replaceChildren(make("ul", {}, ...items), make("p", { class: "pw-note pw-legend" }, ...legend));
  });
  return { node, draw };
}
