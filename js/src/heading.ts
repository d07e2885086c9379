// Above the table: which game this is, the pass and the score.

import { button, make, setText } from "./dom";
import { icon } from "./icons";
import type { View } from "./view";

export function createHeading(view: View) {
  const title = make("strong");
  const subtitle = make("span", { class: "pw-subtitle" });
  const name = make("span", { class: "pw-name" }, title, " ", subtitle);
  const plain = make("p", { class: "pw-game" });
  const toggle = () => view.send({ type: view.table().sheet?.chooser ? "close" : "choose" });
  const label = view.kit.controls.find((control) => control.name === "choose")?.label;
  const chooser = button([icon("down")], toggle, { class: "pw-game", title: label });
  const fact = (name: string, value: HTMLElement) =>
    make("span", { class: "pw-fact" }, make("small", {}, name), " ", value);
  const [pass, points] = [make("b"), make("b")];
  const score = fact(view.words("score"), points);
  const passes = fact(view.words("pass"), pass);
  const node = make("div", { class: "pw-facts" }, plain, chooser, passes, " ", score);

  return {
    node,
    draw(): void {
      const { heading, tools, pass_label } = view.table();
      chooser.hidden = !tools.choose;
      plain.hidden = !chooser.hidden;
      const holder = chooser.hidden ? plain : chooser;
      if (name.parentElement !== holder) holder.prepend(name);
      setText(title, heading.title);
      setText(subtitle, heading.subtitle);
      passes.hidden = !pass_label;
      setText(pass, pass_label);
      score.hidden = heading.score === null;
      setText(points, heading.score ?? "");
    },
  };
}
