// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/notebooks.ts
  var NAME = "pyramid-widget-site";
  var VIEW = "application/vnd.jupyter.widget-view+json";
  var REBUILT = /\/(api\/contents|files)\//;
  var plainFetch = fetch;
  window.fetch = (asked, options) => plainFetch(asked, REBUILT.test(String(asked)) ? { ...options, cache: "no-cache" } : options);
  function showPictures({ model }) {
    for (const { outputs } of model.cells)
      for (let index = 0; outputs && index < outputs.length; index++) {
        const { [VIEW]: view, ...data } = outputs.get(index).data;
        if (view) outputs.get(index).setData({ data });
      }
    model.dirty = false;
  }
  async function activate({ docRegistry, serviceManager }) {
    docRegistry.addWidgetExtension("Notebook", {
      createNew(_, notebook) {
        const alive = [...serviceManager.sessions.running()].some(({ path }) => path === notebook.path);
        if (!alive) notebook.ready.then(() => showPictures(notebook));
      }
    });
    await fetch(LOCK, { cache: "no-cache" }).catch(() => {
    });
  }
  var plugins = { __esModule: true, default: { id: `${NAME}:pictures`, autoStart: true, activate } };
  var page = window;
  page._JUPYTERLAB = Object.assign(page._JUPYTERLAB ?? {}, { [NAME]: { init() {
  }, get: () => () => plugins } });
})();
