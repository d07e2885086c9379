// The part of anywidget's model that the board uses.

import type { State } from "./messages";

type Listener = (content?: unknown) => void;

export function createModel(state: State, send: (action: unknown) => void) {
  const listeners = new Map<string, Set<Listener>>();

  function emit(event: string, content?: unknown): void {
    for (const listener of listeners.get(event) ?? []) listener(content);
  }

  return {
    get: (name: string) => state[name],
    send,
    // The board echoes a trait for hosts that watch them. Nothing here does.
    set() {},
    save_changes() {},
    on(event: string, listener: Listener): void {
      listeners.set(event, (listeners.get(event) ?? new Set()).add(listener));
    },
    off(event: string, listener: Listener): void {
      listeners.get(event)?.delete(listener);
    },
    update(changes: State): void {
      Object.assign(state, changes);
      for (const name of Object.keys(changes)) emit(`change:${name}`);
    },
    receive: (content: unknown) => emit("msg:custom", content),
  };
}
