// What Python syncs. The browser knows no rules: it draws this, and reports what the player did.

import type { AnyModel } from "@anywidget/types";

export type Card = string;
export type Point = [x: number, y: number];

export interface Art {
  ranks: Record<string, { value: number; label: string; name: string; halves: string[] }>;
  suits: Record<string, { symbol: string; name: string; pip: string }>;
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

export interface Settings {
  passes: number | null;
  idle_pass_ends: boolean;
  cover: string;
  open_stock: boolean;
  goal: string;
}

export interface Rules {
  name: string;
  settings: Settings;
  sentences: string[];
  presets: Record<string, Settings>;
}

export interface Button {
  key: string;
  label: string;
  primary: boolean;
  enabled: boolean;
  done: boolean;
}

export interface Timeline {
  /** A letter for each position: winnable, lost or unknown. */
  verdicts: string;
  at: number;
  label: string;
}

export interface Panel {
  title: string;
  text: string;
  html: string;
  note: string;
  tone: "plain" | "good" | "bad";
  buttons: Button[];
  menu: Button[];
  marks: Record<string, string>;
  progress: [done: number, all: number] | null;
  timeline: Timeline | null;
  delay: number | null;
  closable: boolean;
}

export type Option = "four_colour" | "show_partners" | "winnable" | "guard";

export interface Table {
  game: number;
  revision: number;
  title: string;
  height: number;
  pyramid: (Card | null)[];
  /** Why each covered card cannot be played. */
  covered: Record<Card, string>;
  removals: Card[][];
  turn: "draw" | "redeal" | null;
  stock: number;
  stock_top: Card | null;
  coming: Card[];
  waste: Card[];
  cleared: number;
  cards_left: number;
  pass: string;
  moves: number;
  past: boolean;
  told: string;
  tools: Record<string, boolean>;
  options: Option[];
  panel: Panel | null;
  ending: Panel | null;
  record?: (string | number)[][];
  /** In a lesson the step's text comes first, and the buried cards are on show. */
  lesson?: boolean;
}

export type Model = AnyModel<
  { _art: Art; _rules: Rules; _table: Table; read_only: boolean } & Record<Option, boolean>
>;

export function partnersOf(table: Table, card: Card): Card[] {
  return table.removals.filter((cards) => cards.includes(card)).flatMap((c) => c.filter((o) => o !== card));
}

export function isFaceUp(table: Table, card: Card): boolean {
  return table.pyramid.includes(card) || table.waste.at(-1) === card || table.stock_top === card;
}

/** Under the overlap rule a covered card can be played too, with its cover. */
export function isPlayable(table: Table, card: Card): boolean {
  return isFaceUp(table, card) && (!(card in table.covered) || partnersOf(table, card).length > 0);
}
