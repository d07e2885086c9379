// The message that lies over the heading for a moment, the warning that stays, and what screen readers hear.

import type { Deck } from "./cards";
import { make, setAttributes, setText } from "./dom";

const MAX_LOG_LINES = 4;
/** A message stays for so long, and a little longer for each character. */
const MESSAGE_MS = 6000;
const CHARACTER_MS = 40;

export function createAnnouncer(deck: Deck) {
  const message = make("p", { class: "pw-message" });
  const warning = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });
  let timer: number | undefined;

  /** Have screen readers speak a text. Each gets a new node, so that the same words twice are spoken twice. */
  function speak(text: string): void {
    if (text) log.append(make("p", {}, deck.withSpokenNames(text)));
    if (log.childElementCount > MAX_LOG_LINES) log.firstElementChild?.remove();
  }

  /** Show a message for a moment, and speak it. An empty one clears the last. */
  function showMessage(text: string, { isRefusal = false } = {}): void {
    clearTimeout(timer);
    message.replaceChildren();
    setAttributes(message, { "data-refusal": isRefusal });
    if (!text) return;
    message.append(make("span", {}, ...deck.withChips(text)));
    speak(text);
    timer = setTimeout(() => showMessage(""), MESSAGE_MS + CHARACTER_MS * text.length);
  }

  return { message, warning, log, speak, showMessage, showWarning: (text: string) => setText(warning, text) };
}
