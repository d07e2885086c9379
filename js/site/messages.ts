// What passes between a page and its worker. The other end is pyramid_widget/site/browser/bridge.py.

export type State = Record<string, unknown>;

export interface Request {
  /** The address of the folder that holds Pyodide. */
  pyodide: string;
  query: string;
  /** What Python asked to have kept, the last time that this page was open. */
  memory: string | null;
  /** The lessons that this visitor has finished. */
  done: string[];
}

/** The worker is sent a request first, and after that the board's actions. */
export type Order = { request: Request } | { action: unknown };

/** The worker sends lists of these. */
export type Report =
  | { type: "progress"; share: number }
  | { type: "failed"; reason: string }
  | { type: "refused"; reason: string }
  | { type: "open"; state: State; note: string }
  | { type: "update"; state: State }
  | { type: "custom"; content: unknown }
  | { type: "place"; link: string; memory: string; done: string[] };
