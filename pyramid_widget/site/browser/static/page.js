// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/storage.ts
  var COOKIE = "pyramid-widget";
  var COOKIE_BYTES = 3900;
  function read(area, key) {
    try {
      return window[area].getItem(key) ?? cookieEntries().find(([name]) => name === key)?.[1] ?? null;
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
  var SITE = new URL(".", location.href).pathname;
  var FRAME = window === window.top ? "" : `${framePlace()} ${outerPage()}`;
  var DONE = `pyramid-widget done ${SITE}`;
  var TAB = `pyramid-widget tab ${FRAME} ${SITE}${location.search}`;
  var RELEASED_TAB = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;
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
  function outerPage() {
    const plain = (address) => address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
    try {
      return plain(window.top.location.href);
    } catch {
      const key = `pyramid-widget around ${framePlace()}`;
      if (document.referrer.startsWith(location.origin + SITE)) return read("sessionStorage", key) ?? "";
      write("sessionStorage", key, plain(document.referrer));
      return plain(document.referrer);
    }
  }
  function finishedLessons() {
    return read("localStorage", DONE)?.split(",").filter(Boolean).map(decodeURIComponent) ?? [];
  }
  function recall() {
    const [arrival] = performance.getEntriesByType("navigation");
    return {
      frame: FRAME,
      memory: read("sessionStorage", RELEASED_TAB) || read("sessionStorage", TAB),
      byLink: !FRAME && location.search !== "" && arrival?.type === "navigate",
      done: finishedLessons()
    };
  }
  function remember(memory) {
    write("sessionStorage", TAB, memory);
    if (read("sessionStorage", RELEASED_TAB)) write("sessionStorage", RELEASED_TAB, "");
  }
  function rememberFinished(done) {
    const names = /* @__PURE__ */ new Set([...finishedLessons(), ...done]);
    if (done.length) write("localStorage", DONE, [...names].map(encodeURIComponent).join());
  }

  // site/bar.ts
  function find(selector) {
    return document.querySelector(selector);
  }
  function createBar(order) {
    const note = find("#note");
    const safety = find("#safety");
    const copy = find("#copy");
    const linkField = find("#link");
    const picker = find("#picker");
    let link;
    let lasting = false;
    navigator.storage?.persisted().then(
      (persisted) => {
        lasting = persisted;
      },
      () => {
      }
    );
    function say(words) {
      note.textContent = words;
    }
    copy.onclick = async () => {
      const address = new URL(`?${link}`, location.href).href;
      try {
        await navigator.clipboard.writeText(address);
        say("Copied.");
      } catch {
        Object.assign(linkField, { hidden: false, value: address }).select();
        say(document.execCommand("copy") ? "Copied." : "Copy it from the box.");
      }
    };
    find("#another").hidden = new URLSearchParams(location.search.toLowerCase()).get("puzzle") !== "";
    find("#another").onclick = () => {
      remember("");
      location.reload();
    };
    find("#download").onclick = () => order({ type: "download" });
    find("#upload").onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) order({ type: "upload", file });
      picker.value = "";
    };
    return {
      say,
      showLink(query) {
        if (link !== void 0 && link !== query) {
          say("");
          linkField.hidden = true;
        }
        link = query;
        copy.disabled = query === null;
      },
      showSafety(trouble) {
        const kept = `Saved in this browser${lasting ? "" : ", which may delete it"}.`;
        const words = trouble ? `${trouble} Download your profile to keep it.` : kept;
        if (safety.textContent !== words) safety.textContent = words;
        safety.classList.toggle("fault", Boolean(trouble));
      },
      offer(file) {
        const href = URL.createObjectURL(file);
        Object.assign(document.createElement("a"), { href, download: "profile.pyramid" }).click();
      }
    };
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
      // The board echoes a trait for hosts that watch them. Nothing here does.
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
  var KINDS = [
    ["puzzle", "puzzle"],
    ["lesson", "course"],
    ["lessons", "course"],
    ["course", "course"]
  ];
  var table = find("#table");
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
  function dress() {
    const scheme = parameters.get("scheme");
    const root = document.documentElement;
    if (scheme === "light" || scheme === "dark") root.style.colorScheme = scheme;
    else if (scheme === "auto" || window === window.top) root.style.colorScheme = "light dark";
    const kind = KINDS.find(([name]) => parameters.has(name))?.[1] ?? "board";
    document.querySelector(`nav [data-kind="${kind}"]`)?.setAttribute("aria-current", "page");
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
    const bar = createBar(order);
    let stored = true;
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
    worker.onmessage = ({ data }) => Promise.all(data.map(follow)).catch((error) => fail(String(error)));
    const pyodide = new URL(table.dataset.pyodide ?? "", location.href).href;
    order({ type: "request", request: { pyodide, site: SITE, query: location.search, ...recall() } });
    addEventListener("focus", () => table.dataset.state === "ready" && order({ type: "catch up" }));
    await board.catch(() => fail("The file board.js did not load."));
  }
  dress();
  start().catch((error) => fail(String(error)));
})();
