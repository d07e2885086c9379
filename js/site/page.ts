// The front page and the embed page: starts Python in a worker, and puts the board where the picture was.

import { createBar, find } from "./bar";
import { recall, remember, rememberFinished, SITE } from "./memory";
import type { Order, Report } from "./messages";
import { createModel } from "./model";

/** Set in page.html, which reloads itself if the site has been rebuilt. */
declare const isCurrent: Promise<unknown>;

// A classic script, unlike a module, also runs where nothing else can, and so can say why.
const SCRIPT = (document.currentScript as HTMLScriptElement).src;
const parameters = new URLSearchParams(location.search.toLowerCase());
const KINDS = [
  ["puzzle", "puzzle"],
  ["lesson", "course"],
  ["lessons", "course"],
  ["course", "course"],
] as const;
const table = find("#table");

function stop(title: string, reason: string, wayOut?: [label: string, take: () => void]): void {
  if (table.dataset.state === "failed") return;
  table.dataset.state = "failed";
  find("#notice").role = "alert";
  find("#notice h2").textContent = title;
  find("#notice p").textContent = reason;
  if (wayOut)
    Object.assign(find("#notice button"), { hidden: false, textContent: wayOut[0], onclick: wayOut[1] });
}

function fail(reason: string): void {
  const running = table.dataset.state === "ready";
  const advice = running ? "" : " If this keeps happening, a filter or an old browser may be the cause.";
  stop(running ? "The game has stopped" : "The game could not start", reason + advice, [
    "Try again",
    () => location.reload(),
  ]);
}

function dress(): void {
  const scheme = parameters.get("scheme");
  const root = document.documentElement;
  if (scheme === "light" || scheme === "dark") root.style.colorScheme = scheme;
  else if (scheme === "auto" || window === window.top) root.style.colorScheme = "light dark";
  const kind = KINDS.find(([name]) => parameters.has(name))?.[1] ?? "board";
  document.querySelector(`nav [data-kind="${kind}"]`)?.setAttribute("aria-current", "page");
}

async function start(): Promise<void> {
  if (location.protocol === "file:") {
    const reason = "Browsers do not run it from a file. Publish the folder, or build it with --serve.";
    return stop("This site needs a web server", reason);
  }
  if (window.origin === "null") {
    const reason = 'Its <iframe> needs sandbox="allow-scripts allow-same-origin", or no sandbox.';
    return stop("The game cannot start in this frame", reason);
  }
  if (!(await isCurrent)) return;
  const worker = new Worker(new URL("worker.js", SCRIPT), { type: "module" });
  const order = (message: Order) => worker.postMessage(message);
  const board = import(new URL("board.js", SCRIPT).href);
  const bar = createBar(order);
  let stored = true;
  let model: ReturnType<typeof createModel> | undefined;

  async function follow(report: Report): Promise<void> {
    switch (report.type) {
      case "progress":
        find<HTMLProgressElement>("progress").value = report.share;
        return;
      case "failed":
        worker.terminate();
        return fail(report.reason);
      case "refused":
        worker.terminate();
        return stop("This link has a mistake", report.reason, [
          "Play a new game",
          () => location.assign(location.pathname),
        ]);
      case "open": {
        model = createModel(report.state, (action) => order({ type: "action", action }));
        const { render } = (await board).default;
        table.dataset.state = "ready";
        render({ model, el: find("#board") });
        find("#keeping").hidden = find("#safety").hidden = Boolean(report.state.read_only);
        return bar.say(report.note);
      }
      case "update":
        return model?.update(report.state);
      case "custom":
        return model?.receive(report.content);
      case "position":
        bar.showLink(report.link);
        if (!stored) rememberFinished(report.done);
        return remember(report.memory);
      case "stored":
        stored = !report.trouble;
        return bar.showSafety(report.trouble);
      case "note":
        return bar.say(report.note);
      case "file":
        return bar.offer(report.file);
    }
  }

  worker.onerror = () => fail("The file worker.js did not load.");
  worker.onmessage = ({ data }: MessageEvent<Report[]>) =>
    Promise.all(data.map(follow)).catch((error) => fail(String(error)));
  const pyodide = new URL(table.dataset.pyodide ?? "", location.href).href;
  order({ type: "request", request: { pyodide, site: SITE, query: location.search, ...recall() } });
  addEventListener("focus", () => table.dataset.state === "ready" && order({ type: "catch up" }));
  await board.catch(() => fail("The file board.js did not load."));
}

dress();
start().catch((error) => fail(String(error)));
