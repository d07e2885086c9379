// The one panel beside or under the table: the coach, the moves and the partners.

import { createButtons } from "./buttons";
import { createChart } from "./chart";
import { button, capitalised, make, onChange, setAttributes } from "./dom";
import { icon } from "./icons";
import { createMoves } from "./moves";
import { createPanel } from "./panel";
import { createPartners } from "./partners";
import type { Table } from "./state";
import type { View } from "./view";

const TABS = ["coach", "moves", "partners"];

export const closeButton = (close: () => void) =>
  button([icon("close")], close, { class: "pw-close", "aria-label": "Close" });

function createTabs(view: View) {
  const choose = (name: string) => view.send({ type: "tab", name });
  const tabs = TABS.map((name) =>
    button(capitalised(name), () => choose(name), { class: "pw-tab", role: "tab" }),
  );
  const node = make("div", { class: "pw-tabs", role: "tablist", "aria-label": "The panel" }, ...tabs);
  node.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((tabs.indexOf(event.target as HTMLButtonElement) + step) % tabs.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
  return {
    node,
    draw(table: Table): void {
      node.hidden = !table.tabs;
      tabs.forEach((tab, index) => {
        const chosen = TABS[index] === table.tab;
        const news = index === 0 && !chosen && Boolean(table.panel ?? table.ending);
        setAttributes(tab, { "aria-selected": String(chosen), tabindex: chosen ? 0 : -1, "data-news": news });
      });
    },
  };
}

/** What the coach's tab holds while the coach has nothing to say. */
function createWelcome({ deck }: View) {
  const told = make("p", { class: "pw-told" });
  const pairs = make("ul", { class: "pw-pairs" }, ...deck.art.pairs.map((pair) => make("li", {}, pair)));
  const title = make("p", { class: "pw-title" }, "Remove pairs that total 13");
  const how = make(
    "p",
    { class: "pw-note" },
    "Pick two bright cards, or drag one onto the other. Stuck? Draw from the stock.",
  );
  return {
    node: make("div", { class: "pw-panel pw-welcome" }, title, pairs, how, told),
    draw: onChange((words: string) => {
      told.replaceChildren(...(words ? deck.withChips(words, false) : []));
      how.hidden = Boolean(words);
    }),
  };
}

export function createSide(view: View) {
  const tabs = createTabs(view);
  const closer = closeButton(() => view.send({ type: "close" }));
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const welcome = createWelcome(view);
  const chart = createChart(view);
  const moves = createMoves(view);
  const partners = createPartners(view);
  const stepper = createButtons(view, "pw-footer", (key) => {
    const { moves: at, line } = view.table();
    view.send(key === "now" || !line ? { type: "close" } : { type: "seek", index: at + Number(key) });
  });
  const coach = make("div", {}, panel.node, ending.node, welcome.node);
  const body = make("div", { class: "pw-body", tabindex: 0 }, coach, chart.node, moves.node, partners.node);
  const feet = make("div", {}, panel.footer, ending.footer);
  const top = make("div", { class: "pw-top" }, tabs.node, closer);
  const node = make("div", { class: "pw-side" }, top, body, feet, stepper.node);

  const follow = onChange((_place: unknown) => {
    const row = moves.node.querySelector<HTMLElement>('[tabindex="0"]');
    if (!row) return;
    const [line, box] = [row.getBoundingClientRect(), moves.node.getBoundingClientRect()];
    moves.node.scrollTop += Math.max(0, line.bottom - box.bottom) - Math.max(0, box.top - line.top);
  });
  const turn = onChange((_tab: string) => body.scrollTo(0, 0));

  return {
    node,
    panel: panel.node,
    ending: ending.node,
    draw(): void {
      const table = view.table();
      const { past, line, tab } = table;
      const reviewing = Boolean(table.panel?.chart);
      tabs.draw(table);
      closer.hidden = !(table.panel ?? table.ending)?.closable || view.model.get("read_only");
      node.hidden = !(table.tabs || table.panel || table.ending);
      setAttributes(node, { "data-tabs": table.tabs, "data-tab": tab });
      setAttributes(body, { role: table.tabs ? "tabpanel" : "group", "aria-label": capitalised(tab) });
      coach.hidden = tab !== "coach";
      feet.hidden = coach.hidden && !reviewing;
      if ([panel.draw(table.panel), ending.draw(table.ending)].includes(true) && !coach.hidden)
        body.scrollTo(0, 0);
      welcome.node.hidden = Boolean(table.panel || table.ending);
      welcome.draw(past ? `This is the position after move ${table.moves}.` : table.moves ? table.told : "");
      chart.draw(tab === "partners" ? null : (table.panel?.chart ?? null));
      moves.draw(tab === "partners" ? undefined : line);
      partners.draw(table.partners);
      const steps = [
        { key: "-1", label: "Earlier", icon: "step-back", enabled: table.moves > 0 },
        { key: "now", label: "Back to the game", primary: true, enabled: past },
        { key: "1", label: "Later", icon: "step", enabled: past },
      ];
      stepper.draw(reviewing ? [] : line ? steps : past ? steps.slice(1, 2) : []);
      turn(tab);
      follow([tab, table.moves, table.panel?.text]);
    },
  };
}
