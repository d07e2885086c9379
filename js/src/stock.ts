// The stock: the button that draws or redeals, and the count of its cards.

import { BACK, NO_CARD, place } from "./cards";
import { button, make, setAttributes, whenChanged } from "./dom";
import { icon } from "./icons";
import { createOutline, nameAndCount } from "./spots";
import type { Snapshot, Word } from "./state";
import type { View } from "./view";

interface Stock {
  count: number;
  point: Snapshot["stock_at"];
  cardsPerDraw: number;
  canTurn: boolean;
  isTopFaceUp: boolean;
  mark: string | undefined;
}

function spokenLabel(stock: Stock): Word {
  if (!stock.count) return stock.canTurn ? "redeal_label" : "empty_label";
  if (stock.isTopFaceUp) return "open_draw_label";
  return stock.cardsPerDraw > 1 ? "draw_many_label" : "draw_label";
}

/** Return how many draws the stock has left after those on their way. Below 0, a redeal is on its way too. */
export function drawsLeft(view: View): number {
  const { stock, drawn } = view.table();
  const pendingDraws = view.pending().filter((action) => action.type === "stock").length;
  const drawsInStock = stock ? Math.ceil(stock / drawn) : 0;
  return drawsInStock - pendingDraws;
}

export function createStock(view: View, onClick: () => void) {
  const { deck, words } = view;
  const outline = createOutline();
  const cardBeneath = deck.picture(BACK);
  const drawButton = button("", onClick, { "data-stock": true });
  const countLabel = make("span", { class: "pw-count" });
  const nodes = [outline, cardBeneath, drawButton, countLabel];

  /** The button is a card's back or an empty place. If the top card is face up, it is the count beside it. */
  function fillButton({ count, canTurn, isTopFaceUp, mark }: Stock): void {
    const face = make("span", { class: "pw-ring" });
    deck.paint(face, count ? BACK : NO_CARD, { mark });
    if (isTopFaceUp) {
      drawButton.className = "pw-count pw-draw";
      drawButton.replaceChildren(nameAndCount(words("draw"), count));
    } else if (count) {
      drawButton.className = "pw-card";
      drawButton.replaceChildren(face);
    } else {
      const word = make("span", { class: "pw-stock-word" }, words(canTurn ? "redeal" : "empty"));
      drawButton.className = "pw-space";
      drawButton.replaceChildren(icon(canTurn ? "restart" : "close"), word, face);
    }
  }

  const drawStock = whenChanged((stock: Stock) => {
    for (const node of nodes) {
      place(node, stock.point ?? deck.art.corners[0]);
      setAttributes(node, { hidden: !stock.point });
    }
    if (!stock.point) return;
    fillButton(stock);
    const label = words(spokenLabel(stock), { count: stock.count, drawn: stock.cardsPerDraw });
    setAttributes(drawButton, { "aria-label": deck.withMark(label, stock.mark), "data-mark": stock.mark });
    countLabel.replaceChildren(nameAndCount(words("stock"), stock.count));
    setAttributes(countLabel, { hidden: stock.isTopFaceUp });
    setAttributes(cardBeneath, { hidden: stock.count < 2 });
  });

  return {
    nodes,
    button: drawButton,
    draw(table: Snapshot): void {
      drawStock({
        count: table.stock,
        point: table.stock_at,
        cardsPerDraw: table.drawn,
        canTurn: table.turn !== null,
        isTopFaceUp: table.stock_top !== null,
        mark: table.marks.stock,
      });
    },
  };
}
