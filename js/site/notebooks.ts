// A JupyterLab plugin for the site's notebooks. A kernel there ends with its page, and a saved widget would
// say "Loading widget..." for ever. Without its dead view, the output shows the still picture saved with it.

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

const NAME = "pyramid-widget-site";
const VIEW = "application/vnd.jupyter.widget-view+json";

function showPictures({ model }: Notebook): void {
  for (const { outputs } of model.cells)
    for (let index = 0; outputs && index < outputs.length; index++) {
      const { [VIEW]: view, ...data } = outputs.get(index).data;
      if (view) outputs.get(index).setData({ data });
    }
  model.dirty = false;
}

function activate({ docRegistry, serviceManager }: App): void {
  docRegistry.addWidgetExtension("Notebook", {
    createNew(_: unknown, notebook: Notebook): void {
      const alive = [...serviceManager.sessions.running()].some(({ path }) => path === notebook.path);
      if (!alive) notebook.ready.then(() => showPictures(notebook));
    },
  });
}

// What JupyterLab asks of a prebuilt extension. This one shares no library with it, so it needs no webpack.
const plugins = { __esModule: true, default: { id: `${NAME}:pictures`, autoStart: true, activate } };
const page = window as { _JUPYTERLAB?: object };
page._JUPYTERLAB = Object.assign(page._JUPYTERLAB ?? {}, { [NAME]: { init() {}, get: () => () => plugins } });
