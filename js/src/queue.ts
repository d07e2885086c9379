// The one queue for all that the player does. If an input has to wait, all later ones wait behind it.

import type { Action } from "./protocol";
import type { Card } from "./state";

/** A click, a key or a drop. */
export interface Input {
  /** What it will send, if that is known before its turn. */
  action?: Action;
  /** The cards that it picks up. */
  cards?: Card[];
  /** Return whether its meaning depends on an answer that has not come yet. */
  mustWait?(): boolean;
  /** `game` is the snapshot's, at the time of the input. */
  carryOut(game: number): void;
}

export type Queue = ReturnType<typeof createQueue>;

export function createQueue(gameOnScreen: () => number, onWait: () => void) {
  const waiting: (Input & { game: number })[] = [];

  function advance(): void {
    while (waiting[0] && !waiting[0].mustWait?.()) {
      const input = waiting[0];
      waiting.shift();
      input.carryOut(input.game);
    }
  }

  return {
    /** Carry out the inputs whose turn has come. */
    advance,
    add(input: Input): void {
      waiting.push({ ...input, game: gameOnScreen() });
      advance();
      if (waiting.length) onWait();
    },
    actions: () => waiting.flatMap((input) => input.action ?? []),
    cards: () => waiting.flatMap((input) => input.cards ?? []),
  };
}
