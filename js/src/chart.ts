// The review's chart of the chance of winning. It is also a slider along the game.

import { make, setAttributes, setText, whenChanged } from "./dom";
import type { Chart } from "./state";
import type { View } from "./view";

/** Return the chance in percent after so many moves, or null if it is not known. */
function chanceAfter(chart: Chart, moves: number | null): number | null {
  if (moves === null) return null;
  return chart.chances[chart.steps.indexOf(moves)] ?? null;
}

/** Return the line through the chances that are known, and the area under it. */
function plotSvg(chart: Chart, lastStep: number): string {
  const points: { x: number; y: number }[] = [];
  chart.steps.forEach((step, index) => {
    const chance = chart.chances[index] ?? null;
    if (chance !== null) points.push({ x: step, y: 100 - chance });
  });
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const area = `${points[0]?.x ?? 0},100 ${line} ${points.at(-1)?.x ?? 0},100`;
  const shapes = `<polygon points="${area}"/><polyline points="${line}"/>`;
  return `<svg viewBox="0 0 ${lastStep} 100" preserveAspectRatio="none">${shapes}</svg>`;
}

export function createChart(view: View) {
  const { words } = view;
  const plot = make("div", { class: "pw-plot", "aria-hidden": "true" });
  const turningPoint = make("span", { class: "pw-turn" });
  const slider = make("input", { type: "range", min: 0, "aria-label": words("slider") });
  const currentChance = make("b");
  const node = make(
    "div",
    { class: "pw-chart" },
    make("p", { class: "pw-note" }, words("chance"), " ", currentChance),
    make("div", {}, plot, turningPoint, slider),
  );
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));

  const drawPlot = whenChanged((chart: Chart) => {
    const lastStep = chart.steps.at(-1) ?? 1;
    plot.innerHTML = plotSvg(chart, lastStep);
    slider.max = String(lastStep);
    const chance = chanceAfter(chart, chart.turn);
    turningPoint.hidden = chance === null;
    turningPoint.style.left = `${(100 * (chart.turn ?? 0)) / lastStep}%`;
    turningPoint.style.bottom = `${chance ?? 0}%`;
  });

  return {
    node,
    draw(chart: Chart | null): void {
      node.hidden = !chart;
      if (!chart) return;
      const { moves, delay } = view.table();
      const isWorking = delay !== null;
      drawPlot(chart);
      const chance = chanceAfter(chart, moves);
      const percent = chance === null ? "" : words("percent", { number: chance });
      setText(currentChance, isWorking ? words("working") : percent);
      setAttributes(node, { "aria-busy": String(isWorking) });
      setAttributes(slider, { "aria-valuetext": `${words("after_move", { number: moves })} ${percent}` });
      // While answers are on their way, the slider is ahead of Python.
      if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = moves;
    },
  };
}
