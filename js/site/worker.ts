// Runs Python beside the page, so that the solver never holds up a scroll or an animation.

import { createDatabase } from "./database";
import type { Order, Report, Request } from "./messages";
import { startPython } from "./python";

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
  const words = error instanceof Error ? error.message : String(error);
  console.error(error);
  send({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
}

async function start(request: Request): Promise<void> {
  const progress = (share: number) => send({ type: "progress", share });
  const { disk, Bridge, lessons } = await startPython(request.pyodide, { progress, fail });
  const exchange = createDatabase(request.site);
  await exchange((file) => disk.writeFile(PROFILE, file)).catch(() => {}); // the first store will say why
  const bridge = Bridge(PROFILE, (text) => outbox.push(JSON.parse(text)));
  const profile = bridge.profile;
  let storedRevision = 0;

  function lend(name: string, file: Uint8Array, use: (path: string) => void): void {
    const path = `/home/pyodide/${name}`;
    disk.writeFile(path, file);
    use(path);
    disk.unlink(path);
  }

  /** Says what is in the way, if anything. */
  async function store(): Promise<string> {
    const changed = profile.revision !== storedRevision;
    let revision = storedRevision;
    try {
      if (!bridge.refusal)
        await exchange(
          (file) => lend("profile.pyramid", file, (path) => bridge.catch_up(path)),
          (missing) => {
            revision = profile.revision;
            return (changed || missing) && !bridge.refusal ? disk.readFile(PROFILE) : undefined;
          },
        );
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      return full ? "This browser's storage is full." : "This browser refuses storage.";
    }
    storedRevision = revision;
    return bridge.refusal && `This browser's profile cannot be read. ${bridge.refusal}`;
  }

  obey = async (order) => {
    if (order.type === "request") bridge.open(JSON.stringify(request), lessons);
    if (outbox[0]?.type === "refused") return send(...outbox.splice(0));
    if (order.type === "action") bridge.act(JSON.stringify(order.action));
    if (order.type === "upload") {
      // One byte past the limit is enough for Python to refuse it.
      const file = await order.file.slice(0, bridge.upload_limit + 1).arrayBuffer();
      lend(order.file.name, new Uint8Array(file), (path) => bridge.upload(path));
    }
    const late = setTimeout(() => send(...outbox.splice(0)), PATIENCE_MS);
    const trouble = await store();
    clearTimeout(late);
    if (order.type === "download") outbox.push({ type: "file", file: new Blob([disk.readFile(PROFILE)]) });
    send({ type: "stored", trouble }, ...outbox.splice(0));
  };
}

let turn = Promise.resolve();
self.addEventListener("message", ({ data }: MessageEvent<Order>) => {
  turn = turn
    .then(() => (data.type === "request" ? start(data.request) : undefined))
    .then(() => obey(data))
    .catch(fail);
});
