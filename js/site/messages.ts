// What passes between the build, a page and its worker. Python's ends are builder/pages.py and browser/bridge.py.

import type { Answer, Snapshot } from "../src/state";
import type { Words } from "./words";

/** Tables that the build prepared for one address, in files numbered from `first`. */
export interface Prepared {
  subject: string;
  first: number;
  count: number;
}

/** What the build writes into a page. */
export interface Setup {
  /** The build's folder, whose name changes with its files, and Pyodide's. */
  folder: string;
  pyodide: string;
  /** The size of all that the worker downloads, once unpacked. */
  bytes: number;
  language: string;
  /** Each language's name in itself, by its code. */
  languages: Record<string, string>;
  words: Words;
  /** The URL parameters that bear on which table is shown, and a pattern for those that only track visitors. */
  parameters: string[];
  tracking: string;
  /** By query. "first " before a query has the tables for someone's first game. */
  prepared: Record<string, Prepared>;
}

/** When a page may show a table again before Python has loaded. visit.py explains the fields. */
export interface CacheRule {
  subject: string;
  worked_on: boolean;
  for_new_tab: boolean;
  for_link: boolean;
}

/** What the browser knows of the visitor, beside their profile. visit.py explains the fields that it takes. */
export interface Arrival {
  /** The name under which this site's profile is stored, and what tells this page from its others. */
  site: string;
  page: string;
  query: string;
  frame: string;
  memory: string | null;
  byLink: boolean;
  /** The lessons that release 0.1 noted as finished. */
  finishedLessons: string[];
}

export interface Request extends Arrival {
  /** With whole addresses for its folders. */
  setup: Setup;
  /** The fresh deal that the page has shown, for Python to deal too. */
  shownDeal: unknown;
}

/** The worker is sent a request first. After each order it catches up with other tabs, and stores. */
export type Order =
  | { type: "request"; request: Request }
  | { type: "action"; action: unknown }
  | { type: "upload"; file: File }
  | { type: "download"; player: string }
  | { type: "catch up" };

/** How the profile stands after an order. */
export interface Stored {
  /** Why it could not be stored, or "". */
  trouble: string;
  hasNewWork: boolean;
  player: string;
}

/** The worker sends lists of these: see reports.ts. */
export type Report =
  | { type: "progress"; share: number }
  | { type: "failed"; reason: string }
  | { type: "refused"; reason: string }
  | { type: "table"; snapshot: Snapshot; link: string | null; memory: string; cache: CacheRule | null }
  | { type: "answer"; answer: Answer }
  | ({ type: "stored" } & Stored)
  | { type: "note"; note: string }
  | { type: "language"; code: string }
  | { type: "name refused"; reason: string }
  | { type: "file"; file: Blob; name: string };
