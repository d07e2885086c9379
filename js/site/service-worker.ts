// Serves the pages from the stored build. A site can have only one service worker, so the build puts
// JupyterLite's own after this script. That one takes over open pages, and answers all that this one leaves.

import { SITE } from "./address";
import { type Build, STORE_BUILD } from "./builds";
import { latestBuild, storeBuild, storedBuild, storedFile } from "./stored-build";

// TypeScript cannot have the types of a worker beside those of a page.
interface LastingEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface FetchEvent extends LastingEvent {
  request: Request;
  clientId: string;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  clients: { claim(): Promise<void>; get(id: string): Promise<{ frameType: string } | undefined> };
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
  addEventListener(type: "message", listener: (event: LastingEvent & MessageEvent) => void): void;
};

/** How long a page waits to hear of a new build, and then for its files, before it starts as it is. */
const ASKING_MS = 1500;
const UPDATING_MS = 6000;
/** The page at each path. Some hosts leave out the ending. */
const PAGES = new Map([
  ["", "index.html"],
  ["index.html", "index.html"],
  ["embed", "embed.html"],
  ["embed.html", "embed.html"],
]);
const FOLDER = /^static\/(board|pyodide)-[^/]+\//;
const PREPARED_TABLE = /^(.+)\/(\d+)\.json$/;

/** Return what a promise gives, or undefined if it fails or takes too long. */
function within<Value>(milliseconds: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    promise.then(resolve, () => resolve(undefined));
    setTimeout(resolve, milliseconds);
  });
}

/** Store any newer build, but wait only a while for it. One that comes late is there for the next visit. */
async function updateBriefly(stored: Build, event: LastingEvent): Promise<void> {
  const asking = latestBuild();
  const updating = asking.then((latest) =>
    latest.folder === stored.folder ? undefined : storeBuild(latest),
  );
  event.waitUntil(updating.catch(console.warn));
  if (await within(ASKING_MS, asking)) await within(UPDATING_MS, updating);
}

/** Return a page of the stored build. A page opens at once, and then asks for itself to see if it is current. */
async function storedPage(page: string, event: FetchEvent): Promise<Response | undefined> {
  const { mode, cache } = event.request;
  // A frame's page has come from the server, so only the server can say whether it is current.
  if (mode !== "navigate" && (await self.clients.get(event.clientId))?.frameType === "nested")
    return undefined;
  let build = await storedBuild();
  if (build && mode !== "navigate" && cache === "no-cache") {
    await updateBriefly(build, event);
    build = await storedBuild();
  }
  return build && storedFile(build.folder, page);
}

/** Return a stored file of a folder. A language's prepared tables are stored as one list. */
async function storedInFolder(folder: string, path: string): Promise<Response | undefined> {
  const [, language, number] = path.match(PREPARED_TABLE) ?? [];
  if (!language) return storedFile(folder, path);
  const tables = await storedFile(folder, `${language}/tables.json`);
  return tables && Response.json((await tables.json())[Number(number)]);
}

function answerFetch(event: FetchEvent): void {
  const { request } = event;
  const address = new URL(request.url);
  if (request.method !== "GET" || address.origin !== location.origin || !address.pathname.startsWith(SITE))
    return;
  // Firefox hides its referrer from a frame that a service worker answers, and a frame knows its game by that.
  if (request.mode === "navigate" && request.destination !== "document") {
    event.stopImmediatePropagation();
    return;
  }

  async function orFromServer(stored: Promise<Response | undefined>): Promise<Response> {
    return (await stored.catch(() => undefined)) ?? fetch(request);
  }

  const path = address.pathname.slice(SITE.length);
  const page = PAGES.get(path);
  const folder = path.match(FOLDER)?.[0];
  if (page) event.respondWith(orFromServer(storedPage(page, event)));
  else if (folder) event.respondWith(orFromServer(storedInFolder(folder, path)));
}

async function storeAndAnswer(port: MessagePort | undefined): Promise<void> {
  await latestBuild().then(storeBuild).catch(console.warn);
  // A forced reload leaves a page without its service worker. One that is not active yet will claim it anyway.
  await self.clients.claim().catch(() => {});
  port?.postMessage(Boolean(await storedBuild()));
}

self.addEventListener("fetch", answerFetch);
self.addEventListener("message", (event) => {
  if (event.data === STORE_BUILD) event.waitUntil(storeAndAnswer(event.ports[0]));
});
