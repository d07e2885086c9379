// A panel that Python fills: a hint, a review, a lesson's step, the ending.

import { button, make, setAttributes, setText } from "./dom";
import type { Button, Panel, Timeline } from "./state";
import type { View } from "./view";

/** Keeps each button's node for as long as its key lasts, and with it the focus. */
function drawButtons(view: View, row: HTMLElement, buttons: Button[]): void {
  const keyed = (key: string) => [...row.children].find((node) => node.getAttribute("data-key") === key);
  for (const node of [...row.children]) {
    if (!buttons.some(({ key }) => key === node.getAttribute("data-key"))) node.remove();
  }
  buttons.forEach(({ key, label, primary, enabled, done }, index) => {
    const node = keyed(key) ?? button("", () => view.send({ type: "press", key }), { "data-key": key });
    if (row.children[index] !== node) row.insertBefore(node, row.children[index] ?? null);
    setText(node as HTMLElement, label);
    setAttributes(node, {
      "data-primary": primary,
      "data-done": done,
      "aria-label": done && `${label}, done`,
      "aria-disabled": String(!enabled || view.model.get("read_only")),
    });
  });
  row.hidden = !buttons.length;
}

function createTimeline(view: View) {
  const slider = make("input", { type: "range", min: 0, "aria-label": "Moves of the game" });
  const key = (verdict: string, words: string) => make("span", { "data-verdict": verdict }, words);
  const legend = make("p", {}, key("w", "Could be won"), key("l", "Could not"));
  const here = make("p", { class: "pw-here" });
  const node = make("div", { class: "pw-timeline" }, slider, legend, here);
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));

  function draw(timeline: Timeline | null): void {
    node.hidden = !timeline;
    if (!timeline) return;
    const { verdicts, at, label } = timeline;
    const percent = (index: number) => `${(100 * index) / verdicts.length}%`;
    const bands = [...verdicts.matchAll(/(.)\1*/g)].map(
      (run) => `var(--pw-verdict-${run[1]}) ${percent(run.index)} ${percent(run.index + run[0].length)}`,
    );
    slider.style.background = `linear-gradient(to right, ${bands.join(", ")})`;
    setAttributes(slider, { max: verdicts.length - 1, "aria-valuetext": view.deck.spoken(label) });
    if (here.textContent !== label && here.textContent) view.announce(label);
    setText(here, label);
    // While answers are on their way, the slider is ahead of Python.
    if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = at;
  }
  return { node, draw };
}

export function panelFrame(kind: string, close: () => void) {
  const title = make("strong", { class: "pw-title" });
  const closer = button("×", close, { class: "pw-close", "aria-label": "Close" });
  const node = make("div", { class: `pw-panel ${kind}`, role: "group", tabindex: -1, hidden: true }, title);
  return { node, title, closer };
}

export function createPanel(view: View, kind: string) {
  const { node, title, closer } = panelFrame(kind, () => view.send({ type: "close" }));
  const progress = make("progress", { "aria-label": "Progress" });
  const prose = make("div", { class: "pw-prose" });
  const text = make("p", { class: "pw-text" });
  const note = make("p", { class: "pw-note" });
  const timeline = createTimeline(view);
  const menu = make("div", { class: "pw-menu" });
  const buttons = make("div", { class: "pw-buttons" });
  node.append(progress, prose, timeline.node, text, menu, buttons, note, closer);
  let shown: Panel | null = null;

  return {
    node,
    draw(panel: Panel | null): void {
      const before = shown;
      shown = panel;
      node.hidden = !panel;
      if (!panel) return;
      setAttributes(node, { "aria-label": panel.title, "data-tone": panel.tone });
      setText(title, panel.title);
      setText(text, panel.text);
      setText(note, panel.note);
      // Python made this from Markdown, with all other markup escaped.
      if (panel.html !== before?.html) prose.innerHTML = panel.html;
      const [value, max] = panel.progress ?? [];
      setAttributes(progress, { hidden: !panel.progress, value, max });
      closer.hidden = !panel.closable || view.model.get("read_only");
      timeline.draw(panel.timeline);
      drawButtons(view, menu, panel.menu);
      drawButtons(view, buttons, panel.buttons);
      const news = [
        panel.title !== before?.title && `${panel.title}.`,
        panel.html !== before?.html && prose.textContent,
        panel.text !== before?.text && panel.text,
        panel.note !== before?.note && panel.note,
      ];
      view.announce(news.filter(Boolean).join(" "));
    },
  };
}
