// What passes between a page and its worker. The other end is pyramid_widget/site/browser/bridge.py.

export type State = Record<string, unknown>;

/** What the browser knows of the visitor, beside their profile. */
export interface Arrival {
  /** What tells this frame from others; empty for a page of its own. */
  frame: string;
  /** What Python last asked this tab to keep; empty to start afresh. */
  memory: string | null;
  byLink: boolean;
  /** Finished lessons that the stored profile may lack. */
  done: string[];
}

export interface Request extends Arrival {
  /** The address of the folder that holds Pyodide. */
  pyodide: string;
  /** The name under which this site's profile is stored. */
  site: string;
  query: string;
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
  | { type: "open"; state: State; note: string }
  | { type: "update"; state: State }
  | { type: "custom"; content: unknown }
  | { type: "position"; link: string | null; memory: string; done: string[] }
  | { type: "stored"; trouble: string }
  | { type: "note"; note: string }
  | { type: "file"; file: Blob };
