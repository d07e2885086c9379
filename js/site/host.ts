// The board on a page. It can be played before Python has loaded: its actions then wait here.

import type { mount as mountBoard } from "../src/mount";
import type { Action, Host } from "../src/protocol";
import type { Answer, Kit, Snapshot } from "../src/state";
import { sameTable } from "./tables";

export function createHost(
  mount: typeof mountBoard,
  kit: Kit,
  el: HTMLElement,
  act: (action: Action) => void,
) {
  let snapshot: Snapshot | undefined;
  let listener: Parameters<Host["listen"]>[0] | undefined;
  let life = new AbortController();
  /** Null once Python has answered. */
  let waiting: Action[] | null = [];
  /** The board numbers its games on from its first table's, or Python's first would look like a new deal. */
  let shift = 0;

  function send(action: Action): void {
    if (waiting) waiting.push(action);
    else act({ ...action, game: Number(action.game) - shift });
  }

  function lay(first: Snapshot): void {
    life.abort();
    life = new AbortController();
    snapshot = first;
    const host: Host = {
      kit,
      snapshot: () => snapshot ?? first,
      send,
      listen(given) {
        listener = given;
      },
      starting: () => waiting !== null,
    };
    mount(host, el, life.signal);
  }

  return {
    lay,
    show(latest: Snapshot): void {
      const early = waiting;
      waiting = null;
      if (early && !(snapshot && sameTable(snapshot, latest))) {
        lay(latest);
        return;
      }
      if (early && snapshot) shift = snapshot.game - latest.game;
      snapshot = { ...latest, game: latest.game + shift };
      listener?.changed();
      early?.forEach(send);
    },
    answer: (answer: Answer) => listener?.answered(answer),
  };
}
