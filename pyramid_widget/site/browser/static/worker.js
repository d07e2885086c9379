// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/database.ts
  var FILES = "profiles";
  function result(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
  async function withStore(site, use) {
    const request = indexedDB.open("pyramid-widget");
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const database = await result(request);
    try {
      const transaction = database.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const used = use({
        get: (name) => result(files.get([site, name])),
        put: (name, value) => files.put(value, [site, name])
      });
      return (await Promise.all([used, done]))[0];
    } finally {
      database.close();
    }
  }

  // site/download.ts
  function fill(words, key, blanks = {}) {
    return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name]));
  }
  function lost(words, why, address, status = 0) {
    return new Error(fill(words, why, { file: address.split("/").at(-1) ?? "", status }));
  }
  var plainFetch = fetch;
  async function download(address, words) {
    const response = await plainFetch(address).catch(
      () => Promise.reject(lost(words, "no_connection", address))
    );
    if (!response.ok) throw lost(words, "http_error", address, response.status);
    const isPage = response.headers.get("Content-Type")?.includes("html");
    if (isPage && !address.endsWith(".html")) throw lost(words, "page_instead", address);
    return response;
  }

  // site/python.ts
  async function startPython(setup, { progress, fail: fail2 }) {
    const { folder, pyodide: indexURL, language, words } = setup;
    let received = 0;
    let percent = 0;
    async function counted(address, type = "application/octet-stream") {
      const counter = new TransformStream({
        transform(part, onward) {
          received += part.length;
          const now = Math.floor(100 * received / setup.bytes);
          if (now > percent) progress(now / 100);
          percent = now;
          onward.enqueue(part);
        }
      });
      const { body } = await download(address, words);
      body?.pipeTo(counter.writable, { preventAbort: true }).catch(() => fail2(lost(words, "no_connection", address)));
      return new Response(counter.readable, { headers: { "Content-Type": type } });
    }
    const bytes = async (address) => new Uint8Array(await (await counted(address)).arrayBuffer());
    const module = async (name) => import(URL.createObjectURL(await (await counted(indexURL + name, "text/javascript")).blob()));
    function fetchAndWait(address) {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", address, false);
      request.send();
      if (request.status !== 200) throw lost(words, "http_error", address, request.status);
      return new Uint8Array(request.response);
    }
    if (typeof WebAssembly === "undefined") throw new Error(words.no_webassembly);
    const compiled = WebAssembly.compileStreaming(counted(`${indexURL}pyodide.asm.wasm`, "application/wasm"));
    const [loader, core, library, lockFileContents, lessons, messages] = await Promise.all([
      module("pyodide.mjs"),
      module("pyodide.asm.mjs"),
      bytes(`${folder}library.zip`),
      counted(`${folder}pyodide-lock.json`).then((response) => response.text()),
      counted(`${folder}lessons.json`).then((response) => response.text()),
      language === "en" ? null : bytes(`${folder}${language}/messages.mo`),
      compiled
    ]);
    self.fetch = async () => new Response(library);
    WebAssembly.instantiateStreaming = async (_file, imports) => ({
      module: await compiled,
      instance: await WebAssembly.instantiate(await compiled, imports)
    });
    const options = { indexURL, lockFileContents, createPyodideModule: core.default };
    const pyodide = await loader.loadPyodide(options);
    const disk = pyodide.FS;
    pyodide.pyimport("pyramid_widget.site.browser.spare").stand_by((path) => disk.writeFile(path, fetchAndWait(`${folder}spare.zip`)));
    const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
    if (messages) disk.writeFile(`/home/${language}.mo`, messages);
    bridge.speak("/home", language);
    return { disk, Bridge: bridge.Bridge, lessons };
  }

  // site/tables.ts
  var KEPT = 40;
  var ANY_WORK = { subject: "", worked_on: true, again: false, by_link: false };
  var editionOf = ({ folder, language }) => `${folder}${language}`;
  async function leftTables(store) {
    return await store.get("tables") ?? (await store.get("stamp") ? [ANY_WORK] : []);
  }
  function withTable(tables, latest) {
    const others = tables.flatMap((table) => {
      if (table.page !== latest.page || !table.page) return [table];
      const passed = table.worked_on && table.subject !== latest.subject;
      return passed ? [{ ...ANY_WORK, subject: table.subject, frame: table.frame }] : [];
    });
    return [...others.length < KEPT ? others : [ANY_WORK, ...others.slice(2 - KEPT)], latest];
  }

  // site/worker.ts
  var PROFILE = "/home/profile.pyramid";
  var PATIENCE_MS = 1e3;
  var outbox = [];
  var obey;
  function send(...reports) {
    self.postMessage(reports);
  }
  function fail(error) {
    const words = String(error?.message ?? error);
    console.error(error);
    send({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
  }
  async function start(request) {
    const { setup, site, page, frame } = request;
    const progress = (share) => send({ type: "progress", share });
    const { disk, Bridge, lessons } = await startPython(setup, { progress, fail });
    let stamp;
    let storedRevision = 0;
    const unstored = /* @__PURE__ */ new Map();
    await withStore(site, async (store) => {
      stamp = await store.get("stamp");
      const file = await store.get("file");
      if (file) disk.writeFile(PROFILE, file);
    }).catch(() => {
    });
    const bridge = Bridge(PROFILE, (text) => {
      const report = JSON.parse(text);
      outbox.push(report);
      if (report.type !== "table" || !report.outlook) return;
      const snapshot = { ...report.snapshot, sheet: null, delay: null };
      const { memory, outlook } = report;
      unstored.set("table", { ...outlook, page, frame, edition: editionOf(setup), memory, snapshot });
    });
    const profile = bridge.profile;
    function lend(name, file, use) {
      const path = `/home/pyodide/${name}`;
      disk.writeFile(path, file);
      use(path);
      disk.unlink(path);
    }
    async function keep(changed) {
      try {
        if (!bridge.refusal)
          stamp = await withStore(site, async (store) => {
            const stored = await store.get("stamp");
            const file = stored && stored !== stamp && await store.get("file");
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
  var turn = Promise.resolve();
  self.addEventListener("message", ({ data }) => {
    turn = turn.then(() => data.type === "request" ? start(data.request) : void 0).then(() => obey(data)).catch(fail);
  });
})();
