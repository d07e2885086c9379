// The form for a new game: which game and how hard, with all else folded away.

import { button, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Chooser, Field, Preset } from "./state";
import type { View } from "./view";

const labelled = (label: string, control: HTMLElement) =>
  make("label", { class: "pw-field" }, make("span", {}, label), control);

const folded = (title: string, open: boolean, ...parts: HTMLElement[]) =>
  make("details", { class: "pw-why", open }, make("summary", { tabindex: 0 }, title, icon("down")), ...parts);

const radioGroup = (label: string, kind: string, choices: { node: HTMLElement }[]) =>
  make("div", { role: "radiogroup", class: kind, "aria-label": label }, ...choices.map(({ node }) => node));

export type Form = ReturnType<typeof createChooser>;

export function createChooser(view: View, offer: Chooser) {
  const { words } = view;
  const chosen: Record<string, unknown> = { ...offer.chosen };
  const applies = ({ only_with }: Field) =>
    Object.entries(only_with).every(([name, values]) => values.includes(chosen[name]));
  const isChosen = ({ settings }: Preset) =>
    settings.draw === chosen.draw &&
    offer.settings.filter(applies).every(({ name }) => settings[name] === chosen[name]);

  function choose(changes: Record<string, unknown>): void {
    Object.assign(chosen, changes);
    complain("");
    draw();
  }

  function radio(group: string, changes: Record<string, unknown>, ...face: (Node | string)[]) {
    const input = make("input", { type: "radio", name: group });
    input.addEventListener("change", () => choose(changes));
    return { input, node: make("label", { class: "pw-choice" }, input, ...face) };
  }

  function menu(field: Field) {
    const options = field.choices.map(([value, name]) =>
      make("option", { value: JSON.stringify(value) }, name),
    );
    const select = make("select", { "aria-label": field.label }, ...options);
    select.addEventListener("change", () => choose({ [field.name]: JSON.parse(select.value) }));
    return { field, select, node: labelled(field.label, select) };
  }

  const games = offer.presets
    .filter((preset) => preset.game)
    .map((preset) => {
      const picture = make("span");
      picture.innerHTML = preset.picture;
      return { preset, ...radio("game", preset.settings, picture, preset.game) };
    });
  const levels = offer.levels.map(([level, line]) => ({
    level,
    line,
    ...radio("level", { level }, level ? String(level) : words("any_level")),
  }));
  const ruleSets = offer.presets.map((preset) => {
    const face = make("span", {}, make("b", {}, preset.title), " ", make("small", {}, preset.line));
    return { preset, ...radio("rules", preset.settings, face) };
  });
  const [fields, settings] = [offer.fields.map(menu), offer.settings.map(menu)];
  const number = make("input", {
    type: "text",
    placeholder: words("any_deal"),
    maxlength: 40,
    autocomplete: "off",
  });
  const [aboutGame, aboutLevel] = [make("p", { class: "pw-note" }), make("p", { class: "pw-note" })];
  const error = make("p", { class: "pw-error", role: "alert" });
  const rules = radioGroup(words("rule_set"), "pw-rule-sets", ruleSets);
  const today = button(words("today"), () => deal("today"));

  /** A deal that is named has the level that it has. */
  function offered(level: number | null): boolean {
    const known = chosen.rows === offer.full_size && offer.presets.find(isChosen)?.levels;
    return level === null || (!number.value.trim() && (!known || known.includes(level)));
  }
  const level = () => (offered(chosen.level as number | null) ? chosen.level : null);

  function deal(text: string): void {
    const values = offer.settings.filter(applies).map(({ name }) => [name, chosen[name]]);
    const rest = { draw: chosen.draw, level: level(), challenge: chosen.challenge };
    view.send({
      type: "deal",
      number: text,
      rows: chosen.rows,
      settings: { ...Object.fromEntries(values), ...rest },
    });
  }

  function draw(): void {
    const preset = offer.presets.find(isChosen);
    for (const game of games) game.input.checked = game.preset.settings.draw === chosen.draw;
    for (const each of levels) {
      each.input.disabled = !offered(each.level);
      each.input.checked = each.level === level();
      if (each.input.checked) setText(aboutLevel, each.line);
    }
    for (const set of ruleSets) {
      set.node.hidden = set.preset.settings.draw !== chosen.draw;
      set.input.checked = set.preset === preset;
    }
    rules.hidden = ruleSets.filter(({ node }) => !node.hidden).length < 2;
    for (const { field, select, node } of [...fields, ...settings]) {
      select.value = JSON.stringify(chosen[field.name]);
      node.hidden = !applies(field);
    }
    setText(aboutGame, preset?.line ?? words("own_rules"));
    today.hidden = chosen.rows !== offer.full_size;
  }

  function complain(reason: string): void {
    const typed = Boolean(reason && number.value.trim());
    setText(error, reason);
    setAttributes(number, { "aria-invalid": String(typed) });
    if (typed) number.focus();
    if (reason) error.scrollIntoView({ block: "nearest" });
  }

  number.addEventListener("input", () => choose({}));
  const custom = !offer.presets.some(isChosen);
  const node = make(
    "form",
    { class: "pw-chooser" },
    radioGroup(words("which_game"), "pw-tiles", games),
    aboutGame,
    make("p", { class: "pw-group" }, words("level")),
    radioGroup(words("level"), "pw-levels", levels),
    aboutLevel,
    folded(
      words("more_choices"),
      custom || chosen.rows !== offer.full_size || chosen.challenge !== null,
      make(
        "div",
        { class: "pw-fields" },
        ...fields.map((each) => each.node),
        labelled(words("deal_number"), number),
      ),
      make("p", { class: "pw-note" }, words("pysol")),
      rules,
      folded(words("settings"), custom, make("div", { class: "pw-fields" }, ...settings.map((s) => s.node))),
    ),
    error,
  );
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    deal(number.value);
  });
  const go = button(words("deal"), (event) => event.detail > 1 || deal(number.value), {
    "data-primary": true,
  });
  draw();
  return { node, footer: make("div", { class: "pw-footer" }, today, go), complain };
}
