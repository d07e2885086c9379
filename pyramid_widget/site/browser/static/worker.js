// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/words.ts
  function sentence(words, key, blanks = {}) {
    return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name]));
  }

  // site/download.ts
  var originalFetch = fetch;
  function fileError(words, key, address, status = 0) {
    const file = address.split("/").at(-1) ?? "";
    return new Error(sentence(words, key, { file, status }));
  }
  async function download(address, words) {
    const response = await originalFetch(address).catch(() => {
      throw fileError(words, "no_connection", address);
    });
    if (!response.ok) throw fileError(words, "http_error", address, response.status);
    const isPage = response.headers.get("Content-Type")?.includes("html");
    if (isPage && !address.endsWith(".html")) throw fileError(words, "page_instead", address);
    return response;
  }

  // site/python.ts
  var START_UP = `
import gc, sys
gc.disable()  # imports make little garbage
sys.modules.update(dict.fromkeys(["ssl", "bz2", "lzma", "compression.zstd"]))  # as if these were not installed
from pyramid_widget.site.browser import library
importer = library.install()
from pyramid_widget.site.browser.precompiled import PRECOMPILED, Precompiled
Precompiled(importer.get_data(PRECOMPILED)).install()
`;
  function writeStartUp(disk, { sitePackages }) {
    disk.writeFile(`${sitePackages}/sitecustomize.py`, START_UP);
  }
  async function startPython(setup, listener) {
    const { folder, pyodide: indexURL, language, words } = setup;
    let receivedBytes = 0;
    let reportedPercent = 0;
    function countBytes(count) {
      receivedBytes += count;
      const percent = Math.floor(100 * receivedBytes / setup.bytes);
      if (percent > reportedPercent) listener.progress(percent / 100);
      reportedPercent = percent;
    }
    async function fetchCounting(address, type = "application/octet-stream") {
      const counter = new TransformStream({
        transform(chunk, output) {
          countBytes(chunk.length);
          output.enqueue(chunk);
        }
      });
      const { body } = await download(address, words);
      body?.pipeTo(counter.writable, { preventAbort: true }).catch(() => listener.fail(fileError(words, "no_connection", address)));
      return new Response(counter.readable, { headers: { "Content-Type": type } });
    }
    async function fetchBytes(address) {
      const response = await fetchCounting(address);
      return new Uint8Array(await response.arrayBuffer());
    }
    async function fetchText(address) {
      const response = await fetchCounting(address);
      return response.text();
    }
    async function fetchModule(address) {
      const response = await fetchCounting(address, "text/javascript");
      return import(URL.createObjectURL(await response.blob()));
    }
    function fetchBlocking(address) {
      const request = new XMLHttpRequest();
      request.responseType = "arraybuffer";
      request.open("GET", address, false);
      request.send();
      if (request.status !== 200) throw fileError(words, "http_error", address, request.status);
      return new Uint8Array(request.response);
    }
    async function loadPyodide() {
      const [loader, core, lockFileContents] = await Promise.all([
        fetchModule(`${indexURL}pyodide.mjs`),
        fetchModule(`${indexURL}pyodide.asm.mjs`),
        fetchText(`${folder}pyodide-lock.json`)
      ]);
      const options = { indexURL, lockFileContents, createPyodideModule: core.default, fsInit: writeStartUp };
      return loader.loadPyodide(options);
    }
    if (typeof WebAssembly === "undefined") throw new Error(words.no_webassembly);
    const loading = loadPyodide();
    const wasm = WebAssembly.compileStreaming(fetchCounting(`${indexURL}pyodide.asm.wasm`, "application/wasm"));
    const library = fetchBytes(`${folder}library.zip`);
    self.fetch = async () => new Response(await library);
    WebAssembly.instantiateStreaming = async (_file, imports) => ({
      module: await wasm,
      instance: await WebAssembly.instantiate(await wasm, imports)
    });
    const [pyodide, lessons, messages] = await Promise.all([
      loading,
      fetchText(`${folder}lessons.json`),
      language === "en" ? null : fetchBytes(`${folder}${language}/messages.mo`),
      wasm,
      library
    ]);
    const disk = pyodide.FS;
    pyodide.pyimport("pyramid_widget.site.browser.spare").allow_spare_imports((path) => disk.writeFile(path, fetchBlocking(`${folder}spare.zip`)));
    const bridgeModule = pyodide.pyimport("pyramid_widget.site.browser.bridge");
    if (messages) {
      const file = `/home/${language}.mo`;
      disk.writeFile(file, messages);
      pyodide.pyimport("pyramid_widget.translations.choice").set_language(file);
    }
    function endStartUp() {
      const collector = pyodide.pyimport("gc");
      collector.freeze();
      collector.enable();
    }
    return { disk, createBridge: bridgeModule.Bridge, lessons, endStartUp };
  }

  // site/session.ts
  function orNull(read) {
    try {
      return read();
    } catch {
      return null;
    }
  }

  // site/reports.ts
  function createSender() {
    const channel = orNull(() => new BroadcastChannel(self.name));
    let sentCount = 0;
    return (...reports) => {
      const delivery = { index: sentCount++, reports };
      channel?.postMessage(delivery);
      self.postMessage(delivery);
    };
  }

  // site/database.ts
  var DATABASE = "pyramid-widget";
  var OBJECT_STORE = "profiles";
  function resultOf(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
  var connection;
  function disconnect() {
    connection?.close();
    connection = void 0;
  }
  async function connect() {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(OBJECT_STORE);
    const database = await resultOf(request);
    database.onversionchange = disconnect;
    database.onclose = disconnect;
    return database;
  }
  async function withStore(site, use) {
    connection ??= await connect();
    try {
      const transaction = connection.transaction(OBJECT_STORE, "readwrite");
      const objects = transaction.objectStore(OBJECT_STORE);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const store = {
        get: (name) => resultOf(objects.get([site, name])),
        put: (name, value2) => objects.put(value2, [site, name])
      };
      const [value] = await Promise.all([use(store), committed]);
      return value;
    } catch (error) {
      disconnect();
      throw error;
    }
  }

  // site/tables.ts
  var MAX_CACHED = 40;
  var UNKNOWN_WORK = {
    subject: "",
    worked_on: true,
    for_new_tab: false,
    for_link: false
  };
  function editionOf(setup) {
    return `${setup.folder}${setup.language}`;
  }
  async function readCachedTables(store) {
    const tables = await store.get("tables");
    if (tables) return tables;
    const hasProfile = await store.get("stamp");
    return hasProfile ? [UNKNOWN_WORK] : [];
  }
  function withTable(tables, latest) {
    const others = [];
    for (const table of tables) {
      const isReplaced = table.page && table.page === latest.page;
      if (!isReplaced) others.push(table);
      else if (table.worked_on && table.subject !== latest.subject)
        others.push({ ...UNKNOWN_WORK, subject: table.subject, frame: table.frame });
    }
    if (others.length < MAX_CACHED) return [...others, latest];
    return [UNKNOWN_WORK, ...others.slice(-(MAX_CACHED - 2)), latest];
  }

  // site/storage.ts
  var PROFILE = "/home/profile.pyramid";
  function withFile(disk, name, file, use) {
    const path = `/home/pyodide/${name}`;
    disk.writeFile(path, file);
    use(path);
    disk.unlink(path);
  }
  async function openStorage(site, setup, disk) {
    let knownStamp;
    let storedRevision = 0;
    const unstoredTables = /* @__PURE__ */ new Map();
    await withStore(site, async (store) => {
      knownStamp = await store.get("stamp");
      const file = await store.get("file");
      if (file) disk.writeFile(PROFILE, file);
    }).catch(() => {
    });
    async function mergeAndWrite(store, bridge) {
      const hasChanged = bridge.revision !== storedRevision;
      const [stamp, storedTables] = await Promise.all([store.get("stamp"), readCachedTables(store)]);
      if (stamp && stamp !== knownStamp) {
        const file = await store.get("file");
        if (file) withFile(disk, "profile.pyramid", file, (path) => bridge.catch_up(path));
      }
      if (bridge.refusal) return stamp;
      if (unstoredTables.size) {
        let tables = storedTables;
        for (const table of unstoredTables.values()) tables = withTable(tables, table);
        store.put("tables", tables);
      }
      if (stamp && !hasChanged) return stamp;
      const newStamp = 1 + Math.random();
      store.put("file", disk.readFile(PROFILE));
      store.put("stamp", newStamp);
      return newStamp;
    }
    return {
      cacheTable: (table) => unstoredTables.set("table", table),
      noteUpload: () => unstoredTables.set("upload", UNKNOWN_WORK),
      /** Store the profile. Return why that could not be done, or "". */
      async save(bridge) {
        try {
          if (!bridge.refusal) knownStamp = await withStore(site, (store) => mergeAndWrite(store, bridge));
        } catch (error) {
          const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
          return sentence(setup.words, isFull ? "storage_full" : "storage_refused");
        }
        unstoredTables.clear();
        storedRevision = bridge.revision;
        return bridge.refusal ? `${setup.words.unreadable} ${bridge.refusal}` : "";
      }
    };
  }

  // site/worker.ts
  var STORING_MS = 1e3;
  var send = createSender();
  function fail(error) {
    const message = String(error?.message ?? error);
    console.error(error);
    send({ type: "failed", reason: message.trim().split("\n").at(-1) ?? "" });
  }
  async function start(request) {
    const { setup, site, page, frame } = request;
    const progress = (share) => send({ type: "progress", share });
    const { disk, createBridge, lessons, endStartUp } = await startPython(setup, { progress, fail });
    const storage = await openStorage(site, setup, disk);
    const unsent = [];
    const takeUnsent = () => unsent.splice(0);
    function receiveFromPython(text) {
      const report = JSON.parse(text);
      unsent.push(report);
      if (report.type !== "table" || !report.cache) return;
      const snapshot = { ...report.snapshot, sheet: null, delay: null };
      const edition = editionOf(setup);
      storage.cacheTable({ ...report.cache, page, frame, edition, memory: report.memory, snapshot });
    }
    const bridge = createBridge(PROFILE, receiveFromPython);
    async function upload(file) {
      const bytes = await file.slice(0, bridge.upload_limit + 1).arrayBuffer();
      storage.noteUpload();
      withFile(disk, file.name, new Uint8Array(bytes), (path) => bridge.upload(path));
    }
    function offerDownload() {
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
      if (shouldDownload) offerDownload();
      send({ type: "stored", trouble, hasNewWork, player: bridge.player }, ...takeUnsent());
    };
  }
  var carryOut;
  var lastOrder = Promise.resolve();
  async function handle(order) {
    if (order.type === "request") carryOut = await start(order.request);
    await carryOut(order);
  }
  self.addEventListener("message", ({ data }) => {
    lastOrder = lastOrder.then(() => handle(data)).catch(fail);
  });
})();
