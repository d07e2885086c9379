// The front page and the embed page: shows a table, then starts Python in a worker.

import { parameters, SITE } from "./address";
import { readArrival } from "./arrival";
import { createBar } from "./bar";
import { withStore } from "./database";
import { find } from "./dom";
import { download, fileError } from "./download";
import { IS_FRAMED } from "./frame";
import { createHost } from "./host";
import { preferredLanguage, switchLanguage } from "./languages";
import type { Order, Report, Setup } from "./messages";
import { addLanguageToLinks, currentEntry, markCurrentEntry } from "./navigation";
import { pageState, setPageState, showNotice } from "./notice";
import { holdFolder, storeSite } from "./offline";
import { listenToWorker } from "./reports";
import { type CachedTable, firstTable, readCachedTables, UNKNOWN_WORK } from "./tables";
import { sentence } from "./words";

/** Both are set in page.html. `checkBuild` reloads the page if the site has been rebuilt. */
declare const checkBuild: () => Promise<unknown>;
declare const isCurrent: Promise<unknown>;

/** A download that has stood still for so long is offered again. */
const STALLED_MS = 30_000;
/** How long the first table waits for the browser's storage. */
const STORAGE_MS = 1500;
/** How long after Python has started the site is stored for use offline. */
const SETTLING_MS = 1000;

let setup = readSetup();
const word = (key: string) => sentence(setup.words, key);
const reload = () => location.reload();

function readSetup(): Setup {
  const written: Setup = JSON.parse(find("#setup").textContent ?? "");
  const absolute = (folder: string) => new URL(folder, location.href).href;
  return { ...written, folder: absolute(written.folder), pyodide: absolute(written.pyodide) };
}

/** Say that the game has failed. `retry` is for one that never started: one that ran needs a reload. */
function showFailure(reason: string, retry: () => void = reload): void {
  const label = word("retry");
  if (pageState() === "ready") showNotice(word("stopped"), reason, { label, take: reload });
  else showNotice(word("not_started"), `${reason} ${word("causes")}`, { label, take: retry });
}

function applyColourScheme(): void {
  const scheme = parameters.get("scheme");
  const style = document.documentElement.style;
  if (scheme === "light" || scheme === "dark") style.colorScheme = scheme;
  else if (scheme === "auto" || !IS_FRAMED) style.colorScheme = "light dark";
}

/** Return what the browser has stored for the page. If that is slow, it may hold any work. */
function readStored(): Promise<{ tables: CachedTable[]; language?: string }> {
  const stored = withStore(SITE, async (store) => ({
    tables: await readCachedTables(store),
    language: await store.get<string>("language"),
  }));
  return new Promise((resolve) => {
    stored.then(resolve, () => resolve({ tables: [] }));
    setTimeout(resolve, STORAGE_MS, { tables: [UNKNOWN_WORK] });
  });
}

/** Replace the page's body with the one in another language. */
async function translatePage(code: string): Promise<void> {
  const name = document.querySelector(".embed") ? "embed" : "index";
  const response = await download(`${setup.folder}${code}/${name}.html`, setup.words);
  document.body.innerHTML = await response.text();
  setup = readSetup();
  document.documentElement.lang = code;
  document.title = word("title");
}

/** Let the cards of a game to follow be typed at once. A frame must not take its page's focus. */
function focusBoardForTyping(): void {
  if (parameters.has("follow") && !IS_FRAMED && document.activeElement === document.body)
    find(".pw-root").focus({ preventScroll: true });
}

/** Store the site in the browser, and say so once it is there. */
async function prepareForOffline(): Promise<void> {
  document.body.toggleAttribute("data-works-offline", await storeSite());
}

/** Return a worker that waits for its request, its name, and a promise that is kept if its script does not load. */
function createWorker() {
  // No other tab or frame may have it, or they would get this one's reports.
  const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const worker = new Worker(`${setup.folder}worker.js`, { type: "module", name });
  const failed = new Promise((resolve) => worker.addEventListener("error", resolve));
  return { worker, name, failed };
}

/** Show the first table, start the worker, and from then on pass messages between it and the page. */
async function startGame(tables: CachedTable[], firstWorker: ReturnType<typeof createWorker>): Promise<void> {
  const { folder, words } = setup;
  const { arrival, keepMemory } = readArrival(setup.tracking);
  const [{ mount }, kit, first] = await Promise.all([
    import(`${folder}board.js`).catch(() => Promise.reject(fileError(words, "not_loaded", "board.js"))),
    download(`${folder}${setup.language}/kit.json`, words).then((response) => response.json()),
    firstTable(setup, arrival, tables),
  ]);
  let worker: Worker;
  let stopListening: () => void;
  let stallTimer: number | undefined;
  const sendOrder = (order: Order) => worker.postMessage(order);
  const bar = createBar(words, ["course", "puzzle"].includes(currentEntry()), sendOrder);
  const host = createHost(mount, kit, find("#board"), bar.tools, (action) =>
    sendOrder({ type: "action", action }),
  );

  function stopWorker(): void {
    stopListening();
    worker.terminate();
  }

  function showProgress(share: number): void {
    find<HTMLProgressElement>("#loading progress").value = share;
    find("#table").toggleAttribute("data-downloading", share > 0);
    clearTimeout(stallTimer);
    if (share < 1) stallTimer = setTimeout(() => showFailure(word("stalled"), tryAgain), STALLED_MS);
  }

  function showTable({ snapshot, link, memory }: Report & { type: "table" }): void {
    clearTimeout(stallTimer);
    // Not before, or its downloads would repeat the worker's, and slow the first answers.
    if (pageState() !== "ready") setTimeout(prepareForOffline, SETTLING_MS);
    setPageState("ready");
    host.showFromPython(snapshot);
    focusBoardForTyping();
    bar.suit(snapshot);
    bar.setLink(link);
    keepMemory(memory);
  }

  function showBadLink(reason: string): void {
    clearTimeout(stallTimer);
    stopWorker();
    const wayOut = { label: word("new_game"), take: () => location.assign(location.pathname) };
    showNotice(word("bad_link"), reason, wayOut);
    // The link may be to a lesson of a new build that is still on its way.
    storeSite().then(checkBuild);
  }

  function handleReport(report: Report): unknown {
    switch (report.type) {
      case "progress":
        if (pageState() === "failed") setPageState("loading"); // it had stalled
        return showProgress(report.share);
      case "failed":
        stopWorker();
        return showFailure(report.reason, () => checkBuild().then(tryAgain));
      case "refused":
        return showBadLink(report.reason);
      case "table":
        return showTable(report);
      case "answer":
        return host.answer(report.answer);
      case "stored":
        return bar.showStored(report);
      case "note":
        return bar.showNote(report.note);
      case "language":
        return switchLanguage(report.code);
      case "name refused":
        return bar.refuseName(report.reason);
      case "file":
        return bar.saveFile(report.file, report.name);
    }
  }

  function startPython(created: ReturnType<typeof createWorker>): void {
    setPageState("loading");
    showProgress(0);
    worker = created.worker;
    created.failed.then(() => showFailure(fileError(words, "not_loaded", "worker.js").message, tryAgain));
    stopListening = listenToWorker(worker, created.name, handleReport);
    sendOrder({ type: "request", request: { ...arrival, setup, shownDeal: first?.deal ?? null } });
  }

  /** Start Python again. This keeps the table, and the moves that wait on it. */
  function tryAgain(): void {
    stopWorker();
    startPython(createWorker());
  }

  startPython(firstWorker);
  if (first) host.showBeforePython(first.snapshot);
  addEventListener("focus", () => {
    if (pageState() === "ready") sendOrder({ type: "catch up" });
  });
  addEventListener("hashchange", () => {
    if (location.hash.includes("=")) reload();
  });
}

async function startPage(): Promise<void> {
  if (location.protocol === "file:") return showNotice(word("needs_server"), word("not_from_a_file"));
  if (window.origin === "null") return showNotice(word("bad_frame"), word("sandbox"));
  for (const folder of [setup.folder, setup.pyodide]) holdFolder(folder);
  // A worker cannot start while the page is busy drawing its first table, so it is made well before that.
  const firstWorker = createWorker();
  const stored = readStored();
  if (!(await isCurrent)) return;
  const { tables, language } = await stored;
  const code = preferredLanguage(language, Object.keys(setup.languages));
  if (code && code !== setup.language) await translatePage(code);
  markCurrentEntry();
  if (parameters.has("lang")) addLanguageToLinks(setup.language);
  await startGame(tables, firstWorker);
}

applyColourScheme();
if (IS_FRAMED) document.querySelector('link[rel="manifest"]')?.remove();
startPage().catch((error) => showFailure(error instanceof Error ? error.message : String(error)));
