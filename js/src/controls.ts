// The bar under the table, and the menu for the rest. Python declares their buttons.

import { button, make, setAttributes, setText } from "./dom";
import { icon } from "./icons";
import type { Control } from "./state";
import type { View } from "./view";

const PARTS = { game: "Game", player: "You", spoilers: "Spoilers", setup: "Table", page: "This page" };

interface Uses {
  toggleMenu(opener: HTMLElement): void;
  use(name: string): void;
}

export function createControls(view: View, host: HTMLElement, { toggleMenu, use }: Uses) {
  const face = (picture: string, label: string) => [icon(picture), make("span", {}, label)];

  function control({ name, label, icon: picture }: Control): HTMLButtonElement {
    // A double click on New would bury the game just left under one never seen.
    const press = (event: MouseEvent) => (name === "new" && event.detail > 1) || use(name);
    return button(face(picture, label), press, { class: "pw-tool", "data-tool": name });
  }

  const controls = view.model.get("_buttons").map((each) => ({ ...each, node: control(each) }));
  const at = (place: string) => controls.filter((each) => each.place === place).map((each) => each.node);
  const more = button(face("more", "More"), () => toggleMenu(more), { class: "pw-tool", "data-menu": true });
  const bar = make("div", { class: "pw-bar", role: "group", "aria-label": "Controls" }, ...at("bar"), more);

  const isFull = () => host.matches(":fullscreen");
  const full = button(
    face("screen", ""),
    () => {
      toggleMenu(more);
      void (isFull() ? document.exitFullscreen() : host.requestFullscreen());
    },
    { class: "pw-tool", hidden: !document.fullscreenEnabled },
  );
  host.addEventListener("fullscreenchange", view.redraw);
  const parts = Object.entries(PARTS).map(([place, title]) =>
    make(
      "div",
      { class: "pw-part", role: "group", "aria-label": title },
      make("p", { class: "pw-group", "aria-hidden": "true" }, title),
      ...at(place),
      ...(place === "setup" ? [full] : []),
    ),
  );

  return {
    bar,
    more,
    menu: make("div", {}, ...parts),
    draw(menuOpen: boolean): void {
      const { tools } = view.table();
      for (const { name, node } of controls)
        setAttributes(node, { hidden: !(name in tools), "aria-disabled": String(!tools[name]) });
      for (const part of parts) part.hidden = !part.querySelector("button:not([hidden])");
      setAttributes(more, { "aria-expanded": String(menuOpen) });
      setText(full.lastElementChild as HTMLElement, isFull() ? "Leave full screen" : "Full screen");
      bar.hidden = !Object.keys(tools).length;
    },
  };
}
