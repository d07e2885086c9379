// The front page and the embed page: starts Python in a worker, and puts the board where the picture was.

import { finishedLessons, forget, keep, recall } from "./memory";
import type { Order, Report } from "./messages";
import { createModel } from "./model";

/** Set in page.html, which reloads itself if the site has been rebuilt. */
declare const isCurrent: Promise<unknown>;

// A classic script, unlike a module, also runs where nothing else can, and so can say why.
const SCRIPT = (document.currentScript as HTMLScriptElement).src;
const parameters = new URLSearchParams(location.search.toLowerCase());
const table = find("#table");
const note = find("#note");
const linkField = find<HTMLInputElement>("#link");
let link = "";

function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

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

async function copyLink(): Promise<void> {
  const address = new URL(`?${link}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    note.textContent = "Copied.";
  } catch {
    // Plain http has no clipboard, and nor has a frame that was not allowed one.
    Object.assign(linkField, { hidden: false, value: address }).select();
    note.textContent = document.execCommand("copy") ? "Copied." : "Copy it from the box.";
  }
}

function dress(): void {
  const scheme = parameters.get("scheme");
  if (scheme === "light" || scheme === "dark") document.documentElement.style.colorScheme = scheme;
  const kind = ["puzzle", "lesson", "course"].find((name) => parameters.has(name)) ?? "board";
  document.querySelector(`nav [data-kind="${kind}"]`)?.setAttribute("aria-current", "page");
  find("#copy").onclick = copyLink;
  find("#another").hidden = parameters.get("puzzle") !== "";
  find("#another").onclick = () => {
    forget();
    location.reload();
  };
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
        model = createModel(report.state, (action) => order({ action }));
        const { render } = (await board).default;
        table.dataset.state = "ready";
        render({ model, el: find("#board") });
        note.textContent = report.note;
        return;
      }
      case "update":
        return model?.update(report.state);
      case "custom":
        return model?.receive(report.content);
      case "place":
        if (link && link !== report.link) {
          note.textContent = "";
          linkField.hidden = true;
        }
        link = report.link;
        return keep(report.memory, report.done);
    }
  }

  worker.onerror = () => fail("The file worker.js did not load.");
  worker.onmessage = ({ data }: MessageEvent<Report[]>) =>
    Promise.all(data.map(follow)).catch((error) => fail(String(error)));
  const pyodide = new URL(table.dataset.pyodide ?? "", location.href).href;
  order({ request: { pyodide, query: location.search, memory: recall(), done: finishedLessons() } });
  await board.catch(() => fail("The file board.js did not load."));
}

dress();
start().catch((error) => fail(String(error)));
