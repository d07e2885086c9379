// The icons: line drawings in a square of 24 by 24.

import { make } from "./dom";

const ICONS: Record<string, string> = {
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H9",
  redo: "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H15",
  hint: "M9.5 17.5c0-3.5-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8.5zM10 21h4",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6M9 12h6",
  more: "M4 7h16M4 12h16M4 17h16",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  previous: "M20 12H5m6-6-6 6 6 6",
  cards: "M10 4h9v14h-9zM7 7 3 8l3.5 13 6-1",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5zv14",
  options: "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5m8-5v5",
  chart: "M5 20v-7m7 7V4m7 16V9",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  target: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
  link: "M10 7H8a5 5 0 0 0 0 10h2m4-10h2a5 5 0 0 1 0 10h-2M9 12h6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14m8-14v14",
  step: "m9 5 7 7-7 7",
  "step-back": "m15 5-7 7 7 7",
  eye: "M2 12q10-13 20 0-10 13-20 0zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  question: "M8 8.5a4 4 0 1 1 5.5 3.7Q12 13 12 15m0 4v.1",
  screen: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  erase: "M9 5h11a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9l-6-7zM11.5 9.5l5 5m0-5-5 5",
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  close: "m6 6 12 12M18 6 6 18",
  down: "m7 10 5 5 5-5",
};

export function icon(name: string): HTMLElement {
  const node = make("span", { class: "pw-icon", "aria-hidden": "true" });
  node.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name] ?? ""}"/></svg>`;
  return node;
}
