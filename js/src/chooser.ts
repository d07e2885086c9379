// The form for a new game: a rule set or its five settings, a size, and a deal's number.

import { button, capitalised, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Settings } from "./state";
import type { View } from "./view";

const field = (label: string, control: HTMLElement) =>
  make("label", { class: "pw-field" }, make("span", {}, label), control);

function menu(label: string, choices: [unknown, string][]): HTMLSelectElement {
  const options = choices.map(([value, words]) => make("option", { value: JSON.stringify(value) }, words));
  return make("select", { "aria-label": label }, ...options);
}

export type Form = ReturnType<typeof createChooser>;

export function createChooser(view: View) {
  const offer = view.model.get("_chooser");
  const presets = offer.presets.map(([name, line, settings]) => {
    const radio = make("input", { type: "radio", name: "rules", value: name });
    radio.addEventListener("change", () => show(settings));
    const words = make("span", {}, make("b", {}, capitalised(name)), " ", make("small", {}, line));
    return { settings, radio, node: make("label", { class: "pw-choice" }, radio, words) };
  });
  const menus = offer.settings.map(([name, label, choices]) => ({ name, label, node: menu(label, choices) }));
  const size = menu(
    "Size",
    offer.sizes.map((rows) => [rows, `${rows} rows`]),
  );
  const number = make("input", { type: "text", placeholder: "Any", maxlength: 40, autocomplete: "off" });
  const error = make("p", { class: "pw-error", role: "alert" });
  const read = (): Settings =>
    Object.fromEntries(menus.map(({ name, node }) => [name, JSON.parse(node.value)]));
  const deal = (text: string) =>
    view.send({ type: "deal", number: text, rows: Number(size.value), settings: read() });

  function show(settings: Settings): void {
    for (const { name, node } of menus) node.value = JSON.stringify(settings[name]);
    for (const preset of presets)
      preset.radio.checked = menus.every(({ name }) => preset.settings[name] === settings[name]);
  }

  function complain(words: string): void {
    setText(error, words);
    setAttributes(number, { "aria-invalid": String(Boolean(words)) });
    if (!words) return;
    number.focus();
    error.scrollIntoView({ block: "nearest" });
  }

  for (const { node } of menus) node.addEventListener("change", () => show(read()));
  number.addEventListener("input", () => complain(""));
  size.value = String(offer.rows);
  show(offer.rules);
  const node = make(
    "form",
    { class: "pw-chooser" },
    make("div", { role: "radiogroup", "aria-label": "Rule set" }, ...presets.map((preset) => preset.node)),
    make("div", { class: "pw-fields" }, field("Size", size), field("Deal number", number)),
    error,
    make("p", { class: "pw-note" }, "For a PySolFC deal, type pysol 617."),
    make(
      "details",
      { class: "pw-why", open: !presets.some(({ radio }) => radio.checked) },
      make("summary", { tabindex: 0 }, "The five settings", icon("down")),
      make("div", { class: "pw-fields" }, ...menus.map(({ label, node }) => field(label, node))),
    ),
  );
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    deal(number.value);
  });
  const footer = make(
    "div",
    { class: "pw-footer" },
    button("Today’s deal", () => deal("today")),
    button("Deal", (event) => event.detail > 1 || deal(number.value), { "data-primary": true }),
  );
  return { node, footer, complain };
}
