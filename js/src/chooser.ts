// The one form for rules. For a new game it also asks for the deal's level, and folds all else away.

import { button, make, setAttributes, setText } from "./dom";
import { createFold } from "./fold";
import { wrapSelect } from "./select";
import type { Chooser, Field, Preset } from "./state";
import type { View } from "./view";

type Values = Record<string, unknown>;

export type Form = ReturnType<typeof createChooser>;

function labelled(label: string, control: HTMLElement): HTMLElement {
  return make("label", { class: "pw-field" }, make("span", {}, label), control);
}

function radioGroup(label: string, className: string, choices: { node: HTMLElement }[]): HTMLElement {
  const nodes = choices.map((choice) => choice.node);
  return make("div", { role: "radiogroup", class: className, "aria-label": label }, ...nodes);
}

/** Return what the player has chosen so far, and the makers of controls that change it. */
function createChoices(offer: Chooser, onChange: () => void) {
  const values: Values = { ...offer.chosen };

  function applies(field: Field): boolean {
    return Object.entries(field.only_with).every(([name, allowed]) => allowed.includes(values[name]));
  }

  /** Return the way of drawing, and each setting that applies to it. */
  function rules(): Values {
    const chosen: Values = { draw: values.draw };
    for (const { name } of offer.settings.filter(applies)) chosen[name] = values[name];
    return chosen;
  }

  function change(changes: Values): void {
    Object.assign(values, changes);
    onChange();
  }

  return {
    values,
    rules,
    /** Return the named rule set that the chosen rules amount to, if any. */
    preset(): Preset | undefined {
      const chosen = Object.entries(rules());
      return offer.presets.find((preset) => chosen.every(([name, value]) => preset.settings[name] === value));
    },
    createRadio(group: string, changes: Values, ...face: (Node | string)[]) {
      const input = make("input", { type: "radio", name: group });
      input.addEventListener("change", () => change(changes));
      return { input, node: make("label", { class: "pw-choice" }, input, ...face) };
    },
    createMenu(field: Field) {
      const options = field.choices.map(([value, name]) =>
        make("option", { value: JSON.stringify(value) }, name),
      );
      const select = make("select", { "aria-label": field.label }, ...options);
      select.addEventListener("change", () => change({ [field.name]: JSON.parse(select.value) }));
      const wrapped = wrapSelect(select);
      const node = labelled(field.label, wrapped.node);
      function draw(): void {
        select.value = JSON.stringify(values[field.name]);
        wrapped.draw();
        setAttributes(node, { hidden: !applies(field) });
      }
      return { node, draw };
    },
  };
}

type Choices = ReturnType<typeof createChoices>;

/** Return the controls for the rules: Pyramid's rule sets, a tile for each other game, and each setting. */
function createRuleControls({ words }: View, offer: Chooser, choices: Choices) {
  const ruleSets = offer.presets
    .filter((preset) => !preset.picture)
    .map((preset) => {
      const face = make("span", {}, make("b", {}, preset.title), " ", make("small", {}, preset.line));
      return { preset, ...choices.createRadio("rules", preset.settings, face) };
    });
  const games = offer.presets
    .filter((preset) => preset.picture)
    .map((preset) => {
      const picture = make("span");
      picture.innerHTML = preset.picture;
      return { preset, ...choices.createRadio("game", preset.settings, picture, preset.title) };
    });
  const isChosenGame = (preset: Preset) => preset.settings.draw === choices.values.draw;
  const aboutGame = make("p", { class: "pw-note" });
  const gameTiles = radioGroup(words("other_games"), "pw-tiles", games);
  const otherGames = createFold(words("other_games"), gameTiles, aboutGame);
  otherGames.open = games.some(({ preset }) => isChosenGame(preset));
  const menus = offer.settings.map(choices.createMenu);
  const ownRules = make("p", { class: "pw-note" }, words("own_rules"));
  const settings = createFold(
    words("settings"),
    make("div", { class: "pw-fields" }, ...menus.map((menu) => menu.node)),
  );
  settings.open = !choices.preset();

  return {
    ruleSetNodes: [radioGroup(words("rules"), "pw-rule-sets", ruleSets), ownRules],
    otherGames,
    settings,
    draw(): void {
      const chosenPreset = choices.preset();
      for (const { preset, input } of ruleSets) input.checked = preset === chosenPreset;
      for (const { preset, input } of games) input.checked = isChosenGame(preset);
      for (const menu of menus) menu.draw();
      setAttributes(ownRules, { hidden: Boolean(chosenPreset) });
      setAttributes(aboutGame, { hidden: !chosenPreset?.picture });
      setText(aboutGame, chosenPreset?.line ?? "");
    },
  };
}

/** Return the controls for the deal: its level, its challenge and size, and its number. */
function createDealControls({ words }: View, offer: Chooser, choices: Choices) {
  const levels = offer.levels.map(([level, line]) => {
    const label = level === null ? words("any_level") : String(level);
    return { level, line, ...choices.createRadio("level", { level }, label) };
  });
  const description = make("p", { class: "pw-note" });
  const menus = offer.fields.map(choices.createMenu);
  const number = make("input", {
    type: "text",
    placeholder: words("any_deal"),
    maxlength: 40,
    autocomplete: "off",
  });
  const isFullSize = () => choices.values.rows === offer.full_size;

  function isLevelOffered(level: number | null): boolean {
    if (level === null) return true;
    if (number.value.trim()) return false; // a deal that is named has the level that it has
    const preset = isFullSize() ? choices.preset() : undefined;
    return preset ? preset.levels.includes(level) : true;
  }

  /** Return the chosen level, or null for any if that one is not offered now. */
  function level(): number | null {
    const chosen = choices.values.level as number | null;
    return isLevelOffered(chosen) ? chosen : null;
  }

  return {
    number,
    level,
    isFullSize,
    levelNodes: [
      make("p", { class: "pw-group" }, words("level")),
      radioGroup(words("level"), "pw-levels", levels),
      description,
    ],
    detailNodes: [
      make(
        "div",
        { class: "pw-fields" },
        ...menus.map((menu) => menu.node),
        labelled(words("deal_number"), number),
      ),
      make("p", { class: "pw-note" }, words("pysol")),
    ],
    draw(): void {
      for (const choice of levels) {
        choice.input.disabled = !isLevelOffered(choice.level);
        choice.input.checked = choice.level === level();
        if (choice.input.checked) setText(description, choice.line);
      }
      for (const menu of menus) menu.draw();
    },
  };
}

export function createChooser(view: View, offer: Chooser) {
  const { words } = view;
  const choices = createChoices(offer, redrawAfterChange);
  const rules = createRuleControls(view, offer, choices);
  const deal = createDealControls(view, offer, choices);
  const error = make("p", { class: "pw-error", role: "alert" });
  const todayButton = button(words("today"), () => sendDeal("today"), { "data-once": true });
  const submitButton = button(words(offer.rules_only ? "use_rules" : "deal"), submit, {
    "data-primary": true,
    "data-once": true,
  });
  const node = make("form", { class: "pw-chooser" });
  if (offer.rules_only) {
    node.append(...rules.ruleSetNodes, rules.otherGames, rules.settings, error);
  } else {
    const more = createFold(words("more_choices"), ...deal.detailNodes, rules.settings);
    more.open = !choices.preset() || !deal.isFullSize() || choices.values.challenge !== null;
    const heading = make("p", { class: "pw-group" }, words("rules"));
    node.append(heading, ...rules.ruleSetNodes, rules.otherGames, ...deal.levelNodes, more, error);
  }

  function sendDeal(number: string): void {
    const settings = { ...choices.rules(), level: deal.level(), challenge: choices.values.challenge };
    view.send({ type: "deal", number, rows: choices.values.rows, settings });
  }

  function submit(): void {
    if (offer.rules_only) view.send({ type: "rules", settings: choices.rules() });
    else sendDeal(deal.number.value);
  }

  /** Show why Python has refused the form; or, with "", take that away. */
  function showError(reason: string): void {
    const blamesNumber = Boolean(reason && deal.number.value.trim());
    setText(error, reason);
    setAttributes(deal.number, { "aria-invalid": String(blamesNumber) });
    if (blamesNumber) deal.number.focus();
    if (reason) error.scrollIntoView({ block: "nearest" });
  }

  function draw(): void {
    rules.draw();
    deal.draw();
    setAttributes(todayButton, { hidden: offer.rules_only });
  }

  function redrawAfterChange(): void {
    showError("");
    draw();
  }

  deal.number.addEventListener("input", redrawAfterChange);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  draw();
  return { node, footer: make("div", { class: "pw-footer" }, todayButton, submitButton), showError };
}
