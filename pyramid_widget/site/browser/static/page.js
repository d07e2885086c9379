// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/download.ts
  function fill(words, key, blanks = {}) {
    return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name]));
  }
  function lost(words, why, address, status = 0) {
    return new Error(fill(words, why, { file: address.split("/").at(-1) ?? "", status }));
  }
  var plainFetch = fetch;
  async function download(address, words) {
    const response = await plainFetch(address).catch(
      () => Promise.reject(lost(words, "no_connection", address))
    );
    if (!response.ok) throw lost(words, "http_error", address, response.status);
    const isPage = response.headers.get("Content-Type")?.includes("html");
    if (isPage && !address.endsWith(".html")) throw lost(words, "page_instead", address);
    return response;
  }

  // site/memory.ts
  var SITE = new URL(".", location.href).pathname;
  var FRAMED = window !== window.top;
  function attempt(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }
  var read = (key) => attempt(() => sessionStorage.getItem(key));
  var write = (key, value) => attempt(() => sessionStorage.setItem(key, value));
  function readCookie(key) {
    const entries = () => JSON.parse(atob(document.cookie.match("(?:^|; )pyramid-widget=([^;]*)")?.[1] ?? ""));
    return attempt(() => new Map(entries()).get(key)) ?? null;
  }
  function framePlace() {
    if (window.name && FRAMED) return encodeURIComponent(window.name);
    const places = [];
    for (let frame = window; frame !== frame.parent; frame = frame.parent) {
      let place = frame.parent.length - 1;
      while (place >= 0 && frame.parent[place] !== frame) place--;
      places.push(place);
    }
    return places;
  }
  function outerPage() {
    const key = `pyramid-widget around ${framePlace()}`;
    const referrer = document.referrer.startsWith(location.origin + SITE) ? read(key) : document.referrer;
    const address = attempt(() => window.top?.location.href) ?? referrer ?? "";
    write(key, address);
    return address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
  }
  function without(names, address) {
    const [, path, query = ""] = address.match(/^([^?]*)(?:\?(.*))?/) ?? [];
    const rest = query.split("&").filter((part) => !new RegExp(`^(${names})(=|$)`, "i").test(part));
    return rest.join("") ? `${path}?${rest.join("&")}` : path ?? "";
  }
  function outerSite() {
    const outer = FRAMED && attempt(() => new URL([...location.ancestorOrigins ?? []].at(-1) ?? outerPage()));
    if (!FRAMED || outer && outer.hostname === location.hostname) return null;
    return outer ? outer.hostname : "";
  }
  function createMemory(tracking) {
    const frame = FRAMED ? `${framePlace()} ${without(tracking, outerPage())}` : "";
    const data = location.hash.includes("=") ? location.hash : "";
    const page = `${frame} ${SITE}${without(`${tracking}|lang`, location.search)}${data}`;
    const key = `pyramid-widget tab ${page}`;
    const firstKey = `pyramid-widget game ${framePlace()} ${location.pathname}${location.search}`;
    const doneKey = `pyramid-widget done ${SITE}`;
    const done = attempt(() => localStorage.getItem(doneKey)) ?? readCookie(doneKey) ?? "";
    const [navigation] = performance.getEntriesByType("navigation");
    const arrival = {
      site: SITE,
      page: /today/i.test(location.search) ? `${page} ${(/* @__PURE__ */ new Date()).toDateString()}` : page,
      query: location.search + data,
      frame,
      memory: read(key) ?? read(firstKey) ?? readCookie(key) ?? readCookie(firstKey),
      byLink: !FRAMED && location.search + data !== "" && navigation?.type === "navigate",
      done: done.split(",").filter(Boolean).map(decodeURIComponent)
    };
    return { arrival, remember: (memory) => write(key, memory) };
  }

  // site/bar.ts
  function find(selector) {
    return document.querySelector(selector);
  }
  function createBar(words, order) {
    const note = find("#note");
    const safety = find("#safety");
    const copy = find("#copy");
    const linkField = find("#link");
    const picker = find("#picker");
    const outer = outerSite();
    let link;
    let trouble = "";
    let lasting = false;
    let asked = false;
    function say(text = "") {
      note.textContent = text;
    }
    function showSafety() {
      const apart = fill(words, outer ? "saved_for" : "saved_apart", {
        outer: outer ?? "",
        site: location.hostname
      });
      const own = lasting ? words.saved : words.saved_for_now;
      const kept = outer === null ? own : `${apart} ${lasting ? "" : words.for_now}`;
      const text = trouble ? `${trouble} ${words.download_to_keep}` : kept ?? "";
      if (safety.textContent !== text) safety.textContent = text;
      safety.classList.toggle("fault", Boolean(trouble));
    }
    async function learn(answer) {
      lasting = await answer?.catch(() => false) ?? false;
      showSafety();
    }
    copy.onclick = async () => {
      const address = new URL(`?${link}`, location.href).href;
      try {
        await navigator.clipboard.writeText(address);
        say(words.copied);
      } catch {
        Object.assign(linkField, { hidden: false, value: address }).select();
        say(document.execCommand("copy") ? words.copied : words.copy_by_hand);
      }
    };
    find("#download").onclick = () => order({ type: "download" });
    find("#upload").onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) order({ type: "upload", file });
      picker.value = "";
    };
    learn(navigator.storage?.persisted());
    return {
      say,
      showLink(query) {
        if (link !== void 0 && link !== query) {
          say();
          linkField.hidden = true;
        }
        link = query;
        copy.disabled = query === null;
      },
      stored(problem, work) {
        trouble = problem;
        showSafety();
        if (asked || !work || trouble || lasting) return;
        asked = true;
        learn(navigator.storage?.persist?.());
      },
      offer(file) {
        const href = URL.createObjectURL(file);
        Object.assign(document.createElement("a"), { href, download: "profile.pyramid" }).click();
      }
    };
  }

  // site/database.ts
  var FILES = "profiles";
  function result(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
  async function withStore(site, use) {
    const request = indexedDB.open("pyramid-widget");
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const database = await result(request);
    try {
      const transaction = database.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const used = use({
        get: (name) => result(files.get([site, name])),
        put: (name, value) => files.put(value, [site, name])
      });
      return (await Promise.all([used, done]))[0];
    } finally {
      database.close();
    }
  }

  // site/tables.ts
  var ANY_WORK = { subject: "", worked_on: true, again: false, by_link: false };
  var editionOf = ({ folder, language }) => `${folder}${language}`;
  async function leftTables(store) {
    return await store.get("tables") ?? (await store.get("stamp") ? [ANY_WORK] : []);
  }
  async function firstTable(setup2, arrival, tables) {
    const worksOn = (subject2) => (table) => table.worked_on && (!table.subject || table.subject.startsWith(subject2) && (!subject2.startsWith("board") || table.frame === arrival.frame));
    const memory = arrival.byLink ? null : arrival.memory;
    const at = tables.findIndex(({ page }) => page === arrival.page);
    const left = tables[at];
    if (left?.snapshot && left.edition === editionOf(setup2) && !tables.slice(at + 1).some(worksOn(left.subject))) {
      const wanted = arrival.byLink ? left.by_link : memory === null ? left.again : memory === left.memory;
      if (wanted) return { snapshot: left.snapshot };
    }
    const query = queryOf(setup2, arrival.query);
    const isNew = !tables.some(({ subject: subject2 }) => subject2.startsWith("board"));
    const [subject, first, count] = isNew && setup2.prepared[`first ${query}`] || setup2.prepared[query] || [];
    if (!subject || !count || memory !== null || tables.some(worksOn(subject))) return void 0;
    const number = (first ?? 0) + Math.floor(Math.random() * count);
    return (await download(`${setup2.folder}${setup2.language}/${number}.json`, setup2.words)).json();
  }
  function queryOf({ parameters: parameters2 }, query) {
    const given = [...new URLSearchParams(query.replaceAll("&amp;", "&"))];
    const bearing = given.filter(([name]) => parameters2.includes(name.trim().toLowerCase()));
    return /#.*=/.test(query) ? "#" : bearing.map((pair) => pair.join("=")).join("&");
  }
  function sameTable(one, other) {
    const gist = (table) => JSON.stringify([table.pyramid, table.waste, table.stock, table.moves, table.panel?.progress]);
    return gist(one) === gist(other);
  }

  // site/host.ts
  function createHost(mount, kit, el, act) {
    let snapshot;
    let listener;
    let life = new AbortController();
    let waiting = [];
    let shift = 0;
    function send(action) {
      if (waiting) waiting.push(action);
      else act({ ...action, game: Number(action.game) - shift });
    }
    function lay(first) {
      life.abort();
      life = new AbortController();
      snapshot = first;
      const host = {
        kit,
        snapshot: () => snapshot ?? first,
        send,
        listen(given) {
          listener = given;
        },
        starting: () => waiting !== null
      };
      mount(host, el, life.signal);
    }
    return {
      lay,
      show(latest) {
        const early = waiting;
        waiting = null;
        if (early && !(snapshot && sameTable(snapshot, latest))) {
          lay(latest);
          return;
        }
        if (early && snapshot) shift = snapshot.game - latest.game;
        snapshot = { ...latest, game: latest.game + shift };
        listener?.changed();
        early?.forEach(send);
      },
      answer: (answer) => listener?.answered(answer)
    };
  }

  // site/page.ts
  var STALLED_MS = 3e4;
  var STORAGE_MS = 1500;
  var parameters = new URLSearchParams(location.search.toLowerCase());
  var framed = window !== window.top;
  var setup = readSetup();
  function readSetup() {
    const found = JSON.parse(find("#setup").textContent ?? "");
    const whole = (folder) => new URL(folder, location.href).href;
    return { ...found, folder: whole(found.folder), pyodide: whole(found.pyodide) };
  }
  function setState(state) {
    find("#table").dataset.state = state;
    Object.assign(find("#board"), {
      inert: state === "failed",
      ariaHidden: state === "failed" ? "true" : null
    });
    find("#keeping").disabled = state !== "ready";
    find("#notice").hidden = state !== "failed";
  }
  function stop(title, reason = "", wayOut) {
    if (find("#table").dataset.state === "failed") return;
    find("#notice h2").textContent = setup.words[title] ?? "";
    find("#notice p").textContent = reason;
    const [label = "", onclick] = wayOut ?? [];
    Object.assign(find("#notice button"), { hidden: !wayOut, textContent: setup.words[label], onclick });
    setState("failed");
  }
  function fail(reason, retry = () => location.reload()) {
    if (find("#table").dataset.state === "ready") stop("stopped", reason, ["retry", () => location.reload()]);
    else stop("not_started", `${reason} ${setup.words.causes}`, ["retry", retry]);
  }
  async function translate(chosen) {
    const tags = [parameters.get("lang"), chosen, ...navigator.languages].map(
      (tag) => (tag ?? "").trim().toLowerCase().replace("_", "-")
    );
    const codes = tags.flatMap((tag) => [tag, tag.split("-")[0] ?? ""]);
    const code = codes.find((code2) => Object.hasOwn(setup.languages, code2));
    if (!code || code === setup.language) return;
    const name = document.querySelector(".embed") ? "embed" : "index";
    document.body.innerHTML = await (await download(`${setup.folder}${code}/${name}.html`, setup.words)).text();
    setup = readSetup();
    document.documentElement.lang = code;
    document.title = setup.words.title ?? "";
  }
  function dressLinks() {
    const kinds = { puzzle: "puzzle", lesson: "course", lessons: "course", course: "course", follow: "follow" };
    const kind = Object.entries(kinds).find(([name]) => parameters.has(name))?.[1] ?? "board";
    document.querySelector(`nav [data-kind="${kind}"]`)?.setAttribute("aria-current", "page");
    if (parameters.has("lang"))
      for (const link of document.querySelectorAll('a[href^="?"], a[href="./index.html"]'))
        link.search += `${link.search && "&"}lang=${setup.language}`;
  }
  async function changeLanguage(code) {
    const keep = withStore(SITE, async (store) => store.put("language", code));
    const rest = without("lang", location.pathname + location.search);
    const address = await keep.then(
      () => rest,
      () => `${rest}${rest.includes("?") ? "&" : "?"}lang=${code}`
    );
    history.replaceState(null, "", address + location.hash);
    location.reload();
  }
  async function start() {
    if (location.protocol === "file:") return stop("needs_server", setup.words.not_from_a_file);
    if (window.origin === "null") return stop("bad_frame", setup.words.sandbox);
    const stored = withStore(SITE, async (store) => ({
      tables: await leftTables(store),
      language: await store.get("language")
    })).catch(() => ({ tables: [], language: void 0 }));
    const slow = new Promise((resolve) => setTimeout(resolve, STORAGE_MS, null));
    if (!await isCurrent) return;
    const { tables, language } = await Promise.race([stored, slow]) ?? { tables: [ANY_WORK] };
    await translate(language);
    dressLinks();
    const { folder, words } = setup;
    const { arrival, remember } = createMemory(setup.tracking);
    const [{ mount }, kit, first] = await Promise.all([
      import(`${folder}board.js`).catch(() => Promise.reject(lost(words, "not_loaded", "board.js"))),
      download(`${folder}${setup.language}/kit.json`, words).then((response) => response.json()),
      firstTable(setup, arrival, tables)
    ]);
    let worker;
    let stalled;
    const order = (message) => worker.postMessage(message);
    const host = createHost(mount, kit, find("#board"), (action) => order({ type: "action", action }));
    const bar = createBar(words, order);
    if (first) host.lay(first.snapshot);
    function showProgress(share) {
      find("#loading progress").value = share;
      clearTimeout(stalled);
      if (share < 1) stalled = setTimeout(() => fail(words.stalled ?? "", launch), STALLED_MS);
    }
    function follow(report) {
      switch (report.type) {
        case "progress":
          if (find("#table").dataset.state === "failed") setState("loading");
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
    function launch() {
      worker?.terminate();
      setState("loading");
      showProgress(0);
      worker = new Worker(`${folder}worker.js`, { type: "module" });
      worker.onerror = () => fail(lost(words, "not_loaded", "worker.js").message, launch);
      worker.onmessage = ({ data }) => data.forEach(follow);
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
  var scheme = parameters.get("scheme");
  if (scheme === "light" || scheme === "dark") document.documentElement.style.colorScheme = scheme;
  else if (scheme === "auto" || !framed) document.documentElement.style.colorScheme = "light dark";
  start().catch((error) => fail(error instanceof Error ? error.message : String(error)));
})();
