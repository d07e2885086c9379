// The message that lies over the heading for a moment, the standing notices, and what screen readers hear.

import type { Deck } from "./cards";
import { make, setAttributes, setText } from "./dom";

const KEPT_FOR_READERS = 4;
const READING_MS = 6000;

export function createAnnouncer(deck: Deck) {
  const message = make("p", { class: "pw-message" });
  const alert = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });
  let timer: number | undefined;

  // A new node each time, so that the same words twice are spoken twice.
  function announce(text: string): void {
    if (text) log.append(make("p", {}, deck.spoken(text)));
    if (log.childElementCount > KEPT_FOR_READERS) log.firstElementChild?.remove();
  }

  function say(text: string, refusal = false): void {
    clearTimeout(timer);
    message.replaceChildren(...(text ? [make("span", {}, ...deck.withChips(text, false))] : []));
    setAttributes(message, { "data-refusal": refusal });
    announce(text);
    if (text) timer = setTimeout(() => say(""), READING_MS + 40 * text.length);
  }

  return { message, alert, log, announce, say, warn: (text: string) => setText(alert, text) };
}
