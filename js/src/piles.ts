// The look through the waste's buried cards, and at the stock once its order is known.

import { make, setAttributes } from "./dom";
import type { Card } from "./state";
import type { View } from "./view";

export function createPiles(view: View) {
  const node = make("div", { class: "pw-piles", hidden: true });
  let chosen: boolean | undefined;
  let drawn = "";
  const isOpen = () => chosen ?? Boolean(view.table().lesson);

  function strip(title: string, cards: Card[]): HTMLElement[] {
    const items = cards.map((card) => {
      const picture = view.deck.picture(card);
      const mark = view.table().panel?.marks[card];
      const name = view.deck.name(card) + (mark ? ", marked" : "");
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card, "data-mark": mark });
      return make("li", {}, picture);
    });
    return cards.length ? [make("p", {}, title), make("ul", { "aria-label": title }, ...items)] : [];
  }

  return {
    node,
    toggle(): void {
      chosen = Boolean(node.hidden);
      view.redraw();
      if (chosen) view.announce([...node.querySelectorAll("p, [role=img]")].map(spoken).join(", "));
    },
    draw(): void {
      const { waste, coming, stock_top, panel } = view.table();
      const key = JSON.stringify([isOpen(), chosen, waste, coming, panel?.marks]);
      if (key === drawn) return;
      drawn = key;
      const strips = [
        ...strip("Buried in the waste, nearest first", waste.slice(0, -1).reverse()),
        ...strip("Coming from the stock, as seen before", coming.slice(stock_top ? 1 : 0)),
      ];
      if (!strips.length && chosen) strips.push(make("p", {}, "No card is buried in the waste."));
      node.replaceChildren(...(isOpen() ? strips : []));
      node.hidden = !node.childElementCount;
    },
  };
}

const spoken = (node: Element) => node.getAttribute("aria-label") ?? node.textContent;
