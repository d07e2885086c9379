// The build that the service worker keeps. It has a cache for each folder, and one more for the build's list.
// The list is stored last, so a build is in use only once it is whole.

import { SITE } from "./address";
import { type Build, cacheName } from "./builds";

const LIST = "offline.json";
const LIST_CACHE = cacheName(SITE, LIST);
/** A download that has stood still for so long is given up, until the next visit. */
const STALLED_MS = 15_000;
/** The answers that say that the site has gone or needs a login. A stored copy would hide that for ever. */
const GONE = [401, 404, 410];

export async function storedBuild(): Promise<Build | undefined> {
  const list = await caches.match(SITE + LIST, { cacheName: LIST_CACHE });
  return list?.json();
}

/** Return a stored file of a folder, by its path in the site. The pages are kept with their build's folder. */
export function storedFile(folder: string, path: string): Promise<Response | undefined> {
  return caches.match(SITE + path, { cacheName: cacheName(SITE, folder) });
}

/** Return the build that the server has now. If it has none, stop using the stored one, and throw. */
export async function latestBuild(): Promise<Build> {
  const response = await fetch(SITE + LIST, { cache: "no-store", signal: AbortSignal.timeout(STALLED_MS) });
  if (GONE.includes(response.status)) await caches.delete(LIST_CACHE);
  return response.json();
}

/** Fetch all of a file. Throw if it stands still. */
async function fetchWhole(path: string, cache: RequestCache): Promise<{ response: Response; body: Blob }> {
  const stalled = new AbortController();
  let timer: number | undefined;

  function restartTimer(): void {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
  }

  restartTimer();
  const response = await fetch(SITE + path, { cache, signal: stalled.signal });
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      restartTimer();
      output.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(watcher)).blob();
  clearTimeout(timer);
  return { response, body };
}

/** Return whether this is the build's file, and not an error, a filter's page or half of an upload. */
async function isOfBuild(build: Build, path: string, response: Response, body: Blob): Promise<boolean> {
  if (!response.ok) return false;
  if (path.endsWith(".html")) return (await body.text()).includes(build.folder);
  if (response.headers.get("Content-Type")?.includes("html")) return false;
  return build.files[path] === null || build.files[path] === body.size;
}

/** Return a file of a build from the browser's own cache, where the page has left most, or else from the server. */
async function downloadFile(build: Build, path: string): Promise<Response> {
  for (const cache of ["force-cache", "reload"] as const) {
    const { response, body } = await fetchWhole(path, cache);
    if (!(await isOfBuild(build, path, response, body))) continue;
    // A new response, since a browser opens no page from one that was redirected.
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    return new Response(body, { headers });
  }
  throw new Error(`The server does not have the ${path} of ${build.folder}.`);
}

async function storeMissingFile(build: Build, path: string): Promise<void> {
  const folder = path.startsWith(build.pyodide) ? build.pyodide : build.folder;
  const cache = await caches.open(cacheName(SITE, folder));
  const found = await cache.keys(SITE + path);
  if (!found.length) await cache.put(SITE + path, await downloadFile(build, path));
}

/** Store a build and put it in use. If that fails, the files that have come are kept for the next try. */
async function storeWhole(build: Build): Promise<void> {
  const paths = Object.keys(build.files);

  async function storeInTurn(): Promise<void> {
    for (let path = paths.pop(); path; path = paths.pop()) await storeMissingFile(build, path);
  }

  // Three at a time, which leaves the pages some of the browser's six connections.
  const results = await Promise.allSettled([storeInTurn(), storeInTurn(), storeInTurn()]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
  const cache = await caches.open(LIST_CACHE);
  await cache.put(SITE + LIST, new Response(JSON.stringify(build)));
}

/** Delete this site's folders, but for those of the stored build, of the latest, and of any open page. */
async function deleteUnusedFolders(latest: Build): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const needed = [LIST_CACHE, ...held.map((lock) => lock.name)];
  for (const build of [latest, await storedBuild()])
    if (build) needed.push(cacheName(SITE, build.folder), cacheName(SITE, build.pyodide));
  for (const name of await caches.keys())
    if (name.startsWith(cacheName(SITE, "")) && !needed.includes(name)) await caches.delete(name);
}

/** Replace the stored build with this one. Only one call runs at a time, so no file is downloaded twice. */
export async function storeBuild(build: Build): Promise<void> {
  await navigator.locks.request(LIST_CACHE, async () => {
    try {
      await storeWhole(build);
    } catch (error) {
      // With no room for two builds the old one must go, or the visitor would never get the new one.
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull) await caches.delete(LIST_CACHE);
      throw error;
    } finally {
      await deleteUnusedFolders(build);
    }
  });
}
