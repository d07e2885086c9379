// Puts one view of a board together, and keeps it in step with its controller.

import { createAnimation } from "./animation";
import { createAnnouncer } from "./announcer";
import { createBoard } from "./board";
import { watchRoom } from "./box";
import { createDeck } from "./cards";
import { createControls } from "./controls";
import { focusedIn, make, setAttributes, setText, setVariable } from "./dom";
import { ignoreDoubleClicks } from "./double-click";
import { createEditor } from "./editor";
import { createFocusKeeper, createTableFocus } from "./focus";
import { createHeading } from "./heading";
import { bindKeyboard } from "./keyboard";
import { keepOffTheCards } from "./messages";
import { createProse } from "./panel";
import { bindPointer } from "./pointer";
import { type Action, connect, type Host, isAutomatic } from "./protocol";
import { createQueue } from "./queue";
import { createSelection } from "./selection";
import { createSheets } from "./sheets";
import { createSide } from "./side";
import { createSounds } from "./sounds";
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

/** The actions that a form in a sheet sends. It shows their errors itself. */
const FORM_ACTIONS = ["deal", "rules"];

/** Draw a host's board in an element, until the signal aborts. */
export function mount(host: Host, element: HTMLElement, signal: AbortSignal): void {
  const { kit } = host;
  const words = wordsOf(kit);
  const deck = createDeck(kit.art, words, (card) => host.snapshot().suitless.includes(card));
  const announcer = createAnnouncer(deck);
  const listener = {
    changed: showNewTable,
    answered: showAnswer,
    showBusy,
    showWarning: announcer.showWarning,
  };
  const connection = connect(host, words, listener, signal);
  const { isPicture } = connection;
  const queue = createQueue(() => table.game, connection.askAgainIfLate);
  let table = readTable();
  /** The position that the host was last told of. */
  let reportedPosition = positionKey();
  let tickTimer: number | undefined;
  const view: View = {
    kit,
    deck,
    words,
    table: () => table,
    isOn: (option) => table.options.includes(option),
    send,
    pending: () => [...connection.pending(), ...queue.actions()],
    waitingCards: queue.cards,
    speak: announcer.speak,
    redraw,
  };

  const selection = createSelection(view, queue, connection, (card) => animation.shake(card));
  const board = createBoard(view, selection);
  const tableFocus = createTableFocus(view, board);
  const editor = createEditor(view);
  const animation = createAnimation(board, deck);
  const heading = createHeading(view);
  const controls = createControls(view, host, element, () => sheets.toggleMenu());
  const sheets = createSheets(view, controls);
  const side = createSide(view);
  const caption = createProse(view, "pw-caption");
  const notice = make("p", { class: "pw-notice", role: "status" });
  const busy = make("p", { class: "pw-busy", role: "status" });
  const head = make("div", { class: "pw-head" }, heading.node, busy);
  const messages = [announcer.message, announcer.warning];
  // It takes the focus of a click on the felt, which would else go to the cell, and its shortcuts with it.
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": words("game"), lang: kit.language, tabindex: -1 },
    make("div", { class: "pw-felt" }),
    head,
    ...messages,
    make("div", { class: "pw-stage" }, board.node, editor.node),
    make("div", { class: "pw-lines" }, notice, caption.node),
    controls.bar,
    side.node,
    sheets.node,
    announcer.log,
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  setVariable(root, "--width", deck.art.width);
  setAttributes(caption.node, { "aria-live": "polite" });
  element.classList.add("pw-host");
  element.append(root);
  watchRoom(element, root, signal);
  keepOffTheCards(head, messages, signal);
  const keepFocus = createFocusKeeper(root, view, { board, tableFocus, side, sheets });
  const playSound = createSounds(view, root, signal);
  bindPointer(board, selection, ignoreDoubleClicks(root, view));
  bindKeyboard(root, view, { board, tableFocus, selection, sheets });
  editor.bindPaste(root, signal);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => board.pointOut((target as HTMLElement).dataset.chip ?? null));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => board.pointOut(null));

  function readTable(): Snapshot {
    if (!isPicture()) return host.snapshot();
    return { ...host.snapshot(), tools: {}, tab: null, sheet: null, notice: words("picture") };
  }

  function positionKey(): string {
    return `${table.game} ${table.moves}`;
  }

  function send(action: Action): void {
    queue.add({ action, carryOut: (game) => connection.send(action, game) });
    controls.draw(sheets.isMenuOpen());
    setAttributes(root, { "data-waiting": connection.pending().length > 0 });
  }

  function redraw(): void {
    const focused = focusedIn(root);
    const isSettingUp = table.places.length > 0;
    setVariable(root, "--height", table.height);
    board.draw();
    setAttributes(board.node, { hidden: isSettingUp });
    editor.draw();
    setAttributes(editor.node, { hidden: !isSettingUp });
    heading.draw();
    caption.draw(table.caption);
    setAttributes(caption.node, { tabindex: table.caption ? 0 : null });
    setText(notice, table.notice);
    side.draw();
    controls.draw(sheets.isMenuOpen());
    sheets.draw(focused);
    setAttributes(root, {
      "data-four-colour": view.isOn("four_colour"),
      "data-locked": isPicture() || !table.playable.length,
      "data-still": isPicture(),
      "data-moves": table.moves,
      "data-bare": side.node.hidden && !sheets.isOpen(),
      "data-waiting": connection.pending().length > 0,
    });
    keepFocus(focused);
  }

  function showNewTable(): void {
    const before = table;
    table = readTable();
    const isNewGame = table.game !== before.game;
    selection.forgetIfStale(isNewGame);
    if (isNewGame || table.moves !== before.moves || table.told !== before.told) {
      announcer.showMessage("");
      announcer.speak(table.told);
    }
    redraw();
    animation.play(before, table);
    // Every view of a board gets the table. Only the one where the move was made is waiting for it.
    if (connection.pending().length) playSound(before, table);
    scheduleTick();
  }

  /** Send a tick after the delay that Python has asked for, if it has. */
  function scheduleTick(): void {
    const { delay, revision } = table;
    clearTimeout(tickTimer);
    const tick = () => connection.send({ type: "tick", revision });
    if (delay !== null) tickTimer = setTimeout(tick, delay * 1000);
  }

  function showBusy(isBusy: boolean): void {
    setText(busy, isBusy ? words("thinking") : "");
    setAttributes(side.node, { "aria-busy": isBusy ? "true" : null });
  }

  function showError(error: string, action: Action | undefined): void {
    const form = action && FORM_ACTIONS.includes(action.type) ? sheets.form() : null;
    if (form) form.showError(error);
    else announcer.showMessage(error, { isRefusal: true });
  }

  function showReply(reply: string, action: Action): void {
    if (action.type === "select") {
      // Those who see the card rise need no words for it.
      announcer.showMessage("");
      announcer.speak(reply);
    } else {
      announcer.showMessage(reply);
    }
    if (action.type in table.tools) sheets.closeMenu();
  }

  function showAnswer(answer: Answer, action: Action | undefined): void {
    if (answer.error) showError(answer.error, action);
    else if (action && !isAutomatic(action)) showReply(answer.say, action);
    queue.advance();
    redraw();
    reportMoves();
  }

  /** Tell the host of a new position, once all the player's actions have been answered. */
  function reportMoves(): void {
    if (positionKey() === reportedPosition || table.past || connection.pending().length) return;
    reportedPosition = positionKey();
    host.moved?.();
  }

  signal.addEventListener("abort", () => {
    clearTimeout(tickTimer);
    root.remove();
  });
  redraw();
  connection.send({ type: "hello" });
  scheduleTick();
}
