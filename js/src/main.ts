// Puts one view of a board together, and keeps it in step with the model.

import type { RenderProps } from "@anywidget/types";
import { createAnimation } from "./animation";
import { createAnnouncer } from "./announcer";
import { createBoard } from "./board";
import { createDeck } from "./cards";
import { createControls } from "./controls";
import { focusedIn, isShown, make, setAttributes, setText } from "./dom";
import { fit } from "./fitting";
import { createHeading } from "./heading";
import { createKeyboard } from "./keyboard";
import { createProse } from "./panel";
import { bindPointer } from "./pointer";
import { type Action, type Answer, connect, isUnasked } from "./protocol";
import { createSelection } from "./selection";
import { createSheets } from "./sheets";
import { createSide } from "./side";
import type { Model, Table } from "./state";
import type { View } from "./view";
import "./styles/frame.css";
import "./styles/table.css";
import "./styles/buttons.css";
import "./styles/controls.css";
import "./styles/panels.css";
import "./styles/analysis.css";

const SWITCHES = ["read_only", "four_colour", "show_partners", "show_values"];
const STORED_STATE = 'script[type="application/vnd.jupyter.widget-state+json"]';

/** A page that was exported with its widgets has no Python, and sending fails there in silence. */
const asPicture = (table: Table): Table => ({
  ...table,
  tools: {},
  tabs: false,
  sheet: null,
  notice: "This is a picture. Run this cell in Jupyter to play.",
});

function mount(model: Model, el: HTMLElement, signal: AbortSignal): void {
  const deck = createDeck(model.get("_art"));
  const announcer = createAnnouncer(deck);
  const link = connect(model, { answered, busy, silent: announcer.warn }, signal);
  let still = Boolean(el.ownerDocument.querySelector(STORED_STATE));
  const read = () => (still ? asPicture(model.get("_table")) : model.get("_table"));
  let table = read();
  let echoed = `${table.game} ${table.moves}`;
  let ticker: number | undefined;
  const view: View = { model, deck, table: () => table, ...link, send, announce: announcer.announce, redraw };

  const selection = createSelection(view, (card) => animation.shake(card));
  const board = createBoard(view, selection);
  const animation = createAnimation(board, deck);
  const heading = createHeading(view, (opener) => sheets.toggle("form", opener));
  const controls = createControls(view, el, { toggleMenu: (opener) => sheets.toggle("menu", opener), use });
  const sheets = createSheets(view, controls.menu);
  const side = createSide(view);
  const keyboard = createKeyboard(view, board, selection, () => {
    if (!sheets.close() && ((table.panel ?? table.ending)?.closable || table.past)) send({ type: "close" });
  });
  const caption = createProse(view, "pw-caption");
  const notice = make("p", { class: "pw-notice", role: "status" });
  const working = make("p", { class: "pw-busy", role: "status" });
  // It takes the focus of a click on the felt, which would else go to the cell, and its shortcuts with it.
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": "Pyramid Solitaire", tabindex: -1 },
    make("div", { class: "pw-felt" }),
    make("div", { class: "pw-head" }, heading.node, working, announcer.message, announcer.alert),
    make("div", { class: "pw-stage" }, board.node),
    make("div", { class: "pw-lines" }, notice, caption.node),
    controls.bar,
    side.node,
    sheets.node,
    announcer.log,
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  root.style.setProperty("--width", String(deck.art.width));
  setAttributes(caption.node, { "aria-live": "polite" });
  el.classList.add("pw-host");
  el.append(root);
  fit(el, signal);
  bindPointer(board, selection);
  board.node.addEventListener("click", (event) => event.target === board.node && selection.clear());
  keyboard.bind(root);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => board.find((target as HTMLElement).dataset.chip ?? null));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => board.find(null));

  function send(action: Action): void {
    if (still) return;
    link.send(action);
    setAttributes(root, { "data-waiting": link.pending().length > 0 });
  }

  function use(name: string): void {
    if (name === "deal") sheets.toggle("form", controls.more);
    else send({ type: name });
  }

  function redraw(): void {
    const focused = focusedIn(root);
    const ended = table.ending && table.status !== "playing" && side.ending.hidden;
    root.style.setProperty("--height", String(table.height));
    board.draw();
    heading.draw();
    caption.draw(table.caption ?? "");
    setAttributes(caption.node, { tabindex: table.caption ? 0 : null });
    setText(notice, table.notice ?? "");
    side.draw();
    controls.draw(sheets.isMenu());
    sheets.draw(focused);
    setAttributes(root, {
      "data-four-colour": model.get("four_colour"),
      "data-locked": still || !table.playable.length,
      "data-still": still,
      "data-moves": table.moves,
      "data-bare": side.node.hidden && sheets.node.hidden,
      "data-waiting": link.pending().length > 0,
    });
    if (!focused) return;
    // The ending itself takes the focus, not its button: one Enter too many must not deal a new game.
    if (ended) side.ending.focus({ preventScroll: true });
    const now = focusedIn(root);
    if (now && isShown(now)) return;
    if (!sheets.node.hidden) sheets.node.focus({ preventScroll: true });
    else if (!board.node.contains(focused) && isShown(side.panel)) side.panel.focus({ preventScroll: true });
    else keyboard.rescueFocus(root, now ?? focused);
  }

  function tableChanged(): void {
    const before = table;
    table = read();
    const newGame = table.game !== before.game;
    selection.review(newGame);
    if (newGame || table.moves !== before.moves || table.told !== before.told) {
      announcer.say("");
      announcer.announce(table.told);
    }
    redraw();
    animation.play(before, table);
    keepTime();
    link.settle();
  }

  function keepTime(): void {
    const { delay, revision } = table;
    clearTimeout(ticker);
    if (delay !== null) ticker = setTimeout(() => send({ type: "tick", revision }), delay * 1000);
  }

  function busy(slow: boolean): void {
    setText(working, slow ? "Thinking…" : "");
    setAttributes(side.node, { "aria-busy": slow && "true" });
  }

  function answered({ say = "", error }: Answer, action: Action | undefined): void {
    if (still) {
      still = false;
      tableChanged();
    }
    if (error) {
      if (!(action?.type === "deal" && sheets.complain(error))) announcer.say(error, true);
    } else if (action && !isUnasked(action)) {
      announcer.say(action.type === "select" ? "" : say);
      if (action.type === "select") announcer.announce(say);
      if (action.type in table.tools) sheets.dismiss();
    }
    selection.resume();
    redraw();
    echo();
  }

  /** marimo reruns the cells that read a board only when the browser sets a trait. */
  function echo(): void {
    const now = `${table.game} ${table.moves}`;
    if (now === echoed || table.past || link.pending().length) return;
    echoed = now;
    model.set("_echo", table.revision);
    model.save_changes();
  }

  model.on("change:_table", tableChanged);
  for (const name of SWITCHES) model.on(`change:${name}`, redraw);
  signal.addEventListener("abort", () => {
    clearTimeout(ticker);
    model.off("change:_table", tableChanged);
    for (const name of SWITCHES) model.off(`change:${name}`, redraw);
    root.remove();
  });
  redraw();
  link.send({ type: "hello" });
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
