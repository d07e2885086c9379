// Actions go up as numbered messages, and Python answers each.

import type { Card, Model, Option, Settings } from "./state";

export type Tool = "undo" | "redo" | "new" | "restart" | "previous" | "hint" | "check" | "solution";
export type Action =
  | { type: Tool | "stock" | "close" }
  | { type: "remove"; cards: Card[] }
  | { type: "press"; key: string }
  | { type: "seek"; index: number }
  | { type: "tick"; revision: number }
  | { type: "option"; name: Option; value: boolean }
  | { type: "deal"; number: string; settings: Settings };

interface Answer {
  view?: string;
  id?: number;
  revision: number;
  error?: string;
}

interface Listener {
  /** An action was answered, and the state that it led to has arrived. */
  answered(error: string | undefined): void;
  /** Python is silent, for this reason; or, with "", it is back. */
  silent(reason: string): void;
}

const PATIENCE_MS = 2500;
const GONE = "Python is not running, so the board cannot move. Run the cell again to play.";
const LATE =
  "No answer from Python yet. If it is busy, your clicks will be played when it is free. " +
  "If the kernel has stopped, run the cell again.";

export type Link = ReturnType<typeof connect>;

export function connect(model: Model, listener: Listener, signal: AbortSignal) {
  const view = Math.random().toString(36).slice(2);
  const waiting = new Map<number, Action>();
  const answers: Answer[] = [];
  let lastId = 0;
  let timer: number | undefined;

  function watch(): void {
    clearTimeout(timer);
    timer = waiting.size ? setTimeout(() => listener.silent(LATE), PATIENCE_MS) : undefined;
  }

  // Some hosts deliver a message before the state that was sent ahead of it.
  function settle(): void {
    while (answers[0] && answers[0].revision <= model.get("_table").revision) {
      const { id = 0, error } = answers.shift() as Answer;
      for (const earlier of waiting.keys()) if (earlier <= id) waiting.delete(earlier);
      watch();
      listener.silent("");
      listener.answered(error);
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
    clearTimeout(timer);
  });

  return {
    settle,
    pending: () => [...waiting.values()],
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
      if (timer === undefined) watch();
    },
  };
}
