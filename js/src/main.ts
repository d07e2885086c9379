// Puts one view of a board together, and keeps it in step with the model.

import type { RenderProps } from "@anywidget/types";
import { createAnimation } from "./animation";
import { createAnnouncer } from "./announcer";
import { createBoard } from "./board";
import { createDeck } from "./cards";
import { focusedIn, isShown, make, setAttributes } from "./dom";
import { createKeyboard } from "./keyboard";
import { createPanel } from "./panel";
import { createPiles } from "./piles";
import { bindPointer } from "./pointer";
import { connect } from "./protocol";
import { createSelection } from "./selection";
import { createSheets } from "./sheets";
import type { Model } from "./state";
import { createToolbar } from "./toolbar";
import type { View } from "./view";
import "./styles/frame.css";
import "./styles/table.css";
import "./styles/panels.css";

const SWITCHES = ["read_only", "four_colour", "show_partners", "winnable", "guard"];

function mount(model: Model, el: HTMLElement, signal: AbortSignal): void {
  const deck = createDeck(model.get("_art"));
  const announcer = createAnnouncer(deck);
  const link = connect(model, { answered, silent: announcer.warn }, signal);
  let table = model.get("_table");
  let ticker: number | undefined;
  const view: View = { model, deck, table: () => table, ...link, ...announcer, redraw };

  const selection = createSelection(view, (card) => animation.shake(card));
  const piles = createPiles(view);
  const board = createBoard(view, selection, piles.toggle);
  const animation = createAnimation(board, deck);
  const sheets = createSheets(view);
  const toolbar = createToolbar(view, sheets);
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const keyboard = createKeyboard(view, board, selection, () => {
    if (!sheets.close() && table.panel?.closable) link.send({ type: "close" });
  });

  const stage = make("div", { class: "pw-stage" }, board.node, ending.node);
  const felt = make("div", { class: "pw-felt" }, toolbar.facts, stage, piles.node);
  felt.style.setProperty("--width", String(deck.art.width));
  const play = make("div", { class: "pw-play" }, felt, announcer.node);
  const controls = [toolbar.node, sheets.node];
  const side = make(
    "div",
    { class: "pw-side" },
    ...(table.lesson ? [panel.node, ...controls] : [...controls, panel.node]),
  );
  // It takes the focus of a click on the felt, which would else go to the cell, and its shortcuts with it.
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": "Pyramid Solitaire", tabindex: -1 },
    play,
    side,
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  el.classList.add("pw-host");
  el.append(root);
  bindPointer(board, selection);
  board.node.addEventListener("click", (event) => event.target === board.node && selection.clear());
  keyboard.bind(root);

  function redraw(): void {
    const focused = focusedIn(root);
    const ended = table.ending && ending.node.hidden;
    const opened = table.panel && panel.node.hidden;
    board.draw();
    piles.draw();
    sheets.draw();
    toolbar.draw();
    panel.draw(table.panel);
    ending.draw(table.ending);
    ending.node.style.setProperty("--y", String(board.lowestEdge()));
    felt.hidden = Boolean(table.panel?.menu.length);
    side.hidden = toolbar.node.hidden && panel.node.hidden;
    setAttributes(board.wasteCount, { "aria-expanded": String(!piles.node.hidden) });
    setAttributes(root, {
      "data-four-colour": model.get("four_colour"),
      "data-locked": model.get("read_only") || table.past,
      "data-menu": felt.hidden,
      "data-waiting": link.pending().length > 0,
    });
    // The ending itself takes the focus, not its button: one Enter too many must not deal a new game.
    if (focused && ended) ending.node.focus({ preventScroll: true });
    else if (focused && !isShown(focused)) {
      if (!board.node.contains(focused) && table.panel) panel.node.focus({ preventScroll: true });
      else keyboard.rescueFocus(root, focused);
    }
    if (focused && (ended || opened)) (opened ? panel : ending).node.scrollIntoView({ block: "nearest" });
  }

  function tableChanged(): void {
    const before = table;
    table = model.get("_table");
    const newGame = table.game !== before.game;
    selection.review(newGame);
    const asked = table.panel && !before.panel;
    if (newGame || table.moves !== before.moves || table.told !== before.told) announcer.say(table.told);
    else if (asked) announcer.say("");
    if (newGame || asked) sheets.dismiss();
    redraw();
    animation.play(before, table);
    keepTime();
    link.settle();
  }

  function keepTime(): void {
    const { panel, revision } = table;
    clearTimeout(ticker);
    if (panel?.delay != null)
      ticker = setTimeout(() => link.send({ type: "tick", revision }), panel.delay * 1000);
  }

  function answered(error: string | undefined): void {
    if (error) announcer.say(error, true);
    selection.resume();
    redraw();
  }

  model.on("change:_table", tableChanged);
  for (const name of SWITCHES) model.on(`change:${name}`, redraw);
  signal.addEventListener("abort", () => {
    clearTimeout(ticker);
    model.off("change:_table", tableChanged);
    for (const name of SWITCHES) model.off(`change:${name}`, redraw);
    root.remove();
  });
  announcer.say(table.told);
  redraw();
  keepTime();
}

export default {
  render({ model, el }: RenderProps) {
    // Not every host passes a signal, but all call the function that render returns.
    const life = new AbortController();
    mount(model as Model, el, life.signal);
    return () => life.abort();
  },
};
