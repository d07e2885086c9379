// What a page can find out about the frame that it is in.

import { SITE } from "./address";
import { orNull, readSession, writeSession } from "./session";

export const IS_FRAMED = window !== window.top;

/** Return what tells this frame from others on its page: its name, or else its index in each parent. */
export function frameName(): string {
  if (IS_FRAMED && window.name) return encodeURIComponent(window.name);
  const indexes: number[] = [];
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let index = frame.parent.length - 1;
    while (index >= 0 && frame.parent[index] !== frame) index--;
    indexes.push(index);
  }
  return indexes.join(",");
}

/** Return the address of the page around this frame. That of another site is known only as the referrer. */
export function outerPage(): string {
  const key = `pyramid-widget around ${frameName()}`;
  // After a reload or a link within the frame, the referrer is the frame itself.
  const cameFromItself = document.referrer.startsWith(location.origin + SITE);
  const referrer = cameFromItself ? readSession(key) : document.referrer;
  const address = orNull(() => window.top?.location.href) ?? referrer ?? "";
  writeSession(key, address);
  return address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
}

/**
 * Return whether the browser may keep this frame's storage apart from that of the site's own pages.
 * It does so under another domain and not under a sibling subdomain, but a script cannot tell which is which.
 */
export function mayHaveSeparateStorage(): boolean {
  if (!IS_FRAMED) return false;
  const outermost = [...(location.ancestorOrigins ?? [])].at(-1) ?? outerPage();
  return orNull(() => new URL(outermost).hostname) !== location.hostname;
}
