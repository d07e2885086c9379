// The one panel beside or under the table: the coach, the moves and the partners.

import { type ButtonState, createButtons, createCloseButton } from "./buttons";
import { createChart } from "./chart";
import { make, setAttributes, whenChanged } from "./dom";
import { scrollToOpenedFolds } from "./fold";
import { createMoves } from "./moves";
import { createPanel } from "./panel";
import { createPartners } from "./partners";
import type { Snapshot } from "./state";
import { createTabs } from "./tabs";
import type { View } from "./view";
import { createWelcome } from "./welcome";

/** Return the buttons that step through the game's earlier positions, and back to the game. */
function createStepper(view: View) {
  const { words } = view;

  function press(key: string): void {
    const { moves, line } = view.table();
    // A second quick click counts from the first, which Python may not have answered yet.
    const from = Number(view.pending().findLast((action) => action.type === "seek")?.index ?? moves);
    if (key === "now" || !line) view.send({ type: "close" });
    else view.send({ type: "seek", index: key === "earlier" ? from - 1 : from + 1 });
  }

  function buttonsFor(table: Snapshot): ButtonState[] {
    const earlier = { key: "earlier", label: words("earlier"), icon: "step-back", enabled: table.moves > 0 };
    const now = { key: "now", label: words("back_to_game"), primary: true, enabled: table.past };
    const later = { key: "later", label: words("later"), icon: "step", enabled: table.past };
    if (table.panel?.chart) return []; // a review has buttons of its own
    if (table.line) return [earlier, now, later];
    return table.past ? [now] : [];
  }

  const buttons = createButtons(view, "pw-footer", press);
  return { node: buttons.node, draw: (table: Snapshot) => buttons.draw(buttonsFor(table)) };
}

export function createSide(view: View) {
  const { words } = view;
  const tabs = createTabs(view);
  const closeButton = createCloseButton(view, () => view.send({ type: "close" }));
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const reminder = createPanel(view, "pw-reminder");
  const welcome = createWelcome(view);
  const chart = createChart(view);
  const moves = createMoves(view);
  const partners = createPartners(view);
  const stepper = createStepper(view);
  const coach = make("div", {}, panel.node, ending.node, reminder.node, welcome.node);
  const body = make("div", { class: "pw-body", tabindex: 0 }, coach, chart.node, moves.node, partners.node);
  const footers = make("div", {}, panel.footer, ending.footer);
  const top = make("div", { class: "pw-top" }, tabs.node, closeButton);
  const node = make("div", { class: "pw-side" }, top, body, footers, stepper.node);

  scrollToOpenedFolds(body);
  // Each is given the values whose change calls for it.
  const scrollToTop = whenChanged((_tab: string) => body.scrollTo(0, 0));
  const scrollToMove = whenChanged((_tab: string, _moves: number, _text?: string) => moves.scrollToCurrent());

  function drawCoach(table: Snapshot): void {
    const isPanelNew = panel.draw(table.panel);
    const isEndingNew = ending.draw(table.ending);
    if ((isPanelNew || isEndingNew) && !coach.hidden) body.scrollTo(0, 0);
    reminder.draw(table.reminder);
    welcome.draw(table);
  }

  return {
    node,
    panel: panel.node,
    ending: ending.node,
    takeFocusRequest: panel.takeFocusRequest,
    draw(): void {
      const table = view.table();
      const tab = table.tab ?? "coach";
      const panels = [table.panel, table.ending, table.reminder].filter((each) => each !== null);
      const isReviewing = Boolean(table.panel?.chart);
      const isAsking = tab === "coach" && Boolean(table.panel?.keypad.length && table.panel.footer.length);
      tabs.draw(table);
      setAttributes(closeButton, { hidden: !panels.some((each) => each.closable) || view.isOn("read_only") });
      setAttributes(node, {
        hidden: !table.tab && !panels.length,
        "data-tabs": Boolean(table.tab),
        "data-tab": tab,
        "data-replaces-bar": isReviewing || isAsking,
      });
      setAttributes(body, { role: table.tab ? "tabpanel" : "group", "aria-label": words(`tab_${tab}`) });
      setAttributes(coach, { hidden: tab !== "coach" });
      setAttributes(footers, { hidden: coach.hidden && !isReviewing });
      setAttributes(welcome.node, { hidden: panels.length > 0 });
      drawCoach(table);
      chart.draw(tab === "partners" ? null : (table.panel?.chart ?? null));
      moves.draw(tab === "partners" ? null : table.line);
      partners.draw(table.partners);
      stepper.draw(table);
      scrollToTop(tab);
      scrollToMove(tab, table.moves, table.panel?.text);
    },
  };
}
