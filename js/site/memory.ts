// The game in progress is kept for this tab, and finished lessons for good. Storage may be refused or full.

const FOLDER = new URL(".", location.href).pathname;
const DONE = `pyramid-widget done ${FOLDER}`;
const GAME = `pyramid-widget game ${JSON.stringify([location.pathname, location.search, framePlace()])}`;

/** What tells this frame from another with the same address: its name, or else its place on the page. */
function framePlace(): string | number[] {
  if (window.name && window !== window.top) return window.name;
  const places: number[] = [];
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let place = frame.parent.length - 1;
    while (place >= 0 && frame.parent[place] !== frame) place--;
    places.push(place);
  }
  return places;
}

function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}

export function recall(): string | null {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // Someone who follows a link to a position wants that position, not their last game from it.
  const followedLink = window === window.top && location.search && arrival?.type === "navigate";
  return followedLink ? null : attempt(() => sessionStorage.getItem(GAME));
}

export function finishedLessons(): string[] {
  const names: unknown = attempt(() => JSON.parse(localStorage.getItem(DONE) ?? "[]"));
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

export function keep(memory: string, done: string[]): void {
  attempt(() => sessionStorage.setItem(GAME, memory));
  if (done.length)
    attempt(() => localStorage.setItem(DONE, JSON.stringify([...new Set([...finishedLessons(), ...done])])));
}

export function forget(): void {
  attempt(() => sessionStorage.removeItem(GAME));
}
