// Actions go up as numbered messages, and Python answers each.

import type { Answer, Card, Kit, Snapshot } from "./state";
import type { Words } from "./words";

/** Python declares the actions and their fields. */
export type Action = { type: string; cards?: Card[] } & Record<string, unknown>;

/** What stands between a view and its controller: a widget's model, or the site's worker. */
export interface Host {
  kit: Kit;
  snapshot(): Snapshot;
  /** It throws if Python has gone. */
  send(message: Action): void;
  listen(listener: { changed(): void; answered(answer: Answer): void }, signal: AbortSignal): void;
  /** The player's moves have all been answered. */
  moved?(): void;
  /** Python is still loading, so nobody expects an answer yet. */
  starting?(): boolean;
  /** The page was exported with its widgets. It may have no Python, and sending then fails in silence. */
  exported?: boolean;
}

interface Listener {
  changed(): void;
  /** An action was answered, and the state that it led to has arrived. */
  answered(answer: Answer, action: Action | undefined): void;
  /** An answer is slow in coming; or, with false, none is due. */
  busy(slow: boolean): void;
  /** Python is silent, for this reason; or, with "", it is back. */
  silent(reason: string): void;
}

const BUSY_MS = 300;
const PATIENCE_MS = 4000;

/** The board sends these by itself, so nobody waits for them. */
export const isUnasked = (action: Action) => action.type === "tick" || action.type === "hello";

export function connect(host: Host, words: Words, listener: Listener, signal: AbortSignal) {
  const view = Math.random().toString(36).slice(2);
  const waiting = new Map<number, Action>();
  const answers: Answer[] = [];
  const pending = () => [...waiting.values()].filter((action) => !isUnasked(action));
  let lastId = 0;
  let timers: number[] = [];

  function watch(): void {
    timers.splice(0).forEach(clearTimeout);
    if (!pending().length || host.starting?.()) listener.busy(false);
    else
      timers = [
        setTimeout(() => listener.busy(true), BUSY_MS),
        setTimeout(() => listener.silent(words("late")), PATIENCE_MS),
      ];
  }

  // Some hosts deliver a message before the state that was sent ahead of it.
  function settle(): void {
    while (answers[0] && answers[0].revision <= host.snapshot().revision) {
      const answer = answers.shift() as Answer;
      const id = answer.id ?? 0;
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

  function changed(): void {
    listener.changed();
    settle();
  }

  host.listen({ changed, answered: receive }, signal);
  signal.addEventListener("abort", () => timers.forEach(clearTimeout));

  return {
    pending,
    send(action: Action): void {
      const id = ++lastId;
      waiting.set(id, action);
      try {
        host.send({ ...action, view, id, game: host.snapshot().game });
      } catch {
        waiting.clear();
        watch();
        listener.silent(words("gone"));
      }
      if (!timers.length) watch();
    },
  };
}
