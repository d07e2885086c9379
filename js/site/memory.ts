// Which page this is, and what its tab keeps for a reload. The tab's storage may be refused: nothing here throws.

import type { Arrival } from "./messages";

export const SITE = new URL(".", location.href).pathname;
const FRAMED = window !== window.top;

function attempt<Value>(use: () => Value): Value | null {
  try {
    return use();
  } catch {
    return null;
  }
}

const read = (key: string) => attempt(() => sessionStorage.getItem(key));
const write = (key: string, value: string) => attempt(() => sessionStorage.setItem(key, value));

/** Where a frame had no storage, releases 0.1 and 0.2 kept the same in a cookie. */
function readCookie(key: string): string | null {
  const entries = () => JSON.parse(atob(document.cookie.match("(?:^|; )pyramid-widget=([^;]*)")?.[1] ?? ""));
  return attempt(() => new Map<string, string>(entries()).get(key)) ?? null;
}

/** What tells this frame from another on its page: its name, or else its place. */
function framePlace(): string | number[] {
  if (window.name && FRAMED) return encodeURIComponent(window.name);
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
  const key = `pyramid-widget around ${framePlace()}`;
  // After a reload or a link within the frame, the referrer is the frame itself.
  const referrer = document.referrer.startsWith(location.origin + SITE) ? read(key) : document.referrer;
  const address = attempt(() => window.top?.location.href) ?? referrer ?? "";
  write(key, address);
  return address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
}

/** Character for character, but for the parameters whose names match. */
export function without(names: string, address: string): string {
  const [, path, query = ""] = address.match(/^([^?]*)(?:\?(.*))?/) ?? [];
  const rest = query.split("&").filter((part) => !new RegExp(`^(${names})(=|$)`, "i").test(part));
  return rest.join("") ? `${path}?${rest.join("&")}` : (path ?? "");
}

/** The other site for which the browser keeps this frame's storage; null if it is the site's own. */
export function outerSite(): string | null {
  const outer = FRAMED && attempt(() => new URL([...(location.ancestorOrigins ?? [])].at(-1) ?? outerPage()));
  if (!FRAMED || (outer && outer.hostname === location.hostname)) return null;
  return outer ? outer.hostname : "";
}

export function createMemory(tracking: string) {
  const frame = FRAMED ? `${framePlace()} ${without(tracking, outerPage())}` : "";
  const data = location.hash.includes("=") ? location.hash : "";
  const page = `${frame} ${SITE}${without(`${tracking}|lang`, location.search)}${data}`;
  const key = `pyramid-widget tab ${page}`;
  const firstKey = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;
  const doneKey = `pyramid-widget done ${SITE}`;
  const done = attempt(() => localStorage.getItem(doneKey)) ?? readCookie(doneKey) ?? "";
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const arrival: Arrival = {
    site: SITE,
    page: /today/i.test(location.search) ? `${page} ${new Date().toDateString()}` : page,
    query: location.search + data,
    frame,
    memory: read(key) ?? read(firstKey) ?? readCookie(key) ?? readCookie(firstKey),
    byLink: !FRAMED && location.search + data !== "" && navigation?.type === "navigate",
    done: done.split(",").filter(Boolean).map(decodeURIComponent),
  };
  return { arrival, remember: (memory: string) => write(key, memory) };
}
