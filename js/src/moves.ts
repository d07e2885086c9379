// The list of moves. A click shows the position after one or, in a review, the position that it was played in.

import { button, focusedIn, make, onChange, setAttributes } from "./dom";
import type { Line } from "./state";
import type { View } from "./view";

interface Run {
  move: string;
  first: number;
  count: number;
}

/** Draws in a row share a line, unless one has a note. */
function runsOf(line: Line): Run[] {
  const runs: Run[] = [];
  (line.moves.match(/\S+/g) ?? []).forEach((move, offset) => {
    const index = line.first + offset;
    const last = runs.at(-1);
    if (move === "d" && last?.move === "d" && !line.notes[index] && !line.notes[index - 1]) last.count++;
    else runs.push({ move, first: index, count: 1 });
  });
  return runs;
}

export function createMoves(view: View) {
  const { words } = view;
  const node = make("div", { class: "pw-moves", role: "group", "aria-label": words("the_moves") });
  const seek = (index: number) => view.send({ type: "seek", index });
  const reviewing = () => Boolean(view.table().panel?.chart);
  let rows: [Run, HTMLElement][] = [];

  function row({ move, first, count }: Run, note: string | undefined): HTMLElement {
    const turn = { d: words(count > 1 ? "draws" : "draw", { count }), r: words("redeal") }[move];
    const face = turn ? [turn] : move.split("+").map((card) => view.deck.chip(card));
    const parts = [
      make("small", {}, `${first + 1}`),
      " ",
      ...face,
      ...(note ? [" ", make("em", {}, note)] : []),
    ];
    return button(parts, () => seek(reviewing() ? first : first + count), {
      class: "pw-move",
      "data-note": note,
    });
  }

  const drawRows = onChange((line: Line) => {
    rows = runsOf(line).map((run) => [run, row(run, line.notes[run.first])]);
    node.replaceChildren(...rows.map(([, each]) => each));
    if (!rows.length) node.append(make("p", { class: "pw-note" }, words("no_moves")));
  });

  node.addEventListener("keydown", (event) => {
    const { moves, line } = view.table();
    const [back, on] = [moves - 1, moves + 1];
    const to = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: line?.all }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    seek(to);
  });

  return {
    node,
    draw(line: Line | null): void {
      node.hidden = !line;
      if (!line) return;
      const focused = focusedIn(node);
      drawRows(line);
      const index = view.table().moves - (reviewing() ? 0 : 1);
      const current = rows.find(([run]) => run.first <= index && index < run.first + run.count)?.[1];
      const stop = current ?? rows.at(index < 0 ? 0 : -1)?.[1];
      for (const [, each] of rows)
        setAttributes(each, { "aria-current": each === current && "step", tabindex: each === stop ? 0 : -1 });
      if (focused && focused !== stop) stop?.focus();
    },
  };
}
