// Actions go up as numbered messages, and Python answers each.

import type { Answer, Card, Kit, Snapshot } from "./state";
import type { Words } from "./words";

/** Python declares the actions and their fields. */
export type Action = { type: string; cards?: Card[] } & Record<string, unknown>;

export interface HostListener {
  changed(): void;
  answered(answer: Answer): void;
}

/** An entry that a host adds to the menu. It acts during the click, as a file picker must. */
export interface HostTool {
  name: string;
  label: string;
  icon: string;
  use(): void;
}

/** What stands between a view and its controller: a widget's model, or the site's worker. */
export interface Host {
  kit: Kit;
  snapshot(): Snapshot;
  /** It throws if Python has gone. */
  send(message: Action): void;
  listen(listener: HostListener, signal: AbortSignal): void;
  /** They are greyed while Python is loading. */
  tools?: HostTool[];
  /** Called when the player's moves have all been answered. */
  moved?(): void;
  /** Python is still loading, so nobody expects an answer yet. */
  isStarting?(): boolean;
  /** The page was exported with its widgets. It may have no Python, and sending then fails in silence. */
  isExported?: boolean;
}

interface Listener {
  changed(): void;
  /** Called when an action was answered, and the state that it led to has arrived. */
  answered(answer: Answer, action: Action | undefined): void;
  /** Show or hide the sign that an answer is slow in coming. */
  showBusy(isBusy: boolean): void;
  /** Show why Python does not answer; or, with "", take the warning away. */
  showWarning(reason: string): void;
}

const BUSY_MS = 300;
const WARNING_MS = 4000;

/** Return whether the board sends an action by itself, so that nobody waits for its answer. */
export function isAutomatic(action: Action): boolean {
  return action.type === "tick" || action.type === "hello";
}

export type Connection = ReturnType<typeof connect>;

export function connect(host: Host, words: Words, listener: Listener, signal: AbortSignal) {
  /** Every view of a board receives every answer, so each marks its own actions. */
  const viewId = Math.random().toString(36).slice(2);
  const unanswered = new Map<number, Action>();
  const heldAnswers: Answer[] = [];
  const pending = () => [...unanswered.values()].filter((action) => !isAutomatic(action));
  let lastId = 0;
  let timers: number[] = [];
  let isLate = false;
  /** On an exported page the board is only a picture, unless Python turns out to answer. */
  let isPicture = Boolean(host.isExported);

  function stopTimers(): void {
    for (const timer of timers) clearTimeout(timer);
    timers = [];
  }

  /** Start anew the wait for the busy sign and the warning, or end it if no answer is due. */
  function restartTimers(): void {
    stopTimers();
    isLate = false;
    if (!pending().length || host.isStarting?.()) {
      listener.showBusy(false);
      return;
    }
    timers = [setTimeout(() => listener.showBusy(true), BUSY_MS), setTimeout(warnOfDelay, WARNING_MS)];
  }

  function warnOfDelay(): void {
    isLate = true;
    listener.showWarning(words("late"));
  }

  /** Pass on the answers whose state has arrived. Some hosts deliver a message before the state ahead of it. */
  function deliverAnswers(): void {
    while (heldAnswers[0] && heldAnswers[0].revision <= host.snapshot().revision) {
      const answer = heldAnswers.shift() as Answer;
      const id = answer.id ?? 0;
      const action = unanswered.get(id);
      for (const earlier of unanswered.keys()) if (earlier <= id) unanswered.delete(earlier);
      restartTimers();
      listener.showWarning("");
      listener.answered(answer, action);
    }
  }

  function answered(answer: Answer): void {
    if (answer.view !== viewId) return;
    heldAnswers.push(answer);
    if (isPicture) {
      isPicture = false;
      listener.changed();
    }
    deliverAnswers();
  }

  function changed(): void {
    listener.changed();
    deliverAnswers();
  }

  /** Send an action. `game` is that of the snapshot that the player saw when they made it. */
  function send(action: Action, game = host.snapshot().game): void {
    if (isPicture && action.type !== "hello") return;
    lastId++;
    unanswered.set(lastId, action);
    try {
      host.send({ ...action, view: viewId, id: lastId, game });
    } catch {
      unanswered.clear();
      restartTimers();
      listener.showWarning(words("gone"));
    }
    if (!timers.length) restartTimers();
  }

  host.listen({ changed, answered }, signal);
  signal.addEventListener("abort", stopTimers);

  return {
    send,
    /** Return the player's actions that have been sent, and that Python has not answered yet. */
    pending,
    isPicture: () => isPicture,
    /** A late answer may be lost. Send a tick that does nothing, since any later answer ends the wait too. */
    askAgainIfLate(): void {
      if (isLate) send({ type: "tick", revision: 0 });
    },
  };
}
