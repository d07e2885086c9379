// A JupyterLab plugin for the site's notebooks, which mends some faults of JupyterLite.

import { SERVICE_WORKER } from "./builds";

interface Output {
  data: Record<string, unknown>;
  setData(parts: { data: Record<string, unknown> }): void;
}
interface Notebook {
  path: string;
  ready: Promise<void>;
  model: { dirty: boolean; cells: Iterable<{ outputs?: { length: number; get(index: number): Output } }> };
}
interface App {
  serviceManager: { sessions: { running(): Iterable<{ path: string }> } };
  docRegistry: { addWidgetExtension(kind: string, extension: object): void };
}

/** The address of Pyodide's lock file, which builder/lite.py writes ahead of this script. */
declare const LOCK: string;

const NAME = "pyramid-widget-site";
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

/** A rebuild changes these files but not their names, and a host such as GitHub Pages lets them go stale. */
const REBUILT_FILES = /\/(api\/contents|files)\//;
const originalFetch = fetch;
window.fetch = (resource, options) =>
  originalFetch(resource, REBUILT_FILES.test(String(resource)) ? { ...options, cache: "no-cache" } : options);

// JupyterLite takes any service worker that has this page for its own, and at times unregisters all those of
// the host, also of other sites. So it is shown none to unregister, and the site's own is registered here.
if (navigator.serviceWorker) {
  navigator.serviceWorker.getRegistrations = async () => [];
  navigator.serviceWorker.register(`../${SERVICE_WORKER}`).catch(console.warn);
}

/**
 * Remove each output's widget view, so that it shows the still picture saved with it. A kernel ends with its
 * page, and a saved widget would say "Loading widget..." for ever.
 */
function showStillPictures({ model }: Notebook): void {
  for (const { outputs } of model.cells) {
    if (!outputs) continue;
    for (let index = 0; index < outputs.length; index++) {
      const output = outputs.get(index);
      const { [WIDGET_VIEW]: view, ...otherData } = output.data;
      if (view) output.setData({ data: otherData });
    }
  }
  model.dirty = false;
}

async function activate({ docRegistry, serviceManager }: App): Promise<void> {
  docRegistry.addWidgetExtension("Notebook", {
    createNew(_: unknown, notebook: Notebook): void {
      const hasKernel = [...serviceManager.sessions.running()].some(({ path }) => path === notebook.path);
      if (!hasKernel) notebook.ready.then(() => showStillPictures(notebook));
    },
  });
  // The kernel's worker reads this from the cache, and a stale one may name a wheel that has gone.
  await fetch(LOCK, { cache: "no-cache" }).catch(() => {});
}

// What JupyterLab asks of a prebuilt extension. This one shares no library with it, so it needs no webpack.
const pluginModule = { __esModule: true, default: { id: `${NAME}:pictures`, autoStart: true, activate } };
const container = { init() {}, get: () => () => pluginModule };
const page = window as { _JUPYTERLAB?: Record<string, object> };
page._JUPYTERLAB ??= {};
page._JUPYTERLAB[NAME] = container;
