// One pile of the waste: its top cards, and a count that opens a look through the piles.

import { BACK, NO_CARD, place } from "./cards";
import { button, setAttributes, setVariable, whenChanged } from "./dom";
import { createOutline, createSpot, nameAndCount, type Spot } from "./spots";
import type { Pile, Snapshot } from "./state";
import type { View } from "./view";

/** How far each card that can show lies from the top, in the order that they are drawn. */
const DEPTHS = [2, 1, 0];

export function createPile(view: View, index: number) {
  const { deck, words } = view;
  const number = index + 1;

  /** Spots count from the top card, so that the focus stays on top as cards come and go. */
  function createSpotAt(depth: number): Spot {
    function spokenPlace(table: Snapshot): string {
      if (table.piles.length > 1) return words(depth ? "in_pile" : "pile_top", { number });
      return words(depth ? "in_waste" : "waste_top");
    }
    return createSpot(spokenPlace, (table) => table.piles[index]?.cards.at(-1 - depth) ?? null);
  }

  const spots = DEPTHS.map(createSpotAt);
  const outline = createOutline();
  const cardBeneath = deck.picture(BACK);
  const count = button("", () => view.send({ type: "piles" }), { class: "pw-count", title: words("piles") });
  const nodes = [outline, cardBeneath, ...spots.map((spot) => spot.node), count];

  const drawPile = whenChanged(
    (pile: Pile | undefined, isOneOfSeveral: boolean, mark: string | undefined) => {
      setAttributes(outline, { hidden: !pile });
      setAttributes(cardBeneath, { hidden: !pile?.under });
      setAttributes(count, { hidden: !pile?.label });
      if (!pile) return;
      for (const node of nodes) setVariable(node, "--scale", pile.scale);
      deck.paint(place(outline, pile.point), NO_CARD, { mark: pile.size ? undefined : mark });
      if (pile.under) deck.paint(place(cardBeneath, pile.point), pile.under);
      place(count, pile.label ?? pile.point).replaceChildren(nameAndCount(words("waste"), pile.size));
      const which = isOneOfSeveral ? `, ${words("pile", { number })}` : "";
      setAttributes(count, { "aria-label": `${words("waste")} ${pile.size}${which}` });
    },
  );

  return {
    nodes,
    spots,
    top: spots.at(-1) as Spot,
    /** Draw all but its spots, which the board draws. A mark on the waste goes on the first pile. */
    draw(table: Snapshot): void {
      drawPile(table.piles[index], table.piles.length > 1, index === 0 ? table.marks.waste : undefined);
    },
  };
}
