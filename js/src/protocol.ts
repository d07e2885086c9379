// Actions go up as numbered messages, and Python answers each.

import type { Card, Model } from "./state";

/** Python declares the actions and their fields. */
export type Action = { type: string; cards?: Card[] } & Record<string, unknown>;

export interface Answer {
  view?: string;
  id?: number;
  revision: number;
  say?: string;
  error?: string;
}

interface Listener {
  /** An action was answered, and the state that it led to has arrived. */
  answered(answer: Answer, action: Action | undefined): void;
  /** An answer is slow in coming; or, with false, none is due. */
  busy(slow: boolean): void;
  /** Python is silent, for this reason; or, with "", it is back. */
  silent(reason: string): void;
}

const BUSY_MS = 300;
const PATIENCE_MS = 4000;
const GONE = "Python is not running, so the board cannot move. Run the cell again to play.";
const LATE =
  "No answer from Python yet. If it is busy, your clicks wait. If it has stopped, run the cell again.";

/** The board sends these by itself, so nobody waits for them. */
export const isUnasked = (action: Action) => action.type === "tick" || action.type === "hello";

export function connect(model: Model, listener: Listener, signal: AbortSignal) {
  const view = Math.random().toString(36).slice(2);
  const waiting = new Map<number, Action>();
  const answers: Answer[] = [];
  const pending = () => [...waiting.values()].filter((action) => !isUnasked(action));
  let lastId = 0;
  let timers: number[] = [];

  function watch(): void {
    timers.splice(0).forEach(clearTimeout);
    if (!pending().length) listener.busy(false);
    else
      timers = [
        setTimeout(() => listener.busy(true), BUSY_MS),
        setTimeout(() => listener.silent(LATE), PATIENCE_MS),
      ];
  }

  // Some hosts deliver a message before the state that was sent ahead of it.
  function settle(): void {
    while (answers[0] && answers[0].revision <= model.get("_table").revision) {
      const answer = answers.shift() as Answer;
      const { id = 0 } = answer;
      const action = waiting.get(id);
      for (const earlier of waiting.keys()) if (earlier <= id) waiting.delete(earlier);
      watch();
      listener.silent("");
      listener.answered(answer, action);
    }
  }

  function receive(answer: Answer): void {
    if (answer.view !== view) return;
    answers.push(answer);
    settle();
  }

  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    timers.forEach(clearTimeout);
  });

  return {
    settle,
    pending,
    send(action: Action): void {
      const id = ++lastId;
      waiting.set(id, action);
      try {
        model.send({ ...action, view, id, game: model.get("_table").game });
      } catch {
        waiting.clear();
        watch();
        listener.silent(GONE);
      }
      if (!timers.length) watch();
    },
  };
}
