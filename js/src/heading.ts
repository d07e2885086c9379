// Above the table: which game this is, the pass and the score.

import { button, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { View } from "./view";

function labelledValue(label: string, value: HTMLElement): HTMLElement {
  return make("span", { class: "pw-fact" }, make("small", {}, label), " ", value);
}

export function createHeading(view: View) {
  const title = make("strong");
  const subtitle = make("span", { class: "pw-subtitle" });
  const name = make("span", { class: "pw-name" }, title, " ", subtitle);
  // The name is a button where another game can be chosen, and plain text elsewhere.
  const nameText = make("p", { class: "pw-game" });
  const toggleChooser = () => view.send({ type: view.table().sheet?.chooser ? "close" : "choose" });
  const chooseLabel = view.kit.controls.find((control) => control.name === "choose")?.label;
  const nameButton = button([icon("down")], toggleChooser, { class: "pw-game", title: chooseLabel });
  const passValue = make("b");
  const scoreValue = make("b");
  const pass = labelledValue(view.words("pass"), passValue);
  pass.prepend(icon("restart"));
  const score = labelledValue(view.words("score"), scoreValue);
  const tally = make("span", { class: "pw-tally" }, pass, " ", score);
  const node = make("div", { class: "pw-facts" }, nameText, nameButton, tally);

  return {
    node,
    draw(): void {
      const { heading, tools, pass_label } = view.table();
      const canChoose = Boolean(tools.choose);
      setAttributes(nameButton, { hidden: !canChoose });
      setAttributes(nameText, { hidden: canChoose });
      const parent = canChoose ? nameButton : nameText;
      if (name.parentElement !== parent) parent.prepend(name);
      setText(title, heading.title);
      setText(subtitle, heading.subtitle);
      setAttributes(pass, { hidden: !pass_label });
      setText(passValue, pass_label);
      setAttributes(score, { hidden: heading.score === null });
      setText(scoreValue, heading.score ?? "");
    },
  };
}
