// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/builds.ts
  var SERVICE_WORKER = "service-worker.js?enableCache=false";

  // site/notebooks.ts
  var NAME = "pyramid-widget-site";
  var WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  var REBUILT_FILES = /\/(api\/contents|files)\//;
  var originalFetch = fetch;
  window.fetch = (resource, options) => originalFetch(resource, REBUILT_FILES.test(String(resource)) ? { ...options, cache: "no-cache" } : options);
  if (navigator.serviceWorker) {
    navigator.serviceWorker.getRegistrations = async () => [];
    navigator.serviceWorker.register(`../${SERVICE_WORKER}`).catch(console.warn);
  }
  function showStillPictures({ model }) {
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
  async function activate({ docRegistry, serviceManager }) {
    docRegistry.addWidgetExtension("Notebook", {
      createNew(_, notebook) {
        const hasKernel = [...serviceManager.sessions.running()].some(({ path }) => path === notebook.path);
        if (!hasKernel) notebook.ready.then(() => showStillPictures(notebook));
      }
    });
    await fetch(LOCK, { cache: "no-cache" }).catch(() => {
    });
  }
  var pluginModule = { __esModule: true, default: { id: `${NAME}:pictures`, autoStart: true, activate } };
  var container = { init() {
  }, get: () => () => pluginModule };
  var page = window;
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB[NAME] = container;
})();
