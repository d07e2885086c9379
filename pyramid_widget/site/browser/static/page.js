// biome-ignore-all format lint assist: built from js/site
"use strict";
(() => {
  // site/address.ts
  var SITE = new URL(".", location.href).pathname;
  var parameters = new URLSearchParams(location.search.toLowerCase());
  function withoutParameters(names, address) {
    const [, path = "", query = ""] = address.match(/^([^?]*)(?:\?(.*))?/) ?? [];
    const unwanted = new RegExp(`^(${names})(=|$)`, "i");
    const rest = query.split("&").filter((part) => !unwanted.test(part));
    return rest.some((part) => part !== "") ? `${path}?${rest.join("&")}` : path;
  }

  // site/session.ts
  function orNull(read) {
    try {
      return read();
    } catch {
      return null;
    }
  }
  function readSession(key) {
    return orNull(() => sessionStorage.getItem(key));
  }
  function writeSession(key, value) {
    orNull(() => sessionStorage.setItem(key, value));
  }

  // site/frame.ts
  var IS_FRAMED = window !== window.top;
  function frameName() {
    if (IS_FRAMED && window.name) return encodeURIComponent(window.name);
    const indexes = [];
    for (let frame = window; frame !== frame.parent; frame = frame.parent) {
      let index = frame.parent.length - 1;
      while (index >= 0 && frame.parent[index] !== frame) index--;
      indexes.push(index);
    }
    return indexes.join(",");
  }
  function outerPage() {
    const key = `pyramid-widget around ${frameName()}`;
    const cameFromItself = document.referrer.startsWith(location.origin + SITE);
    const referrer = cameFromItself ? readSession(key) : document.referrer;
    const address = orNull(() => window.top?.location.href) ?? referrer ?? "";
    writeSession(key, address);
    return address.replace(/#.*/, "").replace(/\/index\.html(?=\?|$)/, "/");
  }
  function mayHaveSeparateStorage() {
    if (!IS_FRAMED) return false;
    const outermost = [...location.ancestorOrigins ?? []].at(-1) ?? outerPage();
    return orNull(() => new URL(outermost).hostname) !== location.hostname;
  }

  // site/arrival.ts
  function readOldCookie(key) {
    const entries = orNull(() => {
      const encoded = document.cookie.match("(?:^|; )pyramid-widget=([^;]*)")?.[1] ?? "";
      return new Map(JSON.parse(atob(encoded)));
    });
    return entries?.get(key) ?? null;
  }
  function readOldFinishedLessons() {
    const key = `pyramid-widget done ${SITE}`;
    const names = orNull(() => localStorage.getItem(key)) ?? readOldCookie(key) ?? "";
    return names.split(",").filter(Boolean).map(decodeURIComponent);
  }
  function readMemory(key) {
    const oldKey = `pyramid-widget game ${frameName()} ${location.pathname}${location.search}`;
    return readSession(key) ?? readSession(oldKey) ?? readOldCookie(key) ?? readOldCookie(oldKey);
  }
  function readArrival(tracking) {
    const frame = IS_FRAMED ? `${frameName()} ${withoutParameters(tracking, outerPage())}` : "";
    const data = location.hash.includes("=") ? location.hash : "";
    const query = location.search + data;
    const page = `${frame} ${SITE}${withoutParameters(`${tracking}|lang`, location.search)}${data}`;
    const memoryKey = `pyramid-widget tab ${page}`;
    const changesDaily = /today/i.test(location.search);
    const [navigation] = performance.getEntriesByType("navigation");
    const arrival = {
      site: SITE,
      page: changesDaily ? `${page} ${(/* @__PURE__ */ new Date()).toDateString()}` : page,
      query,
      frame,
      memory: readMemory(memoryKey),
      byLink: !IS_FRAMED && query !== "" && navigation?.type === "navigate",
      finishedLessons: readOldFinishedLessons()
    };
    return { arrival, keepMemory: (memory) => writeSession(memoryKey, memory) };
  }

  // site/dom.ts
  function find(selector) {
    return document.querySelector(selector);
  }

  // site/name-dialog.ts
  function createNameDialog(download2) {
    const dialog = find("#name-dialog");
    const field = find("#player");
    let isWaiting = false;
    function showError(reason) {
      find("#name-error").textContent = reason;
      field.ariaInvalid = reason ? "true" : null;
    }
    find("#name-confirm").onclick = (event) => {
      event.preventDefault();
      if (isWaiting) return;
      isWaiting = true;
      download2(field.value);
    };
    find("#name-cancel").onclick = () => dialog.close();
    field.oninput = () => showError("");
    return {
      open(player) {
        isWaiting = false;
        field.value = player;
        showError("");
        dialog.showModal();
        field.select();
      },
      refuse(reason) {
        isWaiting = false;
        showError(reason);
        field.focus();
      },
      close: () => dialog.close()
    };
  }

  // site/words.ts
  function sentence(words, key, blanks = {}) {
    return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name]));
  }

  // site/bar.ts
  function createSafetyLine(words) {
    const node = find("#safety");
    const mayBeSeparate = mayHaveSeparateStorage();
    let trouble = "";
    let isPersistent = false;
    let hasAskedToPersist = false;
    function text() {
      if (trouble) return `${trouble} ${words.download_to_keep}`;
      const saved = sentence(words, isPersistent ? "saved" : "saved_for_now");
      if (!mayBeSeparate) return saved;
      return `${saved} ${sentence(words, "may_be_separate", { site: location.hostname })}`;
    }
    function draw() {
      if (node.textContent !== text()) node.textContent = text();
      node.classList.toggle("fault", Boolean(trouble));
    }
    async function drawWhenKnown(persistent) {
      isPersistent = await persistent?.catch(() => false) ?? false;
      draw();
    }
    drawWhenKnown(navigator.storage?.persisted());
    return {
      update(stored) {
        trouble = stored.trouble;
        draw();
        if (!stored.hasNewWork || hasAskedToPersist || trouble || isPersistent) return;
        hasAskedToPersist = true;
        drawWhenKnown(navigator.storage?.persist?.());
      }
    };
  }
  function createBar(words, isForLessons, sendOrder) {
    const copyButton = find("#copy");
    const linkField = find("#link");
    const filePicker = find("#picker");
    const safetyLine = createSafetyLine(words);
    const nameDialog = createNameDialog((name) => sendOrder({ type: "download", player: name }));
    let link;
    let player = "";
    let hasMenu = true;
    let isStored = true;
    function showNote(text) {
      find("#note").textContent = text;
    }
    async function copyLink() {
      const address = new URL(`?${link}`, location.href).href;
      try {
        await navigator.clipboard.writeText(address);
        showNote(sentence(words, "copied"));
      } catch {
        linkField.hidden = false;
        linkField.value = address;
        linkField.select();
        showNote(sentence(words, document.execCommand("copy") ? "copied" : "copy_by_hand"));
      }
    }
    function drawButtons() {
      find("#download").hidden = hasMenu && isStored && !isForLessons;
      find("#upload").hidden = hasMenu;
    }
    const download2 = () => nameDialog.open(player);
    const upload = () => filePicker.click();
    const tools = [
      { name: "download", label: sentence(words, "download"), icon: "download", use: download2 },
      { name: "upload", label: sentence(words, "upload"), icon: "upload", use: upload }
    ];
    drawButtons();
    copyButton.onclick = copyLink;
    find("#download").onclick = download2;
    find("#upload").onclick = upload;
    filePicker.onchange = () => {
      for (const file of filePicker.files ?? []) sendOrder({ type: "upload", file });
      filePicker.value = "";
    };
    return {
      tools,
      showNote,
      refuseName: nameDialog.refuse,
      /** Show the buttons and the words that suit a table. */
      suit(table) {
        const isReadOnly = table.options.includes("read_only");
        find("#keeping").hidden = isReadOnly;
        find("#safety").hidden = isReadOnly;
        hasMenu = Object.keys(table.tools).length > 0;
        drawButtons();
      },
      setLink(query) {
        if (link !== void 0 && link !== query) {
          showNote("");
          linkField.hidden = true;
        }
        link = query;
        copyButton.disabled = query === null;
      },
      showStored(stored) {
        player = stored.player;
        isStored = !stored.trouble;
        drawButtons();
        safetyLine.update(stored);
      },
      /** Hand the profile to the browser's downloads. */
      saveFile(file, name) {
        nameDialog.close();
        const anchor = document.createElement("a");
        anchor.href = URL.createObjectURL(file);
        anchor.download = name;
        anchor.click();
      }
    };
  }

  // site/database.ts
  var DATABASE = "pyramid-widget";
  var OBJECT_STORE = "profiles";
  function resultOf(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
  var connection;
  function disconnect() {
    connection?.close();
    connection = void 0;
  }
  async function connect() {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(OBJECT_STORE);
    const database = await resultOf(request);
    database.onversionchange = disconnect;
    database.onclose = disconnect;
    return database;
  }
  async function withStore(site, use) {
    connection ??= await connect();
    try {
      const transaction = connection.transaction(OBJECT_STORE, "readwrite");
      const objects = transaction.objectStore(OBJECT_STORE);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const store = {
        get: (name) => resultOf(objects.get([site, name])),
        put: (name, value2) => objects.put(value2, [site, name])
      };
      const [value] = await Promise.all([use(store), committed]);
      return value;
    } catch (error) {
      disconnect();
      throw error;
    }
  }

  // site/download.ts
  var originalFetch = fetch;
  function fileError(words, key, address, status = 0) {
    const file = address.split("/").at(-1) ?? "";
    return new Error(sentence(words, key, { file, status }));
  }
  async function download(address, words) {
    const response = await originalFetch(address).catch(() => {
      throw fileError(words, "no_connection", address);
    });
    if (!response.ok) throw fileError(words, "http_error", address, response.status);
    const isPage = response.headers.get("Content-Type")?.includes("html");
    if (isPage && !address.endsWith(".html")) throw fileError(words, "page_instead", address);
    return response;
  }

  // src/protocol.ts
  function isAutomatic(action) {
    return action.type === "tick" || action.type === "hello";
  }

  // site/host.ts
  function isSameTable(one, other) {
    const essentials = (table) => JSON.stringify([table.pyramid, table.waste, table.stock, table.moves, table.panel?.progress]);
    return essentials(one) === essentials(other);
  }
  function createHost(mount, kit, element, tools, sendToPython) {
    let snapshot;
    let listener;
    let mounted = new AbortController();
    let isPythonReady = false;
    const earlyActions = [];
    let gameOffset = 0;
    function send(action) {
      if (isPythonReady) {
        sendToPython({ ...action, game: Number(action.game) - gameOffset });
        return;
      }
      earlyActions.push(action);
      if (!isAutomatic(action)) element.dataset.earlyMoves = "";
    }
    function mountTable(table) {
      mounted.abort();
      mounted = new AbortController();
      snapshot = table;
      const host = {
        kit,
        tools,
        snapshot: () => snapshot ?? table,
        send,
        listen(given) {
          listener = given;
        },
        isStarting: () => !isPythonReady
      };
      mount(host, element, mounted.signal);
    }
    function update(table) {
      snapshot = { ...table, game: table.game + gameOffset };
      listener?.changed();
    }
    function showFirst(table) {
      isPythonReady = true;
      if (!snapshot || !isSameTable(snapshot, table)) {
        mountTable(table);
        return;
      }
      gameOffset = snapshot.game - table.game;
      for (const action of earlyActions) send(action);
      update(table);
    }
    return {
      showBeforePython: mountTable,
      showFromPython: (table) => isPythonReady ? update(table) : showFirst(table),
      answer: (answer) => listener?.answered(answer)
    };
  }

  // site/languages.ts
  function languageAndScript(tag) {
    const locale = orNull(() => new Intl.Locale(tag).maximize());
    return locale ? `${locale.language} ${locale.script}` : tag;
  }
  function closestLanguage(given, codes) {
    const tag = given.trim().toLowerCase().replaceAll("_", "-");
    if (codes.includes(tag)) return tag;
    const language = tag.split("-")[0];
    const sameLanguage = codes.filter((code) => code.split("-")[0] === language).sort();
    const sameScript = sameLanguage.find((code) => languageAndScript(code) === languageAndScript(tag));
    return sameScript ?? sameLanguage[0];
  }
  function preferredLanguage(chosen, codes) {
    const tags = [parameters.get("lang") ?? "", chosen ?? "", ...navigator.languages];
    return tags.map((tag) => closestLanguage(tag, codes)).find((code) => code !== void 0);
  }
  async function switchLanguage(code) {
    let address = withoutParameters("lang", location.pathname + location.search);
    try {
      await withStore(SITE, async (store) => store.put("language", code));
    } catch {
      address += `${address.includes("?") ? "&" : "?"}lang=${code}`;
    }
    history.replaceState(null, "", address + location.hash);
    location.reload();
  }

  // site/navigation.ts
  var ENTRIES = {
    puzzle: "puzzle",
    lesson: "course",
    lessons: "course",
    course: "course",
    follow: "follow"
  };
  function currentEntry() {
    const entry = Object.entries(ENTRIES).find(([name]) => parameters.has(name))?.[1];
    return entry ?? (parameters.get("deal")?.trim() === "today" ? "today" : "board");
  }
  function markCurrentEntry() {
    document.querySelector(`nav [data-kind="${currentEntry()}"]`)?.setAttribute("aria-current", "page");
  }
  function addLanguageToLinks(code) {
    for (const link of document.querySelectorAll('a[href^="?"], a[href="./index.html"]')) {
      const separator = link.search ? "&" : "";
      link.search += `${separator}lang=${code}`;
    }
  }

  // site/notice.ts
  function pageState() {
    return find("#table").dataset.state;
  }
  function setPageState(state) {
    const failed = state === "failed";
    find("#table").dataset.state = state;
    find("#board").inert = failed;
    find("#board").ariaHidden = failed ? "true" : null;
    find("#keeping").disabled = state !== "ready";
    find("#notice").hidden = !failed;
  }
  function showNotice(title, reason, wayOut) {
    if (pageState() === "failed") return;
    find("#notice h2").textContent = title;
    find("#notice p").textContent = reason;
    const button = find("#notice button");
    button.hidden = !wayOut;
    button.textContent = wayOut?.label ?? "";
    button.onclick = wayOut?.take ?? null;
    setPageState("failed");
  }

  // site/builds.ts
  var SERVICE_WORKER = "service-worker.js?enableCache=false";
  var STORE_BUILD = "pyramid-widget store";
  function cacheName(site, folder) {
    return `pyramid-widget ${site} ${folder}`;
  }

  // site/offline.ts
  function holdFolder(address) {
    const name = cacheName(SITE, new URL(address).pathname.slice(SITE.length));
    navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {
    })).catch(() => {
    });
  }
  async function storeSite() {
    try {
      const registration = await navigator.serviceWorker.register(SITE + SERVICE_WORKER);
      if (registration.active) await registration.update().catch(() => {
      });
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      const { port1, port2 } = new MessageChannel();
      worker?.postMessage(STORE_BUILD, [port2]);
      const hasBuild = await new Promise((resolve) => {
        port1.onmessage = ({ data }) => resolve(data);
      });
      await navigator.serviceWorker.ready;
      return hasBuild;
    } catch {
      return false;
    }
  }

  // site/reports.ts
  function listenToWorker(worker, name, handle) {
    const channel = orNull(() => new BroadcastChannel(name));
    let handledCount = 0;
    function receive({ data }) {
      if (data.index !== handledCount) return;
      handledCount++;
      data.reports.forEach(handle);
    }
    worker.onmessage = receive;
    if (channel) channel.onmessage = receive;
    return () => {
      worker.onmessage = null;
      channel?.close();
    };
  }

  // site/tables.ts
  var UNKNOWN_WORK = {
    subject: "",
    worked_on: true,
    for_new_tab: false,
    for_link: false
  };
  function editionOf(setup2) {
    return `${setup2.folder}${setup2.language}`;
  }
  async function readCachedTables(store) {
    const tables = await store.get("tables");
    if (tables) return tables;
    const hasProfile = await store.get("stamp");
    return hasProfile ? [UNKNOWN_WORK] : [];
  }
  function hasWorkOn(tables, subject, frame) {
    return tables.some((table) => {
      if (!table.worked_on) return false;
      if (table.subject === UNKNOWN_WORK.subject) return true;
      if (subject.startsWith("board") && table.frame !== frame) return false;
      return table.subject.startsWith(subject);
    });
  }
  function suitsArrival(table, arrival) {
    if (arrival.byLink) return table.for_link;
    if (arrival.memory === null) return table.for_new_tab;
    return arrival.memory === table.memory;
  }
  function cachedTable(setup2, arrival, tables) {
    const index = tables.findIndex((table2) => table2.page === arrival.page);
    const table = tables[index];
    if (!table?.snapshot || table.edition !== editionOf(setup2)) return void 0;
    const isOutOfDate = hasWorkOn(tables.slice(index + 1), table.subject, arrival.frame);
    return !isOutOfDate && suitsArrival(table, arrival) ? { snapshot: table.snapshot } : void 0;
  }
  function preparedKey(setup2, query) {
    const given = [...new URLSearchParams(query.replaceAll("&amp;", "&"))];
    const relevant = given.filter(([name]) => setup2.parameters.includes(name.trim().toLowerCase()));
    return relevant.map(([name, value]) => `${name}=${value}`).join("&");
  }
  async function preparedTable(setup2, arrival, tables) {
    const isReload = !arrival.byLink && arrival.memory !== null;
    const hasDataInFragment = /#.*=/.test(arrival.query);
    if (isReload || hasDataInFragment) return void 0;
    const key = preparedKey(setup2, arrival.query);
    const isFirstGame = !tables.some((table) => table.subject.startsWith("board"));
    const prepared = isFirstGame && setup2.prepared[`first ${key}`] || setup2.prepared[key];
    if (!prepared || hasWorkOn(tables, prepared.subject, arrival.frame)) return void 0;
    const number = prepared.first + Math.floor(Math.random() * prepared.count);
    const response = await download(`${setup2.folder}${setup2.language}/${number}.json`, setup2.words);
    return response.json();
  }
  async function firstTable(setup2, arrival, tables) {
    return cachedTable(setup2, arrival, tables) ?? preparedTable(setup2, arrival, tables);
  }

  // site/page.ts
  var STALLED_MS = 3e4;
  var STORAGE_MS = 1500;
  var SETTLING_MS = 1e3;
  var setup = readSetup();
  var word = (key) => sentence(setup.words, key);
  var reload = () => location.reload();
  function readSetup() {
    const written = JSON.parse(find("#setup").textContent ?? "");
    const absolute = (folder) => new URL(folder, location.href).href;
    return { ...written, folder: absolute(written.folder), pyodide: absolute(written.pyodide) };
  }
  function showFailure(reason, retry = reload) {
    const label = word("retry");
    if (pageState() === "ready") showNotice(word("stopped"), reason, { label, take: reload });
    else showNotice(word("not_started"), `${reason} ${word("causes")}`, { label, take: retry });
  }
  function applyColourScheme() {
    const scheme = parameters.get("scheme");
    const style = document.documentElement.style;
    if (scheme === "light" || scheme === "dark") style.colorScheme = scheme;
    else if (scheme === "auto" || !IS_FRAMED) style.colorScheme = "light dark";
  }
  function readStored() {
    const stored = withStore(SITE, async (store) => ({
      tables: await readCachedTables(store),
      language: await store.get("language")
    }));
    return new Promise((resolve) => {
      stored.then(resolve, () => resolve({ tables: [] }));
      setTimeout(resolve, STORAGE_MS, { tables: [UNKNOWN_WORK] });
    });
  }
  async function translatePage(code) {
    const name = document.querySelector(".embed") ? "embed" : "index";
    const response = await download(`${setup.folder}${code}/${name}.html`, setup.words);
    document.body.innerHTML = await response.text();
    setup = readSetup();
    document.documentElement.lang = code;
    document.title = word("title");
  }
  function focusBoardForTyping() {
    if (parameters.has("follow") && !IS_FRAMED && document.activeElement === document.body)
      find(".pw-root").focus({ preventScroll: true });
  }
  async function prepareForOffline() {
    document.body.toggleAttribute("data-works-offline", await storeSite());
  }
  function createWorker() {
    const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const worker = new Worker(`${setup.folder}worker.js`, { type: "module", name });
    const failed = new Promise((resolve) => worker.addEventListener("error", resolve));
    return { worker, name, failed };
  }
  async function startGame(tables, firstWorker) {
    const { folder, words } = setup;
    const { arrival, keepMemory } = readArrival(setup.tracking);
    const [{ mount }, kit, first] = await Promise.all([
      import(`${folder}board.js`).catch(() => Promise.reject(fileError(words, "not_loaded", "board.js"))),
      download(`${folder}${setup.language}/kit.json`, words).then((response) => response.json()),
      firstTable(setup, arrival, tables)
    ]);
    let worker;
    let stopListening;
    let stallTimer;
    const sendOrder = (order) => worker.postMessage(order);
    const bar = createBar(words, ["course", "puzzle"].includes(currentEntry()), sendOrder);
    const host = createHost(
      mount,
      kit,
      find("#board"),
      bar.tools,
      (action) => sendOrder({ type: "action", action })
    );
    function stopWorker() {
      stopListening();
      worker.terminate();
    }
    function showProgress(share) {
      find("#loading progress").value = share;
      find("#table").toggleAttribute("data-downloading", share > 0);
      clearTimeout(stallTimer);
      if (share < 1) stallTimer = setTimeout(() => showFailure(word("stalled"), tryAgain), STALLED_MS);
    }
    function showTable({ snapshot, link, memory }) {
      clearTimeout(stallTimer);
      if (pageState() !== "ready") setTimeout(prepareForOffline, SETTLING_MS);
      setPageState("ready");
      host.showFromPython(snapshot);
      focusBoardForTyping();
      bar.suit(snapshot);
      bar.setLink(link);
      keepMemory(memory);
    }
    function showBadLink(reason) {
      clearTimeout(stallTimer);
      stopWorker();
      const wayOut = { label: word("new_game"), take: () => location.assign(location.pathname) };
      showNotice(word("bad_link"), reason, wayOut);
      storeSite().then(checkBuild);
    }
    function handleReport(report) {
      switch (report.type) {
        case "progress":
          if (pageState() === "failed") setPageState("loading");
          return showProgress(report.share);
        case "failed":
          stopWorker();
          return showFailure(report.reason, () => checkBuild().then(tryAgain));
        case "refused":
          return showBadLink(report.reason);
        case "table":
          return showTable(report);
        case "answer":
          return host.answer(report.answer);
        case "stored":
          return bar.showStored(report);
        case "note":
          return bar.showNote(report.note);
        case "language":
          return switchLanguage(report.code);
        case "name refused":
          return bar.refuseName(report.reason);
        case "file":
          return bar.saveFile(report.file, report.name);
      }
    }
    function startPython(created) {
      setPageState("loading");
      showProgress(0);
      worker = created.worker;
      created.failed.then(() => showFailure(fileError(words, "not_loaded", "worker.js").message, tryAgain));
      stopListening = listenToWorker(worker, created.name, handleReport);
      sendOrder({ type: "request", request: { ...arrival, setup, shownDeal: first?.deal ?? null } });
    }
    function tryAgain() {
      stopWorker();
      startPython(createWorker());
    }
    startPython(firstWorker);
    if (first) host.showBeforePython(first.snapshot);
    addEventListener("focus", () => {
      if (pageState() === "ready") sendOrder({ type: "catch up" });
    });
    addEventListener("hashchange", () => {
      if (location.hash.includes("=")) reload();
    });
  }
  async function startPage() {
    if (location.protocol === "file:") return showNotice(word("needs_server"), word("not_from_a_file"));
    if (window.origin === "null") return showNotice(word("bad_frame"), word("sandbox"));
    for (const folder of [setup.folder, setup.pyodide]) holdFolder(folder);
    const firstWorker = createWorker();
    const stored = readStored();
    if (!await isCurrent) return;
    const { tables, language } = await stored;
    const code = preferredLanguage(language, Object.keys(setup.languages));
    if (code && code !== setup.language) await translatePage(code);
    markCurrentEntry();
    if (parameters.has("lang")) addLanguageToLinks(setup.language);
    await startGame(tables, firstWorker);
  }
  applyColourScheme();
  if (IS_FRAMED) document.querySelector('link[rel="manifest"]')?.remove();
  startPage().catch((error) => showFailure(error instanceof Error ? error.message : String(error)));
})();
