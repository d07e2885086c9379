// A double click or a double tap is one click, except on a button that is made to be pressed again and again.

import { isPointerClick } from "./dom";
import { drawsLeft } from "./stock";
import type { View } from "./view";

/** A second press that is further than this from the first is aimed at something else. */
const NEAR_PIXELS = 20;
/** Browsers count a mouse's clicks by the system's setting, but not all of them count taps. */
const DOUBLE_TAP_MS = 400;
/** All that a click can press. */
const CONTROLS = "button, summary, label, a";
/** What neither a double click nor a held key may press again. */
export const NEVER_TWICE = "[data-card], [data-once], [data-primary], [role=switch], summary";

/** A click that has counted. */
interface Click {
  control: Element | null;
  x: number;
  y: number;
}

/** Return whether a control lies beside the one that was clicked, and has not just taken its place. */
function isBeside(control: Element, { control: clicked, x, y }: Click): boolean {
  if (clicked?.parentNode !== control.parentNode || clicked.matches("[data-leaving]")) return false;
  const page = control.getRootNode() as Document | ShadowRoot;
  return clicked.contains(page.elementFromPoint(x, y));
}

/** Swallow repeated clicks within `root`. Return a function that says whether the last press was a repeat. */
export function ignoreDoubleClicks(root: HTMLElement, view: View): () => boolean {
  let lastPress: PointerEvent | undefined;
  let isNearLastPress = false;
  /** How many quick presses in a row have been made at one point. */
  let pressCount = 1;
  let lastClick: Click = { control: null, x: 0, y: 0 };

  function countTaps(press: PointerEvent): void {
    const last = lastPress;
    lastPress = press;
    if (!last) return;
    isNearLastPress = Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) <= NEAR_PIXELS;
    const isSoon = press.timeStamp - last.timeStamp <= DOUBLE_TAP_MS;
    pressCount = press.pointerType !== "mouse" && isNearLastPress && isSoon ? pressCount + 1 : 1;
  }

  function takeBrowsersCount(press: MouseEvent): void {
    if (isNearLastPress) pressCount = Math.max(pressCount, press.detail);
  }

  function isUnwanted(control: Element): boolean {
    if (pressCount < 2) return false;
    if (control !== lastClick.control) return !isBeside(control, lastClick);
    // A redeal would take away the card just drawn. Someone who goes on clicking means it.
    if (control.matches("[data-stock]")) return pressCount === 2 && drawsLeft(view) === 0;
    return control.matches(NEVER_TWICE);
  }

  function filterClick(click: MouseEvent): void {
    if (!isPointerClick(click)) return;
    const control = (click.target as Element).closest(CONTROLS);
    if (control && isUnwanted(control)) {
      click.stopPropagation();
      click.preventDefault();
    } else if (control || pressCount < 2) {
      lastClick = { control, x: click.clientX, y: click.clientY };
    }
  }

  root.addEventListener("pointerdown", countTaps, { capture: true });
  root.addEventListener("mousedown", takeBrowsersCount, { capture: true });
  root.addEventListener("click", filterClick, { capture: true });
  return () => pressCount > 1;
}
