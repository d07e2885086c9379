// A JupyterLab plugin for the site's notebooks, which mends two faults of JupyterLite.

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
const VIEW = "application/vnd.jupyter.widget-view+json";

/** A rebuild changes these but not their names, and a host such as GitHub Pages lets them go stale. */
const REBUILT = /\/(api\/contents|files)\//;
const plainFetch = fetch;
window.fetch = (asked, options) =>
  plainFetch(asked, REBUILT.test(String(asked)) ? { ...options, cache: "no-cache" } : options);

/**
 * A kernel ends with its page, and a saved widget would say "Loading widget..." for ever. Without its dead
 * view, the output shows the still picture saved with it.
 */
function showPictures({ model }: Notebook): void {
  for (const { outputs } of model.cells)
    for (let index = 0; outputs && index < outputs.length; index++) {
      const { [VIEW]: view, ...data } = outputs.get(index).data;
      if (view) outputs.get(index).setData({ data });
    }
  model.dirty = false;
}

async function activate({ docRegistry, serviceManager }: App): Promise<void> {
  docRegistry.addWidgetExtension("Notebook", {
    createNew(_: unknown, notebook: Notebook): void {
      const alive = [...serviceManager.sessions.running()].some(({ path }) => path === notebook.path);
      if (!alive) notebook.ready.then(() => showPictures(notebook));
    },
  });
  // The kernel's worker reads this from the cache, and a stale one may name a wheel that has gone.
  await fetch(LOCK, { cache: "no-cache" }).catch(() => {});
}

// What JupyterLab asks of a prebuilt extension. This one shares no library with it, so it needs no webpack.
const plugins = { __esModule: true, default: { id: `${NAME}:pictures`, autoStart: true, activate } };
const page = window as { _JUPYTERLAB?: object };
page._JUPYTERLAB = Object.assign(page._JUPYTERLAB ?? {}, { [NAME]: { init() {}, get: () => () => plugins } });
