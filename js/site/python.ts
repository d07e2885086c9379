// Downloads Pyodide and the package, and starts them.

/** pyramid_widget.site.browser.bridge.Bridge */
export interface Bridge {
  profile: { revision: number };
  refusal: string;
  upload_limit: number;
  open(request: string, lessons: string): void;
  act(action: string): void;
  catch_up(path: string): void;
  upload(path: string): void;
}

interface Pyodide {
  FS: {
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: Uint8Array): void;
    unlink(path: string): void;
  };
  unpackArchive(data: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): unknown;
  pyimport(name: "pyramid_widget.site.browser.spare"): { stand_by(download: (path: string) => void): void };
  pyimport(name: "pyramid_widget.site.browser.bridge"): {
    do_without_ipython(): void;
    Bridge(path: string, post: (report: string) => void): Bridge;
  };
}

interface Listener {
  progress(share: number): void;
  fail(error: unknown): void;
}

/** Roughly all that is fetched, once unpacked. It only paces the progress bar. */
const EXPECTED_BYTES = 14e6;

/** For an import, which cannot be put off. */
function fetchAndWait(address: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address} did not arrive (error ${request.status}).`);
  return new Uint8Array(request.response);
}

export async function startPython(indexURL: string, { progress, fail }: Listener) {
  let received = 0;

  /** A file, counted for the progress bar; or an error that names it. */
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
      progress(Math.min(received / EXPECTED_BYTES, 1) * 0.9);
    }
  }

  async function localCopy(address: string, type = ""): Promise<string> {
    return URL.createObjectURL(new Blob([await (await download(address)).blob()], { type }));
  }

  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
  // Older servers know the type of neither .wasm nor .mjs, and browsers insist on both.
  const headers = { "Content-Type": "application/wasm" };
  const module = async (name: string) => import(await localCopy(indexURL + name, "text/javascript"));
  // Pyodide only logs a failure of its WebAssembly file, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (asked, imports) => {
    const instance = download("pyodide.asm.wasm", Promise.resolve(asked)).then(({ body }) =>
      instantiate(new Response(body, { headers }), imports),
    );
    instance.catch(fail);
    return instance;
  };

  const [loader, core, stdLibURL, lockFileURL, packages, lessons] = await Promise.all([
    module("pyodide.mjs"),
    module("pyodide.asm.mjs"),
    localCopy("library.zip"),
    localCopy("pyodide-lock.json"),
    download("package.zip").then((response) => response.arrayBuffer()),
    download("lessons.json").then((response) => response.text()),
  ]);
  const options = { indexURL, stdLibURL, lockFileURL, createPyodideModule: core.default };
  const pyodide: Pyodide = await loader.loadPyodide(options);
  const extractDir = String(pyodide.runPython("import sys; sys.path[-1]"));
  pyodide.unpackArchive(packages, "zip", { extractDir });
  pyodide
    .pyimport("pyramid_widget.site.browser.spare")
    .stand_by((path) => pyodide.FS.writeFile(path, fetchAndWait("spare.zip")));
  const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
  bridge.do_without_ipython();
  return { disk: pyodide.FS, Bridge: bridge.Bridge, lessons };
}
