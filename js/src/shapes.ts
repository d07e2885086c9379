// What lies over and beside the cards: arrows, small cards from inside the piles, and the prize for a win.

import { place } from "./cards";
import { make, onChange, setAttributes } from "./dom";
import type { Snapshot, Strip, Word } from "./state";
import type { View } from "./view";

const FAN = ["TH", "JS", "QD", "KC", "AH"];

export function createShapes(view: View) {
  const { deck } = view;
  const strips = make("div", { class: "pw-layer" });
  const arrows = make("div", { class: "pw-layer pw-arrows", role: "img" });
  const fan = make("div", { class: "pw-fan" }, ...FAN.map((card) => deck.picture(card)));
  const prize = make("div", { class: "pw-layer pw-prize", "aria-hidden": "true" }, fan, make("strong"));

  function strip([title, cards, x, y, step, scale, right]: Strip, marks: Snapshot["marks"]): HTMLElement {
    const heading = make(
      "span",
      { class: "pw-strip-title", "data-right": right, "aria-hidden": "true" },
      title,
    );
    const pictures = cards.map((card, index) => {
      const mark = marks[card];
      const picture = place(deck.picture(card, { mark, small: true }), [x + step * index, y]);
      const name = deck.marked(deck.name(card), mark);
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card });
      return picture;
    });
    const node = make("div", { role: "group", "aria-label": title }, place(heading, [x, y]), ...pictures);
    node.style.setProperty("--scale", String(scale));
    return node;
  }

  const drawStrips = onChange(([all, marks]: [Strip[], Snapshot["marks"]]) =>
    strips.replaceChildren(...all.map((each) => strip(each, marks))),
  );

  const drawArrows = onChange(([all, height]: [Snapshot["arrows"], number]) => {
    const drawn = all.map(([, , colour, line, head]) =>
      deck.art.arrows[colour]?.replaceAll("{line}", line).replace("{head}", head),
    );
    arrows.innerHTML = `<svg viewBox="0 0 ${deck.art.width} ${height}" aria-hidden="true">${drawn.join("")}</svg>`;
    arrows.hidden = !all.length;
  });

  const tellArrows = onChange((words: string) => {
    setAttributes(arrows, { "aria-label": words });
    view.announce(words);
  });

  return {
    nodes: [strips, arrows, prize],
    draw(): void {
      const table = view.table();
      drawStrips([table.strips, table.marks]);
      drawArrows([table.arrows, table.height]);
      const told = table.arrows.map(([from, to, colour]) =>
        view.words(`arrow_${colour}` as Word, { source: deck.name(from), target: deck.name(to) }),
      );
      tellArrows(told.join(" "));
      prize.hidden = table.ending?.tone !== "good";
      prize.lastElementChild?.setAttribute("data-words", table.ending?.title ?? "");
    },
  };
}
