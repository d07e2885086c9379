import type { Deck } from "./cards";
import type { Action } from "./protocol";
import type { Model, Table } from "./state";

/** What the parts of one view of a board share. */
export interface View {
  model: Model;
  deck: Deck;
  table(): Table;
  send(action: Action): void;
  /** The player's actions that Python has not answered yet. */
  pending(): Action[];
  /** Speaks words that are shown elsewhere. */
  announce(text: string): void;
  /** Draws again after a change that only this view knows of. */
  redraw(): void;
}
