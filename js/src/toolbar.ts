// The facts above the table, and the controls beside it.

import { button, capitalised, make, setAttributes, setText } from "./dom";
import type { Tool } from "./protocol";
import type { createSheets, Sheet } from "./sheets";
import type { View } from "./view";

const TOOLS: [Tool, string][] = [
  ["undo", "Undo"],
  ["redo", "Redo"],
  ["hint", "Hint"],
  ["new", "New"],
  ["restart", "Restart"],
  ["previous", "Previous game"],
  ["check", "Can this still be won?"],
  ["solution", "Show the solution"],
];
const SHEETS: [Sheet, string][] = [
  ["deal", "Choose game"],
  ["rules", "Rules"],
  ["option", "Options"],
];
const ROWS: (Tool | Sheet)[][] = [
  ["undo", "redo", "hint"],
  ["new", "restart", "previous"],
  ["check", "solution"],
  ["deal", "rules", "option"],
];

export function createToolbar(view: View, sheets: ReturnType<typeof createSheets>) {
  const controls = new Map<string, HTMLButtonElement>();
  for (const [type, label] of TOOLS) {
    const use = (event: MouseEvent) => {
      // Else a double click would bury the game just left under one never seen.
      if (type === "new" && event.detail === 2) return;
      sheets.dismiss();
      view.send({ type });
    };
    controls.set(type, button(label, use, { "data-tool": type }));
  }
  for (const [sheet, label] of SHEETS) {
    const node = button(label, () => sheets.toggle(sheet, node), { "data-tool": sheet });
    controls.set(sheet, node);
  }
  const rows = ROWS.map((names) => make("div", {}, ...names.flatMap((name) => controls.get(name) ?? [])));
  const node = make("div", { class: "pw-tools", role: "group", "aria-label": "Controls" }, ...rows);

  const heading = make("strong");
  const ruleSet = make("span", { class: "pw-rule-set" });
  const numbers = { Pass: make("b"), Pyramid: make("b"), Moves: make("b") };
  const counts = Object.entries(numbers).map(([name, value]) => make("span", {}, `${name} `, value));
  const facts = make(
    "div",
    { class: "pw-facts" },
    make("p", {}, heading, " ", ruleSet),
    make("p", {}, ...counts),
  );

  return {
    node,
    facts,
    draw(): void {
      const table = view.table();
      setText(heading, table.title);
      setText(ruleSet, capitalised(view.model.get("_rules").name));
      setText(numbers.Pass, table.pass);
      setText(numbers.Pyramid, String(table.cards_left));
      setText(numbers.Moves, String(table.moves));
      for (const [name, control] of controls) {
        setAttributes(control, {
          hidden: !(name in table.tools),
          "aria-disabled": String(!table.tools[name]),
          "aria-expanded": SHEETS.some(([sheet]) => sheet === name) && String(sheets.current() === name),
        });
      }
      for (const row of rows) row.hidden = !row.querySelector("button:not([hidden])");
      node.hidden = !Object.keys(table.tools).length;
    },
  };
}
