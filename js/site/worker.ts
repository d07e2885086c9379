// Runs Python beside the page, so that the solver never holds up a scroll or an animation.

import type { Order, Report, Request } from "./messages";

interface Pyodide {
  FS: { writeFile(path: string, data: Uint8Array): void };
  unpackArchive(data: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): unknown;
  pyimport(name: "pyramid_widget.site.browser.spare"): { stand_by(download: (path: string) => void): void };
  pyimport(name: "pyramid_widget.site.browser.bridge"): {
    do_without_ipython(): void;
    connect(request: string, lessons: string, post: (report: string) => void): Act | undefined;
  };
}
type Act = (action: string) => void;

/** Roughly all that is fetched, once unpacked. It only paces the progress bar. */
const EXPECTED_BYTES = 13.5e6;
const outbox: Report[] = [];
let received = 0;
let act: Act | undefined;

/** The reports of one action travel together, so that the page draws them in one frame. */
function report(message: Report): void {
  if (outbox.push(message) === 1) queueMicrotask(() => self.postMessage(outbox.splice(0)));
}

function fail(error: unknown): void {
  const words = error instanceof Error ? error.message : String(error);
  console.error(error);
  report({ type: "failed", reason: words.trim().split("\n").at(-1) ?? "" });
}

/** A file's bytes, counted for the progress bar; or an error that names the file. */
async function download(address: string, asked = fetch(address)): Promise<Response> {
  const lost = (why: string) => new Error(`The file ${address.split("/").at(-1)} did not arrive (${why}).`);
  const response = await asked.catch(() => Promise.reject(lost("no connection")));
  if (!response.ok) throw lost(`error ${response.status}`);
  if (response.headers.get("Content-Type")?.includes("html")) throw lost("a web page came in its place");
  count(response.clone()).catch(() => fail(lost("the connection broke")));
  return response;
}

async function count(response: Response): Promise<void> {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    received += part.value.length;
    report({ type: "progress", share: Math.min(received / EXPECTED_BYTES, 1) * 0.9 });
  }
}

/** For an import, which cannot be put off. */
function fetchAndWait(address: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address} did not arrive (error ${request.status}).`);
  return new Uint8Array(request.response);
}

/** A local address for a file. Older servers do not know the type of .mjs, and browsers insist on it. */
async function localCopy(address: string, type = ""): Promise<string> {
  return URL.createObjectURL(new Blob([await (await download(address)).blob()], { type }));
}

/** Pyodide only logs a failure of its WebAssembly file, and then waits for ever. */
function watchWebAssembly(): void {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = (asked, imports) => {
    const instance = download("pyodide.asm.wasm", Promise.resolve(asked)).then(({ body }) =>
      instantiate(new Response(body, { headers }), imports),
    );
    instance.catch(fail);
    return instance;
  };
}

async function start(request: Request): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
  watchWebAssembly();
  const module = async (name: string) => import(await localCopy(request.pyodide + name, "text/javascript"));
  const [loader, core, stdLibURL, lockFileURL, packages, lessons] = await Promise.all([
    module("pyodide.mjs"),
    module("pyodide.asm.mjs"),
    localCopy("library.zip"),
    localCopy("pyodide-lock.json"),
    download("package.zip").then((response) => response.arrayBuffer()),
    download("lessons.json").then((response) => response.text()),
  ]);
  const pyodide: Pyodide = await loader.loadPyodide({
    indexURL: request.pyodide,
    stdLibURL,
    lockFileURL,
    createPyodideModule: core.default,
  });
  const extractDir = String(pyodide.runPython("import sys; sys.path[-1]"));
  pyodide.unpackArchive(packages, "zip", { extractDir });
  pyodide
    .pyimport("pyramid_widget.site.browser.spare")
    .stand_by((path) => pyodide.FS.writeFile(path, fetchAndWait("spare.zip")));
  const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
  bridge.do_without_ipython();
  act = bridge.connect(JSON.stringify(request), lessons, (text) => report(JSON.parse(text)));
}

self.addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  try {
    if ("request" in data) await start(data.request);
    else act?.(JSON.stringify(data.action));
  } catch (error) {
    fail(error);
  }
});
