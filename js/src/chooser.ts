// The form for a new game: a rule set or its settings, a size, and a deal's number.

import { button, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Chooser } from "./state";
import type { View } from "./view";

type Settings = Chooser["rules"];

const field = (label: string, control: HTMLElement) =>
  make("label", { class: "pw-field" }, make("span", {}, label), control);

function menu(label: string, choices: [unknown, string][]): HTMLSelectElement {
  const options = choices.map(([value, words]) => make("option", { value: JSON.stringify(value) }, words));
  return make("select", { "aria-label": label }, ...options);
}

export type Form = ReturnType<typeof createChooser>;

export function createChooser(view: View, offer: Chooser) {
  const { words } = view;
  const presets = offer.presets.map(([name, line, settings]) => {
    const radio = make("input", { type: "radio", name: "rules", value: name });
    radio.addEventListener("change", () => show(settings));
    const face = make("span", {}, make("b", {}, name), " ", make("small", {}, line));
    return { settings, radio, node: make("label", { class: "pw-choice" }, radio, face) };
  });
  const menus = offer.settings.map(([name, label, choices]) => ({ name, label, node: menu(label, choices) }));
  const size = menu(words("size"), offer.sizes);
  const number = make("input", {
    type: "text",
    placeholder: words("any_deal"),
    maxlength: 40,
    autocomplete: "off",
  });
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

  function complain(reason: string): void {
    setText(error, reason);
    setAttributes(number, { "aria-invalid": String(Boolean(reason)) });
    if (!reason) return;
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
    make(
      "div",
      { role: "radiogroup", "aria-label": words("rule_set") },
      ...presets.map((preset) => preset.node),
    ),
    make("div", { class: "pw-fields" }, field(words("size"), size), field(words("deal_number"), number)),
    error,
    make("p", { class: "pw-note" }, words("pysol")),
    make(
      "details",
      { class: "pw-why", open: !presets.some(({ radio }) => radio.checked) },
      make("summary", { tabindex: 0 }, words("settings"), icon("down")),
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
    button(words("today"), () => deal("today")),
    button(words("deal"), (event) => event.detail > 1 || deal(number.value), { "data-primary": true }),
  );
  return { node, footer, complain };
}
