// src/dom.ts
function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === void 0 || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
}
function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  if (node.tabIndex >= 0 || "tabindex" in attributes) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children);
  return node;
}
function button(label, onClick, attributes = {}) {
  const node = make("button", { type: "button", class: "pw-button", ...attributes }, label);
  node.addEventListener("click", (event) => node.getAttribute("aria-disabled") !== "true" && onClick(event));
  return node;
}
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
function focusedIn(root) {
  const active = root.getRootNode().activeElement;
  return active instanceof HTMLElement && root.contains(active) ? active : null;
}
function isShown(node) {
  return node.isConnected && !node.closest("[hidden]");
}
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

// src/cards.ts
function createDeck(art) {
  const rank = (card) => art.ranks[card.charAt(0)];
  const suit = (card) => art.suits[card.charAt(1)];
  const name = (card) => `${rank(card)?.name} of ${suit(card)?.name}`;
  const label = (card) => `${rank(card)?.label}${suit(card)?.symbol}`;
  const all = Object.keys(art.ranks).flatMap((r) => Object.keys(art.suits).map((s) => r + s));
  const names = new Map(all.map((card) => [label(card), name(card)]));
  function face(card) {
    const halves = rank(card)?.halves ?? [];
    return halves.map((half) => `<g>${half.replaceAll("{pip}", suit(card)?.pip ?? "")}</g>`).join("");
  }
  function paint(node, card) {
    const inside = card ? face(card) : art.back;
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${inside}</svg>`;
    setAttributes(node, { "data-suit": card?.charAt(1) });
  }
  return {
    art,
    name,
    label,
    paint,
    value: (card) => rank(card)?.value ?? 0,
    /** Screen readers say "black heart suit" for ♥, or nothing. */
    spoken: (text) => text.replace(/(10|[2-9AJQK])[♣♦♥♠]/g, (found) => names.get(found) ?? found),
    /** A card that is only to be looked at. */
    picture(card) {
      const node = make("span", { class: "pw-card" });
      paint(node, card);
      return node;
    }
  };
}
function place(node, [x, y]) {
  node.style.setProperty("--x", String(x));
  node.style.setProperty("--y", String(y));
  return node;
}

// src/animation.ts
var GLIDE = { duration: 260, easing: "cubic-bezier(.2,.7,.3,1)" };
var DEAL_GAP_MS = 14;
var CELEBRATION_CARDS = 18;
var wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
function createAnimation(board, deck) {
  const { art } = deck;
  const [width, height] = art.card;
  const shift = (from, to) => `translate(${(to[0] - from[0]) / width * 100}%, ${(to[1] - from[1]) / height * 100}%)`;
  function ghost(card, at, frames, timing) {
    const node = place(deck.picture(card), at);
    node.classList.add("pw-ghost");
    board.node.append(node);
    const done = () => node.remove();
    node.animate(frames, { fill: "both", ...timing }).finished.then(done, done);
  }
  function turning(at, from, to, first) {
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return [from, middle, to].map((point, step) => ({
      transform: `${shift(at, point)} scaleX(${step === (first ? 0 : 2) ? 1 : 0})`
    }));
  }
  function arrive(node, card, at, before, now) {
    const glideFrom = (from) => node.animate({ transform: [shift(at, from), "none"], zIndex: [5, 5] }, GLIDE);
    const earlier = board.spots.find((spot) => spot.holds(before) === card);
    if (earlier) glideFrom(earlier.point);
    else if (now.cleared < before.cleared) glideFrom(art.cleared);
    else if (at === art.stock || !before.waste.includes(card)) {
      ghost(null, at, turning(at, art.stock, at, true), GLIDE);
      node.animate(turning(at, art.stock, at, false), GLIDE);
    }
  }
  function leave(card, at, before, now) {
    if (now.cleared > before.cleared) {
      const end = shift(at, art.cleared);
      const frames = [{ transform: "none" }, { transform: end, opacity: 1, offset: 0.8 }];
      ghost(card, at, [...frames, { transform: end, opacity: 0 }], { duration: 480, easing: "ease-in-out" });
    } else if (at === art.waste) {
      ghost(card, at, turning(at, at, art.stock, true), GLIDE);
      ghost(null, at, turning(at, at, art.stock, false), GLIDE);
    }
  }
  function deal() {
    board.spots.slice(2).forEach(({ node, point }, slot) => {
      const frames = { transform: [shift(point, art.stock), "none"], opacity: [0, 1] };
      node.animate(frames, { ...GLIDE, delay: slot * DEAL_GAP_MS, fill: "backwards" });
    });
  }
  function celebrate(table) {
    const cards = [..."AKQJ"].flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit));
    for (let i = 0; i < CELEBRATION_CARDS; i++) {
      const landing = [i / CELEBRATION_CARDS * art.width - width / 2, table.height + height];
      const peak = [(art.cleared[0] + landing[0]) / 2, i % 4 * 30 - 20];
      const frames = [
        { transform: "none", opacity: 0, easing: "ease-out" },
        { transform: `${shift(art.cleared, peak)} rotate(${-20 * i}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `${shift(art.cleared, landing)} rotate(${-40 * i}deg)`, opacity: 1 }
      ];
      ghost(cards[i * 5 % cards.length] ?? null, art.cleared, frames, { duration: 1300, delay: 60 * i });
    }
  }
  return {
    play(before, now) {
      if (wantsStillness()) return;
      if (before.game !== now.game) {
        if (!now.panel) deal();
        return;
      }
      for (const { node, point, holds } of board.spots) {
        const [was, is] = [holds(before), holds(now)];
        if (was === is) continue;
        for (const running of node.getAnimations()) running.cancel();
        if (is) arrive(node, is, point, before, now);
        const stays = was && (now.waste.includes(was) || board.spotOf(was));
        if (was && !stays) leave(was, point, before, now);
      }
      if (now.ending?.tone === "good" && !before.ending && !before.past) celebrate(now);
    },
    shake(card) {
      const frames = { translate: ["0", "-5%", "5%", "-3%", "0"] };
      if (!wantsStillness()) board.spotOf(card)?.node.animate(frames, 240);
    }
  };
}

// src/announcer.ts
var KEPT_FOR_READERS = 4;
function createAnnouncer(deck) {
  const line = make("p", { class: "pw-message" });
  const alert = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });
  function announce(text) {
    if (text) log.append(make("p", {}, deck.spoken(text)));
    if (log.childElementCount > KEPT_FOR_READERS) log.firstElementChild?.remove();
  }
  return {
    node: make("div", { class: "pw-messages" }, alert, line, log),
    announce,
    say(text, refusal = false) {
      setText(line, text);
      setAttributes(line, { "data-refusal": refusal });
      announce(text);
    },
    warn: (text) => setText(alert, text)
  };
}

// src/state.ts
function partnersOf(table, card) {
  return table.removals.filter((cards) => cards.includes(card)).flatMap((c) => c.filter((o) => o !== card));
}
function isFaceUp(table, card) {
  return table.pyramid.includes(card) || table.waste.at(-1) === card || table.stock_top === card;
}
function isPlayable(table, card) {
  return isFaceUp(table, card) && (!(card in table.covered) || partnersOf(table, card).length > 0);
}

// src/board.ts
function createBoard(view, selection, lookThroughWaste) {
  const { deck, model } = view;
  const { art } = deck;
  function spot(point, where, holds) {
    const node2 = place(make("button", { type: "button", class: "pw-card", hidden: true }), point);
    return { node: node2, point, where, card: null, holds };
  }
  const stockTop = spot(art.stock, "top of the stock", (table) => table.stock_top);
  const spots = [
    stockTop,
    spot(art.waste, "top of the waste", (table) => table.waste.at(-1) ?? null),
    ...art.slots.map(
      (point, slot) => spot(point, `row ${(art.rows[slot] ?? 0) + 1}`, (table) => table.pyramid[slot] ?? null)
    )
  ];
  const space = (point) => place(make("span", { class: "pw-space", "aria-hidden": "true" }), point);
  const under = { stock: place(deck.picture(null), art.stock), waste: place(deck.picture(null), art.waste) };
  const stock = place(
    button("", () => selection.pick("stock"), { "data-stock": true }),
    art.stock
  );
  const stockCount = place(make("span", { class: "pw-count" }), art.stock);
  const wasteCount = place(button("", lookThroughWaste, { class: "pw-count" }), art.waste);
  const wasteSpace = space(art.waste);
  const cleared = space(art.cleared);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": "The cards" },
    space(art.stock),
    wasteSpace,
    cleared,
    place(make("span", { class: "pw-count", "aria-hidden": "true" }, "Cleared"), art.cleared),
    under.stock,
    under.waste,
    stock,
    stockCount,
    ...spots.slice(0, 2).map((pile) => pile.node),
    wasteCount,
    ...spots.slice(2).map((slot) => slot.node)
  );
  node.style.setProperty("--card-width", String(art.card[0]));
  node.style.setProperty("--card-height", String(art.card[1]));
  function drawSpot(spot2, table, lit) {
    const card = spot2.holds(table);
    if (card && card !== spot2.card) deck.paint(spot2.node, card);
    spot2.card = card;
    setAttributes(spot2.node, { hidden: !card, "data-card": card });
    if (!card) return;
    const playable = isPlayable(table, card);
    const mark = table.panel?.marks[card];
    const states = [playable ? "available" : "covered", lit.includes(card) && "has a move", mark && "marked"];
    setAttributes(spot2.node, {
      "aria-label": [deck.name(card), spot2.where, ...states.filter(Boolean)].join(", "),
      "aria-pressed": String(selection.selected() === card),
      tabindex: playable ? 0 : -1,
      "data-covered": !playable,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card),
      "data-mark": mark
    });
  }
  function drawStock(table) {
    const look = table.stock_top ? "pw-count pw-draw" : table.stock ? "pw-card" : "pw-space";
    if (stock.className !== look && look === "pw-card") deck.paint(stock, null);
    stock.className = look;
    if (table.stock_top) setText(stock, `Draw ${table.stock}`);
    else if (!table.stock) setText(stock, table.turn ? "Redeal" : "Empty");
    const empty = table.turn ? "Redeal: turn the waste over" : "Empty stock, no redeal";
    setAttributes(stock, {
      "aria-label": table.stock ? `Draw, ${table.stock} left in the stock` : empty,
      "data-redeal": table.turn === "redeal",
      "data-mark": table.panel?.marks.stock
    });
    setText(stockCount, `Stock ${table.stock}`);
    stockCount.hidden = Boolean(table.stock_top);
    under.stock.hidden = table.stock < 2;
  }
  function drawWaste(table) {
    const buried = table.waste.at(-2);
    if (buried) deck.paint(under.waste, buried);
    under.waste.hidden = !buried;
    setText(wasteCount, `Waste ${table.waste.length}`);
    setAttributes(wasteCount, { title: "Look through the waste" });
    const mark = table.panel?.marks.waste;
    setAttributes(wasteSpace, { "data-mark": mark });
    if (mark && spots[1]?.card) spots[1].node.dataset.mark ??= mark;
  }
  function litCards(table) {
    const selected = selection.selected();
    if (!model.get("show_partners") || table.past) return [];
    return selected ? selection.partners(selected) : table.removals.flat();
  }
  return {
    node,
    spots,
    stock,
    wasteCount,
    spotOf: (card) => spots.find((spot2) => spot2.card === card),
    /** How far down the table the cards and the piles' labels reach. */
    lowestEdge: () => Math.max(art.slots[1]?.[1] ?? 0, ...spots.map((s) => s.card ? s.point[1] : 0)) + art.card[1],
    draw() {
      const table = view.table();
      const lit = litCards(table);
      node.style.setProperty("--height", String(table.height));
      for (const spot2 of spots) drawSpot(spot2, table, lit);
      drawStock(table);
      drawWaste(table);
      setText(cleared, String(table.cleared));
    }
  };
}

// src/keyboard.ts
var LETTERS = { u: "undo", r: "redo", h: "hint" };
function nearest(stops, [x, y]) {
  const distance = ({ point }) => Math.hypot(point[0] - x, 3 * (point[1] - y));
  return stops.toSorted((a, b) => distance(a) - distance(b))[0];
}
function passToHost(event) {
  for (const node of event.composedPath()) {
    if (!(node instanceof HTMLElement) || !node.dataset.lmSuppressShortcuts) continue;
    delete node.dataset.lmSuppressShortcuts;
    setTimeout(() => Object.assign(node.dataset, { lmSuppressShortcuts: "true" }));
  }
}
function createKeyboard(view, board, selection, closePanel) {
  const stock = { node: board.stock, point: view.deck.art.stock };
  const stops = () => [stock, ...board.spots.filter((spot) => spot.card)];
  function step(from, key) {
    const all = stops();
    const index = all.findIndex((stop) => stop.node === from);
    const here = all[index];
    if (!here) return from.matches(".pw-root") && key.startsWith("Arrow") ? stock : void 0;
    const rows = (below) => all.filter((s) => (s.point[1] - here.point[1]) * (below ? 1 : -1) > 0);
    const next = {
      ArrowLeft: all.at(index - 1),
      ArrowRight: all[(index + 1) % all.length],
      ArrowUp: nearest(rows(false), here.point) ?? here,
      ArrowDown: nearest(rows(true), here.point) ?? here,
      Home: all[0],
      End: all.at(-1)
    };
    return next[key];
  }
  function toolFor(event) {
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) return LETTERS[key];
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : void 0;
  }
  function handled(event) {
    const target = event.target;
    if (event.key === "Escape") {
      if (!selection.clear()) closePanel();
      return true;
    }
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) return true;
    if (event.altKey || target.matches("select, input[type=text]")) return false;
    const next = step(target, event.key);
    const tool = toolFor(event);
    if (next) next.node.focus();
    else if (tool && tool in view.table().tools) view.send({ type: tool });
    else if (event.key.toLowerCase() === "d" && !event.ctrlKey && !event.metaKey) selection.pick("stock");
    else return false;
    return true;
  }
  return {
    bind(root) {
      root.addEventListener("keydown", (event) => {
        if (event.key === "s" && (event.ctrlKey || event.metaKey)) return passToHost(event);
        event.stopPropagation();
        if (handled(event)) event.preventDefault();
      });
    },
    /** When the focused card or button has gone, the nearest playable card takes the focus. */
    rescueFocus(root, lost) {
      const now = focusedIn(root);
      if (now && now !== lost) return;
      const from = board.spots.find((spot) => spot.node === lost)?.point;
      const playable = stops().filter((stop) => stop.node.tabIndex === 0);
      ((from && nearest(playable, from)) ?? stock).node.focus({ preventScroll: true });
    }
  };
}

// src/panel.ts
function drawButtons(view, row, buttons) {
  const keyed = (key) => [...row.children].find((node) => node.getAttribute("data-key") === key);
  for (const node of [...row.children]) {
    if (!buttons.some(({ key }) => key === node.getAttribute("data-key"))) node.remove();
  }
  buttons.forEach(({ key, label, primary, enabled, done }, index) => {
    const node = keyed(key) ?? button("", () => view.send({ type: "press", key }), { "data-key": key });
    if (row.children[index] !== node) row.insertBefore(node, row.children[index] ?? null);
    setText(node, label);
    setAttributes(node, {
      "data-primary": primary,
      "data-done": done,
      "aria-label": done && `${label}, done`,
      "aria-disabled": String(!enabled || view.model.get("read_only"))
    });
  });
  row.hidden = !buttons.length;
}
function createTimeline(view) {
  const slider = make("input", { type: "range", min: 0, "aria-label": "Moves of the game" });
  const key = (verdict, words) => make("span", { "data-verdict": verdict }, words);
  const legend = make("p", {}, key("w", "Could be won"), key("l", "Could not"));
  const here = make("p", { class: "pw-here" });
  const node = make("div", { class: "pw-timeline" }, slider, legend, here);
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));
  function draw(timeline) {
    node.hidden = !timeline;
    if (!timeline) return;
    const { verdicts, at, label } = timeline;
    const percent = (index) => `${100 * index / verdicts.length}%`;
    const bands = [...verdicts.matchAll(/(.)\1*/g)].map(
      (run) => `var(--pw-verdict-${run[1]}) ${percent(run.index)} ${percent(run.index + run[0].length)}`
    );
    slider.style.background = `linear-gradient(to right, ${bands.join(", ")})`;
    setAttributes(slider, { max: verdicts.length - 1, "aria-valuetext": view.deck.spoken(label) });
    if (here.textContent !== label && here.textContent) view.announce(label);
    setText(here, label);
    if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = at;
  }
  return { node, draw };
}
function panelFrame(kind, close) {
  const title = make("strong", { class: "pw-title" });
  const closer = button("×", close, { class: "pw-close", "aria-label": "Close" });
  const node = make("div", { class: `pw-panel ${kind}`, role: "group", tabindex: -1, hidden: true }, title);
  return { node, title, closer };
}
function createPanel(view, kind) {
  const { node, title, closer } = panelFrame(kind, () => view.send({ type: "close" }));
  const progress = make("progress", { "aria-label": "Progress" });
  const prose = make("div", { class: "pw-prose" });
  const text = make("p", { class: "pw-text" });
  const note = make("p", { class: "pw-note" });
  const timeline = createTimeline(view);
  const menu2 = make("div", { class: "pw-menu" });
  const buttons = make("div", { class: "pw-buttons" });
  node.append(progress, prose, timeline.node, text, menu2, buttons, note, closer);
  let shown = null;
  return {
    node,
    draw(panel) {
      const before = shown;
      shown = panel;
      node.hidden = !panel;
      if (!panel) return;
      setAttributes(node, { "aria-label": panel.title, "data-tone": panel.tone });
      setText(title, panel.title);
      setText(text, panel.text);
      setText(note, panel.note);
      if (panel.html !== before?.html) prose.innerHTML = panel.html;
      const [value, max] = panel.progress ?? [];
      setAttributes(progress, { hidden: !panel.progress, value, max });
      closer.hidden = !panel.closable || view.model.get("read_only");
      timeline.draw(panel.timeline);
      drawButtons(view, menu2, panel.menu);
      drawButtons(view, buttons, panel.buttons);
      const news = [
        panel.title !== before?.title && `${panel.title}.`,
        panel.html !== before?.html && prose.textContent,
        panel.text !== before?.text && panel.text,
        panel.note !== before?.note && panel.note
      ];
      view.announce(news.filter(Boolean).join(" "));
    }
  };
}

// src/piles.ts
function createPiles(view) {
  const node = make("div", { class: "pw-piles", hidden: true });
  let chosen;
  let drawn = "";
  const isOpen = () => chosen ?? Boolean(view.table().lesson);
  function strip(title, cards) {
    const items = cards.map((card) => {
      const picture = view.deck.picture(card);
      const mark = view.table().panel?.marks[card];
      const name = view.deck.name(card) + (mark ? ", marked" : "");
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card, "data-mark": mark });
      return make("li", {}, picture);
    });
    return cards.length ? [make("p", {}, title), make("ul", { "aria-label": title }, ...items)] : [];
  }
  return {
    node,
    toggle() {
      chosen = Boolean(node.hidden);
      view.redraw();
      if (chosen) view.announce([...node.querySelectorAll("p, [role=img]")].map(spoken).join(", "));
    },
    draw() {
      const { waste, coming, stock_top, panel } = view.table();
      const key = JSON.stringify([isOpen(), chosen, waste, coming, panel?.marks]);
      if (key === drawn) return;
      drawn = key;
      const strips = [
        ...strip("Buried in the waste, nearest first", waste.slice(0, -1).reverse()),
        ...strip("Coming from the stock, as seen before", coming.slice(stock_top ? 1 : 0))
      ];
      if (!strips.length && chosen) strips.push(make("p", {}, "No card is buried in the waste."));
      node.replaceChildren(...isOpen() ? strips : []);
      node.hidden = !node.childElementCount;
    }
  };
}
var spoken = (node) => node.getAttribute("aria-label") ?? node.textContent;

// src/pointer.ts
var DRAG_PIXELS = 6;
function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}
function bindPointer(board, selection) {
  let grip = null;
  function target({ spot, card }, event) {
    const held = spot.node.getBoundingClientRect();
    const others = board.spots.filter((other) => other.card && other !== spot).map((other) => ({ card: other.card, box: other.node.getBoundingClientRect() }));
    const tip = new DOMRect(event.clientX, event.clientY, 1, 1);
    const pointed = others.findLast(({ box }) => overlap(box, tip))?.card ?? null;
    if (pointed && selection.canDrag(pointed)) return selection.goesAlone(pointed) ? null : pointed;
    const partners = others.filter((o) => selection.partners(card).includes(o.card) && overlap(o.box, held));
    return partners.sort((a, b) => overlap(b.box, held) - overlap(a.box, held))[0]?.card ?? pointed;
  }
  function putBack({ spot }) {
    spot.node.style.translate = "";
    delete spot.node.dataset.dragging;
  }
  for (const spot of board.spots) {
    const { node } = spot;
    node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary || !spot.card) return;
      grip = { spot, card: spot.card, x: event.clientX, y: event.clientY, dragging: false };
      node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (event) => {
      if (grip?.spot !== spot || !node.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
      const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
      grip.dragging ||= Math.hypot(dx, dy) > DRAG_PIXELS && selection.canDrag(grip.card);
      if (!grip.dragging) return;
      node.dataset.dragging = "";
      node.style.translate = `${dx}px ${dy}px`;
    });
    node.addEventListener("pointerup", (event) => {
      if (grip?.spot !== spot || !grip.dragging || !event.isPrimary) return;
      const slipped = Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < node.offsetWidth / 4;
      const onto = target(grip, event);
      putBack(grip);
      if (slipped) selection.pick(grip.card);
      else selection.drop(grip.card, onto);
    });
    node.addEventListener("touchmove", (event) => grip?.dragging && event.preventDefault(), {
      passive: false
    });
    node.addEventListener("lostpointercapture", () => grip && putBack(grip));
    node.addEventListener("click", (event) => {
      const pressed = event.detail > 0 && grip?.spot === spot ? grip : null;
      const card = pressed?.card ?? spot.card;
      grip = null;
      if (card && !pressed?.dragging) selection.pick(card);
    });
  }
}

// src/protocol.ts
var PATIENCE_MS = 2500;
var GONE = "Python is not running, so the board cannot move. Run the cell again to play.";
var LATE = "No answer from Python yet. If it is busy, your clicks will be played when it is free. If the kernel has stopped, run the cell again.";
function connect(model, listener, signal) {
  const view = Math.random().toString(36).slice(2);
  const waiting = /* @__PURE__ */ new Map();
  const answers = [];
  let lastId = 0;
  let timer;
  function watch() {
    clearTimeout(timer);
    timer = waiting.size ? setTimeout(() => listener.silent(LATE), PATIENCE_MS) : void 0;
  }
  function settle() {
    while (answers[0] && answers[0].revision <= model.get("_table").revision) {
      const { id = 0, error } = answers.shift();
      for (const earlier of waiting.keys()) if (earlier <= id) waiting.delete(earlier);
      watch();
      listener.silent("");
      listener.answered(error);
    }
  }
  function receive(answer) {
    if (answer.view !== view) return;
    answers.push(answer);
    settle();
  }
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    clearTimeout(timer);
  });
  return {
    settle,
    pending: () => [...waiting.values()],
    send(action) {
      const id = ++lastId;
      waiting.set(id, action);
      try {
        model.send({ ...action, view, id, game: model.get("_table").game });
      } catch {
        waiting.clear();
        watch();
        listener.silent(GONE);
      }
      if (timer === void 0) watch();
    }
  };
}

// src/selection.ts
var TOTAL = 13;
function createSelection(view, refused) {
  const { label, value } = view.deck;
  let selected = null;
  let early = [];
  const leaving = () => view.pending().flatMap((action) => action.type === "remove" ? action.cards : []);
  const goesAlone = (card) => view.table().removals.some((c) => c.length === 1 && c[0] === card);
  function remove(...cards) {
    selected = null;
    view.send({ type: "remove", cards });
  }
  function locked() {
    const { past, ending } = view.table();
    if (view.model.get("read_only")) view.say("This board is read-only.", true);
    else if (past) view.say("This is an earlier position. Choose “Try again from here” to play it.", true);
    else if (ending && !view.pending().length) view.say("The game is over.", true);
    else return false;
    return true;
  }
  function choose(card) {
    const table = view.table();
    const other = selected;
    if (!isPlayable(table, card)) {
      view.say(table.covered[card] ?? `${label(card)} has moved, so that click was not played.`, true);
      refused(card);
    } else if (card === other) {
      selected = null;
      view.say(`${label(card)} is no longer selected.`);
    } else if (goesAlone(card)) {
      remove(card);
    } else if (other && value(other) + value(card) === TOTAL) {
      remove(other, card);
    } else {
      selected = card;
      const chosen = `${label(card)} selected: it needs a partner worth ${TOTAL - value(card)}.`;
      const sum = other && `${value(other)} + ${value(card)} is ${value(other) + value(card)}, not ${TOTAL}. `;
      view.say((sum ?? "") + chosen, Boolean(sum));
    }
  }
  function pick(target) {
    if (locked() || leaving().includes(target)) return;
    const unready = target !== "stock" && !isPlayable(view.table(), target) && leaving().length > 0;
    if (early.length || unready) {
      early.push(target);
    } else if (target === "stock") {
      selected = null;
      view.send({ type: "stock" });
    } else {
      choose(target);
    }
    view.redraw();
  }
  return {
    pick,
    leaving,
    goesAlone,
    selected: () => selected,
    canDrag: (card) => isPlayable(view.table(), card) && !view.model.get("read_only") && !view.table().past,
    partners: (card) => partnersOf(view.table(), card),
    /** A drop is a click on the dragged card and then on its target. */
    drop(card, target) {
      selected = null;
      pick(card);
      if (target && selected === card) pick(target);
    },
    clear() {
      const had = selected;
      selected = null;
      early = [];
      if (had) view.say(`${label(had)} is no longer selected.`);
      view.redraw();
      return Boolean(had);
    },
    /** The table has changed. */
    review(newGame) {
      const table = view.table();
      if (newGame) early = [];
      if (selected && (newGame || table.past || table.ending || !isPlayable(table, selected)))
        selected = null;
    },
    /** Python has answered. */
    resume() {
      const clicks = early.filter((target) => target === "stock" || isFaceUp(view.table(), target));
      early = [];
      clicks.forEach(pick);
    }
  };
}

// src/deal-form.ts
var PASSES = Array.from({ length: 9 }, (_, i) => [i + 1, String(i + 1)]);
var SETTINGS = [
  ["passes", "Passes", [...PASSES, [null, "No limit"]]],
  [
    "idle_pass_ends",
    "Idle pass",
    [
      [false, "Play goes on"],
      [true, "Ends the game"]
    ]
  ],
  [
    "cover",
    "Cover",
    [
      ["strict", "Strict"],
      ["overlap", "Overlap pairs"],
      ["half", "Half covered plays"]
    ]
  ],
  [
    "open_stock",
    "Stock",
    [
      [false, "Face down"],
      [true, "Top card open"]
    ]
  ],
  [
    "goal",
    "Goal",
    [
      ["pyramid", "Clear the pyramid"],
      ["deck", "Clear all cards"]
    ]
  ]
];
var field = (label, control) => make("label", { class: "pw-field" }, make("span", {}, label), control);
function menu(label, choices) {
  const options = choices.map(([value, words]) => make("option", { value: JSON.stringify(value) }, words));
  return make("select", { "aria-label": label }, ...options);
}
function createDealForm(view) {
  return (winnableSwitch) => {
    const { presets, settings: current } = view.model.get("_rules");
    const names = [...Object.keys(presets), "custom"];
    const preset = menu(
      "Rule set",
      names.map((name) => [name, capitalised(name)])
    );
    const menus = SETTINGS.map(([key, label, choices]) => ({ key, label, node: menu(label, choices) }));
    const number = make("input", { type: "text", inputmode: "numeric", placeholder: "Any", maxlength: 20 });
    const read = () => Object.fromEntries(menus.map(({ key, node }) => [key, JSON.parse(node.value)]));
    function show(settings) {
      const shown = { ...settings, idle_pass_ends: settings.idle_pass_ends && settings.passes === null };
      for (const { key, node } of menus) {
        node.value = JSON.stringify(shown[key]);
        node.disabled = key === "idle_pass_ends" && shown.passes !== null;
      }
      const fits = (name) => menus.every(({ key }) => presets[name]?.[key] === shown[key]);
      preset.value = JSON.stringify(names.find(fits) ?? "custom");
    }
    preset.addEventListener("change", () => {
      const chosen = presets[JSON.parse(preset.value)];
      if (chosen) show(chosen);
    });
    for (const { node } of menus) node.addEventListener("change", () => show(read()));
    show(current);
    const deal = make("button", { class: "pw-button", "data-primary": true }, "Deal");
    const form = make(
      "form",
      {},
      field("Rule set", preset),
      make("div", { class: "pw-settings" }, ...menus.map(({ label, node }) => field(label, node))),
      field("Deal number", number),
      winnableSwitch,
      make("div", { class: "pw-buttons" }, deal)
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      view.send({ type: "deal", number: number.value, settings: read() });
    });
    return form;
  };
}

// src/sheets.ts
var OPTIONS = {
  show_partners: "Light up partners",
  four_colour: "Four-colour deck",
  guard: "Warn me before a move that throws the game away",
  winnable: "Deal only games that can be won"
};
var KEYS = "Keys: Tab and the arrows move, Enter or Space picks a card, Escape puts it back, D draws, U undoes, R redoes";
function rulesSheet(view) {
  const ranks = Object.values(view.deck.art.ranks).sort((a, b) => a.value - b.value);
  const pairs = ranks.slice(0, 6).map((low, i) => `${low.label} + ${ranks[11 - i]?.label}`);
  return [
    make("p", {}, "Remove pairs that total 13. An Ace is 1, a Jack 11, a Queen 12 and a King 13."),
    make("ul", { class: "pw-pairs" }, ...[...pairs, "K alone"].map((pair) => make("li", {}, pair))),
    make("p", {}, view.model.get("_rules").sentences.join(" ")),
    make("p", { class: "pw-note" }, KEYS + ("hint" in view.table().tools ? ", H gives a hint." : "."))
  ];
}
function recordTable(rows) {
  const line = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, String(cell))));
  const header = line("th", ["Games", "Played", "Won", "Streak", "Best"]);
  const caption = make("caption", {}, "Your record under these rules (best: fewest moves)");
  return make("table", {}, caption, header, ...rows.map((row) => line("td", row)));
}
function createSheets(view) {
  const { node, title, closer } = panelFrame("pw-sheet", () => close());
  const body = make("div");
  const record = make("div", { class: "pw-record" });
  const dealForm = createDealForm(view);
  const boxes = /* @__PURE__ */ new Map();
  node.append(body, closer);
  let open = null;
  let opener = null;
  function switchFor(name) {
    const box = make("input", { type: "checkbox" });
    box.addEventListener("change", () => view.send({ type: "option", name, value: box.checked }));
    boxes.set(name, box);
    return make("label", { class: "pw-switch" }, box, OPTIONS[name]);
  }
  function contents(sheet) {
    if (sheet === "rules") return rulesSheet(view);
    if (sheet === "deal") return [dealForm(switchFor("winnable"))];
    const names = Object.keys(OPTIONS).filter((name) => view.table().options.includes(name));
    return [...names.map(switchFor), record];
  }
  function close() {
    if (!open) return false;
    open = null;
    opener?.focus({ preventScroll: true });
    view.redraw();
    return true;
  }
  return {
    node,
    close,
    current: () => open,
    dismiss() {
      open = null;
    },
    toggle(sheet, from) {
      if (open === sheet) return void close();
      [open, opener] = [sheet, from];
      const rules = `${capitalised(view.model.get("_rules").name)} rules`;
      setText(title, { rules, option: "Options", deal: "Choose a game" }[sheet]);
      node.setAttribute("aria-label", title.textContent ?? "");
      body.replaceChildren(...contents(sheet));
      view.redraw();
      node.focus();
    },
    draw() {
      const table = view.table();
      if (open && !(open in table.tools)) open = null;
      node.hidden = !open;
      if (open === "option") record.replaceChildren(...table.record ? [recordTable(table.record)] : []);
      if (view.pending().some((action) => action.type === "option")) return;
      for (const [name, box] of boxes) box.checked = view.model.get(name);
    }
  };
}

// src/toolbar.ts
var TOOLS = [
  ["undo", "Undo"],
  ["redo", "Redo"],
  ["hint", "Hint"],
  ["new", "New"],
  ["restart", "Restart"],
  ["previous", "Previous game"],
  ["check", "Can this still be won?"],
  ["solution", "Show the solution"]
];
var SHEETS = [
  ["deal", "Choose game"],
  ["rules", "Rules"],
  ["option", "Options"]
];
var ROWS = [
  ["undo", "redo", "hint"],
  ["new", "restart", "previous"],
  ["check", "solution"],
  ["deal", "rules", "option"]
];
function createToolbar(view, sheets) {
  const controls = /* @__PURE__ */ new Map();
  for (const [type, label] of TOOLS) {
    const use = (event) => {
      if (type === "new" && event.detail === 2) return;
      sheets.dismiss();
      view.send({ type });
    };
    controls.set(type, button(label, use, { "data-tool": type }));
  }
  for (const [sheet, label] of SHEETS) {
    const node2 = button(label, () => sheets.toggle(sheet, node2), { "data-tool": sheet });
    controls.set(sheet, node2);
  }
  const rows = ROWS.map((names) => make("div", {}, ...names.flatMap((name) => controls.get(name) ?? [])));
  const node = make("div", { class: "pw-tools", role: "group", "aria-label": "Controls" }, ...rows);
  const heading = make("strong");
  const ruleSet = make("span", { class: "pw-rule-set" });
  const numbers = { Pass: make("b"), Pyramid: make("b"), Moves: make("b") };
  const counts = Object.entries(numbers).map(([name, value]) => make("span", {}, `${name} `, value));
  const facts = make(
    "div",
    { class: "pw-facts" },
    make("p", {}, heading, " ", ruleSet),
    make("p", {}, ...counts)
  );
  return {
    node,
    facts,
    draw() {
      const table = view.table();
      setText(heading, table.title);
      setText(ruleSet, capitalised(view.model.get("_rules").name));
      setText(numbers.Pass, table.pass);
      setText(numbers.Pyramid, String(table.cards_left));
      setText(numbers.Moves, String(table.moves));
      for (const [name, control] of controls) {
        setAttributes(control, {
          hidden: !(name in table.tools),
          "aria-disabled": String(!table.tools[name]),
          "aria-expanded": SHEETS.some(([sheet]) => sheet === name) && String(sheets.current() === name)
        });
      }
      for (const row of rows) row.hidden = !row.querySelector("button:not([hidden])");
      node.hidden = !Object.keys(table.tools).length;
    }
  };
}

// src/main.ts
var SWITCHES = ["read_only", "four_colour", "show_partners", "winnable", "guard"];
function mount(model, el, signal) {
  const deck = createDeck(model.get("_art"));
  const announcer = createAnnouncer(deck);
  const link = connect(model, { answered, silent: announcer.warn }, signal);
  let table = model.get("_table");
  let ticker;
  const view = { model, deck, table: () => table, ...link, ...announcer, redraw };
  const selection = createSelection(view, (card) => animation.shake(card));
  const piles = createPiles(view);
  const board = createBoard(view, selection, piles.toggle);
  const animation = createAnimation(board, deck);
  const sheets = createSheets(view);
  const toolbar = createToolbar(view, sheets);
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const keyboard = createKeyboard(view, board, selection, () => {
    if (!sheets.close() && table.panel?.closable) link.send({ type: "close" });
  });
  const stage = make("div", { class: "pw-stage" }, board.node, ending.node);
  const felt = make("div", { class: "pw-felt" }, toolbar.facts, stage, piles.node);
  felt.style.setProperty("--width", String(deck.art.width));
  const play = make("div", { class: "pw-play" }, felt, announcer.node);
  const controls = [toolbar.node, sheets.node];
  const side = make(
    "div",
    { class: "pw-side" },
    ...table.lesson ? [panel.node, ...controls] : [...controls, panel.node]
  );
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": "Pyramid Solitaire", tabindex: -1 },
    play,
    side
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  el.classList.add("pw-host");
  el.append(root);
  bindPointer(board, selection);
  board.node.addEventListener("click", (event) => event.target === board.node && selection.clear());
  keyboard.bind(root);
  function redraw() {
    const focused = focusedIn(root);
    const ended = table.ending && ending.node.hidden;
    const opened = table.panel && panel.node.hidden;
    board.draw();
    piles.draw();
    sheets.draw();
    toolbar.draw();
    panel.draw(table.panel);
    ending.draw(table.ending);
    ending.node.style.setProperty("--y", String(board.lowestEdge()));
    felt.hidden = Boolean(table.panel?.menu.length);
    side.hidden = toolbar.node.hidden && panel.node.hidden;
    setAttributes(board.wasteCount, { "aria-expanded": String(!piles.node.hidden) });
    setAttributes(root, {
      "data-four-colour": model.get("four_colour"),
      "data-locked": model.get("read_only") || table.past,
      "data-menu": felt.hidden,
      "data-waiting": link.pending().length > 0
    });
    if (focused && ended) ending.node.focus({ preventScroll: true });
    else if (focused && !isShown(focused)) {
      if (!board.node.contains(focused) && table.panel) panel.node.focus({ preventScroll: true });
      else keyboard.rescueFocus(root, focused);
    }
    if (focused && (ended || opened)) (opened ? panel : ending).node.scrollIntoView({ block: "nearest" });
  }
  function tableChanged() {
    const before = table;
    table = model.get("_table");
    const newGame = table.game !== before.game;
    selection.review(newGame);
    const asked = table.panel && !before.panel;
    if (newGame || table.moves !== before.moves || table.told !== before.told) announcer.say(table.told);
    else if (asked) announcer.say("");
    if (newGame || asked) sheets.dismiss();
    redraw();
    animation.play(before, table);
    keepTime();
    link.settle();
  }
  function keepTime() {
    const { panel: panel2, revision } = table;
    clearTimeout(ticker);
    if (panel2?.delay != null)
      ticker = setTimeout(() => link.send({ type: "tick", revision }), panel2.delay * 1e3);
  }
  function answered(error) {
    if (error) announcer.say(error, true);
    selection.resume();
    redraw();
  }
  model.on("change:_table", tableChanged);
  for (const name of SWITCHES) model.on(`change:${name}`, redraw);
  signal.addEventListener("abort", () => {
    clearTimeout(ticker);
    model.off("change:_table", tableChanged);
    for (const name of SWITCHES) model.off(`change:${name}`, redraw);
    root.remove();
  });
  announcer.say(table.told);
  redraw();
  keepTime();
}
var main_default = {
  render({ model, el }) {
    const life = new AbortController();
    mount(model, el, life.signal);
    return () => life.abort();
  }
};
export {
  main_default as default
};
