// The bar under the table, and the menu for the rest. Python declares their buttons, and a host may add some.

import { button, make, setAttributes, setText } from "./dom";
import { createFold } from "./fold";
import { icon } from "./icons";
import type { Host, HostTool } from "./protocol";
import type { Control } from "./state";
import type { View } from "./view";

const FOLDED_PLACES = ["practice", "spoilers"] as const;
/** Each of several quick clicks on these counts. */
const REPEATED_TOOLS = ["undo", "redo"];
const SWITCHED_ON_BY: Record<string, string[]> = { undo: ["remove", "stock", "redo"], redo: ["undo"] };

export type Controls = ReturnType<typeof createControls>;

/** `element` is what can fill the screen. */
export function createControls(view: View, host: Host, element: HTMLElement, toggleMenu: () => void) {
  const { words } = view;
  const face = (iconName: string, label: string) => [icon(iconName), make("span", {}, label)];
  const menuPart = (...buttons: HTMLElement[]) => make("div", { class: "pw-part" }, ...buttons);
  const isFullScreen = () => element.matches(":fullscreen");

  function createToolButton(control: Control): HTMLButtonElement {
    return button(face(control.icon, control.label), () => view.send({ type: control.name }), {
      class: "pw-tool",
      "data-tool": control.name,
      "data-once": !REPEATED_TOOLS.includes(control.name),
    });
  }

  function createHostButton(tool: HostTool): HTMLButtonElement {
    function use(): void {
      toggleMenu();
      tool.use();
    }
    return button(face(tool.icon, tool.label), use, { class: "pw-tool", "data-tool": tool.name });
  }

  /** Return whether a tool can be used now, or once Python has answered what the player has done. */
  function canUse(tool: string): boolean {
    if (view.table().tools[tool]) return true;
    if (tool === "undo" && view.waitingCards().length) return true;
    return view.pending().some(({ type }) => SWITCHED_ON_BY[tool]?.includes(type));
  }

  function toggleFullScreen(): void {
    toggleMenu();
    if (isFullScreen()) document.exitFullscreen();
    else element.requestFullscreen();
  }

  const controls = view.kit.controls.map((control) => ({ ...control, node: createToolButton(control) }));
  const buttonsAt = (place: Control["place"]) =>
    controls.filter((control) => control.place === place).map((control) => control.node);
  const hostButtons = (host.tools ?? []).map(createHostButton);
  const moreButton = button(face("more", words("more")), toggleMenu, {
    class: "pw-tool",
    "data-menu": true,
    "data-once": true,
  });
  const bar = make(
    "div",
    { class: "pw-bar", role: "group", "aria-label": words("controls") },
    ...buttonsAt("bar"),
    moreButton,
  );
  const fullScreenLabel = make("span");
  const fullScreenButton = button([icon("screen"), fullScreenLabel], toggleFullScreen, {
    class: "pw-tool",
    hidden: !document.fullscreenEnabled,
  });
  element.addEventListener("fullscreenchange", view.redraw);
  const folds = FOLDED_PLACES.map((place) => {
    const fold = createFold(words(`part_${place}`), menuPart(...buttonsAt(place)));
    fold.addEventListener("toggle", () => {
      if (fold.open) fold.scrollIntoView({ block: "nearest" });
    });
    return fold;
  });

  return {
    bar,
    moreButton,
    menu: make(
      "div",
      { class: "pw-menu" },
      menuPart(...buttonsAt("menu"), fullScreenButton, ...hostButtons),
      ...folds,
    ),
    draw(isMenuOpen: boolean): void {
      const { tools } = view.table();
      for (const { name, node } of controls)
        setAttributes(node, { hidden: !(name in tools), "aria-disabled": String(!canUse(name)) });
      for (const node of hostButtons)
        setAttributes(node, { "aria-disabled": String(host.isStarting?.() ?? false) });
      for (const fold of folds) setAttributes(fold, { hidden: !fold.querySelector("button:not([hidden])") });
      setAttributes(moreButton, { "aria-expanded": String(isMenuOpen) });
      setText(fullScreenLabel, words(isFullScreen() ? "leave_full_screen" : "full_screen"));
      setAttributes(bar, { hidden: !Object.keys(tools).length });
    },
  };
}
