// The list of moves. A click shows the position after one or, in a review, the position that it was played in.

import { button, focusedIn, make, setAttributes, whenChanged } from "./dom";
import type { Chart, Line } from "./state";
import type { View } from "./view";

/** How `Line.moves` writes these two. */
const DRAW = "d";
const REDEAL = "r";

/** A move, or several draws in a row, from the index `first`. */
interface Run {
  move: string;
  first: number;
  count: number;
}

/** Return the moves with draws in a row joined, unless their notes differ. */
function runsOf(line: Line): Run[] {
  const runs: Run[] = [];
  const moves = line.moves.match(/\S+/g) ?? [];
  moves.forEach((move, offset) => {
    const index = line.first + offset;
    const last = runs.at(-1);
    const isAlike = line.notes[index] === line.notes[index - 1];
    if (move === DRAW && last?.move === DRAW && isAlike) last.count++;
    else runs.push({ move, first: index, count: 1 });
  });
  return runs;
}

export function createMoves(view: View) {
  const { words } = view;
  const node = make("div", { class: "pw-moves", role: "group", "aria-label": words("the_moves") });
  const seek = (index: number) => view.send({ type: "seek", index });
  const isReviewing = () => Boolean(view.table().panel?.chart);
  let rows: { run: Run; node: HTMLElement }[] = [];

  function faceOf({ move, count }: Run): (Node | string)[] {
    if (move === DRAW) return [words(count > 1 ? "draws" : "draw", { count })];
    if (move === REDEAL) return [words("redeal")];
    return move.split("+").map((card) => view.deck.chip(card));
  }

  function createRow(run: Run, note: string | undefined, grade: string | undefined): HTMLElement {
    const parts = [make("small", {}, `${run.first + 1}`), " ", ...faceOf(run)];
    if (grade === "good") parts.push(" ", make("em", { role: "img", "aria-label": note, title: note }, "✓"));
    else if (note) parts.push(" ", make("em", {}, note));
    const showPosition = () => seek(isReviewing() ? run.first : run.first + run.count);
    return button(parts, showPosition, { class: "pw-move", "data-grade": grade });
  }

  const drawRows = whenChanged((line: Line, grades: Chart["grades"]) => {
    rows = runsOf(line).map((run) => ({
      run,
      node: createRow(run, line.notes[run.first], grades[run.first]),
    }));
    node.replaceChildren(...rows.map((row) => row.node));
    if (!rows.length) node.append(make("p", { class: "pw-note" }, words("no_moves")));
  });

  node.addEventListener("keydown", (event) => {
    const { line } = view.table();
    // Count from a step that is still on its way, or two quick presses would be one.
    const asked = view.pending().findLast((action) => action.type === "seek");
    const moves = Number(asked?.index ?? view.table().moves);
    const indexByKey: Record<string, number | undefined> = {
      ArrowLeft: moves - 1,
      ArrowUp: moves - 1,
      ArrowRight: moves + 1,
      ArrowDown: moves + 1,
      Home: 0,
      End: line?.all,
    };
    const index = indexByKey[event.key];
    if (index === undefined) return;
    event.preventDefault();
    seek(index);
  });

  return {
    node,
    draw(line: Line | null): void {
      setAttributes(node, { hidden: !line });
      if (!line) return;
      const focused = focusedIn(node);
      drawRows(line, view.table().panel?.chart?.grades ?? {});
      // A review is about the move that comes next, and play about the one just made.
      const index = isReviewing() ? view.table().moves : view.table().moves - 1;
      const current = rows.find(({ run }) => run.first <= index && index < run.first + run.count);
      const tabStop = current ?? (index < 0 ? rows[0] : rows.at(-1));
      for (const row of rows)
        setAttributes(row.node, {
          "aria-current": row === current ? "step" : null,
          tabindex: row === tabStop ? 0 : -1,
        });
      if (focused && focused !== tabStop?.node) tabStop?.node.focus();
    },
    /** Scroll the list, and not the page, until the current move shows. */
    scrollToCurrent(): void {
      const current = node.querySelector('[tabindex="0"]');
      if (!current) return;
      const row = current.getBoundingClientRect();
      const list = node.getBoundingClientRect();
      node.scrollTop += Math.max(0, row.bottom - list.bottom) - Math.max(0, list.top - row.top);
    },
  };
}
