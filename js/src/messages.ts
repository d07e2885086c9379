// Where a message lies: over the heading if it fits there, and else over the top of the panel. Never on a card.

import { setAttributes } from "./dom";

/** Keep `data-long` on each of these messages while it is higher than the heading, until the signal aborts. */
export function keepOffTheCards(head: HTMLElement, messages: HTMLElement[], signal: AbortSignal): void {
  function place(): void {
    for (const message of messages) {
      setAttributes(message, { "data-long": false });
      const isLong = message.hasChildNodes() && message.offsetHeight > head.offsetHeight;
      setAttributes(message, { "data-long": isLong });
    }
  }

  const resizes = new ResizeObserver(place);
  const changes = new MutationObserver(place);
  resizes.observe(head);
  for (const message of messages) changes.observe(message, { childList: true });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    changes.disconnect();
  });
}
