// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/worker.ts
  var EXPECTED_BYTES = 135e5;
  var plainFetch = self.fetch.bind(self);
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
  async function watchedFetch(address) {
    const name = String(address).split("/").at(-1);
    const lost = (why) => {
      const error = new Error(`The file ${name} did not arrive (${why}).`);
      fail(error);
      return error;
    };
    const response = await plainFetch(address).catch(() => Promise.reject(lost("no connection")));
    if (!response.ok) throw lost(`error ${response.status}`);
    if (response.headers.get("Content-Type")?.includes("html")) throw lost("a web page came in its place");
    count(response.clone()).catch(() => lost("the connection broke"));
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
  async function importModule(address) {
    const source = await (await watchedFetch(address)).blob();
    return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }
  function watchWebAssembly(wasm) {
    const typed = wasm.then(
      (response) => new Response(response.body, { headers: { "Content-Type": "application/wasm" } })
    );
    const compiled = WebAssembly.compileStreaming(typed);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      return {
        module,
        instance: await WebAssembly.instantiate(module, imports).catch((error) => {
          fail(error);
          throw error;
        })
      };
    };
    compiled.catch(fail);
  }
  async function start(request) {
    if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
    const beside = (name) => new URL(name, self.location.href).href;
    const early = /* @__PURE__ */ new Map();
    for (const address of [`${request.pyodide}pyodide.asm.wasm`, beside("library.zip")])
      early.set(address, watchedFetch(address));
    self.fetch = (address) => early.get(String(address)) ?? watchedFetch(address);
    watchWebAssembly(self.fetch(`${request.pyodide}pyodide.asm.wasm`));
    const packages = watchedFetch(beside("package.zip")).then((response) => response.arrayBuffer());
    const lessons = watchedFetch(beside("lessons.json")).then((response) => response.text());
    const [loader, core] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importModule(request.pyodide + name))
    );
    const pyodide = await loader.loadPyodide({
      indexURL: request.pyodide,
      stdLibURL: beside("library.zip"),
      createPyodideModule: core.default
    });
    const extractDir = String(pyodide.runPython("import sys; sys.path[-1]"));
    pyodide.unpackArchive(await packages, "zip", { extractDir });
    pyodide.pyimport("pyramid_widget.site.spare").stand_by((path) => pyodide.FS.writeFile(path, fetchAndWait(beside("spare.zip"))));
    const bridge = pyodide.pyimport("pyramid_widget.site.bridge");
    bridge.do_without_ipython();
    act = bridge.connect(JSON.stringify(request), await lessons, (text) => report(JSON.parse(text)));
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
