// A month of daily deals. Tab reaches one of its days, and the arrows go from day to day.

import { createButtons } from "./buttons";
import { button, focusedIn, make, setAttributes, setText, whenChanged } from "./dom";
import type { Calendar, CalendarDay } from "./state";
import type { View } from "./view";

const WEEK = 7;
/** How many days each key moves the focus. */
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -WEEK,
  ArrowDown: WEEK,
  Home: -Infinity,
  End: Infinity,
};

/** Return the sign of a result. It has a shape as well as a colour. */
function sign(result: string): HTMLElement {
  return make("span", { class: "pw-sign", "data-result": result, "aria-hidden": "true" });
}

export function createCalendar(view: View) {
  const title = make("b");
  const run = make("span");
  const month = make("b", { "aria-live": "polite" });
  const turns = createButtons(view, "pw-turns");
  const grid = make("table", { role: "grid" });
  const key = make("ul", { class: "pw-day-key", "aria-hidden": "true" });
  const note = make("p", { class: "pw-note" });
  const parts = [
    make("p", { class: "pw-calendar-line" }, title, run),
    make("div", { class: "pw-calendar-line" }, month, turns.node),
    grid,
    key,
    note,
  ];
  const node = make("div", { class: "pw-calendar", role: "group", hidden: true });
  const dayButtons = () => [...grid.querySelectorAll("button")];

  function dayCell({ number, result, is_today, button: state }: CalendarDay): HTMLElement {
    if (!state) return make("td", {}, make("span", { class: "pw-day" }, String(number)));
    const open = () => view.send({ type: "press", key: state.key });
    const day = button([String(number), sign(result)], open, {
      class: "pw-day",
      tabindex: -1,
      "data-key": state.key,
      "data-result": result,
      "data-once": true,
      "aria-label": state.label,
      "aria-current": is_today ? "date" : null,
    });
    return make("td", {}, day);
  }

  function weekRows(calendar: Calendar): HTMLElement[] {
    const cells = Array.from({ length: calendar.first_weekday }, (): HTMLElement => make("td"));
    cells.push(...calendar.days.map(dayCell));
    const rows = [];
    while (cells.length) rows.push(make("tr", {}, ...cells.splice(0, WEEK)));
    return rows;
  }

  function makeTabStop(day: HTMLElement | undefined): void {
    for (const each of dayButtons()) each.tabIndex = each === day ? 0 : -1;
  }

  grid.addEventListener("focusin", ({ target }) => makeTabStop(target as HTMLElement));
  grid.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    const days = dayButtons();
    const index = days.indexOf(event.target as HTMLButtonElement) + step;
    days[Math.max(0, Math.min(index, days.length - 1))]?.focus();
  });

  const draw = whenChanged((calendar: Calendar | null) => {
    setAttributes(node, { hidden: !calendar });
    if (!calendar) return;
    if (!node.firstChild) node.append(...parts);
    const focusedKey = focusedIn(grid)?.dataset.key;
    setAttributes(node, { "aria-label": calendar.title });
    setAttributes(grid, { "aria-label": calendar.month });
    setText(title, calendar.title);
    setText(run, calendar.run);
    setText(month, calendar.month);
    setText(note, calendar.note);
    turns.draw(calendar.turns);
    const weekdays = calendar.weekdays.map((name) => make("th", { scope: "col" }, name));
    grid.replaceChildren(
      make("thead", {}, make("tr", {}, ...weekdays)),
      make("tbody", {}, ...weekRows(calendar)),
    );
    const results = Object.entries(calendar.key);
    key.replaceChildren(...results.map(([result, words]) => make("li", {}, sign(result), words)));
    makeTabStop(dayButtons().at(-1));
    dayButtons()
      .find((day) => day.dataset.key === focusedKey)
      ?.focus();
  });

  return { node, draw };
}
