// The game in progress is kept for this tab, and finished lessons for good.

import { read, write } from "./storage";

const FOLDER = new URL(".", location.href).pathname;
const DONE = `pyramid-widget done ${FOLDER}`;
const GAME = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;

/** What tells this frame from another with the same address: its name, or else its place on the page. */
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

export function recall(): string | null {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // Someone who follows a link to a position wants that position, not their last game from it.
  const followedLink = window === window.top && location.search && arrival?.type === "navigate";
  return followedLink ? null : read("sessionStorage", GAME);
}

export function finishedLessons(): string[] {
  return read("localStorage", DONE)?.split(",") ?? [];
}

export function keep(memory: string, done: string[]): void {
  if (done.length) write("localStorage", DONE, [...new Set([...finishedLessons(), ...done])].join());
  write("sessionStorage", GAME, memory);
}

export function forget(): void {
  write("sessionStorage", GAME, "");
}
