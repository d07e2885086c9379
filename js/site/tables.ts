// The table that a page shows before Python has loaded: the one that it was left at, or one that the build
// prepared. If work elsewhere may have changed it, the page shows card backs.

import type { Snapshot } from "../src/state";
import type { Store } from "./database";
import { download } from "./download";
import type { Arrival, CacheRule, Setup } from "./messages";

export interface FirstTable {
  snapshot: Snapshot;
  /** Which fresh deal it is, for Python to deal too. */
  deal?: unknown;
}

/** What a page last showed or, with no snapshot, only that a subject was worked on. The latest is stored last. */
export interface CachedTable extends CacheRule {
  page?: string;
  frame?: string;
  /** A snapshot suits only the build and the language that made it. */
  edition?: string;
  memory?: string;
  snapshot?: Snapshot;
}

const MAX_CACHED = 40;
/** Work that may have changed any table: an upload's, an earlier release's, or that of a page long left. */
export const UNKNOWN_WORK: CachedTable = {
  subject: "",
  worked_on: true,
  for_new_tab: false,
  for_link: false,
};

export function editionOf(setup: Setup): string {
  return `${setup.folder}${setup.language}`;
}

export async function readCachedTables(store: Store): Promise<CachedTable[]> {
  const tables = await store.get<CachedTable[]>("tables");
  if (tables) return tables;
  const hasProfile = await store.get("stamp");
  return hasProfile ? [UNKNOWN_WORK] : [];
}

/** Return the list with a page's latest table. Of its earlier one, only the fact that it was worked on stays. */
export function withTable(tables: CachedTable[], latest: CachedTable): CachedTable[] {
  const others: CachedTable[] = [];
  for (const table of tables) {
    const isReplaced = table.page && table.page === latest.page;
    if (!isReplaced) others.push(table);
    else if (table.worked_on && table.subject !== latest.subject)
      others.push({ ...UNKNOWN_WORK, subject: table.subject, frame: table.frame });
  }
  if (others.length < MAX_CACHED) return [...others, latest];
  return [UNKNOWN_WORK, ...others.slice(-(MAX_CACHED - 2)), latest];
}

/** Return whether the work on any of these tables may have changed what a frame shows of a subject. */
function hasWorkOn(tables: CachedTable[], subject: string, frame: string): boolean {
  return tables.some((table) => {
    if (!table.worked_on) return false;
    if (table.subject === UNKNOWN_WORK.subject) return true;
    // Each frame has its own games, but work on a lesson is shared.
    if (subject.startsWith("board") && table.frame !== frame) return false;
    return table.subject.startsWith(subject);
  });
}

/** Return whether Python will open on a table that this page showed before. */
function suitsArrival(table: CachedTable, arrival: Arrival): boolean {
  if (arrival.byLink) return table.for_link;
  if (arrival.memory === null) return table.for_new_tab;
  return arrival.memory === table.memory;
}

function cachedTable(setup: Setup, arrival: Arrival, tables: CachedTable[]): FirstTable | undefined {
  const index = tables.findIndex((table) => table.page === arrival.page);
  const table = tables[index];
  if (!table?.snapshot || table.edition !== editionOf(setup)) return undefined;
  const isOutOfDate = hasWorkOn(tables.slice(index + 1), table.subject, arrival.frame);
  return !isOutOfDate && suitsArrival(table, arrival) ? { snapshot: table.snapshot } : undefined;
}

/** Return a query as the build writes it in `Setup.prepared`: only the parameters that choose the table. */
function preparedKey(setup: Setup, query: string): string {
  const given = [...new URLSearchParams(query.replaceAll("&amp;", "&"))];
  const relevant = given.filter(([name]) => setup.parameters.includes(name.trim().toLowerCase()));
  return relevant.map(([name, value]) => `${name}=${value}`).join("&");
}

async function preparedTable(
  setup: Setup,
  arrival: Arrival,
  tables: CachedTable[],
): Promise<FirstTable | undefined> {
  const isReload = !arrival.byLink && arrival.memory !== null;
  const hasDataInFragment = /#.*=/.test(arrival.query);
  if (isReload || hasDataInFragment) return undefined;
  const key = preparedKey(setup, arrival.query);
  const isFirstGame = !tables.some((table) => table.subject.startsWith("board"));
  const prepared = (isFirstGame && setup.prepared[`first ${key}`]) || setup.prepared[key];
  if (!prepared || hasWorkOn(tables, prepared.subject, arrival.frame)) return undefined;
  const number = prepared.first + Math.floor(Math.random() * prepared.count);
  const response = await download(`${setup.folder}${setup.language}/${number}.json`, setup.words);
  return response.json();
}

/** Return the table that Python will open on, if the page can know it. */
export async function firstTable(
  setup: Setup,
  arrival: Arrival,
  tables: CachedTable[],
): Promise<FirstTable | undefined> {
  return cachedTable(setup, arrival, tables) ?? preparedTable(setup, arrival, tables);
}
