// Above the table: which game this is, the pass and the score.

import { button, make, onChange, setText } from "./dom";
import { icon } from "./icons";
import type { Table } from "./state";
import type { View } from "./view";

export function createHeading(view: View, choose: (opener: HTMLElement) => void) {
  const title = make("strong");
  const subtitle = make("span", { class: "pw-subtitle" });
  const name = make("span", { class: "pw-name" }, title, " ", subtitle);
  const plain = make("p", { class: "pw-game" });
  const chooser = button([icon("down")], () => choose(chooser), { class: "pw-game", title: "Choose game" });
  const pass = make("span", { class: "pw-fact" });
  const points = make("b");
  const score = make("span", { class: "pw-fact" }, make("small", {}, "Score"), " ", points);
  const node = make("div", { class: "pw-facts" }, plain, chooser, pass, " ", score);

  const drawPass = onChange(([now, of]: Table["pass"]) =>
    pass.replaceChildren(make("small", {}, "Pass"), " ", make("b", {}, of ? `${now} of ${of}` : String(now))),
  );

  return {
    node,
    draw(): void {
      const table = view.table();
      chooser.hidden = !("deal" in table.tools);
      plain.hidden = !chooser.hidden;
      const holder = chooser.hidden ? plain : chooser;
      if (name.parentElement !== holder) holder.prepend(name);
      setText(title, table.title);
      setText(subtitle, table.subtitle);
      drawPass(table.pass);
      score.hidden = table.score === null;
      setText(points, table.score?.toLocaleString("en") ?? "");
    },
  };
}
