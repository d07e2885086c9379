// Panels that need no answer from Python: the rules, the options, and the form for a new game.

import { createDealForm } from "./deal-form";
import { capitalised, make, setText } from "./dom";
import { panelFrame } from "./panel";
import type { Option } from "./state";
import type { View } from "./view";

export type Sheet = "rules" | "option" | "deal";

const OPTIONS: Record<Option, string> = {
  show_partners: "Light up partners",
  four_colour: "Four-colour deck",
  guard: "Warn me before a move that throws the game away",
  winnable: "Deal only games that can be won",
};
const KEYS =
  "Keys: Tab and the arrows move, Enter or Space picks a card, Escape puts it back, " +
  "D draws, U undoes, R redoes";

function rulesSheet(view: View): Node[] {
  const ranks = Object.values(view.deck.art.ranks).sort((a, b) => a.value - b.value);
  const pairs = ranks.slice(0, 6).map((low, i) => `${low.label} + ${ranks[11 - i]?.label}`);
  return [
    make("p", {}, "Remove pairs that total 13. An Ace is 1, a Jack 11, a Queen 12 and a King 13."),
    make("ul", { class: "pw-pairs" }, ...[...pairs, "K alone"].map((pair) => make("li", {}, pair))),
    make("p", {}, view.model.get("_rules").sentences.join(" ")),
    make("p", { class: "pw-note" }, KEYS + ("hint" in view.table().tools ? ", H gives a hint." : ".")),
  ];
}

function recordTable(rows: (string | number)[][]): HTMLElement {
  const line = (tag: "th" | "td", cells: (string | number)[]) =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, String(cell))));
  const header = line("th", ["Games", "Played", "Won", "Streak", "Best"]);
  const caption = make("caption", {}, "Your record under these rules (best: fewest moves)");
  return make("table", {}, caption, header, ...rows.map((row) => line("td", row)));
}

export function createSheets(view: View) {
  const { node, title, closer } = panelFrame("pw-sheet", () => close());
  const body = make("div");
  const record = make("div", { class: "pw-record" });
  const dealForm = createDealForm(view);
  const boxes = new Map<Option, HTMLInputElement>();
  node.append(body, closer);
  let open: Sheet | null = null;
  let opener: HTMLElement | null = null;

  function switchFor(name: Option): HTMLElement {
    const box = make("input", { type: "checkbox" });
    box.addEventListener("change", () => view.send({ type: "option", name, value: box.checked }));
    boxes.set(name, box);
    return make("label", { class: "pw-switch" }, box, OPTIONS[name]);
  }

  function contents(sheet: Sheet): Node[] {
    if (sheet === "rules") return rulesSheet(view);
    if (sheet === "deal") return [dealForm(switchFor("winnable"))];
    const names = (Object.keys(OPTIONS) as Option[]).filter((name) => view.table().options.includes(name));
    return [...names.map(switchFor), record];
  }

  function close(): boolean {
    if (!open) return false;
    open = null;
    opener?.focus({ preventScroll: true });
    view.redraw();
    return true;
  }

  return {
    node,
    close,
    current: () => open,
    dismiss(): void {
      open = null;
    },
    toggle(sheet: Sheet, from: HTMLElement): void {
      if (open === sheet) return void close();
      [open, opener] = [sheet, from];
      const rules = `${capitalised(view.model.get("_rules").name)} rules`;
      setText(title, { rules, option: "Options", deal: "Choose a game" }[sheet]);
      node.setAttribute("aria-label", title.textContent ?? "");
      body.replaceChildren(...contents(sheet));
      view.redraw();
      node.focus();
    },
    draw(): void {
      const table = view.table();
      if (open && !(open in table.tools)) open = null;
      node.hidden = !open;
      if (open === "option") record.replaceChildren(...(table.record ? [recordTable(table.record)] : []));
      if (view.pending().some((action) => action.type === "option")) return;
      for (const [name, box] of boxes) box.checked = view.model.get(name);
    },
  };
}
