// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/storage.ts
  var COOKIE = "pyramid-widget";
  var COOKIE_BYTES = 3900;
  function read(area, key) {
    try {
      return window[area].getItem(key);
    } catch {
      return cookieEntries().find(([name]) => name === key)?.[1] ?? null;
    }
  }
  function write(area, key, value) {
    try {
      window[area].setItem(key, value);
    } catch {
      writeCookie([key, value]);
    }
  }
  function cookieEntries() {
    try {
      const text = document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";
      return [...new Map(JSON.parse(atob(text)))];
    } catch {
      return [];
    }
  }
  function writeCookie(entry) {
    try {
      const others = cookieEntries().filter(([name]) => name !== entry[0]);
      const encode = (entries2) => btoa(JSON.stringify(entries2));
      const entries = encode([entry]).length > COOKIE_BYTES ? others : [entry, ...others];
      while (encode(entries).length > COOKIE_BYTES) entries.pop();
      document.cookie = `${COOKIE}=${encode(entries)}; Path=${location.pathname}; SameSite=None; Secure; Partitioned`;
    } catch {
    }
  }

  // site/memory.ts
  var FOLDER = new URL(".", location.href).pathname;
  var DONE = `pyramid-widget done ${FOLDER}`;
  var GAME = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;
  function framePlace() {
    if (window.name && window !== window.top) return encodeURIComponent(window.name);
    const places = [];
    for (let frame = window; frame !== frame.parent; frame = frame.parent) {
      let place = frame.parent.length - 1;
      while (place >= 0 && frame.parent[place] !== frame) place--;
      places.push(place);
    }
    return places;
  }
  function recall() {
    const [arrival] = performance.getEntriesByType("navigation");
    const followedLink = window === window.top && location.search && arrival?.type === "navigate";
    return followedLink ? null : read("sessionStorage", GAME);
  }
  function finishedLessons() {
    return read("localStorage", DONE)?.split(",") ?? [];
  }
  function keep(memory, done) {
    if (done.length) write("localStorage", DONE, [.../* @__PURE__ */ new Set([...finishedLessons(), ...done])].join());
    write("sessionStorage", GAME, memory);
  }
  function forget() {
    write("sessionStorage", GAME, "");
  }

  // site/model.ts
  function createModel(state, send) {
    const listeners = /* @__PURE__ */ new Map();
    function emit(event, content) {
      for (const listener of listeners.get(event) ?? []) listener(content);
    }
    return {
      get: (name) => state[name],
      send,
      set() {
      },
      save_changes() {
      },
      on(event, listener) {
        listeners.set(event, (listeners.get(event) ?? /* @__PURE__ */ new Set()).add(listener));
      },
      off(event, listener) {
        listeners.get(event)?.delete(listener);
      },
      update(changes) {
        Object.assign(state, changes);
        for (const name of Object.keys(changes)) emit(`change:${name}`);
      },
      receive: (content) => emit("msg:custom", content)
    };
  }

  // site/page.ts
  var SCRIPT = document.currentScript.src;
  var parameters = new URLSearchParams(location.search.toLowerCase());
  var table = find("#table");
  var note = find("#note");
  var linkField = find("#link");
  var link = "";
  function find(selector) {
    return document.querySelector(selector);
  }
  function stop(title, reason, wayOut) {
    if (table.dataset.state === "failed") return;
    table.dataset.state = "failed";
    find("#notice").role = "alert";
    find("#notice h2").textContent = title;
    find("#notice p").textContent = reason;
    if (wayOut)
      Object.assign(find("#notice button"), { hidden: false, textContent: wayOut[0], onclick: wayOut[1] });
  }
  function fail(reason) {
    const running = table.dataset.state === "ready";
    const advice = running ? "" : " If this keeps happening, a filter or an old browser may be the cause.";
    stop(running ? "The game has stopped" : "The game could not start", reason + advice, [
      "Try again",
      () => location.reload()
    ]);
  }
  async function copyLink() {
    const address = new URL(`?${link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      note.textContent = "Copied.";
    } catch {
      Object.assign(linkField, { hidden: false, value: address }).select();
      note.textContent = document.execCommand("copy") ? "Copied." : "Copy it from the box.";
    }
  }
  function dress() {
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
  async function start() {
    if (location.protocol === "file:") {
      const reason = "Browsers do not run it from a file. Publish the folder, or build it with --serve.";
      return stop("This site needs a web server", reason);
    }
    if (window.origin === "null") {
      const reason = 'Its <iframe> needs sandbox="allow-scripts allow-same-origin", or no sandbox.';
      return stop("The game cannot start in this frame", reason);
    }
    if (!await isCurrent) return;
    const worker = new Worker(new URL("worker.js", SCRIPT), { type: "module" });
    const order = (message) => worker.postMessage(message);
    const board = import(new URL("board.js", SCRIPT).href);
    let model;
    async function follow(report) {
      switch (report.type) {
        case "progress":
          find("progress").value = report.share;
          return;
        case "failed":
          worker.terminate();
          return fail(report.reason);
        case "refused":
          worker.terminate();
          return stop("This link has a mistake", report.reason, [
            "Play a new game",
            () => location.assign(location.pathname)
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
    worker.onmessage = ({ data }) => Promise.all(data.map(follow)).catch((error) => fail(String(error)));
    const pyodide = new URL(table.dataset.pyodide ?? "", location.href).href;
    order({ request: { pyodide, query: location.search, memory: recall(), done: finishedLessons() } });
    await board.catch(() => fail("The file board.js did not load."));
  }
  dress();
  start().catch((error) => fail(String(error)));
})();
