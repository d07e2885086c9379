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
  async function connect() {
    const request = indexedDB.open("pyramid-widget");
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    return result(request);
  }
  function createDatabase(site) {
    let stamp;
    return async function exchange(take, give = () => void 0) {
      const database = await connect();
      try {
        const transaction = database.transaction(FILES, "readwrite");
        const files = transaction.objectStore(FILES);
        const stored = await result(files.get([site, "stamp"]));
        if (stored !== void 0 && stored !== stamp) take(await result(files.get([site, "file"])));
        stamp = stored;
        const file = give(stored === void 0);
        if (!file) return;
        const next = Math.random();
        files.put(file, [site, "file"]);
        files.put(next, [site, "stamp"]);
        await new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error);
        });
        stamp = next;
      } finally {
        database.close();
      }
    };
  }

  // site/python.ts
  var EXPECTED_BYTES = 14e6;
  function fetchAndWait(address) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${address} did not arrive (error ${request.status}).`);
    return new Uint8Array(request.response);
  }
  async function startPython(indexURL, { progress, fail: fail2 }) {
    let received = 0;
    async function download(address, asked = fetch(address)) {
      const lost = (why) => new Error(`The file ${address.split("/").at(-1)} did not arrive (${why}).`);
      const response = await asked.catch(() => Promise.reject(lost("no connection")));
      if (!response.ok) throw lost(`error ${response.status}`);
      if (response.headers.get("Content-Type")?.includes("html")) throw lost("a web page came in its place");
      count(response.clone()).catch(() => fail2(lost("the connection broke")));
      return response;
    }
    async function count(response) {
      const reader = response.body?.getReader();
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        received += part.value.length;
        progress(Math.min(received / EXPECTED_BYTES, 1) * 0.9);
      }
    }
    async function localCopy(address, type = "") {
      return URL.createObjectURL(new Blob([await (await download(address)).blob()], { type }));
    }
    if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
    const headers = { "Content-Type": "application/wasm" };
    const module = async (name) => import(await localCopy(indexURL + name, "text/javascript"));
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (asked, imports) => {
      const instance = download("pyodide.asm.wasm", Promise.resolve(asked)).then(
        ({ body }) => instantiate(new Response(body, { headers }), imports)
      );
      instance.catch(fail2);
      return instance;
    };
    const [loader, core, stdLibURL, lockFileURL, packages, lessons] = await Promise.all([
      module("pyodide.mjs"),
      module("pyodide.asm.mjs"),
      localCopy("library.zip"),
      localCopy("pyodide-lock.json"),
      download("package.zip").then((response) => response.arrayBuffer()),
      download("lessons.json").then((response) => response.text())
    ]);
    const options = { indexURL, stdLibURL, lockFileURL, createPyodideModule: core.default };
    const pyodide = await loader.loadPyodide(options);
    const extractDir = String(pyodide.runPython("import sys; sys.path[-1]"));
    pyodide.unpackArchive(packages, "zip", { extractDir });
    pyodide.pyimport("pyramid_widget.site.browser.spare").stand_by((path) => pyodide.FS.writeFile(path, fetchAndWait("spare.zip")));
    const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
    bridge.do_without_ipython();
    return { disk: pyodide.FS, Bridge: bridge.Bridge, lessons };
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
    const words = error instanceof Error ? error.message : String(error);
    console.error(error);
    send({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
  }
  async function start(request) {
    const progress = (share) => send({ type: "progress", share });
    const { disk, Bridge, lessons } = await startPython(request.pyodide, { progress, fail });
    const exchange = createDatabase(request.site);
    await exchange((file) => disk.writeFile(PROFILE, file)).catch(() => {
    });
    const bridge = Bridge(PROFILE, (text) => outbox.push(JSON.parse(text)));
    const profile = bridge.profile;
    let storedRevision = 0;
    function lend(name, file, use) {
      const path = `/home/pyodide/${name}`;
      disk.writeFile(path, file);
      use(path);
      disk.unlink(path);
    }
    async function store() {
      const changed = profile.revision !== storedRevision;
      let revision = storedRevision;
      try {
        if (!bridge.refusal)
          await exchange(
            (file) => lend("profile.pyramid", file, (path) => bridge.catch_up(path)),
            (missing) => {
              revision = profile.revision;
              return (changed || missing) && !bridge.refusal ? disk.readFile(PROFILE) : void 0;
            }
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
  var turn = Promise.resolve();
  self.addEventListener("message", ({ data }) => {
    turn = turn.then(() => data.type === "request" ? start(data.request) : void 0).then(() => obey(data)).catch(fail);
  });
})();
