// What a page keeps outside the profile: what this tab shows, and finished lessons if no profile is stored.

import type { Arrival } from "./messages";
import { read, write } from "./storage";

export const SITE = new URL(".", location.href).pathname;
const FRAME = window === window.top ? "" : `${framePlace()} ${outerPage()}`;
const DONE = `pyramid-widget done ${SITE}`;
const TAB = `pyramid-widget tab ${FRAME} ${SITE}${location.search}`;
/** Where release 0.1 kept a tab's memory. */
const RELEASED_TAB = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;

/** What tells this frame from another on its page: its name, or else its place. */
function framePlace(): string | number[] {
  if (window.name && window !== window.top) return encodeURIComponent(window.name);
  const places: number[] = [];
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let place = frame.parent.length - 1;
    while (place >= 0 && frame.parent[place] !== frame) place--;
    places.push(place);
  }
  return places;
}

/** The address of the page around this frame. That of another site is known only as the referrer. */
function outerPage(): string {
  const plain = (address: string) => address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
  try {
    return plain((window.top as Window).location.href);
  } catch {
    // After a reload or a link within the frame, the referrer is the frame itself.
    const key = `pyramid-widget around ${framePlace()}`;
    if (document.referrer.startsWith(location.origin + SITE)) return read("sessionStorage", key) ?? "";
    write("sessionStorage", key, plain(document.referrer));
    return plain(document.referrer);
  }
}

function finishedLessons(): string[] {
  return read("localStorage", DONE)?.split(",").filter(Boolean).map(decodeURIComponent) ?? [];
}

export function recall(): Arrival {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    frame: FRAME,
    memory: read("sessionStorage", RELEASED_TAB) || read("sessionStorage", TAB),
    byLink: !FRAME && location.search !== "" && arrival?.type === "navigate",
    done: finishedLessons(),
  };
}

export function remember(memory: string): void {
  write("sessionStorage", TAB, memory);
  if (read("sessionStorage", RELEASED_TAB)) write("sessionStorage", RELEASED_TAB, "");
}

export function rememberFinished(done: string[]): void {
  const names = new Set([...finishedLessons(), ...done]);
  if (done.length) write("localStorage", DONE, [...names].map(encodeURIComponent).join());
}
