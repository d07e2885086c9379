// The form for a new game: a rule set or its five settings, and a deal's number.

import { capitalised, make } from "./dom";
import type { Settings } from "./state";
import type { View } from "./view";

type Choice = [value: Settings[keyof Settings], label: string];

const PASSES = Array.from({ length: 9 }, (_, i): Choice => [i + 1, String(i + 1)]);
const SETTINGS: [keyof Settings, string, Choice[]][] = [
  ["passes", "Passes", [...PASSES, [null, "No limit"]]],
  [
    "idle_pass_ends",
    "Idle pass",
    [
      [false, "Play goes on"],
      [true, "Ends the game"],
    ],
  ],
  [
    "cover",
    "Cover",
    [
      ["strict", "Strict"],
      ["overlap", "Overlap pairs"],
      ["half", "Half covered plays"],
    ],
  ],
  [
    "open_stock",
    "Stock",
    [
      [false, "Face down"],
      [true, "Top card open"],
    ],
  ],
  [
    "goal",
    "Goal",
    [
      ["pyramid", "Clear the pyramid"],
      ["deck", "Clear all cards"],
    ],
  ],
];

const field = (label: string, control: HTMLElement) =>
  make("label", { class: "pw-field" }, make("span", {}, label), control);

function menu(label: string, choices: Choice[]): HTMLSelectElement {
  const options = choices.map(([value, words]) => make("option", { value: JSON.stringify(value) }, words));
  return make("select", { "aria-label": label }, ...options);
}

export function createDealForm(view: View) {
  return (winnableSwitch: HTMLElement): HTMLFormElement => {
    const { presets, settings: current } = view.model.get("_rules");
    const names = [...Object.keys(presets), "custom"];
    const preset = menu(
      "Rule set",
      names.map((name) => [name, capitalised(name)]),
    );
    const menus = SETTINGS.map(([key, label, choices]) => ({ key, label, node: menu(label, choices) }));
    const number = make("input", { type: "text", inputmode: "numeric", placeholder: "Any", maxlength: 20 });
    const read = () =>
      Object.fromEntries(menus.map(({ key, node }) => [key, JSON.parse(node.value)])) as unknown as Settings;

    function show(settings: Settings): void {
      const shown = { ...settings, idle_pass_ends: settings.idle_pass_ends && settings.passes === null };
      for (const { key, node } of menus) {
        node.value = JSON.stringify(shown[key]);
        node.disabled = key === "idle_pass_ends" && shown.passes !== null;
      }
      const fits = (name: string) => menus.every(({ key }) => presets[name]?.[key] === shown[key]);
      preset.value = JSON.stringify(names.find(fits) ?? "custom");
    }

    preset.addEventListener("change", () => {
      const chosen = presets[JSON.parse(preset.value)];
      if (chosen) show(chosen);
    });
    for (const { node } of menus) node.addEventListener("change", () => show(read()));
    show(current);

    const deal = make("button", { class: "pw-button", "data-primary": true }, "Deal");
    const form = make(
      "form",
      {},
      field("Rule set", preset),
      make("div", { class: "pw-settings" }, ...menus.map(({ label, node }) => field(label, node))),
      field("Deal number", number),
      winnableSwitch,
      make("div", { class: "pw-buttons" }, deal),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      view.send({ type: "deal", number: number.value, settings: read() });
    });
    return form;
  };
}
