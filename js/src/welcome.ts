// What the coach's tab holds while the coach has nothing to say: how to play, and the last move.

import { button, make, setAttributes, setText, whenChanged } from "./dom";
import { icon } from "./icons";
import { createProse } from "./panel";
import type { Snapshot } from "./state";
import type { View } from "./view";

export function createWelcome(view: View) {
  const { deck, words } = view;
  const title = make("p", { class: "pw-title" }, words("welcome"));
  const pairs = make("ul", { class: "pw-pairs" }, ...deck.art.pairs.map((pair) => make("li", {}, pair)));
  const glance = createProse(view, "pw-glance");
  const howToPlay = make("p", { class: "pw-note" });
  const lastMove = make("p", { class: "pw-told" });
  const today = button([icon("calendar"), words("today")], () => view.send({ type: "today" }), {
    class: "pw-button pw-today",
    "data-once": true,
  });
  const drawLastMove = whenChanged((text: string) => lastMove.replaceChildren(...deck.withChips(text)));

  function lastMoveText(table: Snapshot): string {
    if (table.past) return words("looking_back", { number: table.moves });
    return table.moves ? table.told : "";
  }

  return {
    node: make(
      "div",
      { class: "pw-panel pw-welcome" },
      title,
      pairs,
      glance.node,
      howToPlay,
      lastMove,
      today,
    ),
    draw(table: Snapshot): void {
      const text = lastMoveText(table);
      setAttributes(title, { hidden: Boolean(table.glance) });
      setAttributes(pairs, { hidden: Boolean(table.glance) });
      glance.draw(table.glance);
      setAttributes(howToPlay, { hidden: Boolean(text) });
      setText(howToPlay, table.stock_at ? `${words("how")} ${words("how_to_draw")}` : words("how"));
      drawLastMove(text);
      setAttributes(today, { hidden: !table.tools.today || Boolean(text || table.caption) });
    },
  };
}
