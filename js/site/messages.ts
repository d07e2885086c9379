// What passes between the build, a page and its worker. Python's ends are builder/pages.py and browser/bridge.py.

import type { Answer, Snapshot } from "../src/state";

/** What the build writes into a page. */
export interface Setup {
  /** The build's folder, whose name changes with its files, and Pyodide's. */
  folder: string;
  pyodide: string;
  /** All that the worker downloads, once unpacked. */
  bytes: number;
  language: string;
  /** Each one's name in itself, by its code. */
  languages: Record<string, string>;
  words: Record<string, string>;
  /** The URL parameters that bear on which table is shown, and a pattern for those that only track visitors. */
  parameters: string[];
  tracking: string;
  /**
   * By query: the subject of the tables that were prepared for it, their first file, and how many. "first "
   * before a query has those for someone's first game.
   */
  prepared: Record<string, [subject: string, first: number, count: number]>;
}

/** visit.Outlook */
export interface Outlook {
  subject: string;
  worked_on: boolean;
  again: boolean;
  by_link: boolean;
}

/** What the browser knows of the visitor, beside their profile. See visit.Arrival. */
export interface Arrival {
  /** The name under which this site's profile is stored, and what tells this page from its others. */
  site: string;
  page: string;
  query: string;
  frame: string;
  memory: string | null;
  byLink: boolean;
  /** The lessons that release 0.1 noted as finished. */
  done: string[];
}

export interface Request extends Arrival {
  /** With whole addresses for its folders. */
  setup: Setup;
  dealt: unknown;
}

/** The worker is sent a request first. After each order it catches up with other tabs, and stores. */
export type Order =
  | { type: "request"; request: Request }
  | { type: "action"; action: unknown }
  | { type: "upload"; file: File }
  | { type: "download" | "catch up" };

/** The worker sends lists of these. */
export type Report =
  | { type: "progress"; share: number }
  | { type: "failed"; reason: string }
  | { type: "refused"; reason: string }
  | { type: "table"; snapshot: Snapshot; link: string | null; memory: string; outlook: Outlook | null }
  | { type: "answer"; answer: Answer }
  | { type: "stored"; trouble: string; work: boolean }
  | { type: "note"; note: string }
  | { type: "language"; code: string }
  | { type: "file"; file: Blob };
