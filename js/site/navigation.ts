// The site's menu, over the board of the front page.

import { parameters } from "./address";

/** For each parameter, the entry that it belongs to. */
const ENTRIES = {
  puzzle: "puzzle",
  lesson: "course",
  lessons: "course",
  course: "course",
  follow: "follow",
};

/** Return the entry that the page's address belongs to. */
export function currentEntry(): string {
  const entry = Object.entries(ENTRIES).find(([name]) => parameters.has(name))?.[1];
  return entry ?? (parameters.get("deal")?.trim() === "today" ? "today" : "board");
}

export function markCurrentEntry(): void {
  document.querySelector(`nav [data-kind="${currentEntry()}"]`)?.setAttribute("aria-current", "page");
}

export function addLanguageToLinks(code: string): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href^="?"], a[href="./index.html"]')) {
    const separator = link.search ? "&" : "";
    link.search += `${separator}lang=${code}`;
  }
}
