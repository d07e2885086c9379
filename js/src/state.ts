// What Python syncs. The browser knows no rules: it draws this, and reports what the player did.

import type { AnyModel } from "@anywidget/types";

export type Card = string;
export type Point = [x: number, y: number];
type Fragments = Record<string, string>;

export interface Art {
  ranks: Record<string, Record<"label" | "name" | "top" | "bottom" | "valued" | "small", string>>;
  suits: Record<string, { symbol: string; name: string; pip: string }>;
  pairs: string[];
  rings: Fragments;
  arrows: Fragments;
  back: string;
  font: string;
  card: [width: number, height: number];
  width: number;
  slots: Point[];
  rows: number[];
  stock: Point;
  waste: Point;
  cleared: Point;
}

export type Settings = Record<string, unknown>;

export interface Chooser {
  presets: [name: string, line: string, settings: Settings][];
  settings: [name: string, label: string, choices: [value: unknown, words: string][]][];
  sizes: number[];
  rules: Settings;
  rows: number;
}

export interface Control {
  name: string;
  label: string;
  place: string;
  icon: string;
}

export interface Button {
  key: string;
  label: string;
  primary?: boolean;
  enabled: boolean;
  done?: boolean | null;
  on?: boolean | null;
  once?: boolean;
  icon?: string;
  group?: string;
  detail?: string;
}

export interface Chart {
  steps: number[];
  chances: (number | null)[];
  turn: number | null;
}

export interface Panel {
  title: string;
  headline: string;
  text: string;
  /** Python has escaped all that is not its own markup, here and in `html`. */
  why: string;
  html: string;
  figures: [name: string, value: string][];
  chart: Chart | null;
  menu: Button[];
  buttons: Button[];
  note: string;
  playback: Button[];
  footer: Button[];
  tone: "plain" | "good" | "bad";
  progress: [done: number, all: number] | null;
  delay: number | null;
  closable: boolean;
}

export interface Strip {
  title: string;
  cards: Card[];
  x: number;
  y: number;
  step: number;
  scale: number;
  right: boolean;
}

export interface Line {
  first: number;
  all: number;
  moves: string;
  notes: Record<number, string>;
}

export interface Table {
  game: number;
  revision: number;
  title: string;
  subtitle: string;
  score: number | null;
  pass: [now: number, of: number | null];
  status: "playing" | "won" | "lost";
  moves: number;
  past: boolean;
  told: string;
  height: number;
  pyramid: (Card | null)[];
  available: Card[];
  playable: Card[];
  removals: Card[][];
  turn: "draw" | "redeal" | null;
  stock: number;
  stock_top: Card | null;
  waste: Card[];
  gone: Card[];
  strips: Strip[];
  marks: Record<string, string>;
  arrows: [source: string, target: string, colour: string, line: string, head: string][];
  tools: Record<string, boolean>;
  tabs: boolean;
  tab: string;
  why: boolean;
  sheet: Panel | null;
  panel: Panel | null;
  ending: Panel | null;
  delay: number | null;
  line?: Line;
  partners?: { sides: string[]; note: string; short: boolean }[];
  caption?: string;
  notice?: string;
}

export type Model = AnyModel<
  { _art: Art; _buttons: Control[]; _chooser: Chooser; _table: Table; _echo: number } & Record<
    "read_only" | "four_colour" | "show_partners" | "show_values",
    boolean
  >
>;

export function partnersOf(table: Table, card: Card): Card[] {
  return table.removals.filter((cards) => cards.includes(card)).flatMap((c) => c.filter((o) => o !== card));
}

export function isFaceUp(table: Table, card: Card): boolean {
  return table.pyramid.includes(card) || table.available.includes(card);
}
