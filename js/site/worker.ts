// Runs Python beside the page, so that the solver never holds up a scroll or an animation.

import { withStore } from "./database";
import type { Order, Report, Request } from "./messages";
import { startPython } from "./python";
import { ANY_WORK, editionOf, type LeftTable, leftTables, withTable } from "./tables";

const PROFILE = "/home/profile.pyramid";
/** An answer waits until its move is stored, but no longer than this. */
const PATIENCE_MS = 1000;
const outbox: Report[] = [];
let obey: (order: Order) => Promise<void>;

/** The reports of one order travel together, so that the page draws them in one frame. */
function send(...reports: Report[]): void {
  self.postMessage(reports);
}

function fail(error: unknown): void {
  const words = String((error as Error | undefined)?.message ?? error);
  console.error(error);
  send({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
}

async function start(request: Request): Promise<void> {
  const { setup, site, page, frame } = request;
  const progress = (share: number) => send({ type: "progress", share });
  const { disk, Bridge, lessons } = await startPython(setup, { progress, fail });
  /** A new one is stored with each file, so that a tab can tell cheaply whether another has written. */
  let stamp: number | undefined;
  let storedRevision = 0;
  /** For the next visit's first second. */
  const unstored = new Map<"upload" | "table", LeftTable>();

  await withStore(site, async (store) => {
    stamp = await store.get<number>("stamp");
    const file = await store.get<Uint8Array>("file");
    if (file) disk.writeFile(PROFILE, file);
  }).catch(() => {}); // the first store will say why
  const bridge = Bridge(PROFILE, (text) => {
    const report: Report = JSON.parse(text);
    outbox.push(report);
    if (report.type !== "table" || !report.outlook) return;
    const snapshot = { ...report.snapshot, sheet: null, delay: null };
    const { memory, outlook } = report;
    unstored.set("table", { ...outlook, page, frame, edition: editionOf(setup), memory, snapshot });
  });
  const profile = bridge.profile;

  function lend(name: string, file: Uint8Array, use: (path: string) => void): void {
    const path = `/home/pyodide/${name}`;
    disk.writeFile(path, file);
    use(path);
    disk.unlink(path);
  }

  /** Takes in what another tab has stored, and stores the whole. Says what is in the way, if anything. */
  async function keep(changed: boolean): Promise<string> {
    try {
      if (!bridge.refusal)
        stamp = await withStore(site, async (store) => {
          const stored = await store.get<number>("stamp");
          const file = stored && stored !== stamp && (await store.get<Uint8Array>("file"));
          if (file) lend("profile.pyramid", file, (path) => bridge.catch_up(path));
          if (bridge.refusal) return stored;
          if (unstored.size)
            store.put("tables", [...unstored.values()].reduce(withTable, await leftTables(store)));
          if (stored && !changed) return stored;
          const next = 1 + Math.random();
          store.put("file", disk.readFile(PROFILE));
          store.put("stamp", next);
          return next;
        });
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      return setup.words[full ? "storage_full" : "storage_refused"] ?? "";
    }
    unstored.clear();
    storedRevision = profile.revision;
    return bridge.refusal && `${setup.words.unreadable} ${bridge.refusal}`;
  }

  obey = async (order) => {
    const before = profile.revision;
    if (order.type === "request") bridge.open(JSON.stringify(request), lessons);
    if (outbox[0]?.type === "refused") return send(...outbox.splice(0));
    if (order.type === "action") bridge.act(JSON.stringify(order.action));
    if (order.type === "upload") {
      // One byte past the limit is enough for Python to refuse it.
      const file = await order.file.slice(0, bridge.upload_limit + 1).arrayBuffer();
      unstored.set("upload", ANY_WORK);
      lend(order.file.name, new Uint8Array(file), (path) => bridge.upload(path));
    }
    const work = order.type !== "request" && profile.revision !== before;
    const late = setTimeout(() => send(...outbox.splice(0)), PATIENCE_MS);
    const trouble = await keep(profile.revision !== storedRevision);
    clearTimeout(late);
    if (order.type === "download") {
      bridge.describe();
      outbox.push({ type: "file", file: new Blob([disk.readFile(PROFILE)]) });
    }
    send({ type: "stored", trouble, work }, ...outbox.splice(0));
  };
}

let turn = Promise.resolve();
self.addEventListener("message", ({ data }: MessageEvent<Order>) => {
  turn = turn
    .then(() => (data.type === "request" ? start(data.request) : undefined))
    .then(() => obey(data))
    .catch(fail);
});
