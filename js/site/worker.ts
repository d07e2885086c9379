// Runs Python beside the page, so that the solver never holds up a scroll or an animation.

import type { Order, Report, Request } from "./messages";
import { startPython } from "./python";
import { createSender } from "./reports";
import { openStorage, PROFILE, withFile } from "./storage";
import { editionOf } from "./tables";

/** An answer waits until its move is stored, but no longer than this. */
const STORING_MS = 1000;

const send = createSender();

/** Tell the page of an error. Of a Python traceback it gets only the last line. */
function fail(error: unknown): void {
  const message = String((error as Error | undefined)?.message ?? error);
  console.error(error);
  send({ type: "failed", reason: message.trim().split("\n").at(-1) ?? "" });
}

/** Start Python on the stored profile, and return the function that carries out an order. */
async function start(request: Request): Promise<(order: Order) => Promise<void>> {
  const { setup, site, page, frame } = request;
  const progress = (share: number) => send({ type: "progress", share });
  const { disk, createBridge, lessons, endStartUp } = await startPython(setup, { progress, fail });
  const storage = await openStorage(site, setup, disk);
  const unsent: Report[] = [];
  const takeUnsent = () => unsent.splice(0);

  function receiveFromPython(text: string): void {
    const report: Report = JSON.parse(text);
    unsent.push(report);
    if (report.type !== "table" || !report.cache) return;
    const snapshot = { ...report.snapshot, sheet: null, delay: null };
    const edition = editionOf(setup);
    storage.cacheTable({ ...report.cache, page, frame, edition, memory: report.memory, snapshot });
  }

  const bridge = createBridge(PROFILE, receiveFromPython);

  async function upload(file: File): Promise<void> {
    // One byte past the limit is enough for Python to refuse it.
    const bytes = await file.slice(0, bridge.upload_limit + 1).arrayBuffer();
    storage.noteUpload();
    withFile(disk, file.name, new Uint8Array(bytes), (path) => bridge.upload(path));
  }

  function offerDownload(): void {
    bridge.describe_download();
    unsent.push({ type: "file", file: new Blob([disk.readFile(PROFILE)]), name: bridge.download_name() });
  }

  return async (order) => {
    const revisionBefore = bridge.revision;
    if (order.type === "request") {
      bridge.open(JSON.stringify(request), lessons);
      endStartUp();
    }
    if (unsent[0]?.type === "refused") return send(...takeUnsent());
    if (order.type === "action") bridge.act(JSON.stringify(order.action));
    if (order.type === "upload") await upload(order.file);
    const shouldDownload = order.type === "download" && bridge.set_player(order.player);
    const hasNewWork = order.type !== "request" && bridge.revision !== revisionBefore;
    const timer = setTimeout(() => send(...takeUnsent()), STORING_MS);
    const trouble = await storage.save(bridge);
    clearTimeout(timer);
    // After the save, so that the file has the other tabs' work too.
    if (shouldDownload) offerDownload();
    send({ type: "stored", trouble, hasNewWork, player: bridge.player }, ...takeUnsent());
  };
}

let carryOut: (order: Order) => Promise<void>;
/** Orders are carried out one at a time. */
let lastOrder = Promise.resolve();

async function handle(order: Order): Promise<void> {
  if (order.type === "request") carryOut = await start(order.request);
  await carryOut(order);
}

self.addEventListener("message", ({ data }: MessageEvent<Order>) => {
  lastOrder = lastOrder.then(() => handle(data)).catch(fail);
});
