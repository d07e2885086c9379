// The review's chart of the chance of winning. It is also a slider along the game.

import { make, onChange, setAttributes, setText } from "./dom";
import type { Chart } from "./state";
import type { View } from "./view";

export function createChart(view: View) {
  const { words } = view;
  const plot = make("div", { class: "pw-plot", "aria-hidden": "true" });
  const turn = make("span", { class: "pw-turn" });
  const slider = make("input", { type: "range", min: 0, "aria-label": words("slider") });
  const reading = make("b");
  const node = make(
    "div",
    { class: "pw-chart" },
    make("p", { class: "pw-note" }, words("chance"), " ", reading),
    make("div", {}, plot, turn, slider),
  );
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));

  const drawPlot = onChange((chart: Chart) => {
    const last = chart.steps.at(-1) ?? 1;
    const known = chart.steps.flatMap((step, i) =>
      chart.chances[i] == null ? [] : [[step, chart.chances[i]]],
    );
    const line = known.map(([step = 0, chance = 0]) => `${step},${100 - chance}`).join(" ");
    const area = `${known[0]?.[0] ?? 0},100 ${line} ${known.at(-1)?.[0] ?? 0},100`;
    plot.innerHTML = `<svg viewBox="0 0 ${last} 100" preserveAspectRatio="none"><polygon points="${area}"/><polyline points="${line}"/></svg>`;
    const chance = chart.chances[chart.steps.indexOf(chart.turn ?? -1)];
    turn.hidden = chance == null;
    turn.style.left = `${(100 * (chart.turn ?? 0)) / last}%`;
    turn.style.bottom = `${chance}%`;
    slider.max = String(last);
  });

  return {
    node,
    draw(chart: Chart | null): void {
      node.hidden = !chart;
      if (!chart) return;
      const { moves, delay } = view.table();
      drawPlot(chart);
      const chance = chart.chances[chart.steps.indexOf(moves)];
      const share = chance == null ? "" : words("percent", { number: chance });
      setText(reading, delay === null ? share : words("working"));
      setAttributes(node, { "aria-busy": String(delay !== null) });
      setAttributes(slider, {
        "aria-valuetext": `${words("after_move", { number: moves })} ${share}`,
      });
      // While answers are on their way, the slider is ahead of Python.
      if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = moves;
    },
  };
}
