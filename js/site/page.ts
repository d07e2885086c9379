// The front page and the embed page: lays the table, then starts Python in a worker.

import { createBar, find } from "./bar";
import { withStore } from "./database";
import { download, lost } from "./download";
import { createHost } from "./host";
import { createMemory, SITE, without } from "./memory";
import type { Order, Report, Setup } from "./messages";
import { ANY_WORK, firstTable, leftTables } from "./tables";

/** Set in page.html. It reloads the page if the site has been rebuilt. */
declare const checkBuild: () => Promise<unknown>;
declare const isCurrent: Promise<unknown>;

/** A download that has stood still for so long is offered again. */
const STALLED_MS = 30_000;
const STORAGE_MS = 1500;
const parameters = new URLSearchParams(location.search.toLowerCase());
const framed = window !== window.top;
let setup = readSetup();

function readSetup(): Setup {
  const found: Setup = JSON.parse(find("#setup").textContent ?? "");
  const whole = (folder: string) => new URL(folder, location.href).href;
  return { ...found, folder: whole(found.folder), pyodide: whole(found.pyodide) };
}

function setState(state: "loading" | "ready" | "failed"): void {
  find("#table").dataset.state = state;
  Object.assign(find("#board"), {
    inert: state === "failed",
    ariaHidden: state === "failed" ? "true" : null,
  });
  find<HTMLFieldSetElement>("#keeping").disabled = state !== "ready";
  find("#notice").hidden = state !== "failed";
}

/** The arguments but `reason` are keys of words. */
function stop(title: string, reason = "", wayOut?: [label: string, take: () => void]): void {
  if (find("#table").dataset.state === "failed") return;
  find("#notice h2").textContent = setup.words[title] ?? "";
  find("#notice p").textContent = reason;
  const [label = "", onclick] = wayOut ?? [];
  Object.assign(find("#notice button"), { hidden: !wayOut, textContent: setup.words[label], onclick });
  setState("failed");
}

function fail(reason: string, retry = () => location.reload()): void {
  if (find("#table").dataset.state === "ready") stop("stopped", reason, ["retry", () => location.reload()]);
  else stop("not_started", `${reason} ${setup.words.causes}`, ["retry", retry]);
}

/** The first of the address's, the visitor's and the browser's that the site has; else the page's own. */
async function translate(chosen: string | undefined): Promise<void> {
  const tags = [parameters.get("lang"), chosen, ...navigator.languages].map((tag) =>
    (tag ?? "").trim().toLowerCase().replace("_", "-"),
  );
  const codes = tags.flatMap((tag) => [tag, tag.split("-")[0] ?? ""]);
  const code = codes.find((code) => Object.hasOwn(setup.languages, code));
  if (!code || code === setup.language) return;
  const name = document.querySelector(".embed") ? "embed" : "index";
  document.body.innerHTML = await (await download(`${setup.folder}${code}/${name}.html`, setup.words)).text();
  setup = readSetup();
  document.documentElement.lang = code;
  document.title = setup.words.title ?? "";
}

function dressLinks(): void {
  const kinds = { puzzle: "puzzle", lesson: "course", lessons: "course", course: "course", follow: "follow" };
  const kind = Object.entries(kinds).find(([name]) => parameters.has(name))?.[1] ?? "board";
  document.querySelector(`nav [data-kind="${kind}"]`)?.setAttribute("aria-current", "page");
  if (parameters.has("lang"))
    for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href^="?"], a[href="./index.html"]'))
      link.search += `${link.search && "&"}lang=${setup.language}`;
}

async function changeLanguage(code: string): Promise<void> {
  const keep = withStore(SITE, async (store) => store.put("language", code));
  const rest = without("lang", location.pathname + location.search);
  const address = await keep.then(
    () => rest,
    () => `${rest}${rest.includes("?") ? "&" : "?"}lang=${code}`,
  );
  history.replaceState(null, "", address + location.hash);
  location.reload();
}

async function start(): Promise<void> {
  if (location.protocol === "file:") return stop("needs_server", setup.words.not_from_a_file);
  if (window.origin === "null") return stop("bad_frame", setup.words.sandbox);
  const stored = withStore(SITE, async (store) => ({
    tables: await leftTables(store),
    language: await store.get<string>("language"),
  })).catch(() => ({ tables: [], language: undefined }));
  const slow = new Promise<null>((resolve) => setTimeout(resolve, STORAGE_MS, null));
  if (!(await isCurrent)) return;
  const { tables, language } = (await Promise.race([stored, slow])) ?? { tables: [ANY_WORK] };
  await translate(language);
  dressLinks();

  const { folder, words } = setup;
  const { arrival, remember } = createMemory(setup.tracking);
  const [{ mount }, kit, first] = await Promise.all([
    import(`${folder}board.js`).catch(() => Promise.reject(lost(words, "not_loaded", "board.js"))),
    download(`${folder}${setup.language}/kit.json`, words).then((response) => response.json()),
    firstTable(setup, arrival, tables),
  ]);
  let worker: Worker;
  let stalled: number | undefined;
  const order = (message: Order) => worker.postMessage(message);
  const host = createHost(mount, kit, find("#board"), (action) => order({ type: "action", action }));
  const bar = createBar(words, order);
  if (first) host.lay(first.snapshot);

  function showProgress(share: number): void {
    find<HTMLProgressElement>("#loading progress").value = share;
    clearTimeout(stalled);
    if (share < 1) stalled = setTimeout(() => fail(words.stalled ?? "", launch), STALLED_MS);
  }

  function follow(report: Report): unknown {
    switch (report.type) {
      case "progress":
        if (find("#table").dataset.state === "failed") setState("loading"); // it had stalled
        return showProgress(report.share);
      case "failed":
        worker.onmessage = null;
        worker.terminate();
        return fail(report.reason, () => checkBuild().then(launch));
      case "refused":
        clearTimeout(stalled);
        worker.terminate();
        return stop("bad_link", report.reason, ["new_game", () => location.assign(location.pathname)]);
      case "table":
        clearTimeout(stalled);
        setState("ready");
        host.show(report.snapshot);
        // The cards of a game to follow can be typed at once. A frame must not take its page's focus.
        if (parameters.has("follow") && !framed && document.activeElement === document.body)
          find(".pw-root").focus({ preventScroll: true });
        find("#keeping").hidden = find("#safety").hidden = report.snapshot.options.includes("read_only");
        bar.showLink(report.link);
        return remember(report.memory);
      case "answer":
        return host.answer(report.answer);
      case "stored":
        return bar.stored(report.trouble, report.work);
      case "note":
        return bar.say(report.note);
      case "language":
        return changeLanguage(report.code);
      case "file":
        return bar.offer(report.file);
    }
  }

  /** A second try keeps the table, and the moves that wait on it. */
  function launch(): void {
    worker?.terminate();
    setState("loading");
    showProgress(0);
    worker = new Worker(`${folder}worker.js`, { type: "module" });
    worker.onerror = () => fail(lost(words, "not_loaded", "worker.js").message, launch);
    worker.onmessage = ({ data }: MessageEvent<Report[]>) => data.forEach(follow);
    order({ type: "request", request: { ...arrival, setup, dealt: first?.dealt ?? null } });
  }

  launch();
  find("#another").hidden = parameters.get("puzzle") !== "";
  find("#another").onclick = () => {
    remember("");
    location.reload();
  };
  addEventListener("focus", () => find("#table").dataset.state === "ready" && order({ type: "catch up" }));
  addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
}

const scheme = parameters.get("scheme");
if (scheme === "light" || scheme === "dark") document.documentElement.style.colorScheme = scheme;
else if (scheme === "auto" || !framed) document.documentElement.style.colorScheme = "light dark";
start().catch((error) => fail(error instanceof Error ? error.message : String(error)));
