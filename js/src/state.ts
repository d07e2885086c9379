// biome-ignore-all format: generated
// Written by js/write_state.py from pyramid_widget/controller/snapshot.py, which explains the fields.

export type Card = string;

export interface Snapshot {
  height: number;
  pyramid: (Card | null)[];
  available: Card[];
  playable: Card[];
  removals: Card[][];
  turn: "draw" | "redeal" | null;
  stock: number;
  drawn: number;
  stock_top: Card | null;
  waste: Card[];
  piles: Pile[];
  stock_at: [number, number] | null;
  cleared_at: [number, number] | null;
  gone: Card[];
  suitless: Card[];
  strips: Strip[];
  marks: Record<string, string>;
  arrows: DrawnArrow[];
  pass_label: string;
  status: "playing" | "won" | "lost";
  panel: Panel | null;
  ending: Panel | null;
  reminder: Panel | null;
  revision: number;
  game: number;
  heading: Heading;
  moves: number;
  past: boolean;
  told: string;
  tools: Record<string, boolean>;
  tab: "coach" | "moves" | "partners" | null;
  sheet: Panel | null;
  line: Line | null;
  partners: PartnerRow[] | null;
  glance: string;
  places: DraftPlace[];
  caption: string;
  notice: string;
  options: string[];
  delay: number | null;
}

export interface Kit {
  art: Art;
  controls: Control[];
  words: Record<string, string>;
  language: string;
}

export interface Answer {
  view: string | null;
  id: number | null;
  revision: number;
  say: string;
  error: string;
}

export interface Pile {
  point: [number, number];
  scale: number;
  size: number;
  cards: [Card, [number, number]][];
  under: Card | null;
  label: [number, number] | null;
}

export type Strip = [title: string, cards: Card[], x: number, y: number, step: number, scale: number, right: boolean];

export type DrawnArrow = [source: string, target: string, colour: string, line: string, head: string];

export interface Panel {
  title: string;
  text: string;
  headline: string;
  figures: [string, string][];
  why: string;
  unfolded: boolean;
  calendar: Calendar | null;
  html: string;
  chart: Chart | null;
  chooser: Chooser | null;
  menu: Button[];
  buttons: Button[];
  share: Share | null;
  note: string;
  paste: string;
  keypad: Button[];
  keys: string[];
  playback: Button[];
  footer: Button[];
  focus: string;
  tone: "plain" | "good" | "bad";
  progress: [number, number] | null;
  closable: boolean;
}

export interface Heading {
  title: string;
  subtitle: string;
  score: string | null;
}

export interface Line {
  first: number;
  all: number;
  moves: string;
  notes: Record<number, string>;
}

export interface PartnerRow {
  sides: string[];
  note: string;
  short: boolean;
}

export interface DraftPlace {
  part: number;
  index: number;
  card: string;
  x: number;
  y: number;
  scale: number;
  name: string;
  caption: string;
  in_hand: boolean;
  covered: boolean;
}

export interface Art {
  ranks: Record<string, Record<"label" | "name" | "top" | "bottom" | "valued" | "small", string>>;
  suits: Record<string, Record<"symbol" | "name" | "pip", string>>;
  pairs: string[];
  rings: Record<string, string>;
  arrows: Record<string, string>;
  back: string;
  no_suit: string;
  font: string;
  card: [number, number];
  width: number;
  slots: [number, number][];
  rows: number[];
  corners: [[number, number], [number, number]];
}

export interface Control {
  name: string;
  label: string;
  place: "bar" | "menu" | "practice" | "spoilers";
  icon: string;
}

export interface Calendar {
  title: string;
  run: string;
  month: string;
  turns: Button[];
  weekdays: string[];
  first_weekday: number;
  days: CalendarDay[];
  key: Record<string, string>;
  note: string;
}

export interface Chart {
  moves: number;
  picture: string;
  key: string;
  figure: string;
  grades: Record<number, string>;
}

export interface Chooser {
  presets: Preset[];
  levels: ([number | null, string])[];
  fields: Field[];
  settings: Field[];
  chosen: Record<string, unknown>;
  full_size: number;
  rules_only: boolean;
}

export interface Button {
  key: string;
  label: string;
  primary: boolean;
  enabled: boolean;
  icon: string;
  once: boolean;
  group: string;
  detail: string;
  done: boolean | null;
  on: boolean | null;
}

export interface Share {
  text: string;
  query: string;
}

export interface CalendarDay {
  number: number;
  result: "won" | "helped" | "lost" | "unfinished" | "unplayed";
  is_today: boolean;
  button: Button | null;
}

export interface Preset {
  title: string;
  line: string;
  settings: Record<string, unknown>;
  levels: number[];
  picture: string;
}

export interface Field {
  name: string;
  label: string;
  choices: [unknown, string][];
  only_with: Record<string, unknown[]>;
}

export type Word =
  | "game"
  | "pass"
  | "score"
  | "thinking"
  | "picture"
  | "gone"
  | "late"
  | "cards"
  | "card"
  | "row"
  | "stock_top"
  | "waste_top"
  | "in_waste"
  | "pile_top"
  | "in_pile"
  | "pile"
  | "available"
  | "covered"
  | "has_move"
  | "marked_gold"
  | "marked_green"
  | "marked_red"
  | "marked_blue"
  | "arrow_gold"
  | "arrow_green"
  | "arrow_red"
  | "arrow_blue"
  | "the_stock"
  | "the_waste"
  | "stock"
  | "waste"
  | "cleared"
  | "draw"
  | "redeal"
  | "empty"
  | "draw_label"
  | "draw_many_label"
  | "open_draw_label"
  | "redeal_label"
  | "empty_label"
  | "piles"
  | "controls"
  | "more"
  | "menu"
  | "contents"
  | "close"
  | "part_practice"
  | "part_spoilers"
  | "full_screen"
  | "leave_full_screen"
  | "panel"
  | "tab_coach"
  | "tab_moves"
  | "tab_partners"
  | "welcome"
  | "how"
  | "how_to_draw"
  | "why"
  | "progress"
  | "done"
  | "the_moves"
  | "no_moves"
  | "draws"
  | "looking_back"
  | "earlier"
  | "later"
  | "back_to_game"
  | "in_pyramid"
  | "in_piles"
  | "card_in_pyramid"
  | "card_in_stock"
  | "card_in_waste"
  | "chance"
  | "working"
  | "slider"
  | "after_move"
  | "copied"
  | "copy_by_hand"
  | "rules"
  | "other_games"
  | "level"
  | "any_level"
  | "more_choices"
  | "own_rules"
  | "deal_number"
  | "any_deal"
  | "pysol"
  | "settings"
  | "today"
  | "deal"
  | "use_rules";
