// Copying a line to share. It happens here and not in Python, since Safari allows it only during the click.

import { focusedIn, focusInPlace, make, setAttributes, whenChanged } from "./dom";
import type { Button, Share } from "./state";
import type { View } from "./view";

/** The key of the button that copies. */
export const SHARE_KEY = "share";
/** How long that button says that it has copied. */
const COPIED_MS = 3000;

/** Return the line. Its link is to the site's front page, even from a frame. */
function lineOf({ text, query }: Share): string {
  return query ? `${text} ${new URL(`./?${query}`, location.href).href}` : text;
}

export function createShare(view: View) {
  const { words } = view;
  const field = make("textarea", { readonly: true, rows: 4 });
  const label = make("label", { class: "pw-share" }, words("copy_by_hand"), field);
  const node = make("div", { hidden: true });
  let isCopied = false;
  let timer: number | undefined;

  function setCopied(copied: boolean): void {
    isCopied = copied;
    view.redraw();
  }

  function showCopied(): void {
    setAttributes(node, { hidden: true });
    view.speak(words("copied"));
    setCopied(true);
    clearTimeout(timer);
    timer = setTimeout(setCopied, COPIED_MS, false);
  }

  /** Select the line in a field, and copy it from there. If that is refused too, leave it for the player. */
  function copyFromField(): void {
    const focused = focusedIn(node.closest(".pw-root") ?? node);
    setAttributes(node, { hidden: false });
    node.append(label);
    focusInPlace(field);
    field.select();
    if (!document.execCommand("copy")) {
      node.scrollIntoView({ block: "nearest" });
      return;
    }
    if (focused) focusInPlace(focused);
    showCopied();
  }

  return {
    node,
    copy(): void {
      // Plain http has no clipboard, and a frame that was not allowed one is refused.
      if (navigator.clipboard) navigator.clipboard.writeText(field.value).then(showCopied, copyFromField);
      else copyFromField();
    },
    /** Return these buttons, with the one that copies saying so if it just has. */
    withFeedback(buttons: Button[]): Button[] {
      return buttons.map((each) =>
        isCopied && each.key === SHARE_KEY ? { ...each, label: `✓ ${words("copied")}` } : each,
      );
    },
    draw: whenChanged((share: Share | null) => {
      field.value = share ? lineOf(share) : "";
      setAttributes(node, { hidden: true });
      isCopied = false;
    }),
  };
}
