// A double click or a double tap is one click, except on a button that is made to be pressed again and again.

import { isPointerClick } from "./dom";

/** A second press that is further than this from the first is aimed at something else. */
const NEAR_PIXELS = 20;
/** Browsers count a mouse's clicks by the system's setting, but not all of them count taps. */
const DOUBLE_TAP_MS = 400;
/** What neither a double click nor a held key may press again. */
export const NEVER_TWICE = "[data-card], [data-once]";

/** Swallow repeated clicks within `root`. Return a function that says whether the last press repeats a tap. */
export function ignoreDoubleClicks(root: HTMLElement): () => boolean {
  let lastPress: PointerEvent | undefined;
  let isNearLastPress = false;
  let isRepeatedTap = false;
  let firstButton: Element | null = null;

  function notePress(press: PointerEvent): void {
    const last = lastPress;
    lastPress = press;
    if (!last) return;
    isNearLastPress = Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) <= NEAR_PIXELS;
    const isSoon = press.timeStamp - last.timeStamp <= DOUBLE_TAP_MS;
    isRepeatedTap = press.pointerType !== "mouse" && isNearLastPress && isSoon;
  }

  function filterClick(click: MouseEvent): void {
    if (!isPointerClick(click)) return;
    const button = (click.target as Element).closest("button");
    const isRepeated = isRepeatedTap || (click.detail > 1 && isNearLastPress);
    if (!isRepeated) firstButton = button;
    // Another button than the first has only just come to lie under the pointer.
    else if (button && (button !== firstButton || button.matches(NEVER_TWICE))) click.stopPropagation();
  }

  root.addEventListener("pointerdown", notePress, { capture: true });
  root.addEventListener("click", filterClick, { capture: true });
  return () => isRepeatedTap;
}
