// The bar under the table, and the menu for the rest. Python declares their buttons.

import { button, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Control } from "./state";
import type { View } from "./view";

const FOLDED = ["practice", "spoilers"] as const;

export type Controls = ReturnType<typeof createControls>;

export function createControls(view: View, host: HTMLElement, toggleMenu: () => void) {
  const { words } = view;
  const face = (picture: string, label: string) => [icon(picture), make("span", {}, label)];

  function control({ name, label, icon: picture }: Control): HTMLButtonElement {
    // A double click on New would bury the game just left under one never seen.
    const press = (event: MouseEvent) => (name === "new" && event.detail > 1) || view.send({ type: name });
    return button(face(picture, label), press, { class: "pw-tool", "data-tool": name });
  }

  const controls = view.kit.controls.map((each) => ({ ...each, node: control(each) }));
  const at = (place: string) => controls.filter((each) => each.place === place).map((each) => each.node);
  const more = button(face("more", words("more")), toggleMenu, { class: "pw-tool", "data-menu": true });
  const bar = make(
    "div",
    { class: "pw-bar", role: "group", "aria-label": words("controls") },
    ...at("bar"),
    more,
  );

  const isFull = () => host.matches(":fullscreen");
  const full = button(
    face("screen", ""),
    () => {
      toggleMenu();
      void (isFull() ? document.exitFullscreen() : host.requestFullscreen());
    },
    { class: "pw-tool", hidden: !document.fullscreenEnabled },
  );
  host.addEventListener("fullscreenchange", view.redraw);
  const part = (...tools: HTMLElement[]) => make("div", { class: "pw-part" }, ...tools);
  const folds = FOLDED.map((place) => {
    const summary = make("summary", { tabindex: 0 }, words(`part_${place}`), icon("down"));
    const fold = make("details", { class: "pw-why" }, summary, part(...at(place)));
    fold.addEventListener("toggle", () => fold.open && fold.scrollIntoView({ block: "nearest" }));
    return fold;
  });

  return {
    bar,
    more,
    menu: make("div", { class: "pw-menu" }, part(...at("menu"), full), ...folds),
    draw(menuOpen: boolean): void {
      const { tools } = view.table();
      for (const { name, node } of controls)
        setAttributes(node, { hidden: !(name in tools), "aria-disabled": String(!tools[name]) });
      for (const fold of folds) fold.hidden = !fold.querySelector("button:not([hidden])");
      setAttributes(more, { "aria-expanded": String(menuOpen) });
      setText(full.lastElementChild as HTMLElement, words(isFull() ? "leave_full_screen" : "full_screen"));
      bar.hidden = !Object.keys(tools).length;
    },
  };
}
