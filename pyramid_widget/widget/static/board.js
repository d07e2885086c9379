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
  const node = make("button", { type: "button", class: "pw-button", ...attributes }, ...[label].flat());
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
  return node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
}
function onChange(draw) {
  let last;
  return (value) => {
    const key = JSON.stringify(value ?? null);
    if (key === last) return;
    last = key;
    draw(value);
  };
}
function showOpenedFolds(body) {
  body.addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.parentElement;
    if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
    requestAnimationFrame(() => {
      const [inner, outer] = [fold.getBoundingClientRect(), body.getBoundingClientRect()];
      body.scrollTop += Math.max(0, Math.min(inner.top - outer.top, inner.bottom - outer.bottom));
    });
  });
}

// src/cards.ts
var LABEL = /((?:10|[2-9AJQK])[♣♦♥♠])/g;
function createDeck(art, words, isSuitless) {
  const rank = (card) => art.ranks[card.charAt(0)];
  const suitOf = (card) => card && !isSuitless(card) && card.charAt(1) || null;
  const suit = (card) => art.suits[suitOf(card) ?? ""];
  const name = (card) => suit(card) && rank(card) ? words("card", { rank: rank(card)?.name ?? "", suit: suit(card)?.name ?? "" }) : rank(card)?.name ?? words(`the_${card}`);
  const label = (card) => `${rank(card)?.label}${suit(card)?.symbol ?? ""}`;
  const all = Object.keys(art.ranks).flatMap((r) => Object.keys(art.suits).map((s) => r + s));
  const byLabel = new Map(
    all.map((card) => [`${rank(card)?.label}${art.suits[card.charAt(1)]?.symbol}`, card])
  );
  const painted = /* @__PURE__ */ new WeakMap();
  function face(card, { values, small }) {
    const parts = rank(card);
    const halves = small ? [parts?.small] : [values ? parts?.valued : parts?.top, parts?.bottom];
    const pip = (lower) => suit(card)?.pip ?? (lower ? art.no_suit : "");
    return halves.map((half, lower) => `<g>${half?.replaceAll("{pip}", pip(lower))}</g>`).join("");
  }
  function paint(node, card, look = {}) {
    const inside = `<g>${card ? face(card, look) : card === null ? art.back : ""}</g>${art.rings[look.mark ?? ""] ?? ""}`;
    if (painted.get(node) === inside) return;
    painted.set(node, inside);
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${inside}</svg>`;
    setAttributes(node, { "data-suit": suitOf(card), "data-mark": look.mark });
  }
  function chip(card, focusable = false) {
    const look = { class: "pw-chip", "data-chip": card, "data-suit": suitOf(card) };
    const spoken = { role: "img", "aria-label": name(card), ...focusable && { tabindex: 0 } };
    return make("span", { ...look, ...spoken }, label(card));
  }
  function withChips(text, focusable = true) {
    return text.split(LABEL).map((part) => {
      const card = byLabel.get(part);
      return card ? chip(card, focusable) : part;
    });
  }
  return {
    art,
    name,
    /** A spoken label, with the ring that lies on it. */
    marked: (label2, mark) => mark ? `${label2}, ${words(`marked_${mark}`)}` : label2,
    paint,
    chip,
    withChips,
    /** Turns each card's label inside `node` into a chip. */
    addChips(node) {
      const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts) text.replaceWith(...withChips(text.data, !text.parentElement?.closest("a")));
    },
    /** Screen readers say "black heart suit" for ♥, or nothing. */
    spoken: (text) => text.replace(LABEL, (found) => name(byLabel.get(found) ?? "")),
    /** A card that is only to be looked at. */
    picture(card, look = {}) {
      const node = make("span", { class: "pw-card" });
      paint(node, card, look);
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
  const stockOf = (table) => table.stock_at ?? art.corners[0];
  const clearedOf = (table) => table.cleared_at ?? (table.piles.length > 1 ? [(art.width - width) / 2, -height] : art.corners[1]);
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
    const earlier = board.spots.map((spot) => spot.holds(before)).find((held) => held?.[0] === card);
    if (earlier) {
      if (String(earlier[1]) !== String(at)) glideFrom(earlier[1]);
    } else if (before.gone.includes(card)) glideFrom(clearedOf(now));
    else if (card === now.stock_top || !before.waste.includes(card)) {
      ghost(null, at, turning(at, stockOf(now), at, true), GLIDE);
      node.animate(turning(at, stockOf(now), at, false), GLIDE);
    }
  }
  function leave(card, at, before, now) {
    if (now.gone.includes(card)) {
      const end = shift(at, clearedOf(now));
      const frames = [{ transform: "none" }, { transform: end, opacity: 1, offset: 0.8 }];
      ghost(card, at, [...frames, { transform: end, opacity: 0 }], { duration: 480, easing: "ease-in-out" });
    } else if (before.waste.includes(card)) {
      ghost(card, at, turning(at, at, stockOf(now), true), GLIDE);
      ghost(null, at, turning(at, at, stockOf(now), false), GLIDE);
    }
  }
  function deal(table) {
    const dealt = [
      ...board.slots,
      ...board.spots.filter((spot) => !table.stock_at && spot.pile !== void 0)
    ];
    dealt.forEach(({ node, point }, order) => {
      const frames = { transform: [shift(point, stockOf(table)), "none"], opacity: [0, 1] };
      node.animate(frames, { ...GLIDE, delay: order * DEAL_GAP_MS, fill: "backwards" });
    });
  }
  function celebrate(table) {
    const cards = [..."AKQJ"].flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit));
    const from = art.corners[1];
    for (let i = 0; i < CELEBRATION_CARDS; i++) {
      const landing = [i / CELEBRATION_CARDS * art.width - width / 2, table.height + height];
      const peak = [(from[0] + landing[0]) / 2, i % 4 * 30 - 20];
      const frames = [
        { transform: "none", opacity: 0, easing: "ease-out" },
        { transform: `${shift(from, peak)} rotate(${-20 * i}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `${shift(from, landing)} rotate(${-40 * i}deg)`, opacity: 1 }
      ];
      ghost(cards[i * 5 % cards.length] ?? null, from, frames, { duration: 1300, delay: 60 * i });
    }
  }
  return {
    play(before, now) {
      if (wantsStillness()) return;
      if (before.game !== now.game || before.heading.title !== now.heading.title) {
        if (!now.panel && !now.moves) deal(now);
        return;
      }
      for (const { node, holds } of board.spots) {
        const [was, is] = [holds(before), holds(now)];
        if (was?.[0] === is?.[0]) continue;
        for (const running of node.getAnimations()) running.cancel();
        if (is) arrive(node, ...is, before, now);
        if (was && !now.waste.includes(was[0]) && !board.spotOf(was[0])) leave(...was, before, now);
      }
      if (now.ending?.tone === "good" && before.status === "playing" && !before.past) celebrate(now);
    },
    shake(card) {
      const frames = { translate: ["0", "-5%", "5%", "-3%", "0"] };
      if (!wantsStillness()) board.spotOf(card)?.node.animate(frames, 240);
    }
  };
}

// src/announcer.ts
var KEPT_FOR_READERS = 4;
var READING_MS = 6e3;
function createAnnouncer(deck) {
  const message = make("p", { class: "pw-message" });
  const alert = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });
  let timer;
  function announce(text) {
    if (text) log.append(make("p", {}, deck.spoken(text)));
    if (log.childElementCount > KEPT_FOR_READERS) log.firstElementChild?.remove();
  }
  function say(text, refusal = false) {
    clearTimeout(timer);
    message.replaceChildren(...text ? [make("span", {}, ...deck.withChips(text, false))] : []);
    setAttributes(message, { "data-refusal": refusal });
    announce(text);
    if (text) timer = setTimeout(() => say(""), READING_MS + 40 * text.length);
  }
  return { message, alert, log, announce, say, warn: (text) => setText(alert, text) };
}

// src/icons.ts
var ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H9",
  redo: "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H15",
  hint: "M9.5 17.5c0-3.5-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8.5zM10 21h4",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6M9 12h6",
  more: "M4 7h16M4 12h16M4 17h16",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  previous: "M20 12H5m6-6-6 6 6 6",
  cards: "M10 4h9v14h-9zM7 7 3 8l3.5 13 6-1",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5zv14",
  options: "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  chart: "M5 20v-7m7 7V4m7 16V9",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  target: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
  link: "M10 7H8a5 5 0 0 0 0 10h2m4-10h2a5 5 0 0 1 0 10h-2M9 12h6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14m8-14v14",
  step: "m9 5 7 7-7 7",
  "step-back": "m15 5-7 7 7 7",
  eye: "M2 12q10-13 20 0-10 13-20 0zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  question: "M8 8.5a4 4 0 1 1 5.5 3.7Q12 13 12 15m0 4v.1",
  screen: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  erase: "M9 5h11a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9l-6-7zM11.5 9.5l5 5m0-5-5 5",
  close: "m6 6 12 12M18 6 6 18",
  down: "m7 10 5 5 5-5"
};
function icon(name) {
  const node = make("span", { class: "pw-icon", "aria-hidden": "true" });
  node.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name] ?? ""}"/></svg>`;
  return node;
}

// src/shapes.ts
var FAN = ["TH", "JS", "QD", "KC", "AH"];
function createShapes(view) {
  const { deck } = view;
  const strips = make("div", { class: "pw-layer" });
  const arrows = make("div", { class: "pw-layer pw-arrows", role: "img" });
  const fan = make("div", { class: "pw-fan" }, ...FAN.map((card) => deck.picture(card)));
  const prize = make("div", { class: "pw-layer pw-prize", "aria-hidden": "true" }, fan, make("strong"));
  function strip([title, cards, x, y, step, scale, right], marks) {
    const heading = make(
      "span",
      { class: "pw-strip-title", "data-right": right, "aria-hidden": "true" },
      title
    );
    const pictures = cards.map((card, index) => {
      const mark = marks[card];
      const picture = place(deck.picture(card, { mark, small: true }), [x + step * index, y]);
      const name = deck.marked(deck.name(card), mark);
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card });
      return picture;
    });
    const node = make("div", { role: "group", "aria-label": title }, place(heading, [x, y]), ...pictures);
    node.style.setProperty("--scale", String(scale));
    return node;
  }
  const drawStrips = onChange(
    ([all, marks]) => strips.replaceChildren(...all.map((each) => strip(each, marks)))
  );
  const drawArrows = onChange(([all, height]) => {
    const drawn = all.map(
      ([, , colour, line, head]) => deck.art.arrows[colour]?.replaceAll("{line}", line).replace("{head}", head)
    );
    arrows.innerHTML = `<svg viewBox="0 0 ${deck.art.width} ${height}" aria-hidden="true">${drawn.join("")}</svg>`;
    arrows.hidden = !all.length;
  });
  const tellArrows = onChange((words) => {
    setAttributes(arrows, { "aria-label": words });
    view.announce(words);
  });
  return {
    nodes: [strips, arrows, prize],
    draw() {
      const table = view.table();
      drawStrips([table.strips, table.marks]);
      drawArrows([table.arrows, table.height]);
      const told = table.arrows.map(
        ([from, to, colour]) => view.words(`arrow_${colour}`, { source: deck.name(from), target: deck.name(to) })
      );
      tellArrows(told.join(" "));
      prize.hidden = table.ending?.tone !== "good";
      prize.lastElementChild?.setAttribute("data-words", table.ending?.title ?? "");
    }
  };
}

// src/board.ts
var [PILES, FANNED] = [8, 3];
function createBoard(view, selection) {
  const { deck, words } = view;
  const { art } = deck;
  function spot(where, holds, pile) {
    const node2 = make("button", { type: "button", class: "pw-card", hidden: true });
    return { node: node2, point: art.corners[0], where, card: null, holds, pile };
  }
  const space = () => make("span", { class: "pw-space", "aria-hidden": "true" });
  const counted = (name, count) => make("span", {}, make("span", { class: "pw-pile-name" }, `${name} `), make("b", {}, String(count)));
  function createPile(index) {
    const cards = Array.from({ length: FANNED }, (_, place2) => {
      const top = place2 === FANNED - 1;
      const where = ({ piles: piles2 }) => piles2.length > 1 ? words(top ? "pile_top" : "in_pile", { number: index + 1 }) : words(top ? "waste_top" : "in_waste");
      return spot(where, (table) => table.piles[index]?.cards.at(place2 - FANNED) ?? null, index);
    });
    const [empty, under] = [space(), deck.picture(null)];
    const count = button("", () => view.send({ type: "piles" }), {
      class: "pw-count",
      title: words("piles")
    });
    const nodes = [empty, under, ...cards.map(({ node: node2 }) => node2), count];
    const draw = onChange(([pile, several, mark]) => {
      [empty.hidden, under.hidden, count.hidden] = [!pile, !pile?.under, !pile?.label];
      if (!pile) return;
      for (const node2 of nodes) node2.style.setProperty("--scale", String(pile.scale));
      deck.paint(place(empty, pile.point), "", { mark: pile.size ? void 0 : mark });
      if (pile.under) deck.paint(place(under, pile.point), pile.under);
      place(count, pile.label ?? pile.point).replaceChildren(counted(words("waste"), pile.size));
      const which = several ? `, ${words("pile", { number: index + 1 })}` : "";
      setAttributes(count, { "aria-label": `${words("waste")} ${pile.size}${which}` });
    });
    return { cards, nodes, draw };
  }
  const stockTop = spot(
    () => words("stock_top"),
    ({ stock_top, stock_at }) => stock_top && stock_at ? [stock_top, stock_at] : null
  );
  const piles = Array.from({ length: PILES }, (_, index) => createPile(index));
  const slots = art.slots.map(
    (point, slot) => spot(
      () => words("row", { number: (art.rows[slot] ?? 0) + 1 }),
      (table) => table.pyramid[slot] ? [table.pyramid[slot], point] : null
    )
  );
  const spots = [stockTop, ...piles.flatMap((pile) => pile.cards), ...slots];
  const wasteTop = piles[0]?.cards.at(-1);
  const [stockSpace, underStock] = [space(), deck.picture(null)];
  const stock = button("", () => selection.pick("stock"), { "data-stock": true });
  const stockCount = make("span", { class: "pw-count" });
  const cleared = space();
  const clearedLabel = make(
    "span",
    { class: "pw-count pw-pile-name", "aria-hidden": "true" },
    words("cleared")
  );
  const shapes = createShapes(view);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": words("cards") },
    cleared,
    clearedLabel,
    stockSpace,
    underStock,
    stock,
    stockCount,
    stockTop.node,
    ...piles.flatMap((pile) => pile.nodes),
    ...slots.map((slot) => slot.node),
    ...shapes.nodes
  );
  node.style.setProperty("--card-width", String(art.card[0]));
  node.style.setProperty("--card-height", String(art.card[1]));
  function drawSpot(spot2, table, lit) {
    const [card, point] = spot2.holds(table) ?? [null, spot2.point];
    Object.assign(spot2, { card, point });
    place(spot2.node, point);
    setAttributes(spot2.node, { hidden: !card, "data-card": card });
    const mark = card ? table.marks[card] ?? (spot2 === wasteTop ? table.marks.waste : void 0) : void 0;
    deck.paint(spot2.node, card ?? "", { mark, values: view.isOn("show_values") });
    if (!card) return;
    const printed = spot2.node.textContent?.split(" ") ?? [];
    const worth = printed.length > 1 ? `, ${printed.join(" = ")}` : "";
    const free = table.available.includes(card) || table.playable.includes(card);
    const states = [
      words(free ? "available" : "covered"),
      ...lit.includes(card) ? [words("has_move")] : []
    ];
    setAttributes(spot2.node, {
      "aria-label": deck.marked([deck.name(card) + worth, spot2.where(table), ...states].join(", "), mark),
      "aria-pressed": String(selection.selected() === card),
      tabindex: free ? 0 : -1,
      "data-covered": !free,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card)
    });
  }
  const drawStock = onChange(({ stock: count, stock_at, drawn, turn, open, mark }) => {
    for (const node2 of [stockSpace, underStock, stock, stockCount])
      place(node2, stock_at ?? art.corners[0]).hidden = !stock_at;
    if (!stock_at) return;
    const face = make("span", { class: "pw-ring" });
    deck.paint(face, count ? null : "", { mark });
    const empty = turn ? [icon("restart"), words("redeal")] : [words("empty")];
    stock.className = open ? "pw-count pw-draw" : count ? "pw-card" : "pw-space";
    stock.replaceChildren(...open ? [counted(words("draw"), count)] : count ? [face] : [...empty, face]);
    const some = open ? "open_draw_label" : drawn > 1 ? "draw_many_label" : "draw_label";
    const none = turn ? "redeal_label" : "empty_label";
    const label = words(count ? some : none, { count, drawn });
    setAttributes(stock, { "aria-label": deck.marked(label, mark), "data-mark": mark });
    stockCount.replaceChildren(counted(words("stock"), count));
    stockCount.hidden = open;
    underStock.hidden = count < 2;
  });
  function litCards(table) {
    const selected = selection.selected();
    if (!view.isOn("show_partners")) return [];
    return selected ? selection.partners(selected) : table.removals.flat();
  }
  return {
    node,
    spots,
    slots,
    stock,
    spotOf: (card) => spots.find((spot2) => spot2.card === card),
    /** Points out a card that a text names or, if it is out of sight, the pile that it is in. */
    find(card) {
      for (const found of node.querySelectorAll("[data-found]")) found.removeAttribute("data-found");
      if (!card) return;
      const table = view.table();
      const owners = table.piles.flatMap(({ size }, at) => Array(size).fill(at)).toReversed();
      const buried = piles[owners[table.waste.indexOf(card)] ?? -1];
      const pile = buried ? buried.cards.at(-1)?.node : table.gone.includes(card) ? cleared : stock;
      (node.querySelector(`[data-card="${card}"]`) ?? pile)?.setAttribute("data-found", "");
    },
    draw() {
      const table = view.table();
      const lit = litCards(table);
      for (const spot2 of spots) drawSpot(spot2, table, lit);
      const { stock: stock2, stock_at, drawn, turn, marks, cleared_at } = table;
      drawStock({ stock: stock2, stock_at, drawn, turn, open: Boolean(table.stock_top), mark: marks.stock });
      piles.forEach((pile, at) => {
        pile.draw([table.piles[at], table.piles.length > 1, at ? void 0 : marks.waste]);
      });
      setText(cleared, String(table.gone.length));
      for (const node2 of [cleared, clearedLabel])
        place(node2, cleared_at ?? art.corners[1]).hidden = !cleared_at;
      shapes.draw();
    }
  };
}

// src/controls.ts
var FOLDED = ["practice", "spoilers"];
function createControls(view, host, toggleMenu) {
  const { words } = view;
  const face = (picture, label) => [icon(picture), make("span", {}, label)];
  function control({ name, label, icon: picture }) {
    const press = (event) => name === "new" && event.detail > 1 || view.send({ type: name });
    return button(face(picture, label), press, { class: "pw-tool", "data-tool": name });
  }
  const controls = view.kit.controls.map((each) => ({ ...each, node: control(each) }));
  const at = (place2) => controls.filter((each) => each.place === place2).map((each) => each.node);
  const more = button(face("more", words("more")), toggleMenu, { class: "pw-tool", "data-menu": true });
  const bar = make(
    "div",
    { class: "pw-bar", role: "group", "aria-label": words("controls") },
    ...at("bar"),
    more
  );
  const isFull = () => host.matches(":fullscreen");
  const full = button(
    face("screen", ""),
    () => {
      toggleMenu();
      void (isFull() ? document.exitFullscreen() : host.requestFullscreen());
    },
    { class: "pw-tool", hidden: !document.fullscreenEnabled }
  );
  host.addEventListener("fullscreenchange", view.redraw);
  const part = (...tools) => make("div", { class: "pw-part" }, ...tools);
  const folds = FOLDED.map((place2) => {
    const summary = make("summary", { tabindex: 0 }, words(`part_${place2}`), icon("down"));
    const fold = make("details", { class: "pw-why" }, summary, part(...at(place2)));
    fold.addEventListener("toggle", () => fold.open && fold.scrollIntoView({ block: "nearest" }));
    return fold;
  });
  return {
    bar,
    more,
    menu: make("div", { class: "pw-menu" }, part(...at("menu"), full), ...folds),
    draw(menuOpen) {
      const { tools } = view.table();
      for (const { name, node } of controls)
        setAttributes(node, { hidden: !(name in tools), "aria-disabled": String(!tools[name]) });
      for (const fold of folds) fold.hidden = !fold.querySelector("button:not([hidden])");
      setAttributes(more, { "aria-expanded": String(menuOpen) });
      setText(full.lastElementChild, words(isFull() ? "leave_full_screen" : "full_screen"));
      bar.hidden = !Object.keys(tools).length;
    }
  };
}

// src/editor.ts
function createEditor(view) {
  const { deck, words } = view;
  const node = make("div", { class: "pw-table pw-editor", role: "group", "aria-label": words("cards") });
  node.style.setProperty("--card-width", String(deck.art.card[0]));
  node.style.setProperty("--card-height", String(deck.art.card[1]));
  const spots = [];
  function addSpot(at) {
    const card = button("", () => {
      const { part, index } = view.table().places[at];
      view.send({ type: "place", part, index });
    });
    const caption = make("span", { class: "pw-count", "aria-hidden": "true" });
    spots.push({ card, caption });
    node.append(card, caption);
    return { card, caption };
  }
  function drawPlace(given, at) {
    const { card, caption } = spots[at] ?? addSpot(at);
    for (const each of [card, caption]) place(each, [given.x, given.y]);
    card.style.setProperty("--scale", String(given.scale));
    deck.paint(card, given.card);
    setAttributes(card, {
      class: given.card ? "pw-card" : "pw-space",
      "aria-label": `${given.name}, ${given.card ? deck.name(given.card) : words("empty")}`,
      "aria-current": given.in_hand && "true",
      "data-covered": given.covered,
      // The arrow keys go through the rest.
      tabindex: given.caption || given.in_hand ? 0 : -1
    });
    setText(caption, given.caption);
    caption.hidden = !given.caption;
  }
  return {
    node,
    draw() {
      const { places } = view.table();
      for (const { card, caption } of spots.splice(places.length))
        for (const n of [card, caption]) n.remove();
      places.forEach(drawPlace);
    },
    /** Text that is pasted anywhere on the board. Browsers differ in where they send it. */
    bind(root, signal) {
      const pasted = (event) => {
        if (!view.table().places.length || !focusedIn(root)) return;
        event.preventDefault();
        event.stopPropagation();
        view.send({ type: "paste", text: event.clipboardData?.getData("text") ?? "" });
      };
      document.addEventListener("paste", pasted, { signal, capture: true });
    }
  };
}
function createPasteField(view) {
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const node = make("form", { class: "pw-field" }, input);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    view.send({ type: "paste", text: input.value });
    input.value = "";
  });
  return {
    node,
    draw(label) {
      node.hidden = !label;
      setAttributes(input, { placeholder: label, "aria-label": label });
    }
  };
}

// src/fitting.ts
function fit(host, signal) {
  let area = null;
  function measure() {
    if (signal.aborted) return;
    if (!area) {
      area = host.closest(".jp-WindowedPanel-outer");
      if (area) watcher.observe(area);
    }
    host.style.setProperty("--pw-room", `${Math.min(innerHeight, area?.clientHeight || innerHeight)}px`);
  }
  const watcher = new ResizeObserver(() => requestAnimationFrame(measure));
  watcher.observe(host);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => watcher.disconnect());
  measure();
}

// src/heading.ts
function createHeading(view) {
  const title = make("strong");
  const subtitle = make("span", { class: "pw-subtitle" });
  const name = make("span", { class: "pw-name" }, title, " ", subtitle);
  const plain = make("p", { class: "pw-game" });
  const toggle = () => view.send({ type: view.table().sheet?.chooser ? "close" : "choose" });
  const label = view.kit.controls.find((control) => control.name === "choose")?.label;
  const chooser = button([icon("down")], toggle, { class: "pw-game", title: label });
  const fact = (name2, value) => make("span", { class: "pw-fact" }, make("small", {}, name2), " ", value);
  const [pass, points] = [make("b"), make("b")];
  const score = fact(view.words("score"), points);
  const passes = fact(view.words("pass"), pass);
  const node = make("div", { class: "pw-facts" }, plain, chooser, passes, " ", score);
  return {
    node,
    draw() {
      const { heading, tools, pass_label } = view.table();
      chooser.hidden = !tools.choose;
      plain.hidden = !chooser.hidden;
      const holder = chooser.hidden ? plain : chooser;
      if (name.parentElement !== holder) holder.prepend(name);
      setText(title, heading.title);
      setText(subtitle, heading.subtitle);
      passes.hidden = !pass_label;
      setText(pass, pass_label);
      score.hidden = heading.score === null;
      setText(points, heading.score ?? "");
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
function createKeyboard(view, board, selection, sheets) {
  function stops() {
    const { stock_at } = view.table();
    const all = [
      ...stock_at ? [{ node: board.stock, point: stock_at }] : [],
      ...board.spots.filter((spot) => spot.card)
    ];
    return all.sort((a, b) => a.point[1] - b.point[1] || a.point[0] - b.point[0]);
  }
  const playable = () => stops().filter((stop) => stop.node.tabIndex === 0);
  const first = () => playable().find((stop) => stop.node === board.stock) ?? playable()[0];
  function step(from, key) {
    const all = stops();
    const index = all.findIndex((stop) => stop.node === from);
    const here = all[index];
    if (!here) return from.matches(".pw-root") && key.startsWith("Arrow") ? first() : void 0;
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
  function overshoots(event) {
    const { stock, drawn } = view.table();
    return event.repeat && view.pending().filter(({ type }) => type === "stock").length * drawn >= stock;
  }
  function forPanel(event) {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const presses = ["Enter", " "].includes(key) && event.target.matches("button, summary, a");
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey && key === "Enter");
    if (!plain || presses || !sheets.node.hidden || !view.table().panel?.keys.includes(key)) return false;
    if (!event.repeat || key.startsWith("Arrow")) view.send({ type: "key", key });
    event.currentTarget.focus({ preventScroll: true });
    return true;
  }
  function handled(event) {
    const target = event.target;
    if (target.matches(".pw-side input")) return false;
    if (forPanel(event)) return true;
    if (event.key === "Escape") {
      if (!sheets.node.hidden) sheets.close();
      else if (!selection.clear()) view.send({ type: "close" });
      return true;
    }
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) return true;
    if (event.key === "Enter" && event.repeat && target.matches("[data-once]")) return true;
    const next = step(target, event.key);
    if (event.altKey || !next && !sheets.node.hidden) return false;
    const tool = toolFor(event);
    if (next) next.node.focus();
    else if (tool && tool in view.table().tools) {
      const usable = view.table().tools[tool] || view.pending().length > 0 && !event.repeat;
      if (usable && !(event.repeat && tool === "hint")) view.send({ type: tool });
    } else if (event.key.toLowerCase() === "d" && !event.ctrlKey && !event.metaKey) {
      if (!overshoots(event)) selection.pick("stock");
    } else return target === board.stock && event.key === "Enter" && overshoots(event);
    return true;
  }
  return {
    bind(root) {
      root.addEventListener("keydown", (event) => {
        if (event.key === "s" && (event.ctrlKey || event.metaKey)) return passToHost(event);
        event.stopPropagation();
        if (handled(event)) event.preventDefault();
      });
      root.addEventListener("click", ({ detail, target }) => {
        const onTable = target.closest(".pw-stage, .pw-keypad, .pw-footer, [data-tool]");
        if (detail && onTable && sheets.node.hidden && view.table().panel?.keys.length)
          root.focus({ preventScroll: true });
      });
    },
    /** When the focused card or button has gone, the nearest playable card takes the focus. */
    rescueFocus(root, lost) {
      const now = focusedIn(root);
      if (now && now !== lost) return;
      const from = board.spots.find((spot) => spot.node === lost)?.point;
      (((from && nearest(playable(), from)) ?? first())?.node ?? root).focus({ preventScroll: true });
    }
  };
}

// src/buttons.ts
function createButtons(view, kind, press = (key) => view.send({ type: "press", key })) {
  const node = make("div", { class: kind, hidden: true });
  const kept = /* @__PURE__ */ new Map();
  function keep(key, create) {
    const child = kept.get(key) ?? create();
    kept.set(key, child);
    return child;
  }
  function one(given) {
    const { key, label, primary, enabled, done, on, once, detail } = given;
    const click = (event) => event.detail > 1 && "once" in child.dataset || press(key);
    const child = keep(key, () => button("", click, { "data-key": key }));
    const looks = JSON.stringify([label, given.icon, detail]);
    if (child.dataset.looks !== looks) {
      const words = make("span", {}, ...view.deck.withChips(label, false));
      if (detail) words.append(" ", make("small", {}, detail));
      child.replaceChildren(given.icon ? icon(given.icon) : words);
    }
    setAttributes(child, {
      "data-looks": looks,
      "data-primary": primary,
      "data-once": once,
      "data-icon": Boolean(given.icon),
      "data-done": done?.toString(),
      role: on != null && "switch",
      "aria-checked": on?.toString(),
      title: Boolean(given.icon) && label,
      "aria-label": done ? view.words("done", { lesson: label }) : Boolean(given.icon) && label,
      "aria-disabled": String(!enabled || view.isOn("read_only"))
    });
    return child;
  }
  return {
    node,
    draw(buttons) {
      const children = buttons.flatMap((each, index) => {
        const { group } = each;
        if (!group || group === buttons[index - 1]?.group) return [one(each)];
        return [keep(`
${each.key}${group}`, () => make("p", { class: "pw-group" }, group)), one(each)];
      });
      for (const [key, child] of kept) {
        if (children.includes(child)) continue;
        child.remove();
        kept.delete(key);
      }
      children.forEach((child, index) => {
        if (node.children[index] !== child) node.insertBefore(child, node.children[index] ?? null);
      });
      node.hidden = !buttons.length;
    }
  };
}

// src/panel.ts
function createProse(view, kind) {
  const node = make("div", { class: `pw-prose ${kind}` });
  const draw = onChange((html) => {
    node.innerHTML = html;
    view.deck.addChips(node);
  });
  return { node, draw };
}
function createWords(view, kind) {
  const node = make("p", { class: kind });
  return {
    node,
    draw: onChange((text) => node.replaceChildren(...text ? view.deck.withChips(text) : []))
  };
}
function createPanel(view, kind) {
  const texts = {
    title: createWords(view, "pw-title"),
    headline: createWords(view, "pw-headline"),
    text: createWords(view, "pw-text"),
    why: createProse(view, "pw-reason"),
    html: createProse(view, "pw-html"),
    note: createWords(view, "pw-note")
  };
  const names = Object.keys(texts);
  const progress = make("progress", { "aria-label": view.words("progress") });
  const summary = make("summary", { tabindex: 0 }, view.words("why"), icon("down"));
  const why = make("details", { class: "pw-why" }, summary, texts.why.node);
  const figures = make("dl", { class: "pw-figures" });
  const menu = createButtons(view, "pw-list");
  const buttons = createButtons(view, "pw-buttons");
  const paste = createPasteField(view);
  const keypad = createButtons(view, "pw-keypad");
  const playback = createButtons(view, "pw-footer pw-playback");
  const footer = createButtons(view, "pw-footer");
  const node = make(
    "div",
    { class: `pw-panel ${kind}`, role: "group", tabindex: -1, hidden: true },
    texts.title.node,
    progress,
    texts.headline.node,
    texts.text.node,
    why,
    texts.html.node,
    figures,
    menu.node,
    buttons.node,
    paste.node,
    texts.note.node
  );
  summary.addEventListener(
    "click",
    () => view.send({ type: "why", title: shown?.title ?? "", unfolded: !why.open })
  );
  const drawFigures = onChange(
    (all) => figures.replaceChildren(
      ...all.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)))
    )
  );
  let shown = null;
  let focus = "";
  return {
    node,
    footer: make("div", {}, keypad.node, playback.node, footer.node),
    /** The button that Python has just named for the focus, once. */
    wanted() {
      const before = focus;
      focus = shown?.focus ?? "";
      return focus === before ? null : footer.node.querySelector(`[data-key="${focus}"]`);
    },
    /** Gives whether it now says something else. */
    draw(panel) {
      const before = shown;
      shown = panel;
      node.hidden = !panel;
      keypad.draw(panel?.keypad ?? []);
      playback.draw(panel?.playback ?? []);
      footer.draw(panel?.footer ?? []);
      if (!panel) return false;
      const small = Boolean(panel.headline || panel.progress && panel.html);
      setAttributes(node, { "aria-label": panel.title, "data-tone": panel.tone, "data-small-title": small });
      for (const name of names) texts[name].draw(panel[name]);
      const [value, max] = panel.progress ?? [];
      setAttributes(progress, { hidden: !panel.progress, value, max });
      why.hidden = !panel.why;
      if (!view.pending().some(({ type }) => type === "why")) why.open = panel.unfolded;
      drawFigures(panel.figures);
      menu.draw(panel.menu);
      buttons.draw(panel.buttons);
      paste.draw(panel.paste);
      const news = names.filter((name) => name !== "why" && panel[name] && panel[name] !== before?.[name]);
      view.announce(
        news.map((name) => texts[name].node.textContent?.trim().replace(/[^.!?]$/, "$&.")).join(" ")
      );
      return panel.title !== before?.title || panel.headline !== before.headline;
    }
  };
}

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
var BUSY_MS = 300;
var PATIENCE_MS = 4e3;
var isUnasked = (action) => action.type === "tick" || action.type === "hello";
function connect(host, words, listener, signal) {
  const view = Math.random().toString(36).slice(2);
  const waiting = /* @__PURE__ */ new Map();
  const answers = [];
  const pending = () => [...waiting.values()].filter((action) => !isUnasked(action));
  let lastId = 0;
  let timers = [];
  function watch() {
    timers.splice(0).forEach(clearTimeout);
    if (!pending().length || host.starting?.()) listener.busy(false);
    else
      timers = [
        setTimeout(() => listener.busy(true), BUSY_MS),
        setTimeout(() => listener.silent(words("late")), PATIENCE_MS)
      ];
  }
  function settle() {
    while (answers[0] && answers[0].revision <= host.snapshot().revision) {
      const answer = answers.shift();
      const id = answer.id ?? 0;
      const action = waiting.get(id);
      for (const earlier of waiting.keys()) if (earlier <= id) waiting.delete(earlier);
      watch();
      listener.silent("");
      listener.answered(answer, action);
    }
  }
  function receive(answer) {
    if (answer.view !== view) return;
    answers.push(answer);
    settle();
  }
  function changed() {
    listener.changed();
    settle();
  }
  host.listen({ changed, answered: receive }, signal);
  signal.addEventListener("abort", () => timers.forEach(clearTimeout));
  return {
    pending,
    send(action) {
      const id = ++lastId;
      waiting.set(id, action);
      try {
        host.send({ ...action, view, id, game: host.snapshot().game });
      } catch {
        waiting.clear();
        watch();
        listener.silent(words("gone"));
      }
      if (!timers.length) watch();
    }
  };
}

// src/selection.ts
function createSelection(view, refused) {
  let selected = null;
  let early = [];
  const leaving = () => view.pending().flatMap((action) => action.cards ?? []);
  const goesAlone = (card) => view.table().removals.some((c) => c.length === 1 && c[0] === card);
  const isPlayable = (card) => view.table().playable.includes(card);
  const isFaceUp = (card) => [...view.table().pyramid, ...view.table().available].includes(card);
  const partners = (card) => view.table().removals.flatMap((cards) => cards.includes(card) ? cards.filter((c) => c !== card) : []);
  function remove(...cards) {
    selected = null;
    view.send({ type: "remove", cards });
  }
  function hold(card) {
    selected = card;
    view.send({ type: "select", card: card ?? "" });
  }
  function choose(card, tapped) {
    const [partner, rival] = tapped && card !== selected && view.isOn("one_tap") ? partners(card) : [];
    if (!isPlayable(card)) {
      view.send({ type: "select", card });
      refused(card);
    } else if (goesAlone(card)) remove(card);
    else if (selected && partners(selected).includes(card)) remove(selected, card);
    else if (partner && !rival) remove(card, partner);
    else hold(card === selected ? null : card);
  }
  function pick(target, tapped = true) {
    if (leaving().includes(target)) return;
    const unready = target !== "stock" && !isPlayable(target) && leaving().length > 0;
    if (early.length || unready) {
      early.push(target);
    } else if (target === "stock") {
      selected = null;
      view.send({ type: "stock" });
    } else {
      choose(target, tapped);
    }
    view.redraw();
  }
  return {
    pick,
    leaving,
    goesAlone,
    partners,
    selected: () => selected,
    canDrag: isPlayable,
    /** A drop is a click on the dragged card and then on its target. */
    drop(card, target) {
      if (selected !== card) {
        if (selected) hold(null);
        pick(card, false);
      }
      if (target && selected === card) pick(target, false);
    },
    clear() {
      const had = selected;
      early = [];
      if (had) hold(null);
      view.redraw();
      return Boolean(had);
    },
    /** The table has changed. */
    review(newGame) {
      if (newGame) early = [];
      if (selected && (newGame || !isPlayable(selected))) selected = null;
    },
    /** Python has answered. */
    resume() {
      const clicks = early.filter((target) => target === "stock" || isFaceUp(target));
      early = [];
      for (const target of clicks) pick(target);
    }
  };
}

// src/chooser.ts
var labelled = (label, control) => make("label", { class: "pw-field" }, make("span", {}, label), control);
var folded = (title, open, ...parts) => make("details", { class: "pw-why", open }, make("summary", { tabindex: 0 }, title, icon("down")), ...parts);
var radioGroup = (label, kind, choices) => make("div", { role: "radiogroup", class: kind, "aria-label": label }, ...choices.map(({ node }) => node));
function createChooser(view, offer) {
  const { words } = view;
  const chosen = { ...offer.chosen };
  const applies = ({ only_with }) => Object.entries(only_with).every(([name, values]) => values.includes(chosen[name]));
  const isChosen = ({ settings: settings2 }) => settings2.draw === chosen.draw && offer.settings.filter(applies).every(({ name }) => settings2[name] === chosen[name]);
  function choose(changes) {
    Object.assign(chosen, changes);
    complain("");
    draw();
  }
  function radio(group, changes, ...face) {
    const input = make("input", { type: "radio", name: group });
    input.addEventListener("change", () => choose(changes));
    return { input, node: make("label", { class: "pw-choice" }, input, ...face) };
  }
  function menu(field) {
    const options = field.choices.map(
      ([value, name]) => make("option", { value: JSON.stringify(value) }, name)
    );
    const select = make("select", { "aria-label": field.label }, ...options);
    select.addEventListener("change", () => choose({ [field.name]: JSON.parse(select.value) }));
    return { field, select, node: labelled(field.label, select) };
  }
  const games = offer.presets.filter((preset) => preset.game).map((preset) => {
    const picture = make("span");
    picture.innerHTML = preset.picture;
    return { preset, ...radio("game", preset.settings, picture, preset.game) };
  });
  const levels = offer.levels.map(([level2, line]) => ({
    level: level2,
    line,
    ...radio("level", { level: level2 }, level2 ? String(level2) : words("any_level"))
  }));
  const ruleSets = offer.presets.map((preset) => {
    const face = make("span", {}, make("b", {}, preset.title), " ", make("small", {}, preset.line));
    return { preset, ...radio("rules", preset.settings, face) };
  });
  const [fields, settings] = [offer.fields.map(menu), offer.settings.map(menu)];
  const number = make("input", {
    type: "text",
    placeholder: words("any_deal"),
    maxlength: 40,
    autocomplete: "off"
  });
  const [aboutGame, aboutLevel] = [make("p", { class: "pw-note" }), make("p", { class: "pw-note" })];
  const error = make("p", { class: "pw-error", role: "alert" });
  const rules = radioGroup(words("rule_set"), "pw-rule-sets", ruleSets);
  const today = button(words("today"), () => deal("today"));
  function offered(level2) {
    const known = chosen.rows === offer.full_size && offer.presets.find(isChosen)?.levels;
    return level2 === null || !number.value.trim() && (!known || known.includes(level2));
  }
  const level = () => offered(chosen.level) ? chosen.level : null;
  function deal(text) {
    const values = offer.settings.filter(applies).map(({ name }) => [name, chosen[name]]);
    const rest = { draw: chosen.draw, level: level(), challenge: chosen.challenge };
    view.send({
      type: "deal",
      number: text,
      rows: chosen.rows,
      settings: { ...Object.fromEntries(values), ...rest }
    });
  }
  function draw() {
    const preset = offer.presets.find(isChosen);
    for (const game of games) game.input.checked = game.preset.settings.draw === chosen.draw;
    for (const each of levels) {
      each.input.disabled = !offered(each.level);
      each.input.checked = each.level === level();
      if (each.input.checked) setText(aboutLevel, each.line);
    }
    for (const set of ruleSets) {
      set.node.hidden = set.preset.settings.draw !== chosen.draw;
      set.input.checked = set.preset === preset;
    }
    rules.hidden = ruleSets.filter(({ node: node2 }) => !node2.hidden).length < 2;
    for (const { field, select, node: node2 } of [...fields, ...settings]) {
      select.value = JSON.stringify(chosen[field.name]);
      node2.hidden = !applies(field);
    }
    setText(aboutGame, preset?.line ?? words("own_rules"));
    today.hidden = chosen.rows !== offer.full_size;
  }
  function complain(reason) {
    const typed = Boolean(reason && number.value.trim());
    setText(error, reason);
    setAttributes(number, { "aria-invalid": String(typed) });
    if (typed) number.focus();
    if (reason) error.scrollIntoView({ block: "nearest" });
  }
  number.addEventListener("input", () => choose({}));
  const custom = !offer.presets.some(isChosen);
  const node = make(
    "form",
    { class: "pw-chooser" },
    radioGroup(words("which_game"), "pw-tiles", games),
    aboutGame,
    make("p", { class: "pw-group" }, words("level")),
    radioGroup(words("level"), "pw-levels", levels),
    aboutLevel,
    folded(
      words("more_choices"),
      custom || chosen.rows !== offer.full_size || chosen.challenge !== null,
      make(
        "div",
        { class: "pw-fields" },
        ...fields.map((each) => each.node),
        labelled(words("deal_number"), number)
      ),
      make("p", { class: "pw-note" }, words("pysol")),
      rules,
      folded(words("settings"), custom, make("div", { class: "pw-fields" }, ...settings.map((s) => s.node)))
    ),
    error
  );
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    deal(number.value);
  });
  const go = button(words("deal"), (event) => event.detail > 1 || deal(number.value), {
    "data-primary": true
  });
  draw();
  return { node, footer: make("div", { class: "pw-footer" }, today, go), complain };
}

// src/chart.ts
function createChart(view) {
  const { words } = view;
  const plot = make("div", { class: "pw-plot", "aria-hidden": "true" });
  const turn = make("span", { class: "pw-turn" });
  const slider = make("input", { type: "range", min: 0, "aria-label": words("slider") });
  const reading = make("b");
  const node = make(
    "div",
    { class: "pw-chart" },
    make("p", { class: "pw-note" }, words("chance"), " ", reading),
    make("div", {}, plot, turn, slider)
  );
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));
  const drawPlot = onChange((chart) => {
    const last = chart.steps.at(-1) ?? 1;
    const known = chart.steps.flatMap(
      (step, i) => chart.chances[i] == null ? [] : [[step, chart.chances[i]]]
    );
    const line = known.map(([step = 0, chance2 = 0]) => `${step},${100 - chance2}`).join(" ");
    const area = `${known[0]?.[0] ?? 0},100 ${line} ${known.at(-1)?.[0] ?? 0},100`;
    plot.innerHTML = `<svg viewBox="0 0 ${last} 100" preserveAspectRatio="none"><polygon points="${area}"/><polyline points="${line}"/></svg>`;
    const chance = chart.chances[chart.steps.indexOf(chart.turn ?? -1)];
    turn.hidden = chance == null;
    turn.style.left = `${100 * (chart.turn ?? 0) / last}%`;
    turn.style.bottom = `${chance}%`;
    slider.max = String(last);
  });
  return {
    node,
    draw(chart) {
      node.hidden = !chart;
      if (!chart) return;
      const { moves, delay } = view.table();
      drawPlot(chart);
      const chance = chart.chances[chart.steps.indexOf(moves)];
      const share = chance == null ? "" : words("percent", { number: chance });
      setText(reading, delay === null ? share : words("working"));
      setAttributes(node, { "aria-busy": String(delay !== null) });
      setAttributes(slider, {
        "aria-valuetext": `${words("after_move", { number: moves })} ${share}`
      });
      if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = moves;
    }
  };
}

// src/moves.ts
function runsOf(line) {
  const runs = [];
  (line.moves.match(/\S+/g) ?? []).forEach((move, offset) => {
    const index = line.first + offset;
    const last = runs.at(-1);
    if (move === "d" && last?.move === "d" && !line.notes[index] && !line.notes[index - 1]) last.count++;
    else runs.push({ move, first: index, count: 1 });
  });
  return runs;
}
function createMoves(view) {
  const { words } = view;
  const node = make("div", { class: "pw-moves", role: "group", "aria-label": words("the_moves") });
  const seek = (index) => view.send({ type: "seek", index });
  const reviewing = () => Boolean(view.table().panel?.chart);
  let rows = [];
  function row({ move, first, count }, note) {
    const turn = { d: words(count > 1 ? "draws" : "draw", { count }), r: words("redeal") }[move];
    const face = turn ? [turn] : move.split("+").map((card) => view.deck.chip(card));
    const parts = [
      make("small", {}, `${first + 1}`),
      " ",
      ...face,
      ...note ? [" ", make("em", {}, note)] : []
    ];
    return button(parts, () => seek(reviewing() ? first : first + count), {
      class: "pw-move",
      "data-note": note
    });
  }
  const drawRows = onChange((line) => {
    rows = runsOf(line).map((run) => [run, row(run, line.notes[run.first])]);
    node.replaceChildren(...rows.map(([, each]) => each));
    if (!rows.length) node.append(make("p", { class: "pw-note" }, words("no_moves")));
  });
  node.addEventListener("keydown", (event) => {
    const { moves, line } = view.table();
    const [back, on] = [moves - 1, moves + 1];
    const to = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: line?.all }[event.key];
    if (to === void 0) return;
    event.preventDefault();
    seek(to);
  });
  return {
    node,
    draw(line) {
      node.hidden = !line;
      if (!line) return;
      const focused = focusedIn(node);
      drawRows(line);
      const index = view.table().moves - (reviewing() ? 0 : 1);
      const current = rows.find(([run]) => run.first <= index && index < run.first + run.count)?.[1];
      const stop = current ?? rows.at(index < 0 ? 0 : -1)?.[1];
      for (const [, each] of rows)
        setAttributes(each, { "aria-current": each === current && "step", tabindex: each === stop ? 0 : -1 });
      if (focused && focused !== stop) stop?.focus();
    }
  };
}

// src/partners.ts
var PLACES = { p: "pyramid", s: "stock", w: "waste" };
function createPartners({ deck, words }) {
  const node = make("div", { class: "pw-partners" });
  function side(cards) {
    const chips = (cards.match(/\S+/g) ?? []).map((text) => {
      const [card, place2] = [text.slice(0, 2), PLACES[text.charAt(2)]];
      const chip = deck.chip(card);
      const name = words(`card_in_${place2}`, { card: deck.name(card) });
      setAttributes(chip, { "data-place": place2, "aria-label": name, title: name });
      return chip;
    });
    return make("span", { class: "pw-side-of-pair" }, ...chips.length ? chips : ["–"]);
  }
  const key = (place2, label) => make("span", {}, make("i", { class: "pw-chip", "data-place": place2 }), label);
  const draw = onChange((rows) => {
    node.hidden = !rows;
    const items = (rows ?? []).map(
      ({ sides, note, short }, index) => make(
        "li",
        { "data-short": short, "aria-label": deck.art.pairs[index] },
        ...sides.map(side),
        make("p", { class: "pw-note" }, ...note ? deck.withChips(note) : [])
      )
    );
    const legend = [key("pyramid", words("in_pyramid")), key("stock", words("in_piles"))];
    node.replaceChildren(make("ul", {}, ...items), make("p", { class: "pw-note pw-legend" }, ...legend));
  });
  return { node, draw };
}

// src/side.ts
var TABS = ["coach", "moves", "partners"];
var closeButton = (view, close) => button([icon("close")], close, { class: "pw-close", "aria-label": view.words("close") });
function createTabs(view) {
  const choose = (name) => view.send({ type: "tab", name });
  const tabs = TABS.map(
    (name) => button(view.words(`tab_${name}`), () => choose(name), { class: "pw-tab", role: "tab" })
  );
  const node = make("div", { class: "pw-tabs", role: "tablist", "aria-label": view.words("panel") }, ...tabs);
  node.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
  return {
    node,
    draw(table) {
      node.hidden = !table.tab;
      tabs.forEach((tab, index) => {
        const chosen = TABS[index] === table.tab;
        const news = index === 0 && !chosen && Boolean(table.panel ?? table.ending);
        setAttributes(tab, { "aria-selected": String(chosen), tabindex: chosen ? 0 : -1, "data-news": news });
      });
    }
  };
}
function createWelcome(view) {
  const { deck, words } = view;
  const told = make("p", { class: "pw-told" });
  const pairs = make("ul", { class: "pw-pairs" }, ...deck.art.pairs.map((pair) => make("li", {}, pair)));
  const title = make("p", { class: "pw-title" }, words("welcome"));
  const how = make("p", { class: "pw-note" });
  const glance = createProse(view, "pw-glance");
  const tell = onChange((news) => told.replaceChildren(...news ? deck.withChips(news, false) : []));
  return {
    node: make("div", { class: "pw-panel pw-welcome" }, title, pairs, glance.node, how, told),
    draw(html, news) {
      title.hidden = pairs.hidden = Boolean(html);
      how.hidden = Boolean(news);
      how.textContent = view.table().stock_at ? `${words("how")} ${words("how_to_draw")}` : words("how");
      glance.draw(html);
      tell(news);
    }
  };
}
function createSide(view) {
  const { words } = view;
  const tabs = createTabs(view);
  const closer = closeButton(view, () => view.send({ type: "close" }));
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const reminder = createPanel(view, "pw-reminder");
  const welcome = createWelcome(view);
  const chart = createChart(view);
  const moves = createMoves(view);
  const partners = createPartners(view);
  const stepper = createButtons(view, "pw-footer", (key) => {
    const { moves: at, line } = view.table();
    view.send(key === "now" || !line ? { type: "close" } : { type: "seek", index: at + Number(key) });
  });
  const coach = make("div", {}, panel.node, ending.node, reminder.node, welcome.node);
  const body = make("div", { class: "pw-body", tabindex: 0 }, coach, chart.node, moves.node, partners.node);
  const feet = make("div", {}, panel.footer, ending.footer);
  const top = make("div", { class: "pw-top" }, tabs.node, closer);
  const node = make("div", { class: "pw-side" }, top, body, feet, stepper.node);
  showOpenedFolds(body);
  const follow = onChange((_place) => {
    const row = moves.node.querySelector('[tabindex="0"]');
    if (!row) return;
    const [line, box] = [row.getBoundingClientRect(), moves.node.getBoundingClientRect()];
    moves.node.scrollTop += Math.max(0, line.bottom - box.bottom) - Math.max(0, box.top - line.top);
  });
  const turn = onChange((_tab) => body.scrollTo(0, 0));
  return {
    node,
    panel: panel.node,
    ending: ending.node,
    /** Gives the button that should now take the focus, if any. */
    draw() {
      const table = view.table();
      const { past, line } = table;
      const tab = table.tab ?? "coach";
      const shown = [table.panel, table.ending, table.reminder].filter((each) => each !== null);
      const reviewing = Boolean(table.panel?.chart);
      tabs.draw(table);
      closer.hidden = !shown.some((each) => each.closable) || view.isOn("read_only");
      node.hidden = !(table.tab || shown.length);
      setAttributes(node, { "data-tabs": Boolean(table.tab), "data-tab": tab, "data-reviewing": reviewing });
      setAttributes(body, { role: table.tab ? "tabpanel" : "group", "aria-label": words(`tab_${tab}`) });
      coach.hidden = tab !== "coach";
      feet.hidden = coach.hidden && !reviewing;
      if ([panel.draw(table.panel), ending.draw(table.ending)].includes(true) && !coach.hidden)
        body.scrollTo(0, 0);
      reminder.draw(table.reminder);
      welcome.node.hidden = shown.length > 0;
      welcome.draw(
        table.glance,
        past ? words("looking_back", { number: table.moves }) : table.moves ? table.told : ""
      );
      chart.draw(tab === "partners" ? null : table.panel?.chart ?? null);
      moves.draw(tab === "partners" ? null : line);
      partners.draw(table.partners);
      const steps = [
        { key: "-1", label: words("earlier"), icon: "step-back", enabled: table.moves > 0 },
        { key: "now", label: words("back_to_game"), primary: true, enabled: past },
        { key: "1", label: words("later"), icon: "step", enabled: past }
      ];
      stepper.draw(reviewing ? [] : line ? steps : past ? steps.slice(1, 2) : []);
      turn(tab);
      follow([tab, table.moves, table.panel?.text]);
      return panel.wanted();
    }
  };
}

// src/sheets.ts
function createSheets(view, { menu, more }) {
  const title = make("strong");
  const panel = createPanel(view, "pw-sheet-panel");
  const body = make(
    "div",
    { class: "pw-body", tabindex: 0, role: "group", "aria-label": view.words("contents") },
    menu,
    panel.node
  );
  const top = make("div", { class: "pw-top" }, title, closeButton(view, close));
  const node = make(
    "div",
    { class: "pw-sheet", role: "dialog", tabindex: -1, hidden: true },
    top,
    body,
    panel.footer
  );
  showOpenedFolds(body);
  let menuOpen = false;
  let form = null;
  let opener = null;
  let shown = "";
  const drawForm = onChange((chooser) => {
    form?.node.remove();
    form?.footer.remove();
    form = chooser && createChooser(view, chooser);
    if (!form) return;
    body.append(form.node);
    node.append(form.footer);
  });
  function showMenu(open) {
    if (view.table().sheet) view.send({ type: "close" });
    menuOpen = open;
    view.redraw();
  }
  function close() {
    showMenu(false);
  }
  return {
    node,
    close,
    isMenu: () => menuOpen,
    toggleMenu: () => showMenu(!menuOpen),
    closeMenu() {
      menuOpen = false;
    },
    /** Gives whether a form was there to show the complaint. */
    complain(words) {
      form?.complain(words);
      return Boolean(form);
    },
    /** `active` is what had the focus, if that was in this board. */
    draw(active) {
      menuOpen &&= Object.keys(view.table().tools).length > 0;
      const sheet = menuOpen ? null : view.table().sheet;
      const name = menuOpen ? view.words("menu") : sheet?.title ?? "";
      const held = focusedIn(node);
      if (name && !shown) opener = menuOpen ? more : active;
      node.hidden = !name;
      menu.hidden = !menuOpen;
      drawForm(sheet?.chooser ?? null);
      panel.draw(form ? null : sheet);
      setText(title, name);
      setAttributes(node, { "aria-label": name });
      if (name === shown) return;
      shown = name;
      body.scrollTo(0, 0);
      if (name && active) node.focus({ preventScroll: true });
      else if (held && opener && isShown(opener)) opener.focus({ preventScroll: true });
    }
  };
}

// src/words.ts
function wordsOf(kit) {
  return (key, blanks = {}) => (kit.words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name] ?? ""));
}

// src/mount.ts
function mount(host, el, signal) {
  const { kit } = host;
  const words = wordsOf(kit);
  const deck = createDeck(kit.art, words, (card) => host.snapshot().suitless.includes(card));
  const announcer = createAnnouncer(deck);
  const link = connect(
    host,
    words,
    { changed: tableChanged, answered, busy, silent: announcer.warn },
    signal
  );
  let still = Boolean(host.exported);
  const asPicture = { tools: {}, tab: null, sheet: null, notice: words("picture") };
  const read = () => ({ ...host.snapshot(), ...still && asPicture });
  let table = read();
  let echoed = `${table.game} ${table.moves}`;
  let ticker;
  const isOn = (option) => table.options.includes(option);
  const { announce } = announcer;
  const view = { kit, deck, words, table: () => table, isOn, ...link, send, announce, redraw };
  const selection = createSelection(view, (card) => animation.shake(card));
  const board = createBoard(view, selection);
  const editor = createEditor(view);
  const animation = createAnimation(board, deck);
  const heading = createHeading(view);
  const controls = createControls(view, el, () => sheets.toggleMenu());
  const sheets = createSheets(view, controls);
  const side = createSide(view);
  const keyboard = createKeyboard(view, board, selection, sheets);
  const caption = createProse(view, "pw-caption");
  const notice = make("p", { class: "pw-notice", role: "status" });
  const working = make("p", { class: "pw-busy", role: "status" });
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": words("game"), lang: kit.language, tabindex: -1 },
    make("div", { class: "pw-felt" }),
    make("div", { class: "pw-head" }, heading.node, working, announcer.message, announcer.alert),
    make("div", { class: "pw-stage" }, board.node, editor.node),
    make("div", { class: "pw-lines" }, notice, caption.node),
    controls.bar,
    side.node,
    sheets.node,
    announcer.log
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  root.style.setProperty("--width", String(deck.art.width));
  setAttributes(caption.node, { "aria-live": "polite" });
  el.classList.add("pw-host");
  el.append(root);
  fit(el, signal);
  bindPointer(board, selection);
  board.node.addEventListener("click", (event) => event.target === board.node && selection.clear());
  keyboard.bind(root);
  editor.bind(root, signal);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => board.find(target.dataset.chip ?? null));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => board.find(null));
  function send(action) {
    if (still) return;
    link.send(action);
    setAttributes(root, { "data-waiting": link.pending().length > 0 });
  }
  function redraw() {
    const focused = focusedIn(root);
    const ended = table.ending && table.status !== "playing" && side.ending.hidden;
    root.style.setProperty("--height", String(table.height));
    board.draw();
    editor.draw();
    [board.node.hidden, editor.node.hidden] = [table.places.length > 0, !table.places.length];
    heading.draw();
    caption.draw(table.caption);
    setAttributes(caption.node, { tabindex: table.caption ? 0 : null });
    setText(notice, table.notice);
    const wanted = side.draw();
    controls.draw(sheets.isMenu());
    sheets.draw(focused);
    setAttributes(root, {
      "data-four-colour": view.isOn("four_colour"),
      "data-locked": still || !table.playable.length,
      "data-still": still,
      "data-moves": table.moves,
      "data-bare": side.node.hidden && sheets.node.hidden,
      "data-waiting": link.pending().length > 0
    });
    if (!focused) return;
    (ended ? side.ending : wanted)?.focus({ preventScroll: true });
    const now = focusedIn(root);
    if (now && isShown(now)) return;
    if (!sheets.node.hidden) sheets.node.focus({ preventScroll: true });
    else if (!board.node.contains(focused) && isShown(side.panel)) side.panel.focus({ preventScroll: true });
    else keyboard.rescueFocus(root, now ?? focused);
  }
  function tableChanged() {
    const before = table;
    table = read();
    const newGame = table.game !== before.game;
    selection.review(newGame);
    if (newGame || table.moves !== before.moves || table.told !== before.told) {
      announcer.say("");
      announcer.announce(table.told);
    }
    redraw();
    animation.play(before, table);
    keepTime();
  }
  function keepTime() {
    const { delay, revision } = table;
    clearTimeout(ticker);
    if (delay !== null) ticker = setTimeout(() => send({ type: "tick", revision }), delay * 1e3);
  }
  function busy(slow) {
    setText(working, slow ? words("thinking") : "");
    setAttributes(side.node, { "aria-busy": slow && "true" });
  }
  function answered({ say, error }, action) {
    if (still) {
      still = false;
      tableChanged();
    }
    if (error) {
      if (!(action?.type === "deal" && sheets.complain(error))) announcer.say(error, true);
    } else if (action && !isUnasked(action)) {
      announcer.say(action.type === "select" ? "" : say);
      if (action.type === "select") announcer.announce(say);
      if (action.type in table.tools) sheets.closeMenu();
    }
    selection.resume();
    redraw();
    echo();
  }
  function echo() {
    const now = `${table.game} ${table.moves}`;
    if (now === echoed || table.past || link.pending().length) return;
    echoed = now;
    host.moved?.();
  }
  signal.addEventListener("abort", () => {
    clearTimeout(ticker);
    root.remove();
  });
  redraw();
  link.send({ type: "hello" });
  keepTime();
}

// src/main.ts
var STORED_STATE = 'script[type="application/vnd.jupyter.widget-state+json"]';
function hostOf(model, el) {
  const snapshot = () => JSON.parse(model.get("_table"));
  return {
    kit: model.get("_kit"),
    snapshot,
    send: (message) => model.send(message),
    listen({ changed, answered }, signal) {
      model.on("change:_table", changed);
      model.on("msg:custom", answered);
      signal.addEventListener("abort", () => {
        model.off("change:_table", changed);
        model.off("msg:custom", answered);
      });
    },
    // marimo reruns the cells that read a board only when the browser sets a trait.
    moved() {
      model.set("_echo", snapshot().revision);
      model.save_changes();
    },
    exported: Boolean(el.ownerDocument.querySelector(STORED_STATE))
  };
}
var main_default = {
  render({ model, el }) {
    let life = new AbortController();
    function remount() {
      const focused = el.matches(":focus-within");
      life.abort();
      life = new AbortController();
      mount(hostOf(model, el), el, life.signal);
      if (focused) el.querySelector(".pw-root")?.focus({ preventScroll: true });
    }
    remount();
    model.on("change:_kit", remount);
    return () => {
      model.off("change:_kit", remount);
      life.abort();
    };
  }
};
export {
  main_default as default,
  mount
};
