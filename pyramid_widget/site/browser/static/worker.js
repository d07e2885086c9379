// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/worker.ts
  var EXPECTED_BYTES = 135e5;
  var outbox = [];
  var received = 0;
  var act;
  function report(message) {
    if (outbox.push(message) === 1) queueMicrotask(() => self.postMessage(outbox.splice(0)));
  }
  function fail(error) {
    const words = error instanceof Error ? error.message : String(error);
    console.error(error);
    report({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
  }
  async function download(address, asked = fetch(address)) {
    const lost = (why) => new Error(`The file ${address.split("/").at(-1)} did not arrive (${why}).`);
    const response = await asked.catch(() => Promise.reject(lost("no connection")));
    if (!response.ok) throw lost(`error ${response.status}`);
    if (response.headers.get("Content-Type")?.includes("html")) throw lost("a web page came in its place");
    count(response.clone()).catch(() => fail(lost("the connection broke")));
    return response;
  }
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      received += part.value.length;
      report({ type: "progress", share: Math.min(received / EXPECTED_BYTES, 1) * 0.9 });
    }
  }
  function fetchAndWait(address) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${address} did not arrive (error ${request.status}).`);
    return new Uint8Array(request.response);
  }
  async function localCopy(address, type = "") {
    return URL.createObjectURL(new Blob([await (await download(address)).blob()], { type }));
  }
  function watchWebAssembly() {
    const instantiate = WebAssembly.instantiateStreaming;
    const headers = { "Content-Type": "application/wasm" };
    WebAssembly.instantiateStreaming = (asked, imports) => {
      const instance = download("pyodide.asm.wasm", Promise.resolve(asked)).then(
        ({ body }) => instantiate(new Response(body, { headers }), imports)
      );
      instance.catch(fail);
      return instance;
    };
  }
  async function start(request) {
    if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
    watchWebAssembly();
    const module = async (name) => import(await localCopy(request.pyodide + name, "text/javascript"));
    const [loader, core, stdLibURL, lockFileURL, packages, lessons] = await Promise.all([
      module("pyodide.mjs"),
      module("pyodide.asm.mjs"),
      localCopy("library.zip"),
      localCopy("pyodide-lock.json"),
      download("package.zip").then((response) => response.arrayBuffer()),
      download("lessons.json").then((response) => response.text())
    ]);
    const pyodide = await loader.loadPyodide({
      indexURL: request.pyodide,
      stdLibURL,
      lockFileURL,
      createPyodideModule: core.default
    });
    const extractDir = String(pyodide.runPython("import sys; sys.path[-1]"));
    pyodide.unpackArchive(packages, "zip", { extractDir });
    pyodide.pyimport("pyramid_widget.site.browser.spare").stand_by((path) => pyodide.FS.writeFile(path, fetchAndWait("spare.zip")));
    const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
    bridge.do_without_ipython();
    act = bridge.connect(JSON.stringify(request), lessons, (text) => report(JSON.parse(text)));
  }
  self.addEventListener("message", async ({ data }) => {
    try {
      if ("request" in data) await start(data.request);
      else act?.(JSON.stringify(data.action));
    } catch (error) {
      fail(error);
    }
  });
})();
