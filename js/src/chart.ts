// The review's chart of the chance of winning, which Python draws. It is also a slider along the game.

import { make, setAttributes, setText, whenChanged } from "./dom";
import type { Chart } from "./state";
import type { View } from "./view";

export function createChart(view: View) {
  const { words } = view;
  const plot = make("div", { class: "pw-plot", "aria-hidden": "true" });
  const slider = make("input", { type: "range", min: 0, "aria-label": words("slider") });
  const figure = make("b");
  const key = make("p", { class: "pw-note pw-key", "aria-hidden": "true" });
  const node = make(
    "div",
    { class: "pw-chart" },
    make("p", { class: "pw-note" }, words("chance"), " ", figure),
    make("div", {}, plot, slider),
    key,
  );
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));

  const drawMarkup = whenChanged((picture: string, entries: string) => {
    plot.innerHTML = picture;
    key.innerHTML = entries;
  });

  return {
    node,
    draw(chart: Chart | null): void {
      setAttributes(node, { hidden: !chart });
      if (!chart) return;
      const { moves, delay } = view.table();
      drawMarkup(chart.picture, chart.key);
      setText(figure, chart.figure || words("working"));
      setAttributes(node, { "aria-busy": String(delay !== null) });
      setAttributes(slider, {
        max: chart.moves,
        "aria-valuetext": `${words("after_move", { number: moves })} ${chart.figure}`,
      });
      // While answers are on their way, the slider is ahead of Python.
      if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = moves;
    },
  };
}
