// The one panel beside or under the table: the coach, the moves and the partners.

import { createButtons } from "./buttons";
import { createChart } from "./chart";
import { button, make, onChange, setAttributes, showOpenedFolds } from "./dom";
import { icon } from "./icons";
import { createMoves } from "./moves";
import { createPanel, createProse } from "./panel";
import { createPartners } from "./partners";
import type { Snapshot } from "./state";
import type { View } from "./view";

const TABS = ["coach", "moves", "partners"] as const;

export const closeButton = (view: View, close: () => void) =>
  button([icon("close")], close, { class: "pw-close", "aria-label": view.words("close") });

function createTabs(view: View) {
  const choose = (name: string) => view.send({ type: "tab", name });
  const tabs = TABS.map((name) =>
    button(view.words(`tab_${name}`), () => choose(name), { class: "pw-tab", role: "tab" }),
  );
  const node = make("div", { class: "pw-tabs", role: "tablist", "aria-label": view.words("panel") }, ...tabs);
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
    draw(table: Snapshot): void {
      node.hidden = !table.tab;
      tabs.forEach((tab, index) => {
        const chosen = TABS[index] === table.tab;
        const news = index === 0 && !chosen && Boolean(table.panel ?? table.ending);
        setAttributes(tab, { "aria-selected": String(chosen), tabindex: chosen ? 0 : -1, "data-news": news });
      });
    },
  };
}

/** What the coach's tab holds while the coach has nothing to say. */
function createWelcome(view: View) {
  const { deck, words } = view;
  const told = make("p", { class: "pw-told" });
  const pairs = make("ul", { class: "pw-pairs" }, ...deck.art.pairs.map((pair) => make("li", {}, pair)));
  const title = make("p", { class: "pw-title" }, words("welcome"));
  const how = make("p", { class: "pw-note" });
  const glance = createProse(view, "pw-glance");
  const tell = onChange((news: string) => told.replaceChildren(...(news ? deck.withChips(news, false) : [])));
  return {
    node: make("div", { class: "pw-panel pw-welcome" }, title, pairs, glance.node, how, told),
    draw(html: string, news: string): void {
      title.hidden = pairs.hidden = Boolean(html);
      how.hidden = Boolean(news);
      how.textContent = view.table().stock_at ? `${words("how")} ${words("how_to_draw")}` : words("how");
      glance.draw(html);
      tell(news);
    },
  };
}

export function createSide(view: View) {
  const { words } = view;
  const tabs = createTabs(view);
  const closer = closeButton(view, () => view.send({ type: "close" }));
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const reminder = createPanel(view, "pw-reminder");
  const welcome = createWelcome(view);
  const chart = createChart(view);
  const moves = createMoves(view);
  const partners = createPartners(view);
  const stepper = createButtons(view, "pw-footer", (key) => {
    const { moves: at, line } = view.table();
    view.send(key === "now" || !line ? { type: "close" } : { type: "seek", index: at + Number(key) });
  });
  const coach = make("div", {}, panel.node, ending.node, reminder.node, welcome.node);
  const body = make("div", { class: "pw-body", tabindex: 0 }, coach, chart.node, moves.node, partners.node);
  const feet = make("div", {}, panel.footer, ending.footer);
  const top = make("div", { class: "pw-top" }, tabs.node, closer);
  const node = make("div", { class: "pw-side" }, top, body, feet, stepper.node);

  showOpenedFolds(body);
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
    /** Gives the button that should now take the focus, if any. */
    draw(): HTMLElement | null {
      const table = view.table();
      const { past, line } = table;
      const tab = table.tab ?? "coach";
      const shown = [table.panel, table.ending, table.reminder].filter((each) => each !== null);
      const reviewing = Boolean(table.panel?.chart);
      tabs.draw(table);
      closer.hidden = !shown.some((each) => each.closable) || view.isOn("read_only");
      node.hidden = !(table.tab || shown.length);
      setAttributes(node, { "data-tabs": Boolean(table.tab), "data-tab": tab, "data-reviewing": reviewing });
      setAttributes(body, { role: table.tab ? "tabpanel" : "group", "aria-label": words(`tab_${tab}`) });
      coach.hidden = tab !== "coach";
      feet.hidden = coach.hidden && !reviewing;
      if ([panel.draw(table.panel), ending.draw(table.ending)].includes(true) && !coach.hidden)
        body.scrollTo(0, 0);
      reminder.draw(table.reminder);
      welcome.node.hidden = shown.length > 0;
      welcome.draw(
        table.glance,
        past ? words("looking_back", { number: table.moves }) : table.moves ? table.told : "",
      );
      chart.draw(tab === "partners" ? null : (table.panel?.chart ?? null));
      moves.draw(tab === "partners" ? null : line);
      partners.draw(table.partners);
      const steps = [
        { key: "-1", label: words("earlier"), icon: "step-back", enabled: table.moves > 0 },
        { key: "now", label: words("back_to_game"), primary: true, enabled: past },
        { key: "1", label: words("later"), icon: "step", enabled: past },
      ];
      stepper.draw(reviewing ? [] : line ? steps : past ? steps.slice(1, 2) : []);
      turn(tab);
      follow([tab, table.moves, table.panel?.text]);
      return panel.wanted();
    },
  };
}
