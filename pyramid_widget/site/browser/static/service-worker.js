// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/address.ts
  var SITE = new URL(".", location.href).pathname;
  var parameters = new URLSearchParams(location.search.toLowerCase());

  // site/builds.ts
  var STORE_BUILD = "pyramid-widget store";
  function cacheName(site, folder) {
    return `pyramid-widget ${site} ${folder}`;
  }

  // site/stored-build.ts
  var LIST = "offline.json";
  var LIST_CACHE = cacheName(SITE, LIST);
  var STALLED_MS = 15e3;
  var GONE = [401, 404, 410];
  async function storedBuild() {
    const list = await caches.match(SITE + LIST, { cacheName: LIST_CACHE });
    return list?.json();
  }
  function storedFile(folder, path) {
    return caches.match(SITE + path, { cacheName: cacheName(SITE, folder) });
  }
  async function latestBuild() {
    const response = await fetch(SITE + LIST, { cache: "no-store", signal: AbortSignal.timeout(STALLED_MS) });
    if (GONE.includes(response.status)) await caches.delete(LIST_CACHE);
    return response.json();
  }
  async function fetchWhole(path, cache) {
    const stalled = new AbortController();
    let timer;
    function restartTimer() {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
    }
    restartTimer();
    const response = await fetch(SITE + path, { cache, signal: stalled.signal });
    const watcher = new TransformStream({
      transform(chunk, output) {
        restartTimer();
        output.enqueue(chunk);
      }
    });
    const body = await new Response(response.body?.pipeThrough(watcher)).blob();
    clearTimeout(timer);
    return { response, body };
  }
  async function isOfBuild(build, path, response, body) {
    if (!response.ok) return false;
    if (path.endsWith(".html")) return (await body.text()).includes(build.folder);
    if (response.headers.get("Content-Type")?.includes("html")) return false;
    return build.files[path] === null || build.files[path] === body.size;
  }
  async function downloadFile(build, path) {
    for (const cache of ["force-cache", "reload"]) {
      const { response, body } = await fetchWhole(path, cache);
      if (!await isOfBuild(build, path, response, body)) continue;
      const headers = new Headers(response.headers);
      for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
      return new Response(body, { headers });
    }
    throw new Error(`The server does not have the ${path} of ${build.folder}.`);
  }
  async function storeMissingFile(build, path) {
    const folder = path.startsWith(build.pyodide) ? build.pyodide : build.folder;
    const cache = await caches.open(cacheName(SITE, folder));
    const found = await cache.keys(SITE + path);
    if (!found.length) await cache.put(SITE + path, await downloadFile(build, path));
  }
  async function storeWhole(build) {
    const paths = Object.keys(build.files);
    async function storeInTurn() {
      for (let path = paths.pop(); path; path = paths.pop()) await storeMissingFile(build, path);
    }
    const results = await Promise.allSettled([storeInTurn(), storeInTurn(), storeInTurn()]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
    const cache = await caches.open(LIST_CACHE);
    await cache.put(SITE + LIST, new Response(JSON.stringify(build)));
  }
  async function deleteUnusedFolders(latest) {
    const { held = [] } = await navigator.locks.query();
    const needed = [LIST_CACHE, ...held.map((lock) => lock.name)];
    for (const build of [latest, await storedBuild()])
      if (build) needed.push(cacheName(SITE, build.folder), cacheName(SITE, build.pyodide));
    for (const name of await caches.keys())
      if (name.startsWith(cacheName(SITE, "")) && !needed.includes(name)) await caches.delete(name);
  }
  async function storeBuild(build) {
    await navigator.locks.request(LIST_CACHE, async () => {
      try {
        await storeWhole(build);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        if (isFull) await caches.delete(LIST_CACHE);
        throw error;
      } finally {
        await deleteUnusedFolders(build);
      }
    });
  }

  // site/service-worker.ts
  var ASKING_MS = 1500;
  var UPDATING_MS = 6e3;
  var PAGES = /* @__PURE__ */ new Map([
    ["", "index.html"],
    ["index.html", "index.html"],
    ["embed", "embed.html"],
    ["embed.html", "embed.html"]
  ]);
  var FOLDER = /^static\/(board|pyodide)-[^/]+\//;
  var PREPARED_TABLE = /^(.+)\/(\d+)\.json$/;
  function within(milliseconds, promise) {
    return new Promise((resolve) => {
      promise.then(resolve, () => resolve(void 0));
      setTimeout(resolve, milliseconds);
    });
  }
  async function updateBriefly(stored, event) {
    const asking = latestBuild();
    const updating = asking.then(
      (latest) => latest.folder === stored.folder ? void 0 : storeBuild(latest)
    );
    event.waitUntil(updating.catch(console.warn));
    if (await within(ASKING_MS, asking)) await within(UPDATING_MS, updating);
  }
  async function storedPage(page, event) {
    const { mode, cache } = event.request;
    if (mode !== "navigate" && (await self.clients.get(event.clientId))?.frameType === "nested")
      return void 0;
    let build = await storedBuild();
    if (build && mode !== "navigate" && cache === "no-cache") {
      await updateBriefly(build, event);
      build = await storedBuild();
    }
    return build && storedFile(build.folder, page);
  }
  async function storedInFolder(folder, path) {
    const [, language, number] = path.match(PREPARED_TABLE) ?? [];
    if (!language) return storedFile(folder, path);
    const tables = await storedFile(folder, `${language}/tables.json`);
    return tables && Response.json((await tables.json())[Number(number)]);
  }
  function answerFetch(event) {
    const { request } = event;
    const address = new URL(request.url);
    if (request.method !== "GET" || address.origin !== location.origin || !address.pathname.startsWith(SITE))
      return;
    if (request.mode === "navigate" && request.destination !== "document") {
      event.stopImmediatePropagation();
      return;
    }
    async function orFromServer(stored) {
      return await stored.catch(() => void 0) ?? fetch(request);
    }
    const path = address.pathname.slice(SITE.length);
    const page = PAGES.get(path);
    const folder = path.match(FOLDER)?.[0];
    if (page) event.respondWith(orFromServer(storedPage(page, event)));
    else if (folder) event.respondWith(orFromServer(storedInFolder(folder, path)));
  }
  async function storeAndAnswer(port) {
    await latestBuild().then(storeBuild).catch(console.warn);
    await self.clients.claim().catch(() => {
    });
    port?.postMessage(Boolean(await storedBuild()));
  }
  self.addEventListener("fetch", answerFetch);
  self.addEventListener("message", (event) => {
    if (event.data === STORE_BUILD) event.waitUntil(storeAndAnswer(event.ports[0]));
  });
})();
