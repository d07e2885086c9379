import type { Deck } from "./cards";
import type { Action } from "./protocol";
import type { Card, Kit, Snapshot } from "./state";
import type { Words } from "./words";

/** What the parts of one view of a board share. */
export interface View {
  kit: Kit;
  deck: Deck;
  words: Words;
  /** Return what is on the table now. The browser knows no rules: it draws this, and reports what the player did. */
  table(): Snapshot;
  isOn(option: string): boolean;
  send(action: Action): void;
  /** Return the player's actions that Python has not answered yet. */
  pending(): Action[];
  /** Return the cards whose clicks wait for their turn. */
  waitingCards(): Card[];
  /** Have screen readers speak a text that is shown elsewhere. */
  speak(text: string): void;
  /** Draw again after a change that only this view knows of. */
  redraw(): void;
}
