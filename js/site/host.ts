// The board on a page. It can be played before Python has loaded: its actions then wait here.

import type { mount as mountBoard } from "../src/mount";
import { type Action, type Host, type HostListener, type HostTool, isAutomatic } from "../src/protocol";
import type { Answer, Kit, Snapshot } from "../src/state";

/** Return whether clicks on one table are as good on the other. */
function isSameTable(one: Snapshot, other: Snapshot): boolean {
  const essentials = (table: Snapshot) =>
    JSON.stringify([table.pyramid, table.waste, table.stock, table.moves, table.panel?.progress]);
  return essentials(one) === essentials(other);
}

export function createHost(
  mount: typeof mountBoard,
  kit: Kit,
  element: HTMLElement,
  tools: HostTool[],
  sendToPython: (action: Action) => void,
) {
  let snapshot: Snapshot | undefined;
  let listener: HostListener | undefined;
  let mounted = new AbortController();
  let isPythonReady = false;
  const earlyActions: Action[] = [];
  /** Added to Python's `game`, or its first table would look like a new deal after the page's own. */
  let gameOffset = 0;

  function send(action: Action): void {
    if (isPythonReady) {
      sendToPython({ ...action, game: Number(action.game) - gameOffset });
      return;
    }
    earlyActions.push(action);
    if (!isAutomatic(action)) element.dataset.earlyMoves = "";
  }

  /** Replace the board with a new one that shows this table. */
  function mountTable(table: Snapshot): void {
    mounted.abort();
    mounted = new AbortController();
    snapshot = table;
    const host: Host = {
      kit,
      tools,
      snapshot: () => snapshot ?? table,
      send,
      listen(given) {
        listener = given;
      },
      isStarting: () => !isPythonReady,
    };
    mount(host, element, mounted.signal);
  }

  function update(table: Snapshot): void {
    snapshot = { ...table, game: table.game + gameOffset };
    listener?.changed();
  }

  /** Show Python's first table. The actions that have waited are sent only if they were meant for it. */
  function showFirst(table: Snapshot): void {
    isPythonReady = true;
    if (!snapshot || !isSameTable(snapshot, table)) {
      mountTable(table);
      return;
    }
    gameOffset = snapshot.game - table.game;
    for (const action of earlyActions) send(action); // first, so that Python works while the table is drawn
    update(table);
  }

  return {
    showBeforePython: mountTable,
    showFromPython: (table: Snapshot) => (isPythonReady ? update(table) : showFirst(table)),
    answer: (answer: Answer) => listener?.answered(answer),
  };
}
