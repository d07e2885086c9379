// What lies over and beside the cards: arrows, small cards from inside the piles, and the prize for a win.

import { place } from "./cards";
import { make, setAttributes, setVariable, whenChanged } from "./dom";
import type { Snapshot, Strip, Word } from "./state";
import type { View } from "./view";

const PRIZE_CARDS = ["TH", "JS", "QD", "KC", "AH"];

export function createShapes(view: View) {
  const { deck } = view;
  const strips = make("div", { class: "pw-layer" });
  const arrows = make("div", { class: "pw-layer pw-arrows", role: "img" });
  const prizeCards = make("div", { class: "pw-fan" }, ...PRIZE_CARDS.map((card) => deck.picture(card)));
  const prizeWords = make("strong");
  const prize = make("div", { class: "pw-layer pw-prize", "aria-hidden": "true" }, prizeCards, prizeWords);

  /** Return a row of small cards under a title. */
  function createStrip(strip: Strip, marks: Snapshot["marks"]): HTMLElement {
    const [title, cards, x, y, step, scale, isRightAligned] = strip;
    const heading = make(
      "span",
      { class: "pw-strip-title", "data-right": isRightAligned, "aria-hidden": "true" },
      title,
    );
    const pictures = cards.map((card, index) => {
      const mark = marks[card];
      const picture = place(deck.picture(card, { mark, small: true }), [x + step * index, y]);
      const name = deck.withMark(deck.name(card), mark);
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card });
      return picture;
    });
    const node = make("div", { role: "group", "aria-label": title }, place(heading, [x, y]), ...pictures);
    setVariable(node, "--scale", scale);
    return node;
  }

  const drawStrips = whenChanged((all: Strip[], marks: Snapshot["marks"]) => {
    strips.replaceChildren(...all.map((strip) => createStrip(strip, marks)));
  });

  const drawArrows = whenChanged((all: Snapshot["arrows"], height: number) => {
    const shapes = all.map(([_from, _to, colour, line, head]) =>
      deck.art.arrows[colour]?.replaceAll("{line}", line).replace("{head}", head),
    );
    const viewBox = `0 0 ${deck.art.width} ${height}`;
    arrows.innerHTML = `<svg viewBox="${viewBox}" aria-hidden="true">${shapes.join("")}</svg>`;
    setAttributes(arrows, { hidden: !all.length });
  });

  const describeArrows = whenChanged((description: string) => {
    setAttributes(arrows, { "aria-label": description });
    view.speak(description);
  });

  return {
    nodes: [strips, arrows, prize],
    draw(): void {
      const table = view.table();
      drawStrips(table.strips, table.marks);
      drawArrows(table.arrows, table.height);
      const sentences = table.arrows.map(([from, to, colour]) =>
        view.words(`arrow_${colour}` as Word, { source: deck.name(from), target: deck.name(to) }),
      );
      describeArrows(sentences.join(" "));
      setAttributes(prize, { hidden: table.ending?.tone !== "good" });
      prizeWords.dataset.words = table.ending?.title ?? "";
    },
  };
}
