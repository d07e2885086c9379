// The message line under the table, and what screen readers hear.

import type { Deck } from "./cards";
import { make, setAttributes, setText } from "./dom";

const KEPT_FOR_READERS = 4;

export function createAnnouncer(deck: Deck) {
  const line = make("p", { class: "pw-message" });
  const alert = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });

  // A new node each time, so that the same words twice are spoken twice.
  function announce(text: string): void {
    if (text) log.append(make("p", {}, deck.spoken(text)));
    if (log.childElementCount > KEPT_FOR_READERS) log.firstElementChild?.remove();
  }

  return {
    node: make("div", { class: "pw-messages" }, alert, line, log),
    announce,
    say(text: string, refusal = false): void {
      setText(line, text);
      setAttributes(line, { "data-refusal": refusal });
      announce(text);
    },
    warn: (text: string) => setText(alert, text),
  };
}
