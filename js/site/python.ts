// Downloads Pyodide and the package side by side, and starts them.

import { download, lost } from "./download";
import type { Setup } from "./messages";

/** pyramid_widget.site.browser.bridge.Bridge */
export interface Bridge {
  profile: { revision: number };
  refusal: string;
  upload_limit: number;
  open(request: string, lessons: string): void;
  act(action: string): void;
  catch_up(path: string): void;
  upload(path: string): void;
  describe(): void;
}

interface Pyodide {
  FS: {
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: Uint8Array): void;
    unlink(path: string): void;
  };
  pyimport(name: "pyramid_widget.site.browser.spare"): { stand_by(download: (path: string) => void): void };
  pyimport(name: "pyramid_widget.site.browser.bridge"): {
    speak(folder: string, code: string): void;
    Bridge(path: string, post: (report: string) => void): Bridge;
  };
}

interface Listener {
  progress(share: number): void;
  fail(error: unknown): void;
}

export async function startPython(setup: Setup, { progress, fail }: Listener) {
  const { folder, pyodide: indexURL, language, words } = setup;
  let received = 0;
  let percent = 0;

  /** Older servers know the type of neither .wasm nor .mjs, and browsers insist on both. */
  async function counted(address: string, type = "application/octet-stream"): Promise<Response> {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(part, onward) {
        received += part.length;
        const now = Math.floor((100 * received) / setup.bytes);
        if (now > percent) progress(now / 100);
        percent = now;
        onward.enqueue(part);
      },
    });
    const { body } = await download(address, words);
    body
      ?.pipeTo(counter.writable, { preventAbort: true })
      .catch(() => fail(lost(words, "no_connection", address)));
    return new Response(counter.readable, { headers: { "Content-Type": type } });
  }

  const bytes = async (address: string) => new Uint8Array(await (await counted(address)).arrayBuffer());
  const module = async (name: string) =>
    import(URL.createObjectURL(await (await counted(indexURL + name, "text/javascript")).blob()));

  /** For an import, which cannot be put off. */
  function fetchAndWait(address: string): Uint8Array {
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
    compiled,
  ]);
  // Pyodide would ask for these two only now, and if one failed it would log that and wait for ever.
  self.fetch = async () => new Response(library);
  WebAssembly.instantiateStreaming = async (_file, imports) => ({
    module: await compiled,
    instance: await WebAssembly.instantiate(await compiled, imports),
  });
  const options = { indexURL, lockFileContents, createPyodideModule: core.default };
  const pyodide: Pyodide = await loader.loadPyodide(options);
  const disk = pyodide.FS;
  pyodide
    .pyimport("pyramid_widget.site.browser.spare")
    .stand_by((path) => disk.writeFile(path, fetchAndWait(`${folder}spare.zip`)));
  const bridge = pyodide.pyimport("pyramid_widget.site.browser.bridge");
  if (messages) disk.writeFile(`/home/${language}.mo`, messages);
  bridge.speak("/home", language);
  return { disk, Bridge: bridge.Bridge, lessons };
}
