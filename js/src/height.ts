// TEMP: until mount.ts calls box.ts and messages.ts itself.

import { watchRoom } from "./box";
import { keepOffTheCards } from "./messages";

export function watchAvailableHeight(host: HTMLElement, signal: AbortSignal): void {
  const root = host.querySelector(".pw-root") as HTMLElement;
  const messages = [...root.querySelectorAll<HTMLElement>(".pw-message, .pw-alert")];
  root.append(...messages);
  watchRoom(host, root, signal);
  keepOffTheCards(root.querySelector(".pw-head") as HTMLElement, messages, signal);
}
