// Puts one view of a board together, and keeps it in step with its controller.

import { createAnimation } from "./animation";
import { createAnnouncer } from "./announcer";
import { createBoard } from "./board";
import { createDeck } from "./cards";
import { createControls } from "./controls";
import { focusedIn, isShown, make, setAttributes, setText } from "./dom";
import { createEditor } from "./editor";
import { fit } from "./fitting";
import { createHeading } from "./heading";
import { createKeyboard } from "./keyboard";
import { createProse } from "./panel";
import { bindPointer } from "./pointer";
import { type Action, connect, type Host, isUnasked } from "./protocol";
import { createSelection } from "./selection";
import { createSheets } from "./sheets";
import { createSide } from "./side";
import type { Answer, Snapshot } from "./state";
import type { View } from "./view";
import { wordsOf } from "./words";
import "./styles/frame.css";
import "./styles/table.css";
import "./styles/buttons.css";
import "./styles/controls.css";
import "./styles/panels.css";
import "./styles/analysis.css";
import "./styles/editor.css";

export function mount(host: Host, el: HTMLElement, signal: AbortSignal): void {
  const { kit } = host;
  const words = wordsOf(kit);
  const deck = createDeck(kit.art, words, (card) => host.snapshot().suitless.includes(card));
  const announcer = createAnnouncer(deck);
  const link = connect(
    host,
    words,
    { changed: tableChanged, answered, busy, silent: announcer.warn },
    signal,
  );
  let still = Boolean(host.exported);
  const asPicture = { tools: {}, tab: null, sheet: null, notice: words("picture") };
  const read = (): Snapshot => ({ ...host.snapshot(), ...(still && asPicture) });
  let table = read();
  let echoed = `${table.game} ${table.moves}`;
  let ticker: number | undefined;
  const isOn = (option: string) => table.options.includes(option);
  const { announce } = announcer;
  const view: View = { kit, deck, words, table: () => table, isOn, ...link, send, announce, redraw };

  const selection = createSelection(view, (card) => animation.shake(card));
  const board = createBoard(view, selection);
  const editor = createEditor(view);
  const animation = createAnimation(board, deck);
  const heading = createHeading(view);
  const controls = createControls(view, el, () => sheets.toggleMenu());
  const sheets = createSheets(view, controls);
  const side = createSide(view);
  const keyboard = createKeyboard(view, board, selection, sheets);
  const caption = createProse(view, "pw-caption");
  const notice = make("p", { class: "pw-notice", role: "status" });
  const working = make("p", { class: "pw-busy", role: "status" });
  // It takes the focus of a click on the felt, which would else go to the cell, and its shortcuts with it.
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": words("game"), lang: kit.language, tabindex: -1 },
    make("div", { class: "pw-felt" }),
    make("div", { class: "pw-head" }, heading.node, working, announcer.message, announcer.alert),
    make("div", { class: "pw-stage" }, board.node, editor.node),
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
  editor.bind(root, signal);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => board.find((target as HTMLElement).dataset.chip ?? null));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => board.find(null));

  function send(action: Action): void {
    if (still) return;
    link.send(action);
    setAttributes(root, { "data-waiting": link.pending().length > 0 });
  }

  function redraw(): void {
    const focused = focusedIn(root);
    const ended = table.ending && table.status !== "playing" && side.ending.hidden;
    root.style.setProperty("--height", String(table.height));
    board.draw();
    editor.draw();
    [board.node.hidden, editor.node.hidden] = [table.places.length > 0, !table.places.length];
    heading.draw();
    caption.draw(table.caption);
    setAttributes(caption.node, { tabindex: table.caption ? 0 : null });
    setText(notice, table.notice);
    const wanted = side.draw();
    controls.draw(sheets.isMenu());
    sheets.draw(focused);
    setAttributes(root, {
      "data-four-colour": view.isOn("four_colour"),
      "data-locked": still || !table.playable.length,
      "data-still": still,
      "data-moves": table.moves,
      "data-bare": side.node.hidden && sheets.node.hidden,
      "data-waiting": link.pending().length > 0,
    });
    if (!focused) return;
    // The ending itself takes the focus, not its button: one Enter too many must not deal a new game.
    (ended ? side.ending : wanted)?.focus({ preventScroll: true });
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
  }

  function keepTime(): void {
    const { delay, revision } = table;
    clearTimeout(ticker);
    if (delay !== null) ticker = setTimeout(() => send({ type: "tick", revision }), delay * 1000);
  }

  function busy(slow: boolean): void {
    setText(working, slow ? words("thinking") : "");
    setAttributes(side.node, { "aria-busy": slow && "true" });
  }

  function answered({ say, error }: Answer, action: Action | undefined): void {
    if (still) {
      still = false;
      tableChanged();
    }
    if (error) {
      if (!(action?.type === "deal" && sheets.complain(error))) announcer.say(error, true);
    } else if (action && !isUnasked(action)) {
      announcer.say(action.type === "select" ? "" : say);
      if (action.type === "select") announcer.announce(say);
      if (action.type in table.tools) sheets.closeMenu();
    }
    selection.resume();
    redraw();
    echo();
  }

  function echo(): void {
    const now = `${table.game} ${table.moves}`;
    if (now === echoed || table.past || link.pending().length) return;
    echoed = now;
    host.moved?.();
  }

  signal.addEventListener("abort", () => {
    clearTimeout(ticker);
    root.remove();
  });
  redraw();
  link.send({ type: "hello" });
  keepTime();
}
