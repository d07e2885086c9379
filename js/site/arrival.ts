// How the visitor came to this page, and what its tab keeps for a reload.
// The keys are in visitors' browsers, and the frame's is in their profiles: none may change.

import { SITE, withoutParameters } from "./address";
import { frameName, IS_FRAMED, outerPage } from "./frame";
import type { Arrival } from "./messages";
import { orNull, readSession, writeSession } from "./session";

/** Return what releases 0.1 and 0.2 kept in a cookie where a frame had no storage. */
function readOldCookie(key: string): string | null {
  const entries = orNull(() => {
    const encoded = document.cookie.match("(?:^|; )pyramid-widget=([^;]*)")?.[1] ?? "";
    return new Map<string, string>(JSON.parse(atob(encoded)));
  });
  return entries?.get(key) ?? null;
}

/** Return the names of the lessons that release 0.1 noted as finished. */
function readOldFinishedLessons(): string[] {
  const key = `pyramid-widget done ${SITE}`;
  const names = orNull(() => localStorage.getItem(key)) ?? readOldCookie(key) ?? "";
  return names.split(",").filter(Boolean).map(decodeURIComponent);
}

/** Return the tab's memory, from wherever any release kept it. */
function readMemory(key: string): string | null {
  const oldKey = `pyramid-widget game ${frameName()} ${location.pathname}${location.search}`;
  return readSession(key) ?? readSession(oldKey) ?? readOldCookie(key) ?? readOldCookie(oldKey);
}

/** Return the arrival, and a function that keeps the tab's memory. `tracking` matches parameters to ignore. */
export function readArrival(tracking: string) {
  const frame = IS_FRAMED ? `${frameName()} ${withoutParameters(tracking, outerPage())}` : "";
  const data = location.hash.includes("=") ? location.hash : "";
  const query = location.search + data;
  const page = `${frame} ${SITE}${withoutParameters(`${tracking}|lang`, location.search)}${data}`;
  const memoryKey = `pyramid-widget tab ${page}`;
  const changesDaily = /today/i.test(location.search);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const arrival: Arrival = {
    site: SITE,
    page: changesDaily ? `${page} ${new Date().toDateString()}` : page,
    query,
    frame,
    memory: readMemory(memoryKey),
    byLink: !IS_FRAMED && query !== "" && navigation?.type === "navigate",
    finishedLessons: readOldFinishedLessons(),
  };
  return { arrival, keepMemory: (memory: string) => writeSession(memoryKey, memory) };
}
