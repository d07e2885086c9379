// Downloads Pyodide and the package side by side, and starts them.

import { download, fileError } from "./download";
import type { Setup } from "./messages";

/** pyramid_widget.site.browser.bridge.Bridge */
export interface Bridge {
  revision: number;
  player: string;
  refusal: string;
  upload_limit: number;
  open(request: string, lessons: string): void;
  act(action: string): void;
  catch_up(path: string): void;
  upload(path: string): void;
  set_player(name: string): boolean;
  download_name(): string;
  describe_download(): void;
}

/** Pyodide's files, which are in memory. */
export interface Disk {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, data: Uint8Array | string): void;
  unlink(path: string): void;
}

interface Pyodide {
  FS: Disk;
  pyimport(name: "gc"): { freeze(): void; enable(): void };
  pyimport(name: "pyramid_widget.site.browser.spare"): {
    allow_spare_imports(download: (path: string) => void): void;
  };
  pyimport(name: "pyramid_widget.translations.choice"): { set_language(file: string): void };
  pyimport(name: "pyramid_widget.site.browser.bridge"): {
    Bridge(path: string, post: (report: string) => void): Bridge;
  };
}

interface Listener {
  progress(share: number): void;
  fail(error: unknown): void;
}

/** Python runs this ahead of Pyodide's own imports, to make them and ours quicker. */
const START_UP = `
import gc, sys
gc.disable()  # imports make little garbage
sys.modules.update(dict.fromkeys(["ssl", "bz2", "lzma", "compression.zstd"]))  # as if these were not installed
from pyramid_widget.site.browser import library
importer = library.install()
from pyramid_widget.site.browser.precompiled import PRECOMPILED, Precompiled
Precompiled(importer.get_data(PRECOMPILED)).install()
`;

function writeStartUp(disk: Disk, { sitePackages }: { sitePackages: string }): void {
  disk.writeFile(`${sitePackages}/sitecustomize.py`, START_UP);
}

/** Download Python's files, telling the listener how far that has got, and start Python. */
export async function startPython(setup: Setup, listener: Listener) {
  const { folder, pyodide: indexURL, language, words } = setup;
  let receivedBytes = 0;
  let reportedPercent = 0;

  function countBytes(count: number): void {
    receivedBytes += count;
    const percent = Math.floor((100 * receivedBytes) / setup.bytes);
    if (percent > reportedPercent) listener.progress(percent / 100);
    reportedPercent = percent;
  }

  /** Fetch a file, and give it its type: older servers know that of neither .wasm nor .mjs. */
  async function fetchCounting(address: string, type = "application/octet-stream"): Promise<Response> {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        countBytes(chunk.length);
        output.enqueue(chunk);
      },
    });
    const { body } = await download(address, words);
    body
      ?.pipeTo(counter.writable, { preventAbort: true })
      .catch(() => listener.fail(fileError(words, "no_connection", address)));
    return new Response(counter.readable, { headers: { "Content-Type": type } });
  }

  async function fetchBytes(address: string): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetchCounting(address);
    return new Uint8Array(await response.arrayBuffer());
  }

  async function fetchText(address: string): Promise<string> {
    const response = await fetchCounting(address);
    return response.text();
  }

  async function fetchModule(address: string) {
    const response = await fetchCounting(address, "text/javascript");
    return import(URL.createObjectURL(await response.blob()));
  }

  /** Fetch a file and block until it has come, since Python's `import` cannot wait for a promise. */
  function fetchBlocking(address: string): Uint8Array {
    const request = new XMLHttpRequest();
    request.responseType = "arraybuffer";
    request.open("GET", address, false);
    request.send();
    if (request.status !== 200) throw fileError(words, "http_error", address, request.status);
    return new Uint8Array(request.response);
  }

  /** Start Pyodide as soon as its scripts have come. They have work to do before they need the large files. */
  async function loadPyodide(): Promise<Pyodide> {
    const [loader, core, lockFileContents] = await Promise.all([
      fetchModule(`${indexURL}pyodide.mjs`),
      fetchModule(`${indexURL}pyodide.asm.mjs`),
      fetchText(`${folder}pyodide-lock.json`),
    ]);
    const options = { indexURL, lockFileContents, createPyodideModule: core.default, fsInit: writeStartUp };
    return loader.loadPyodide(options);
  }

  if (typeof WebAssembly === "undefined") throw new Error(words.no_webassembly);
  const loading = loadPyodide();
  // Pyodide would ask for these two only later, and if one failed it would log that and wait for ever.
  const wasm = WebAssembly.compileStreaming(fetchCounting(`${indexURL}pyodide.asm.wasm`, "application/wasm"));
  const library = fetchBytes(`${folder}library.zip`);
  self.fetch = async () => new Response(await library);
  WebAssembly.instantiateStreaming = async (_file, imports) => ({
    module: await wasm,
    instance: await WebAssembly.instantiate(await wasm, imports),
  });
  const [pyodide, lessons, messages] = await Promise.all([
    loading,
    fetchText(`${folder}lessons.json`),
    language === "en" ? null : fetchBytes(`${folder}${language}/messages.mo`),
    wasm,
    library,
  ]);
  const disk = pyodide.FS;
  pyodide
    .pyimport("pyramid_widget.site.browser.spare")
    .allow_spare_imports((path) => disk.writeFile(path, fetchBlocking(`${folder}spare.zip`)));
  const bridgeModule = pyodide.pyimport("pyramid_widget.site.browser.bridge");
  if (messages) {
    const file = `/home/${language}.mo`;
    disk.writeFile(file, messages);
    pyodide.pyimport("pyramid_widget.translations.choice").set_language(file);
  }

  /** Collect garbage again, but never among what the start has made. */
  function endStartUp(): void {
    const collector = pyodide.pyimport("gc");
    collector.freeze();
    collector.enable();
  }

  return { disk, createBridge: bridgeModule.Bridge, lessons, endStartUp };
}
