// The table that a page shows before Python has loaded: the one that it was left at, or one that the build
// prepared. If work elsewhere may have changed it, the page shows card backs.

import type { Snapshot } from "../src/state";
import type { Store } from "./database";
import { download } from "./download";
import type { Arrival, Outlook, Setup } from "./messages";

export interface FirstTable {
  snapshot: Snapshot;
  /** Which fresh deal it is, for Python to deal too. */
  dealt?: unknown;
}

/** What a page last showed. The store has a list of them, the latest last. */
export interface LeftTable extends Outlook {
  page?: string;
  frame?: string;
  /** A snapshot suits only the build and the language that made it. */
  edition?: string;
  memory?: string;
  snapshot?: Snapshot;
}

const KEPT = 40;
/** Work that no table here tells of: an upload's, an earlier release's, or that of a page long left. */
export const ANY_WORK: LeftTable = { subject: "", worked_on: true, again: false, by_link: false };

export const editionOf = ({ folder, language }: Setup) => `${folder}${language}`;

export async function leftTables(store: Store): Promise<LeftTable[]> {
  return (await store.get<LeftTable[]>("tables")) ?? ((await store.get("stamp")) ? [ANY_WORK] : []);
}

/** The list with a page's latest table. Of its earlier ones, only word of the work on them stays. */
export function withTable(tables: LeftTable[], latest: LeftTable): LeftTable[] {
  const others = tables.flatMap((table) => {
    if (table.page !== latest.page || !table.page) return [table];
    const passed = table.worked_on && table.subject !== latest.subject;
    return passed ? [{ ...ANY_WORK, subject: table.subject, frame: table.frame }] : [];
  });
  return [...(others.length < KEPT ? others : [ANY_WORK, ...others.slice(2 - KEPT)]), latest];
}

export async function firstTable(
  setup: Setup,
  arrival: Arrival,
  tables: LeftTable[],
): Promise<FirstTable | undefined> {
  // Each frame has its own games, but work on a lesson is shared.
  const worksOn = (subject: string) => (table: LeftTable) =>
    table.worked_on &&
    (!table.subject ||
      (table.subject.startsWith(subject) && (!subject.startsWith("board") || table.frame === arrival.frame)));
  const memory = arrival.byLink ? null : arrival.memory;
  const at = tables.findIndex(({ page }) => page === arrival.page);
  const left = tables[at];
  if (
    left?.snapshot &&
    left.edition === editionOf(setup) &&
    !tables.slice(at + 1).some(worksOn(left.subject))
  ) {
    const wanted = arrival.byLink ? left.by_link : memory === null ? left.again : memory === left.memory;
    if (wanted) return { snapshot: left.snapshot };
  }
  const query = queryOf(setup, arrival.query);
  const isNew = !tables.some(({ subject }) => subject.startsWith("board"));
  const [subject, first, count] = (isNew && setup.prepared[`first ${query}`]) || setup.prepared[query] || [];
  if (!subject || !count || memory !== null || tables.some(worksOn(subject))) return undefined;
  const number = (first ?? 0) + Math.floor(Math.random() * count);
  return (await download(`${setup.folder}${setup.language}/${number}.json`, setup.words)).json();
}

/** As the build writes it. A fragment holds more of the address, so nothing is prepared for one. */
function queryOf({ parameters }: Setup, query: string): string {
  const given = [...new URLSearchParams(query.replaceAll("&amp;", "&"))];
  const bearing = given.filter(([name]) => parameters.includes(name.trim().toLowerCase()));
  return /#.*=/.test(query) ? "#" : bearing.map((pair) => pair.join("=")).join("&");
}

/** Whether clicks on one table are as good on the other. */
export function sameTable(one: Snapshot, other: Snapshot): boolean {
  const gist = (table: Snapshot) =>
    JSON.stringify([table.pyramid, table.waste, table.stock, table.moves, table.panel?.progress]);
  return gist(one) === gist(other);
}
