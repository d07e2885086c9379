// src/dom.ts
function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === void 0 || value === false) node.removeAttribute(name);
    else setAttribute(node, name, value === true ? "" : String(value));
  }
}
function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}
function setVariable(node, name, value) {
  if (node.style.getPropertyValue(name) !== String(value)) node.style.setProperty(name, String(value));
}
function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  if (node.tabIndex >= 0 || "tabindex" in attributes) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children);
  return node;
}
function button(label, onClick, attributes = {}) {
  const children = Array.isArray(label) ? label : [label];
  const node = make("button", { type: "button", class: "pw-button", ...attributes }, ...children);
  node.addEventListener("click", (event) => {
    if (node.getAttribute("aria-disabled") !== "true") onClick(event);
  });
  return node;
}
function isPointerClick(event) {
  return event.detail > 0;
}
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
function focusedIn(root) {
  const active = root.getRootNode().activeElement;
  return active instanceof HTMLElement && root.contains(active) ? active : null;
}
function focusInPlace(node) {
  node.focus({ preventScroll: true });
}
function isShown(node) {
  return node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
}
function whenChanged(draw) {
  let last;
  return (...values) => {
    const current = JSON.stringify(values);
    if (current === last) return;
    last = current;
    draw(...values);
  };
}

// src/cards.ts
var BACK = null;
var NO_CARD = "";
var LABEL = /((?:10|[2-9AJQK])[♣♦♥♠])/g;
function createDeck(art, words, isSuitless) {
  const cardsByLabel = /* @__PURE__ */ new Map();
  for (const [rank, { label }] of Object.entries(art.ranks))
    for (const [suit, { symbol }] of Object.entries(art.suits)) cardsByLabel.set(label + symbol, rank + suit);
  const painted = /* @__PURE__ */ new WeakMap();
  function shownSuit(card) {
    if (!card || isSuitless(card)) return null;
    return card.charAt(1) || null;
  }
  const rankArt = (card) => art.ranks[card.charAt(0)];
  const suitArt = (card) => art.suits[shownSuit(card) ?? ""];
  function name(card) {
    const rank = rankArt(card);
    const suit = suitArt(card);
    if (!rank) return words(`the_${card}`);
    return suit ? words("card", { rank: rank.name, suit: suit.name }) : rank.name;
  }
  function faceSvg(card, look) {
    const rank = rankArt(card);
    const pip = suitArt(card)?.pip;
    const withPip = (part, instead) => `<g>${part?.replaceAll("{pip}", pip ?? instead)}</g>`;
    if (look.small) return withPip(rank?.small, "");
    return withPip(look.values ? rank?.valued : rank?.top, "") + withPip(rank?.bottom, art.no_suit);
  }
  function paint(node, card, look = {}) {
    let picture = "";
    if (card === BACK) picture = art.back;
    else if (card !== NO_CARD) picture = faceSvg(card, look);
    const markup = `<g>${picture}</g>${art.rings[look.mark ?? ""] ?? ""}`;
    if (painted.get(node) === markup) return;
    painted.set(node, markup);
    node.innerHTML = `<svg viewBox="0 0 ${art.card.join(" ")}" aria-hidden="true">${markup}</svg>`;
    setAttributes(node, { "data-suit": shownSuit(card), "data-mark": look.mark });
  }
  function chip(card, { focusable = false } = {}) {
    const attributes = {
      class: "pw-chip",
      "data-chip": card,
      "data-suit": shownSuit(card),
      role: "img",
      "aria-label": name(card)
    };
    const label = `${rankArt(card)?.label}${suitArt(card)?.symbol ?? ""}`;
    return make("span", focusable ? { ...attributes, tabindex: 0 } : attributes, label);
  }
  function withChips(text, { focusable = false } = {}) {
    if (!text) return [];
    return text.split(LABEL).map((part) => {
      const card = cardsByLabel.get(part);
      return card ? chip(card, { focusable }) : part;
    });
  }
  return {
    art,
    name,
    paint,
    chip,
    withChips,
    /** Return a spoken label, followed by the colour of the ring if there is one. */
    withMark(label, mark) {
      return mark ? `${label}, ${words(`marked_${mark}`)}` : label;
    },
    /** Turn each card's label inside a node into a chip. */
    addChips(node) {
      const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts) {
        if (text.parentElement?.closest(".pw-prints pre, .pw-traceback")) continue;
        const isInLink = Boolean(text.parentElement?.closest("a"));
        text.replaceWith(...withChips(text.data, { focusable: !isInLink }));
      }
    },
    /** Return a text with each card's name for its label. Screen readers say "black heart suit" for ♥. */
    withSpokenNames(text) {
      return text.replace(LABEL, (label) => name(cardsByLabel.get(label) ?? ""));
    },
    /** Return a card that is only to be looked at. */
    picture(card, look = {}) {
      const node = make("span", { class: "pw-card" });
      paint(node, card, look);
      return node;
    }
  };
}
function place(node, [x, y]) {
  setVariable(node, "--x", x);
  setVariable(node, "--y", y);
  return node;
}

// src/animation.ts
var GLIDE = { duration: 260, easing: "cubic-bezier(.2,.7,.3,1)" };
var DEAL_GAP_MS = 14;
var CELEBRATION_CARDS = 18;
var TURNING_AWAY = [1, 0, 0];
var TURNING_UP = [0, 0, 1];
var prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
function createAnimation(board, deck) {
  const { art } = deck;
  const [cardWidth, cardHeight] = art.card;
  const [stockCorner, clearedCorner] = art.corners;
  function stockPoint(table) {
    return table.stock_at ?? stockCorner;
  }
  function clearedPoint(table) {
    if (table.cleared_at) return table.cleared_at;
    return table.piles.length > 1 ? [(art.width - cardWidth) / 2, -cardHeight] : clearedCorner;
  }
  function translation(from, to) {
    const across = 100 * (to[0] - from[0]) / cardWidth;
    const down = 100 * (to[1] - from[1]) / cardHeight;
    return `translate(${across}%, ${down}%)`;
  }
  function animateCopy(card, at, frames, timing) {
    const node = place(deck.picture(card), at);
    node.classList.add("pw-ghost");
    board.node.append(node);
    const remove = () => node.remove();
    node.animate(frames, { fill: "both", ...timing }).finished.then(remove, remove);
  }
  function turningFrames(at, from, to, widths) {
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return [from, middle, to].map((point, step) => ({
      transform: `${translation(at, point)} scaleX(${widths[step]})`
    }));
  }
  function moveIn(node, card, at, before, now) {
    const glideFrom = (from) => node.animate({ transform: [translation(at, from), "none"], zIndex: [5, 5] }, GLIDE);
    const earlier = board.spots.map((spot) => spot.cardIn(before)).find((placed) => placed?.[0] === card);
    if (earlier) {
      const [, from] = earlier;
      if (from[0] !== at[0] || from[1] !== at[1]) glideFrom(from);
    } else if (before.gone.includes(card)) {
      glideFrom(clearedPoint(now));
    } else if (card === now.stock_top || !before.waste.includes(card)) {
      animateCopy(null, at, turningFrames(at, stockPoint(now), at, TURNING_AWAY), GLIDE);
      node.animate(turningFrames(at, stockPoint(now), at, TURNING_UP), GLIDE);
    }
  }
  function moveOut(card, at, before, now) {
    if (now.gone.includes(card)) {
      const end = translation(at, clearedPoint(now));
      const frames = [
        { transform: "none" },
        { transform: end, opacity: 1, offset: 0.8 },
        { transform: end, opacity: 0 }
      ];
      animateCopy(card, at, frames, { duration: 480, easing: "ease-in-out" });
    } else if (before.waste.includes(card)) {
      animateCopy(card, at, turningFrames(at, at, stockPoint(now), TURNING_AWAY), GLIDE);
      animateCopy(null, at, turningFrames(at, at, stockPoint(now), TURNING_UP), GLIDE);
    }
  }
  function moveChangedCards(before, now) {
    for (const spot of board.spots) {
      const left = spot.cardIn(before);
      const arrived = spot.cardIn(now);
      if (left?.[0] === arrived?.[0]) continue;
      for (const running of spot.node.getAnimations()) running.cancel();
      if (arrived) moveIn(spot.node, ...arrived, before, now);
      if (!left) continue;
      const [card, point] = left;
      if (!now.waste.includes(card) && !board.spotOf(card)) moveOut(card, point, before, now);
    }
  }
  function deal(table) {
    const spots = table.stock_at ? board.pyramidSpots : [...board.pyramidSpots, ...board.pileSpots];
    spots.forEach(({ node, point }, order) => {
      const frames = { transform: [translation(point, stockPoint(table)), "none"], opacity: [0, 1] };
      node.animate(frames, { ...GLIDE, delay: order * DEAL_GAP_MS, fill: "backwards" });
    });
  }
  function celebrate(table) {
    const cards = [..."AKQJ"].flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit));
    const from = clearedCorner;
    for (let i = 0; i < CELEBRATION_CARDS; i++) {
      const landing = [i / CELEBRATION_CARDS * art.width - cardWidth / 2, table.height + cardHeight];
      const peak = [(from[0] + landing[0]) / 2, i % 4 * 30 - 20];
      const frames = [
        { transform: "none", opacity: 0, easing: "ease-out" },
        { transform: `${translation(from, peak)} rotate(${-20 * i}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `${translation(from, landing)} rotate(${-40 * i}deg)`, opacity: 1 }
      ];
      animateCopy(cards[i * 5 % cards.length] ?? null, from, frames, { duration: 1300, delay: 60 * i });
    }
  }
  return {
    /** Animate the change from one table to the next. */
    play(before, now) {
      if (prefersReducedMotion()) return;
      const isNewGame = before.game !== now.game || before.heading.title !== now.heading.title;
      if (isNewGame) {
        if (!now.panel && !now.moves) deal(now);
        return;
      }
      moveChangedCards(before, now);
      const hasJustWon = now.ending?.tone === "good" && before.status === "playing" && !before.past;
      if (hasJustWon) celebrate(now);
    },
    shake(card) {
      const frames = { translate: ["0", "-5%", "5%", "-3%", "0"] };
      if (!prefersReducedMotion()) board.spotOf(card)?.node.animate(frames, 240);
    }
  };
}

// src/announcer.ts
var MAX_LOG_LINES = 4;
var MESSAGE_MS = 6e3;
var CHARACTER_MS = 40;
function createAnnouncer(deck) {
  const message = make("p", { class: "pw-message" });
  const warning = make("p", { class: "pw-alert", role: "alert" });
  const log = make("div", { class: "pw-spoken", role: "log", "aria-live": "polite" });
  let timer;
  function speak(text) {
    if (text) log.append(make("p", {}, deck.withSpokenNames(text)));
    if (log.childElementCount > MAX_LOG_LINES) log.firstElementChild?.remove();
  }
  function showMessage(text, { isRefusal = false } = {}) {
    clearTimeout(timer);
    message.replaceChildren();
    setAttributes(message, { "data-refusal": isRefusal });
    if (!text) return;
    message.append(make("span", {}, ...deck.withChips(text)));
    speak(text);
    timer = setTimeout(() => showMessage(""), MESSAGE_MS + CHARACTER_MS * text.length);
  }
  return { message, warning, log, speak, showMessage, showWarning: (text) => setText(warning, text) };
}

// src/spots.ts
function createSpot(spokenPlace, cardIn) {
  const node = make("button", { type: "button", class: "pw-card", hidden: true });
  return { node, card: null, point: [0, 0], cardIn, spokenPlace };
}
function createOutline() {
  return make("span", { class: "pw-space", "aria-hidden": "true" });
}
function nameAndCount(name, count) {
  return make("span", {}, make("span", { class: "pw-pile-name" }, `${name} `), make("b", {}, String(count)));
}

// src/pile.ts
var DEPTHS = [2, 1, 0];
function createPile(view, index) {
  const { deck, words } = view;
  const number = index + 1;
  function createSpotAt(depth) {
    function spokenPlace(table) {
      if (table.piles.length > 1) return words(depth ? "in_pile" : "pile_top", { number });
      return words(depth ? "in_waste" : "waste_top");
    }
    return createSpot(spokenPlace, (table) => table.piles[index]?.cards.at(-1 - depth) ?? null);
  }
  const spots = DEPTHS.map(createSpotAt);
  const outline = createOutline();
  const cardBeneath = deck.picture(BACK);
  const count = button("", () => view.send({ type: "piles" }), { class: "pw-count", title: words("piles") });
  const nodes = [outline, cardBeneath, ...spots.map((spot) => spot.node), count];
  const drawPile = whenChanged(
    (pile, isOneOfSeveral, mark) => {
      setAttributes(outline, { hidden: !pile });
      setAttributes(cardBeneath, { hidden: !pile?.under });
      setAttributes(count, { hidden: !pile?.label });
      if (!pile) return;
      for (const node of nodes) setVariable(node, "--scale", pile.scale);
      deck.paint(place(outline, pile.point), NO_CARD, { mark: pile.size ? void 0 : mark });
      if (pile.under) deck.paint(place(cardBeneath, pile.point), pile.under);
      place(count, pile.label ?? pile.point).replaceChildren(nameAndCount(words("waste"), pile.size));
      const which = isOneOfSeveral ? `, ${words("pile", { number })}` : "";
      setAttributes(count, { "aria-label": `${words("waste")} ${pile.size}${which}` });
    }
  );
  return {
    nodes,
    spots,
    top: spots.at(-1),
    /** Draw all but its spots, which the board draws. A mark on the waste goes on the first pile. */
    draw(table) {
      drawPile(table.piles[index], table.piles.length > 1, index === 0 ? table.marks.waste : void 0);
    }
  };
}

// src/shapes.ts
var PRIZE_CARDS = ["TH", "JS", "QD", "KC", "AH"];
function createShapes(view) {
  const { deck } = view;
  const strips = make("div", { class: "pw-layer" });
  const arrows = make("div", { class: "pw-layer pw-arrows", role: "img" });
  const prizeCards = make("div", { class: "pw-fan" }, ...PRIZE_CARDS.map((card) => deck.picture(card)));
  const prizeWords = make("strong");
  const prize = make("div", { class: "pw-layer pw-prize", "aria-hidden": "true" }, prizeCards, prizeWords);
  function createStrip(strip, marks) {
    const [title, cards, x, y, step, scale, isRightAligned] = strip;
    const heading = make(
      "span",
      { class: "pw-strip-title", "data-right": isRightAligned, "aria-hidden": "true" },
      title
    );
    const pictures = cards.map((card, index) => {
      const mark = marks[card];
      const picture = place(deck.picture(card, { mark, small: true }), [x + step * index, y]);
      const name = deck.withMark(deck.name(card), mark);
      setAttributes(picture, { role: "img", "aria-label": name, "data-card": card });
      return picture;
    });
    const node = make("div", { role: "group", "aria-label": title }, place(heading, [x, y]), ...pictures);
    setVariable(node, "--scale", scale);
    return node;
  }
  const drawStrips = whenChanged((all, marks) => {
    strips.replaceChildren(...all.map((strip) => createStrip(strip, marks)));
  });
  const drawArrows = whenChanged((all, height) => {
    const shapes = all.map(
      ([_from, _to, colour, line, head]) => deck.art.arrows[colour]?.replaceAll("{line}", line).replace("{head}", head)
    );
    const viewBox = `0 0 ${deck.art.width} ${height}`;
    arrows.innerHTML = `<svg viewBox="${viewBox}" aria-hidden="true">${shapes.join("")}</svg>`;
    setAttributes(arrows, { hidden: !all.length });
  });
  const describeArrows = whenChanged((description) => {
    setAttributes(arrows, { "aria-label": description });
    view.speak(description);
  });
  return {
    nodes: [strips, arrows, prize],
    draw() {
      const table = view.table();
      drawStrips(table.strips, table.marks);
      drawArrows(table.arrows, table.height);
      const sentences = table.arrows.map(
        ([from, to, colour]) => view.words(`arrow_${colour}`, { source: deck.name(from), target: deck.name(to) })
      );
      describeArrows(sentences.join(" "));
      setAttributes(prize, { hidden: table.ending?.tone !== "good" });
      prizeWords.dataset.words = table.ending?.title ?? "";
    }
  };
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
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5m8-5v5",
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
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  close: "m6 6 12 12M18 6 6 18",
  down: "m7 10 5 5 5-5"
};
function icon(name) {
  const node = make("span", { class: "pw-icon", "aria-hidden": "true" });
  node.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name] ?? ""}"/></svg>`;
  return node;
}

// src/stock.ts
function spokenLabel(stock) {
  if (!stock.count) return stock.canTurn ? "redeal_label" : "empty_label";
  if (stock.isTopFaceUp) return "open_draw_label";
  return stock.cardsPerDraw > 1 ? "draw_many_label" : "draw_label";
}
function drawsLeft(view) {
  const { stock, drawn } = view.table();
  const pendingDraws = view.pending().filter((action) => action.type === "stock").length;
  const drawsInStock = stock ? Math.ceil(stock / drawn) : 0;
  return drawsInStock - pendingDraws;
}
function createStock(view, onClick) {
  const { deck, words } = view;
  const outline = createOutline();
  const cardBeneath = deck.picture(BACK);
  const drawButton = button("", onClick, { "data-stock": true });
  const countLabel = make("span", { class: "pw-count" });
  const nodes = [outline, cardBeneath, drawButton, countLabel];
  function fillButton({ count, canTurn, isTopFaceUp, mark }) {
    const face = make("span", { class: "pw-ring" });
    deck.paint(face, count ? BACK : NO_CARD, { mark });
    if (isTopFaceUp) {
      drawButton.className = "pw-count pw-draw";
      drawButton.replaceChildren(nameAndCount(words("draw"), count));
    } else if (count) {
      drawButton.className = "pw-card";
      drawButton.replaceChildren(face);
    } else {
      const word = make("span", { class: "pw-stock-word" }, words(canTurn ? "redeal" : "empty"));
      drawButton.className = "pw-space";
      drawButton.replaceChildren(icon(canTurn ? "restart" : "close"), word, face);
    }
  }
  const drawStock = whenChanged((stock) => {
    for (const node of nodes) {
      place(node, stock.point ?? deck.art.corners[0]);
      setAttributes(node, { hidden: !stock.point });
    }
    if (!stock.point) return;
    fillButton(stock);
    const label = words(spokenLabel(stock), { count: stock.count, drawn: stock.cardsPerDraw });
    setAttributes(drawButton, { "aria-label": deck.withMark(label, stock.mark), "data-mark": stock.mark });
    countLabel.replaceChildren(nameAndCount(words("stock"), stock.count));
    setAttributes(countLabel, { hidden: stock.isTopFaceUp });
    setAttributes(cardBeneath, { hidden: stock.count < 2 });
  });
  return {
    nodes,
    button: drawButton,
    draw(table) {
      drawStock({
        count: table.stock,
        point: table.stock_at,
        cardsPerDraw: table.drawn,
        canTurn: table.turn !== null,
        isTopFaceUp: table.stock_top !== null,
        mark: table.marks.stock
      });
    }
  };
}

// src/board.ts
var MAX_PILES = 8;
function createBoard(view, selection) {
  const { deck, words } = view;
  const { art } = deck;
  const stock = createStock(view, () => selection.pick("stock"));
  const stockTop = createSpot(
    () => words("stock_top"),
    ({ stock_top, stock_at }) => stock_top && stock_at ? [stock_top, stock_at] : null
  );
  const piles = Array.from({ length: MAX_PILES }, (_, index) => createPile(view, index));
  const pileSpots = piles.flatMap((pile) => pile.spots);
  const pyramidSpots = art.slots.map(
    (point, slot) => createSpot(
      () => words("row", { number: (art.rows[slot] ?? 0) + 1 }),
      (table) => table.pyramid[slot] ? [table.pyramid[slot], point] : null
    )
  );
  const spots = [stockTop, ...pileSpots, ...pyramidSpots];
  const cleared = createOutline();
  const clearedLabel = make(
    "span",
    { class: "pw-count pw-pile-name pw-cleared-name", "aria-hidden": "true" },
    words("cleared")
  );
  const shapes = createShapes(view);
  const node = make(
    "div",
    { class: "pw-table", role: "group", "aria-label": words("cards") },
    cleared,
    clearedLabel,
    ...stock.nodes,
    stockTop.node,
    ...piles.flatMap((pile) => pile.nodes),
    ...pyramidSpots.map((spot) => spot.node),
    ...shapes.nodes
  );
  setVariable(node, "--card-width", art.card[0]);
  setVariable(node, "--card-height", art.card[1]);
  function markOf(card, spot, table) {
    return table.marks[card] ?? (spot === piles[0]?.top ? table.marks.waste : void 0);
  }
  function nameWithValue(card, face) {
    const printed = face.textContent?.split(" ") ?? [];
    return printed.length > 1 ? `${deck.name(card)}, ${printed.join(" = ")}` : deck.name(card);
  }
  function drawSpot(spot, table, lit) {
    const [card, point] = spot.cardIn(table) ?? [null, spot.point];
    spot.card = card;
    spot.point = point;
    place(spot.node, point);
    setAttributes(spot.node, { hidden: !card, "data-card": card });
    if (!card) {
      deck.paint(spot.node, NO_CARD);
      return;
    }
    const mark = markOf(card, spot, table);
    deck.paint(spot.node, card, { mark, values: view.isOn("show_values") });
    const isFree = table.available.includes(card) || table.playable.includes(card);
    const label = [nameWithValue(card, spot.node), spot.spokenPlace(table)];
    label.push(words(isFree ? "available" : "covered"));
    if (lit.includes(card)) label.push(words("has_move"));
    setAttributes(spot.node, {
      "aria-label": deck.withMark(label.join(", "), mark),
      "aria-pressed": String(selection.isPicked(card)),
      tabindex: isFree ? 0 : -1,
      "data-covered": !isFree,
      "data-lit": lit.includes(card),
      "data-leaving": selection.leaving().includes(card)
    });
  }
  function drawCleared(table) {
    setText(cleared, String(table.gone.length));
    for (const part of [cleared, clearedLabel]) {
      place(part, table.cleared_at ?? art.corners[1]);
      setAttributes(part, { hidden: !table.cleared_at });
    }
  }
  function litCards(table) {
    if (!view.isOn("show_partners")) return [];
    const selected = selection.selected();
    return selected ? selection.partners(selected) : table.removals.flat();
  }
  function pileHolding(card, table) {
    if (!table.waste.includes(card)) return table.gone.includes(card) ? cleared : stock.button;
    let fromTheEnd = table.waste.length - 1 - table.waste.indexOf(card);
    for (const [index, { size }] of table.piles.entries()) {
      if (fromTheEnd < size) return piles[index]?.top.node;
      fromTheEnd -= size;
    }
    return void 0;
  }
  return {
    node,
    spots,
    pyramidSpots,
    pileSpots,
    stock: stock.button,
    spotOf: (card) => spots.find((spot) => spot.card === card),
    /** Point out a card that a text names, or the pile that hides it. Null points out none. */
    pointOut(card) {
      for (const found2 of node.querySelectorAll("[data-found]")) found2.removeAttribute("data-found");
      const found = card && (node.querySelector(`[data-card="${card}"]`) ?? pileHolding(card, view.table()));
      if (found) setAttributes(found, { "data-found": true });
      setAttributes(node, { "data-pointing": Boolean(found) });
    },
    draw() {
      const table = view.table();
      const lit = litCards(table);
      for (const spot of spots) drawSpot(spot, table, lit);
      stock.draw(table);
      for (const pile of piles) pile.draw(table);
      drawCleared(table);
      shapes.draw();
    }
  };
}

// src/box.ts
var PANE = ".jp-LinkedOutputView";
var NOTEBOOK = ".jp-WindowedPanel-outer";
var MARGINS = 16;
var ROOM_IN_A_FRAME = 700;
var TABLE_RATIO = 0.744;
var RAILS = 94;
var PANEL_HEIGHT = 290;
var WIDE = 540;
var WIDE_ENOUGH = 450;
function leastHeight(width) {
  return width < WIDE_ENOUGH ? 400 : 320;
}
function preferredHeight(width, room) {
  if (width < WIDE) return Math.min(room, width * TABLE_RATIO + RAILS + PANEL_HEIGHT);
  return Math.min(room, Math.max(440, room * 2 / 3), width * TABLE_RATIO);
}
function heightOfTableAlone(root, width) {
  const inUnits = (side) => Number(root.style.getPropertyValue(side));
  return RAILS / 2 + width * inUnits("--height") / inUnits("--width");
}
function watchRoom(host, root, signal) {
  let scrollingArea = null;
  function room() {
    if (!scrollingArea) {
      scrollingArea = host.closest(`${PANE}, ${NOTEBOOK}`);
      if (scrollingArea) resizes.observe(scrollingArea);
    }
    const inWindow = window === window.top ? innerHeight : ROOM_IN_A_FRAME;
    return (scrollingArea?.clientHeight || inWindow) - MARGINS;
  }
  function measure() {
    const width = host.clientWidth;
    if (signal.aborted || !width) return;
    const isInPane = host.closest(PANE) !== null;
    const wanted = isInPane ? room() : preferredHeight(width, room());
    let height = Math.max(leastHeight(width), wanted);
    if (!isInPane && root.hasAttribute("data-bare"))
      height = Math.min(height, heightOfTableAlone(root, width));
    host.style.setProperty("--pw-own-height", `${Math.round(height)}px`);
    host.style.setProperty("--pw-widest", `${Math.round(Math.max(1100, room() * (isInPane ? 4 : 1.5)))}px`);
  }
  const resizes = new ResizeObserver(() => requestAnimationFrame(measure));
  const panelChanges = new MutationObserver(([change]) => {
    if (change?.oldValue !== root.getAttribute("data-bare")) measure();
  });
  resizes.observe(host);
  panelChanges.observe(root, { attributeFilter: ["data-bare"], attributeOldValue: true });
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    panelChanges.disconnect();
  });
  measure();
}

// src/fold.ts
function createFold(title, ...parts) {
  return make(
    "details",
    { class: "pw-why" },
    make("summary", { tabindex: 0 }, title, icon("down")),
    ...parts
  );
}
function scrollToOpenedFolds(body) {
  body.addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.parentElement;
    if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
    requestAnimationFrame(() => {
      const inner = fold.getBoundingClientRect();
      const outer = body.getBoundingClientRect();
      body.scrollTop += Math.max(0, Math.min(inner.top - outer.top, inner.bottom - outer.bottom));
    });
  });
}

// src/controls.ts
var FOLDED_PLACES = ["practice", "spoilers"];
var REPEATED_TOOLS = ["undo", "redo"];
var SWITCHED_ON_BY = { undo: ["remove", "stock", "redo"], redo: ["undo"] };
function createControls(view, host, element, toggleMenu) {
  const { words } = view;
  const face = (iconName, label) => [icon(iconName), make("span", {}, label)];
  const menuPart = (...buttons) => make("div", { class: "pw-part" }, ...buttons);
  const isFullScreen = () => element.matches(":fullscreen");
  function createToolButton(control) {
    return button(face(control.icon, control.label), () => view.send({ type: control.name }), {
      class: "pw-tool",
      "data-tool": control.name,
      "data-once": !REPEATED_TOOLS.includes(control.name)
    });
  }
  function createHostButton(tool) {
    function use() {
      toggleMenu();
      tool.use();
    }
    return button(face(tool.icon, tool.label), use, { class: "pw-tool", "data-tool": tool.name });
  }
  function canUse(tool) {
    if (view.table().tools[tool]) return true;
    if (tool === "undo" && view.waitingCards().length) return true;
    return view.pending().some(({ type }) => SWITCHED_ON_BY[tool]?.includes(type));
  }
  function toggleFullScreen() {
    toggleMenu();
    if (isFullScreen()) document.exitFullscreen();
    else element.requestFullscreen();
  }
  const controls = view.kit.controls.map((control) => ({ ...control, node: createToolButton(control) }));
  const buttonsAt = (place2) => controls.filter((control) => control.place === place2).map((control) => control.node);
  const hostButtons = (host.tools ?? []).map(createHostButton);
  const moreButton = button(face("more", words("more")), toggleMenu, {
    class: "pw-tool",
    "data-menu": true,
    "data-once": true
  });
  const bar = make(
    "div",
    { class: "pw-bar", role: "group", "aria-label": words("controls") },
    ...buttonsAt("bar"),
    moreButton
  );
  const fullScreenLabel = make("span");
  const fullScreenButton = button([icon("screen"), fullScreenLabel], toggleFullScreen, {
    class: "pw-tool",
    hidden: !document.fullscreenEnabled
  });
  element.addEventListener("fullscreenchange", view.redraw);
  const folds = FOLDED_PLACES.map((place2) => {
    const fold = createFold(words(`part_${place2}`), menuPart(...buttonsAt(place2)));
    fold.addEventListener("toggle", () => {
      if (fold.open) fold.scrollIntoView({ block: "nearest" });
    });
    return fold;
  });
  return {
    bar,
    moreButton,
    menu: make(
      "div",
      { class: "pw-menu" },
      menuPart(...buttonsAt("menu"), fullScreenButton, ...hostButtons),
      ...folds
    ),
    draw(isMenuOpen) {
      const { tools } = view.table();
      for (const { name, node } of controls)
        setAttributes(node, { hidden: !(name in tools), "aria-disabled": String(!canUse(name)) });
      for (const node of hostButtons)
        setAttributes(node, { "aria-disabled": String(host.isStarting?.() ?? false) });
      for (const fold of folds) setAttributes(fold, { hidden: !fold.querySelector("button:not([hidden])") });
      setAttributes(moreButton, { "aria-expanded": String(isMenuOpen) });
      setText(fullScreenLabel, words(isFullScreen() ? "leave_full_screen" : "full_screen"));
      setAttributes(bar, { hidden: !Object.keys(tools).length });
    }
  };
}

// src/double-click.ts
var NEAR_PIXELS = 20;
var DOUBLE_TAP_MS = 400;
var CONTROLS = "button, summary, label, a";
var NEVER_TWICE = "[data-card], [data-once], [data-primary], [role=switch], summary";
function isBeside(control, { control: clicked, x, y }) {
  if (clicked?.parentNode !== control.parentNode || clicked.matches("[data-leaving]")) return false;
  const page = control.getRootNode();
  return clicked.contains(page.elementFromPoint(x, y));
}
function ignoreDoubleClicks(root, view) {
  let lastPress;
  let isNearLastPress = false;
  let pressCount = 1;
  let lastClick = { control: null, x: 0, y: 0 };
  function countTaps(press) {
    const last = lastPress;
    lastPress = press;
    if (!last) return;
    isNearLastPress = Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) <= NEAR_PIXELS;
    const isSoon = press.timeStamp - last.timeStamp <= DOUBLE_TAP_MS;
    pressCount = press.pointerType !== "mouse" && isNearLastPress && isSoon ? pressCount + 1 : 1;
  }
  function takeBrowsersCount(press) {
    if (isNearLastPress) pressCount = Math.max(pressCount, press.detail);
  }
  function isUnwanted(control) {
    if (pressCount < 2) return false;
    if (control !== lastClick.control) return !isBeside(control, lastClick);
    if (control.matches("[data-stock]")) return pressCount === 2 && drawsLeft(view) === 0;
    return control.matches(NEVER_TWICE);
  }
  function filterClick(click) {
    if (!isPointerClick(click)) return;
    const control = click.target.closest(CONTROLS);
    if (control && isUnwanted(control)) {
      click.stopPropagation();
      click.preventDefault();
    } else if (control || pressCount < 2) {
      lastClick = { control, x: click.clientX, y: click.clientY };
    }
  }
  root.addEventListener("pointerdown", countTaps, { capture: true });
  root.addEventListener("mousedown", takeBrowsersCount, { capture: true });
  root.addEventListener("click", filterClick, { capture: true });
  return () => pressCount > 1;
}

// src/editor.ts
function createEditor(view) {
  const { deck, words } = view;
  const node = make("div", { class: "pw-table pw-editor", role: "group", "aria-label": words("cards") });
  setVariable(node, "--card-width", deck.art.card[0]);
  setVariable(node, "--card-height", deck.art.card[1]);
  const placeNodes = [];
  function addPlaceNodes(position) {
    const card = button("", () => {
      const { part, index } = view.table().places[position];
      view.send({ type: "place", part, index });
    });
    const caption = make("span", { class: "pw-count", "aria-hidden": "true" });
    placeNodes.push({ card, caption });
    node.append(card, caption);
    return { card, caption };
  }
  function drawPlace(given, position) {
    const { card, caption } = placeNodes[position] ?? addPlaceNodes(position);
    place(card, [given.x, given.y]);
    place(caption, [given.x, given.y]);
    setVariable(card, "--scale", given.scale);
    deck.paint(card, given.card);
    setAttributes(card, {
      class: given.card ? "pw-card" : "pw-space",
      "aria-label": `${given.name}, ${given.card ? deck.name(given.card) : words("empty")}`,
      "aria-current": given.in_hand ? "true" : null,
      "data-covered": given.covered,
      // The arrow keys go through the rest.
      tabindex: given.caption || given.in_hand ? 0 : -1
    });
    setText(caption, given.caption);
    setAttributes(caption, { hidden: !given.caption });
  }
  return {
    node,
    draw() {
      const { places } = view.table();
      for (const { card, caption } of placeNodes.splice(places.length)) {
        card.remove();
        caption.remove();
      }
      places.forEach(drawPlace);
    },
    /** Send Python any text that is pasted on the board. Browsers differ in which element they tell. */
    bindPaste(root, signal) {
      const onPaste = (event) => {
        if (!view.table().places.length || !focusedIn(root)) return;
        event.preventDefault();
        event.stopPropagation();
        view.send({ type: "paste", text: event.clipboardData?.getData("text") ?? "" });
      };
      document.addEventListener("paste", onPaste, { signal, capture: true });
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
      setAttributes(node, { hidden: !label });
      setAttributes(input, { placeholder: label, "aria-label": label });
    }
  };
}

// src/focus.ts
function nearest(targets, [x, y]) {
  const distance = ({ point }) => Math.hypot(point[0] - x, 3 * (point[1] - y));
  return targets.toSorted((a, b) => distance(a) - distance(b))[0];
}
function createTableFocus(view, board) {
  function targetsInReadingOrder() {
    const targets = board.spots.filter((spot) => spot.card);
    const { stock_at } = view.table();
    if (stock_at) targets.unshift({ node: board.stock, point: stock_at });
    return targets.sort((a, b) => a.point[1] - b.point[1] || a.point[0] - b.point[0]);
  }
  function playableTargets() {
    return targetsInReadingOrder().filter((target) => target.node.tabIndex === 0);
  }
  function firstTarget() {
    const playable = playableTargets();
    return playable.find((target) => target.node === board.stock) ?? playable[0];
  }
  return {
    /** Return the card or stock that a key leads to from an element, if it is a key that moves the focus. */
    nextFor(from, key) {
      if (from.matches(".pw-root")) return key.startsWith("Arrow") ? firstTarget()?.node : void 0;
      const targets = targetsInReadingOrder();
      const index = targets.findIndex((target) => target.node === from);
      const here = targets[index];
      if (!here) return void 0;
      const above = targets.filter((target) => target.point[1] < here.point[1]);
      const below = targets.filter((target) => target.point[1] > here.point[1]);
      const next = {
        ArrowLeft: targets.at(index - 1),
        ArrowRight: targets[(index + 1) % targets.length],
        ArrowUp: nearest(above, here.point) ?? here,
        ArrowDown: nearest(below, here.point) ?? here,
        Home: targets[0],
        End: targets.at(-1)
      };
      return next[key]?.node;
    },
    /** Return the playable card that is nearest to a card that has gone; for anything else, the first. */
    nearestTo(lost) {
      const lostPoint = board.spots.find((spot) => spot.node === lost)?.point;
      const target = lostPoint ? nearest(playableTargets(), lostPoint) : firstTarget();
      return target?.node;
    }
  };
}
function createFocusKeeper(root, view, { board, tableFocus, side, sheets }) {
  let hadEnded = false;
  let wasTableDead = false;
  function successorOf(lost, isTableDead) {
    if (sheets.isOpen()) return sheets.node;
    if (isTableDead) return [side.ending, side.panel].find(isShown) ?? root;
    if (!board.node.contains(lost) && isShown(side.panel)) return side.panel;
    return tableFocus.nearestTo(lost) ?? root;
  }
  return (before) => {
    const { ending, playable, turn } = view.table();
    const hasEnded = ending !== null && !ending.closable;
    const isTableDead = hasEnded || !playable.length && !turn;
    const hasJustEnded = hasEnded && !hadEnded;
    const hasJustDied = isTableDead && !wasTableDead;
    hadEnded = hasEnded;
    wasTableDead = isTableDead;
    const requested = side.takeFocusRequest();
    if (!before) return;
    if (hasJustEnded) focusInPlace(side.ending);
    else if (requested) focusInPlace(requested);
    const now = focusedIn(root);
    const isOfNoUse = !now || !isShown(now) || hasJustDied && board.node.contains(now);
    if (isOfNoUse) focusInPlace(successorOf(now ?? before, isTableDead));
  };
}

// src/heading.ts
function labelledValue(label, value) {
  return make("span", { class: "pw-fact" }, make("small", {}, label), " ", value);
}
function createHeading(view) {
  const title = make("strong");
  const subtitle = make("span", { class: "pw-subtitle" });
  const name = make("span", { class: "pw-name" }, title, " ", subtitle);
  const nameText = make("p", { class: "pw-game" });
  const toggleChooser = () => view.send({ type: view.table().sheet?.chooser ? "close" : "choose" });
  const chooseLabel = view.kit.controls.find((control) => control.name === "choose")?.label;
  const nameButton = button([icon("down")], toggleChooser, { class: "pw-game", title: chooseLabel });
  const passValue = make("b");
  const scoreValue = make("b");
  const pass = labelledValue(view.words("pass"), passValue);
  pass.prepend(icon("restart"));
  const score = labelledValue(view.words("score"), scoreValue);
  const tally = make("span", { class: "pw-tally" }, pass, " ", score);
  const node = make("div", { class: "pw-facts" }, nameText, nameButton, tally);
  return {
    node,
    draw() {
      const { heading, tools, pass_label } = view.table();
      const canChoose = Boolean(tools.choose);
      setAttributes(nameButton, { hidden: !canChoose });
      setAttributes(nameText, { hidden: canChoose });
      const parent = canChoose ? nameButton : nameText;
      if (name.parentElement !== parent) parent.prepend(name);
      setText(title, heading.title);
      setText(subtitle, heading.subtitle);
      setAttributes(pass, { hidden: !pass_label });
      setText(passValue, pass_label);
      setAttributes(score, { hidden: heading.score === null });
      setText(scoreValue, heading.score ?? "");
    }
  };
}

// src/keyboard.ts
var TOOLS_BY_LETTER = { u: "undo", r: "redo", h: "hint" };
var hasCtrlOrMeta = (event) => event.ctrlKey || event.metaKey;
function toolFor(event) {
  const key = event.key.toLowerCase();
  if (!hasCtrlOrMeta(event)) return TOOLS_BY_LETTER[key];
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : void 0;
}
function letJupyterHandle(event) {
  for (const node of event.composedPath()) {
    if (!(node instanceof HTMLElement) || !node.dataset.lmSuppressShortcuts) continue;
    delete node.dataset.lmSuppressShortcuts;
    setTimeout(() => {
      node.dataset.lmSuppressShortcuts = "true";
    });
  }
}
function bindKeyboard(root, view, { board, tableFocus, selection, sheets }) {
  function isHeldPastLastCard(event) {
    return event.repeat && drawsLeft(view) <= 0;
  }
  function sendPanelKey(event, target) {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const isShortcut = hasCtrlOrMeta(event) || event.altKey || event.shiftKey && key === "Enter";
    const pressesButton = ["Enter", " "].includes(key) && target.matches("button, summary, a");
    if (isShortcut || pressesButton || sheets.isOpen()) return false;
    if (!view.table().panel?.keys.includes(key)) return false;
    if (!event.repeat || key.startsWith("Arrow")) view.send({ type: "key", key });
    focusInPlace(root);
    return true;
  }
  function closeTopmost() {
    if (sheets.isOpen()) sheets.close();
    else selection.putDown({ type: "close" });
  }
  function isUnwantedEnter(event, target) {
    if (event.key !== "Enter") return false;
    if (event.shiftKey || hasCtrlOrMeta(event)) return true;
    if (event.repeat && target.matches(NEVER_TWICE)) return true;
    return target === board.stock && isHeldPastLastCard(event);
  }
  function useTool(tool, event) {
    if (event.repeat && tool === "hint") return;
    const maySoonBeOn = view.pending().length > 0 && !event.repeat;
    if (view.table().tools[tool] || maySoonBeOn) view.send({ type: tool });
  }
  function useShortcut(event) {
    const tool = toolFor(event);
    if (tool && tool in view.table().tools) {
      useTool(tool, event);
      return true;
    }
    if (event.key.toLowerCase() !== "d" || hasCtrlOrMeta(event)) return false;
    if (!isHeldPastLastCard(event)) selection.pick("stock");
    return true;
  }
  function handleKey(event) {
    const target = event.target;
    if (target.matches("input, textarea") && (event.key !== "Escape" || event.isComposing)) return false;
    if (sendPanelKey(event, target) || isUnwantedEnter(event, target)) return true;
    if (event.key === "Escape") {
      if (!event.repeat) closeTopmost();
      return true;
    }
    if (event.altKey) return false;
    const next = tableFocus.nextFor(target, event.key);
    if (next) {
      next.focus();
      return true;
    }
    return !sheets.isOpen() && useShortcut(event);
  }
  root.addEventListener("keydown", (event) => {
    const isSave = event.key === "s" && hasCtrlOrMeta(event);
    if (isSave) return letJupyterHandle(event);
    event.stopPropagation();
    if (handleKey(event)) event.preventDefault();
  });
  root.addEventListener("click", (event) => {
    const isOnTable = event.target.closest(".pw-stage, .pw-keypad, .pw-footer, [data-tool]");
    const panelTakesKeys = !sheets.isOpen() && view.table().panel?.keys.length;
    if (isPointerClick(event) && isOnTable && panelTakesKeys) focusInPlace(root);
  });
}

// src/messages.ts
function keepOffTheCards(head, messages, signal) {
  function place2() {
    for (const message of messages) {
      setAttributes(message, { "data-long": false });
      const isLong = message.hasChildNodes() && message.offsetHeight > head.offsetHeight;
      setAttributes(message, { "data-long": isLong });
    }
  }
  const resizes = new ResizeObserver(place2);
  const changes = new MutationObserver(place2);
  resizes.observe(head);
  for (const message of messages) changes.observe(message, { childList: true });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    changes.disconnect();
  });
}

// src/buttons.ts
function createCloseButton(view, close) {
  return button([icon("close")], close, { class: "pw-close", "aria-label": view.words("close") });
}
function createButtons(view, className, press = (key) => view.send({ type: "press", key })) {
  const node = make("div", { class: className, hidden: true });
  const childrenByKey = /* @__PURE__ */ new Map();
  function existingOrNew(key, create) {
    const child = childrenByKey.get(key) ?? create();
    childrenByKey.set(key, child);
    return child;
  }
  function createButton(key) {
    return button("", () => press(key), { "data-key": key });
  }
  function faceOf(state) {
    if (state.icon) return icon(state.icon);
    const face = make("span", {}, ...view.deck.withChips(state.label));
    if (state.detail) face.append(" ", make("small", {}, state.detail));
    return face;
  }
  function drawButton(state) {
    const child = existingOrNew(state.key, () => createButton(state.key));
    const looks = JSON.stringify([state.label, state.icon, state.detail]);
    if (child.dataset.looks !== looks) child.replaceChildren(faceOf(state));
    const iconLabel = state.icon ? state.label : null;
    const isSwitch = typeof state.on === "boolean";
    setAttributes(child, {
      "data-looks": looks,
      "data-primary": state.primary,
      "data-once": state.once,
      "data-icon": Boolean(state.icon),
      "data-done": state.done?.toString(),
      role: isSwitch ? "switch" : null,
      "aria-checked": state.on?.toString(),
      title: iconLabel,
      "aria-label": state.done ? view.words("done", { lesson: state.label }) : iconLabel,
      "aria-disabled": String(!state.enabled || view.isOn("read_only"))
    });
    return child;
  }
  function groupHeading(firstKey, group) {
    return existingOrNew(`
${firstKey}${group}`, () => make("p", { class: "pw-group" }, group));
  }
  function setChildren(children) {
    for (const [key, child] of childrenByKey) {
      if (children.includes(child)) continue;
      child.remove();
      childrenByKey.delete(key);
    }
    children.forEach((child, index) => {
      if (node.children[index] !== child) node.insertBefore(child, node.children[index] ?? null);
    });
  }
  return {
    node,
    draw(buttons) {
      const children = [];
      buttons.forEach((state, index) => {
        const { key, group } = state;
        if (group && group !== buttons[index - 1]?.group) children.push(groupHeading(key, group));
        children.push(drawButton(state));
      });
      setChildren(children);
      setAttributes(node, { hidden: !buttons.length });
    }
  };
}

// src/calendar.ts
var WEEK = 7;
var STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -WEEK,
  ArrowDown: WEEK,
  Home: -Infinity,
  End: Infinity
};
function sign(result) {
  return make("span", { class: "pw-sign", "data-result": result, "aria-hidden": "true" });
}
function createCalendar(view) {
  const title = make("b");
  const run = make("span");
  const month = make("b", { "aria-live": "polite" });
  const turns = createButtons(view, "pw-turns");
  const grid = make("table", { role: "grid" });
  const key = make("ul", { class: "pw-day-key", "aria-hidden": "true" });
  const note = make("p", { class: "pw-note" });
  const parts = [
    make("p", { class: "pw-calendar-line" }, title, run),
    make("div", { class: "pw-calendar-line" }, month, turns.node),
    grid,
    key,
    note
  ];
  const node = make("div", { class: "pw-calendar", role: "group", hidden: true });
  const dayButtons = () => [...grid.querySelectorAll("button")];
  function dayCell({ number, result, is_today, button: state }) {
    if (!state) return make("td", {}, make("span", { class: "pw-day" }, String(number)));
    const open = () => view.send({ type: "press", key: state.key });
    const day = button([String(number), sign(result)], open, {
      class: "pw-day",
      tabindex: -1,
      "data-key": state.key,
      "data-result": result,
      "data-once": true,
      "aria-label": state.label,
      "aria-current": is_today ? "date" : null
    });
    return make("td", {}, day);
  }
  function weekRows(calendar) {
    const cells = Array.from({ length: calendar.first_weekday }, () => make("td"));
    cells.push(...calendar.days.map(dayCell));
    const rows = [];
    while (cells.length) rows.push(make("tr", {}, ...cells.splice(0, WEEK)));
    return rows;
  }
  function makeTabStop(day) {
    for (const each of dayButtons()) each.tabIndex = each === day ? 0 : -1;
  }
  grid.addEventListener("focusin", ({ target }) => makeTabStop(target));
  grid.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step === void 0 || event.altKey) return;
    event.preventDefault();
    const days = dayButtons();
    const index = days.indexOf(event.target) + step;
    days[Math.max(0, Math.min(index, days.length - 1))]?.focus();
  });
  const draw = whenChanged((calendar) => {
    setAttributes(node, { hidden: !calendar });
    if (!calendar) return;
    if (!node.firstChild) node.append(...parts);
    const focusedKey = focusedIn(grid)?.dataset.key;
    setAttributes(node, { "aria-label": calendar.title });
    setAttributes(grid, { "aria-label": calendar.month });
    setText(title, calendar.title);
    setText(run, calendar.run);
    setText(month, calendar.month);
    setText(note, calendar.note);
    turns.draw(calendar.turns);
    const weekdays = calendar.weekdays.map((name) => make("th", { scope: "col" }, name));
    grid.replaceChildren(
      make("thead", {}, make("tr", {}, ...weekdays)),
      make("tbody", {}, ...weekRows(calendar))
    );
    const results = Object.entries(calendar.key);
    key.replaceChildren(...results.map(([result, words]) => make("li", {}, sign(result), words)));
    makeTabStop(dayButtons().at(-1));
    dayButtons().find((day) => day.dataset.key === focusedKey)?.focus();
  });
  return { node, draw };
}

// src/share.ts
var SHARE_KEY = "share";
var COPIED_MS = 3e3;
function lineOf({ text, query }) {
  return query ? `${text} ${new URL(`./?${query}`, location.href).href}` : text;
}
function createShare(view) {
  const { words } = view;
  const field = make("textarea", { readonly: true, rows: 4 });
  const label = make("label", { class: "pw-share" }, words("copy_by_hand"), field);
  const node = make("div", { hidden: true });
  let isCopied = false;
  let timer;
  function setCopied(copied) {
    isCopied = copied;
    view.redraw();
  }
  function showCopied() {
    setAttributes(node, { hidden: true });
    view.speak(words("copied"));
    setCopied(true);
    clearTimeout(timer);
    timer = setTimeout(setCopied, COPIED_MS, false);
  }
  function copyFromField() {
    const focused = focusedIn(node.closest(".pw-root") ?? node);
    setAttributes(node, { hidden: false });
    node.append(label);
    focusInPlace(field);
    field.select();
    if (!document.execCommand("copy")) {
      node.scrollIntoView({ block: "nearest" });
      return;
    }
    if (focused) focusInPlace(focused);
    showCopied();
  }
  return {
    node,
    copy() {
      if (navigator.clipboard) navigator.clipboard.writeText(field.value).then(showCopied, copyFromField);
      else copyFromField();
    },
    /** Return these buttons, with the one that copies saying so if it just has. */
    withFeedback(buttons) {
      return buttons.map(
        (each) => isCopied && each.key === SHARE_KEY ? { ...each, label: `✓ ${words("copied")}` } : each
      );
    },
    draw: whenChanged((share) => {
      field.value = share ? lineOf(share) : "";
      setAttributes(node, { hidden: true });
      isCopied = false;
    })
  };
}

// src/panel.ts
var SPOKEN_TEXTS = ["title", "headline", "text", "html", "note"];
function createProse(view, className) {
  const node = make("div", { class: `pw-prose ${className}` });
  const draw = whenChanged((html) => {
    node.innerHTML = html;
    view.deck.addChips(node);
    if (html) setAttributes(node, { "data-used": true });
  });
  return { node, draw };
}
function createParagraph(view, className) {
  const node = make("p", { class: className });
  const draw = whenChanged((text) => {
    node.replaceChildren(...view.deck.withChips(text, { focusable: true }));
  });
  return { node, draw };
}
function asSentence(node) {
  const spoken = node.querySelector(".pw-traceback, .pw-prints > div") ?? node;
  return (spoken.textContent ?? "").trim().replace(/[^.!?]$/, "$&.");
}
function createPanel(view, className) {
  const texts = {
    title: createParagraph(view, "pw-title"),
    headline: createParagraph(view, "pw-headline"),
    text: createParagraph(view, "pw-text"),
    html: createProse(view, "pw-html"),
    note: createParagraph(view, "pw-note")
  };
  const progress = make("progress", { "aria-label": view.words("progress") });
  const reason = createProse(view, "pw-reason");
  const why = createFold(view.words("why"), reason.node);
  const figures = make("dl", { class: "pw-figures" });
  const menu = createButtons(view, "pw-list");
  const buttons = createButtons(view, "pw-buttons");
  const paste = createPasteField(view);
  const keypad = createButtons(view, "pw-keypad");
  const playback = createButtons(view, "pw-footer pw-playback");
  const calendar = createCalendar(view);
  const share = createShare(view);
  const footer = createButtons(view, "pw-footer", (key) => {
    if (key === SHARE_KEY) share.copy();
    else view.send({ type: "press", key });
  });
  const node = make(
    "div",
    { class: `pw-panel ${className}`, role: "group", tabindex: -1, hidden: true },
    texts.title.node,
    progress,
    texts.headline.node,
    texts.text.node,
    figures,
    why,
    calendar.node,
    texts.html.node,
    menu.node,
    buttons.node,
    share.node,
    paste.node,
    texts.note.node
  );
  let shown = null;
  let lastFocusKey = "";
  why.querySelector("summary")?.addEventListener("click", () => {
    view.send({ type: "why", title: shown?.title ?? "", unfolded: !why.open });
  });
  const drawFigures = whenChanged((all) => {
    const items = all.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
    figures.replaceChildren(...items);
  });
  function drawBody(panel) {
    const hasSmallTitle = Boolean(panel.headline || panel.progress && panel.html);
    setAttributes(node, {
      "aria-label": panel.title,
      "data-tone": panel.tone,
      "data-small-title": hasSmallTitle
    });
    for (const name of SPOKEN_TEXTS) texts[name].draw(panel[name]);
    const [value, max] = panel.progress ?? [];
    setAttributes(progress, { hidden: !panel.progress, value, max });
    reason.draw(panel.why);
    setAttributes(why, { hidden: !panel.why });
    if (!view.pending().some((action) => action.type === "why")) why.open = panel.unfolded;
    drawFigures(panel.figures);
    menu.draw(panel.menu);
    buttons.draw(panel.buttons);
    paste.draw(panel.paste);
  }
  function speakChanges(panel, before) {
    const changed = SPOKEN_TEXTS.filter((name) => panel[name] && panel[name] !== before?.[name]);
    view.speak(changed.map((name) => asSentence(texts[name].node)).join(" "));
  }
  return {
    node,
    footer: make("div", {}, keypad.node, playback.node, footer.node),
    /** Return the button that Python has named for the focus, but only the first time that it is named. */
    takeFocusRequest() {
      const key = shown?.focus ?? "";
      if (key === lastFocusKey) return null;
      lastFocusKey = key;
      return footer.node.querySelector(`[data-key="${key}"]`);
    },
    /** Draw a panel, or none. Return whether it has a new title or headline. */
    draw(panel) {
      const before = shown;
      shown = panel;
      setAttributes(node, { hidden: !panel });
      keypad.draw(panel?.keypad ?? []);
      playback.draw(panel?.playback ?? []);
      calendar.draw(panel?.calendar ?? null);
      share.draw(panel?.share ?? null);
      footer.draw(share.withFeedback(panel?.footer ?? []));
      if (!panel) return false;
      drawBody(panel);
      speakChanges(panel, before);
      return panel.title !== before?.title || panel.headline !== before.headline;
    }
  };
}

// src/pointer.ts
var DRAG_PIXELS = 6;
function overlapArea(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}
function distanceMoved(press, event) {
  return Math.hypot(event.clientX - press.x, event.clientY - press.y);
}
function putBack({ spot }) {
  spot.node.style.translate = "";
  delete spot.node.dataset.dragging;
}
function bindPointer(board, selection, isRepeatedPress) {
  let press = null;
  function dropTarget({ spot, card }, event) {
    const dragged = spot.node.getBoundingClientRect();
    const others = board.spots.filter((other) => other.card && other !== spot).map((other) => ({ card: other.card, box: other.node.getBoundingClientRect() }));
    const pointer = new DOMRect(event.clientX, event.clientY, 1, 1);
    const pointedAt = others.findLast(({ box }) => overlapArea(box, pointer) > 0)?.card ?? null;
    if (pointedAt && selection.isPlayable(pointedAt))
      return selection.goesAlone(pointedAt) ? null : pointedAt;
    const partners = selection.partners(card);
    const covered = others.filter(
      (other) => partners.includes(other.card) && overlapArea(other.box, dragged)
    );
    covered.sort((a, b) => overlapArea(b.box, dragged) - overlapArea(a.box, dragged));
    return covered[0]?.card ?? pointedAt;
  }
  function bindSpot(spot) {
    const { node } = spot;
    node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary || !spot.card) return;
      press = { spot, card: spot.card, x: event.clientX, y: event.clientY, isDrag: false };
      node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (event) => {
      if (press?.spot !== spot || !node.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
      if (distanceMoved(press, event) > DRAG_PIXELS && selection.canDrag(press.card)) press.isDrag = true;
      if (!press.isDrag) return;
      node.dataset.dragging = "";
      node.style.translate = `${event.clientX - press.x}px ${event.clientY - press.y}px`;
    });
    node.addEventListener("pointerup", (event) => {
      if (press?.spot !== spot || !press.isDrag || !event.isPrimary) return;
      const wasUnsteadyClick = distanceMoved(press, event) < node.offsetWidth / 4;
      const target = dropTarget(press, event);
      putBack(press);
      if (!wasUnsteadyClick) selection.drop(press.card, target);
      else if (!isRepeatedPress()) selection.pick(press.card);
    });
    const preventFling = (event) => {
      if (press?.isDrag) event.preventDefault();
    };
    node.addEventListener("touchmove", preventFling, { passive: false });
    node.addEventListener("lostpointercapture", () => {
      if (press) putBack(press);
    });
    node.addEventListener("click", (event) => {
      const ended = isPointerClick(event) && press?.spot === spot ? press : null;
      const card = ended?.card ?? spot.card;
      press = null;
      if (card && !ended?.isDrag) selection.pick(card);
    });
  }
  for (const spot of board.spots) bindSpot(spot);
  board.node.addEventListener("click", (event) => {
    if (event.target === board.node) selection.putDown();
  });
}

// src/protocol.ts
var BUSY_MS = 300;
var WARNING_MS = 4e3;
function isAutomatic(action) {
  return action.type === "tick" || action.type === "hello";
}
function connect(host, words, listener, signal) {
  const viewId = Math.random().toString(36).slice(2);
  const unanswered = /* @__PURE__ */ new Map();
  const heldAnswers = [];
  const pending = () => [...unanswered.values()].filter((action) => !isAutomatic(action));
  let lastId = 0;
  let timers = [];
  let isLate = false;
  let isPicture = Boolean(host.isExported);
  function stopTimers() {
    for (const timer of timers) clearTimeout(timer);
    timers = [];
  }
  function restartTimers() {
    stopTimers();
    isLate = false;
    if (!pending().length || host.isStarting?.()) {
      listener.showBusy(false);
      return;
    }
    timers = [setTimeout(() => listener.showBusy(true), BUSY_MS), setTimeout(warnOfDelay, WARNING_MS)];
  }
  function warnOfDelay() {
    isLate = true;
    listener.showWarning(words("late"));
  }
  function deliverAnswers() {
    while (heldAnswers[0] && heldAnswers[0].revision <= host.snapshot().revision) {
      const answer = heldAnswers.shift();
      const id = answer.id ?? 0;
      const action = unanswered.get(id);
      for (const earlier of unanswered.keys()) if (earlier <= id) unanswered.delete(earlier);
      restartTimers();
      listener.showWarning("");
      listener.answered(answer, action);
    }
  }
  function answered(answer) {
    if (answer.view !== viewId) return;
    heldAnswers.push(answer);
    if (isPicture) {
      isPicture = false;
      listener.changed();
    }
    deliverAnswers();
  }
  function changed() {
    listener.changed();
    deliverAnswers();
  }
  function send(action, game = host.snapshot().game) {
    if (isPicture && action.type !== "hello") return;
    lastId++;
    unanswered.set(lastId, action);
    try {
      host.send({ ...action, view: viewId, id: lastId, game });
    } catch {
      unanswered.clear();
      restartTimers();
      listener.showWarning(words("gone"));
    }
    if (!timers.length) restartTimers();
  }
  host.listen({ changed, answered }, signal);
  signal.addEventListener("abort", stopTimers);
  return {
    send,
    /** Return the player's actions that have been sent, and that Python has not answered yet. */
    pending,
    isPicture: () => isPicture,
    /** A late answer may be lost. Send a tick that does nothing, since any later answer ends the wait too. */
    askAgainIfLate() {
      if (isLate) send({ type: "tick", revision: 0 });
    }
  };
}

// src/queue.ts
function createQueue(gameOnScreen, onWait) {
  const waiting = [];
  function advance() {
    while (waiting[0] && !waiting[0].mustWait?.()) {
      const input = waiting[0];
      waiting.shift();
      input.carryOut(input.game);
    }
  }
  return {
    /** Carry out the inputs whose turn has come. */
    advance,
    add(input) {
      waiting.push({ ...input, game: gameOnScreen() });
      advance();
      if (waiting.length) onWait();
    },
    actions: () => waiting.flatMap((input) => input.action ?? []),
    cards: () => waiting.flatMap((input) => input.cards ?? [])
  };
}

// src/selection.ts
var isMove = (action) => action.type === "remove" || action.type === "stock";
function createSelection(view, queue, connection, showRefusal) {
  let selected = null;
  const isPlayable = (card) => view.table().playable.includes(card);
  const isOnTable = (card) => view.table().pyramid.includes(card) || view.table().waste.includes(card);
  function leaving() {
    return connection.pending().flatMap((action) => action.type === "remove" && action.cards || []);
  }
  function changesUnderWay() {
    return connection.pending().filter((action) => action.type !== "select");
  }
  function goesAlone(card) {
    return view.table().removals.some((cards) => cards.length === 1 && cards[0] === card);
  }
  function partners(card) {
    const removals = view.table().removals.filter((cards) => cards.includes(card));
    return removals.flat().filter((other) => other !== card);
  }
  function remove(...cards) {
    selected = null;
    connection.send({ type: "remove", cards });
  }
  function select(card) {
    selected = card;
    connection.send({ type: "select", card: card ?? "" });
  }
  function oneTapPartner(card) {
    if (!view.isOn("one_tap") || card === selected) return void 0;
    const all = partners(card);
    return all.length === 1 ? all[0] : void 0;
  }
  function dependsOnAnswers(card, isDragged) {
    const changes = changesUnderWay();
    if (!changes.length) return false;
    if (!changes.every(isMove) || leaving().includes(card) || !isPlayable(card)) return true;
    if (goesAlone(card) || selected && partners(selected).includes(card)) return false;
    return selected !== null || view.isOn("one_tap") && !isDragged;
  }
  function pickNow(card, isDragged) {
    const partner = isDragged ? void 0 : oneTapPartner(card);
    if (!isPlayable(card)) {
      connection.send({ type: "select", card });
      showRefusal(card);
    } else if (goesAlone(card)) remove(card);
    else if (selected && partners(selected).includes(card)) remove(selected, card);
    else if (partner) remove(card, partner);
    else select(card === selected ? null : card);
  }
  function queueCard(card, isDragged, act) {
    queue.add({
      cards: [card],
      mustWait: () => dependsOnAnswers(card, isDragged),
      carryOut(game) {
        const isThere = isOnTable(card) || card === view.table().stock_top;
        if (isThere && game === view.table().game) act();
      }
    });
  }
  function turnStock() {
    const action = { type: "stock" };
    queue.add({
      action,
      carryOut(game) {
        selected = null;
        connection.send(action, game);
      }
    });
  }
  return {
    leaving,
    goesAlone,
    partners,
    isPlayable,
    selected: () => selected,
    /** Return whether a card is selected, or a click on it waits for its turn. */
    isPicked: (card) => card === selected || queue.cards().includes(card),
    /** Return whether a card is playable, or an answer that is on its way may make it so. */
    canDrag: (card) => isPlayable(card) || changesUnderWay().length > 0,
    /** Act on a click on a card or the stock: select, put down, remove or draw. */
    pick(target) {
      if (target === "stock") turnStock();
      else queueCard(target, false, () => pickNow(target, false));
      view.redraw();
    },
    /** Act on a drop as on a click on the dragged card and then on its target. */
    drop(card, target) {
      queueCard(card, true, () => {
        if (selected === card) return;
        if (selected) select(null);
        pickNow(card, true);
      });
      if (target) {
        queueCard(target, true, () => {
          if (selected === card) pickNow(target, true);
        });
      }
      view.redraw();
    },
    /** Put down the selected card. If there is none, send the action `otherwise`. */
    putDown(otherwise) {
      queue.add({
        carryOut(game) {
          if (selected) select(null);
          else if (otherwise) connection.send(otherwise, game);
        }
      });
      view.redraw();
    },
    /** After the table has changed, forget the selected card if it no longer applies. */
    forgetIfStale(isNewGame) {
      if (selected && (isNewGame || !isPlayable(selected))) selected = null;
    }
  };
}

// src/select.ts
function wrapSelect(select) {
  const node = make("span", { class: "pw-select" }, icon("down"), select);
  return {
    node,
    draw() {
      node.dataset.chosen = select.selectedOptions[0]?.text ?? "";
    }
  };
}

// src/chooser.ts
function labelled(label, control) {
  return make("label", { class: "pw-field" }, make("span", {}, label), control);
}
function radioGroup(label, className, choices) {
  const nodes = choices.map((choice) => choice.node);
  return make("div", { role: "radiogroup", class: className, "aria-label": label }, ...nodes);
}
function createChoices(offer, onChange) {
  const values = { ...offer.chosen };
  function applies(field) {
    return Object.entries(field.only_with).every(([name, allowed]) => allowed.includes(values[name]));
  }
  function rules() {
    const chosen = { draw: values.draw };
    for (const { name } of offer.settings.filter(applies)) chosen[name] = values[name];
    return chosen;
  }
  function change(changes) {
    Object.assign(values, changes);
    onChange();
  }
  return {
    values,
    rules,
    /** Return the named rule set that the chosen rules amount to, if any. */
    preset() {
      const chosen = Object.entries(rules());
      return offer.presets.find((preset) => chosen.every(([name, value]) => preset.settings[name] === value));
    },
    createRadio(group, changes, ...face) {
      const input = make("input", { type: "radio", name: group });
      input.addEventListener("change", () => change(changes));
      return { input, node: make("label", { class: "pw-choice" }, input, ...face) };
    },
    createMenu(field) {
      const options = field.choices.map(
        ([value, name]) => make("option", { value: JSON.stringify(value) }, name)
      );
      const select = make("select", { "aria-label": field.label }, ...options);
      select.addEventListener("change", () => change({ [field.name]: JSON.parse(select.value) }));
      const wrapped = wrapSelect(select);
      const node = labelled(field.label, wrapped.node);
      function draw() {
        select.value = JSON.stringify(values[field.name]);
        wrapped.draw();
        setAttributes(node, { hidden: !applies(field) });
      }
      return { node, draw };
    }
  };
}
function createRuleControls({ words }, offer, choices) {
  const ruleSets = offer.presets.filter((preset) => !preset.picture).map((preset) => {
    const face = make("span", {}, make("b", {}, preset.title), " ", make("small", {}, preset.line));
    return { preset, ...choices.createRadio("rules", preset.settings, face) };
  });
  const games = offer.presets.filter((preset) => preset.picture).map((preset) => {
    const picture = make("span");
    picture.innerHTML = preset.picture;
    return { preset, ...choices.createRadio("game", preset.settings, picture, preset.title) };
  });
  const isChosenGame = (preset) => preset.settings.draw === choices.values.draw;
  const aboutGame = make("p", { class: "pw-note" });
  const gameTiles = radioGroup(words("other_games"), "pw-tiles", games);
  const otherGames = createFold(words("other_games"), gameTiles, aboutGame);
  otherGames.open = games.some(({ preset }) => isChosenGame(preset));
  const menus = offer.settings.map(choices.createMenu);
  const ownRules = make("p", { class: "pw-note" }, words("own_rules"));
  const settings = createFold(
    words("settings"),
    make("div", { class: "pw-fields" }, ...menus.map((menu) => menu.node))
  );
  settings.open = !choices.preset();
  return {
    ruleSetNodes: [radioGroup(words("rules"), "pw-rule-sets", ruleSets), ownRules],
    otherGames,
    settings,
    draw() {
      const chosenPreset = choices.preset();
      for (const { preset, input } of ruleSets) input.checked = preset === chosenPreset;
      for (const { preset, input } of games) input.checked = isChosenGame(preset);
      for (const menu of menus) menu.draw();
      setAttributes(ownRules, { hidden: Boolean(chosenPreset) });
      setAttributes(aboutGame, { hidden: !chosenPreset?.picture });
      setText(aboutGame, chosenPreset?.line ?? "");
    }
  };
}
function createDealControls({ words }, offer, choices) {
  const levels = offer.levels.map(([level2, line]) => {
    const label = level2 === null ? words("any_level") : String(level2);
    return { level: level2, line, ...choices.createRadio("level", { level: level2 }, label) };
  });
  const description = make("p", { class: "pw-note" });
  const menus = offer.fields.map(choices.createMenu);
  const number = make("input", {
    type: "text",
    placeholder: words("any_deal"),
    maxlength: 40,
    autocomplete: "off"
  });
  const isFullSize = () => choices.values.rows === offer.full_size;
  function isLevelOffered(level2) {
    if (level2 === null) return true;
    if (number.value.trim()) return false;
    const preset = isFullSize() ? choices.preset() : void 0;
    return preset ? preset.levels.includes(level2) : true;
  }
  function level() {
    const chosen = choices.values.level;
    return isLevelOffered(chosen) ? chosen : null;
  }
  return {
    number,
    level,
    isFullSize,
    levelNodes: [
      make("p", { class: "pw-group" }, words("level")),
      radioGroup(words("level"), "pw-levels", levels),
      description
    ],
    detailNodes: [
      make(
        "div",
        { class: "pw-fields" },
        ...menus.map((menu) => menu.node),
        labelled(words("deal_number"), number)
      ),
      make("p", { class: "pw-note" }, words("pysol"))
    ],
    draw() {
      for (const choice of levels) {
        choice.input.disabled = !isLevelOffered(choice.level);
        choice.input.checked = choice.level === level();
        if (choice.input.checked) setText(description, choice.line);
      }
      for (const menu of menus) menu.draw();
    }
  };
}
function createChooser(view, offer) {
  const { words } = view;
  const choices = createChoices(offer, redrawAfterChange);
  const rules = createRuleControls(view, offer, choices);
  const deal = createDealControls(view, offer, choices);
  const error = make("p", { class: "pw-error", role: "alert" });
  const todayButton = button(words("today"), () => sendDeal("today"), { "data-once": true });
  const submitButton = button(words(offer.rules_only ? "use_rules" : "deal"), submit, {
    "data-primary": true,
    "data-once": true
  });
  const node = make("form", { class: "pw-chooser" });
  if (offer.rules_only) {
    node.append(...rules.ruleSetNodes, rules.otherGames, rules.settings, error);
  } else {
    const more = createFold(words("more_choices"), ...deal.detailNodes, rules.settings);
    more.open = !choices.preset() || !deal.isFullSize() || choices.values.challenge !== null;
    const heading = make("p", { class: "pw-group" }, words("rules"));
    node.append(heading, ...rules.ruleSetNodes, rules.otherGames, ...deal.levelNodes, more, error);
  }
  function sendDeal(number) {
    const settings = { ...choices.rules(), level: deal.level(), challenge: choices.values.challenge };
    view.send({ type: "deal", number, rows: choices.values.rows, settings });
  }
  function submit() {
    if (offer.rules_only) view.send({ type: "rules", settings: choices.rules() });
    else sendDeal(deal.number.value);
  }
  function showError(reason) {
    const blamesNumber = Boolean(reason && deal.number.value.trim());
    setText(error, reason);
    setAttributes(deal.number, { "aria-invalid": String(blamesNumber) });
    if (blamesNumber) deal.number.focus();
    if (reason) error.scrollIntoView({ block: "nearest" });
  }
  function draw() {
    rules.draw();
    deal.draw();
    setAttributes(todayButton, { hidden: offer.rules_only });
  }
  function redrawAfterChange() {
    showError("");
    draw();
  }
  deal.number.addEventListener("input", redrawAfterChange);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  draw();
  return { node, footer: make("div", { class: "pw-footer" }, todayButton, submitButton), showError };
}

// src/sheets.ts
function createSheets(view, { menu, moreButton }) {
  const title = make("strong");
  const panel = createPanel(view, "pw-sheet-panel");
  const body = make(
    "div",
    { class: "pw-body", tabindex: 0, role: "group", "aria-label": view.words("contents") },
    menu,
    panel.node
  );
  const top = make("div", { class: "pw-top" }, title, createCloseButton(view, close));
  const node = make(
    "div",
    { class: "pw-sheet", role: "dialog", tabindex: -1, hidden: true },
    top,
    body,
    panel.footer
  );
  scrollToOpenedFolds(body);
  let isMenuOpen = false;
  let form = null;
  let opener = null;
  let shownTitle = "";
  const drawForm = whenChanged((chooser) => {
    form?.node.remove();
    form?.footer.remove();
    form = chooser && createChooser(view, chooser);
    if (!form) return;
    body.append(form.node);
    node.append(form.footer);
  });
  function setMenuOpen(open) {
    if (view.table().sheet) view.send({ type: "close" });
    isMenuOpen = open;
    view.redraw();
  }
  function close() {
    setMenuOpen(false);
  }
  return {
    node,
    close,
    isOpen: () => !node.hidden,
    isMenuOpen: () => isMenuOpen,
    toggleMenu: () => setMenuOpen(!isMenuOpen),
    closeMenu() {
      isMenuOpen = false;
    },
    form: () => form,
    /** `focused` is what had the focus, if that was in this board. */
    draw(focused) {
      if (!Object.keys(view.table().tools).length) isMenuOpen = false;
      const sheet = isMenuOpen ? null : view.table().sheet;
      const newTitle = isMenuOpen ? view.words("menu") : sheet?.title ?? "";
      const hadFocus = focusedIn(node) !== null;
      if (newTitle && !shownTitle) opener = isMenuOpen ? moreButton : focused;
      setAttributes(node, { hidden: !newTitle });
      setAttributes(menu, { hidden: !isMenuOpen });
      drawForm(sheet?.chooser ?? null);
      panel.draw(form ? null : sheet);
      setText(title, newTitle);
      setAttributes(node, { "aria-label": newTitle });
      if (newTitle === shownTitle) return;
      shownTitle = newTitle;
      body.scrollTo(0, 0);
      if (newTitle && focused) focusInPlace(node);
      else if (hadFocus && opener && isShown(opener)) focusInPlace(opener);
    }
  };
}

// src/chart.ts
function createChart(view) {
  const { words } = view;
  const plot = make("div", { class: "pw-plot", "aria-hidden": "true" });
  const slider = make("input", { type: "range", min: 0, "aria-label": words("slider") });
  const figure = make("b");
  const key = make("p", { class: "pw-note pw-key", "aria-hidden": "true" });
  const node = make(
    "div",
    { class: "pw-chart" },
    make("p", { class: "pw-note" }, words("chance"), " ", figure),
    make("div", {}, plot, slider),
    key
  );
  slider.addEventListener("input", () => view.send({ type: "seek", index: slider.valueAsNumber }));
  const drawMarkup = whenChanged((picture, entries) => {
    plot.innerHTML = picture;
    key.innerHTML = entries;
  });
  return {
    node,
    draw(chart) {
      setAttributes(node, { hidden: !chart });
      if (!chart) return;
      const { moves, delay } = view.table();
      drawMarkup(chart.picture, chart.key);
      setText(figure, chart.figure || words("working"));
      setAttributes(node, { "aria-busy": String(delay !== null) });
      setAttributes(slider, {
        max: chart.moves,
        "aria-valuetext": `${words("after_move", { number: moves })} ${chart.figure}`
      });
      if (!view.pending().some((action) => action.type === "seek")) slider.valueAsNumber = moves;
    }
  };
}

// src/moves.ts
var DRAW = "d";
var REDEAL = "r";
function runsOf(line) {
  const runs = [];
  const moves = line.moves.match(/\S+/g) ?? [];
  moves.forEach((move, offset) => {
    const index = line.first + offset;
    const last = runs.at(-1);
    const isAlike = line.notes[index] === line.notes[index - 1];
    if (move === DRAW && last?.move === DRAW && isAlike) last.count++;
    else runs.push({ move, first: index, count: 1 });
  });
  return runs;
}
function createMoves(view) {
  const { words } = view;
  const node = make("div", { class: "pw-moves", role: "group", "aria-label": words("the_moves") });
  const seek = (index) => view.send({ type: "seek", index });
  const isReviewing = () => Boolean(view.table().panel?.chart);
  let rows = [];
  function faceOf({ move, count }) {
    if (move === DRAW) return [words(count > 1 ? "draws" : "draw", { count })];
    if (move === REDEAL) return [words("redeal")];
    return move.split("+").map((card) => view.deck.chip(card));
  }
  function createRow(run, note, grade) {
    const parts = [make("small", {}, `${run.first + 1}`), " ", ...faceOf(run)];
    if (grade === "good") parts.push(" ", make("em", { role: "img", "aria-label": note, title: note }, "✓"));
    else if (note) parts.push(" ", make("em", {}, note));
    const showPosition = () => seek(isReviewing() ? run.first : run.first + run.count);
    return button(parts, showPosition, { class: "pw-move", "data-grade": grade });
  }
  const drawRows = whenChanged((line, grades) => {
    rows = runsOf(line).map((run) => ({
      run,
      node: createRow(run, line.notes[run.first], grades[run.first])
    }));
    node.replaceChildren(...rows.map((row) => row.node));
    if (!rows.length) node.append(make("p", { class: "pw-note" }, words("no_moves")));
  });
  node.addEventListener("keydown", (event) => {
    const { line } = view.table();
    const asked = view.pending().findLast((action) => action.type === "seek");
    const moves = Number(asked?.index ?? view.table().moves);
    const indexByKey = {
      ArrowLeft: moves - 1,
      ArrowUp: moves - 1,
      ArrowRight: moves + 1,
      ArrowDown: moves + 1,
      Home: 0,
      End: line?.all
    };
    const index = indexByKey[event.key];
    if (index === void 0) return;
    event.preventDefault();
    seek(index);
  });
  return {
    node,
    draw(line) {
      setAttributes(node, { hidden: !line });
      if (!line) return;
      const focused = focusedIn(node);
      drawRows(line, view.table().panel?.chart?.grades ?? {});
      const index = isReviewing() ? view.table().moves : view.table().moves - 1;
      const current = rows.find(({ run }) => run.first <= index && index < run.first + run.count);
      const tabStop = current ?? (index < 0 ? rows[0] : rows.at(-1));
      for (const row of rows)
        setAttributes(row.node, {
          "aria-current": row === current ? "step" : null,
          tabindex: row === tabStop ? 0 : -1
        });
      if (focused && focused !== tabStop?.node) tabStop?.node.focus();
    },
    /** Scroll the list, and not the page, until the current move shows. */
    scrollToCurrent() {
      const current = node.querySelector('[tabindex="0"]');
      if (!current) return;
      const row = current.getBoundingClientRect();
      const list = node.getBoundingClientRect();
      node.scrollTop += Math.max(0, row.bottom - list.bottom) - Math.max(0, list.top - row.top);
    }
  };
}

// src/partners.ts
var PLACES = { p: "pyramid", s: "stock", w: "waste" };
function createPartners({ deck, words }) {
  const node = make("div", { class: "pw-partners" });
  function chipWithPlace(code) {
    const card = code.slice(0, 2);
    const place2 = PLACES[code.charAt(2)];
    const chip = deck.chip(card);
    const name = words(`card_in_${place2}`, { card: deck.name(card) });
    setAttributes(chip, { "data-place": place2, "aria-label": name, title: name });
    return chip;
  }
  function cardsOfOneRank(codes) {
    const chips = codes.match(/\S+/g)?.map(chipWithPlace) ?? ["–"];
    return make("span", { class: "pw-side-of-pair" }, ...chips);
  }
  function legendEntry(place2, label) {
    return make("span", {}, make("i", { class: "pw-chip", "data-place": place2 }), label);
  }
  const draw = whenChanged((rows) => {
    setAttributes(node, { hidden: !rows });
    const items = (rows ?? []).map(
      ({ sides, note, short }, index) => make(
        "li",
        { "data-short": short, "aria-label": deck.art.pairs[index] },
        ...sides.map(cardsOfOneRank),
        make("p", { class: "pw-note" }, ...deck.withChips(note, { focusable: true }))
      )
    );
    const legend = [legendEntry("pyramid", words("in_pyramid")), legendEntry("stock", words("in_piles"))];
    node.replaceChildren(make("ul", {}, ...items), make("p", { class: "pw-note pw-legend" }, ...legend));
  });
  return { node, draw };
}

// src/tabs.ts
var NAMES = ["coach", "moves", "partners"];
var STEPS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1 };
function createTabs(view) {
  const tabs = NAMES.map(
    (name) => button(view.words(`tab_${name}`), () => view.send({ type: "tab", name }), {
      class: "pw-tab",
      role: "tab"
    })
  );
  const node = make("div", { class: "pw-tabs", role: "tablist", "aria-label": view.words("panel") }, ...tabs);
  node.addEventListener("keydown", (event) => {
    const step = STEPS_BY_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    const index = tabs.indexOf(event.target);
    const next = tabs.at((index + step) % tabs.length);
    next?.focus();
    next?.click();
  });
  return {
    node,
    draw(table) {
      setAttributes(node, { hidden: !table.tab });
      tabs.forEach((tab, index) => {
        const isOpen = NAMES[index] === table.tab;
        const hasNews = NAMES[index] === "coach" && !isOpen && Boolean(table.panel ?? table.ending);
        setAttributes(tab, {
          "aria-selected": String(isOpen),
          tabindex: isOpen ? 0 : -1,
          "data-news": hasNews
        });
      });
    }
  };
}

// src/welcome.ts
function createWelcome(view) {
  const { deck, words } = view;
  const title = make("p", { class: "pw-title" }, words("welcome"));
  const pairs = make("ul", { class: "pw-pairs" }, ...deck.art.pairs.map((pair) => make("li", {}, pair)));
  const glance = createProse(view, "pw-glance");
  const howToPlay = make("p", { class: "pw-note" });
  const lastMove = make("p", { class: "pw-told" });
  const today = button([icon("calendar"), words("today")], () => view.send({ type: "today" }), {
    class: "pw-button pw-today",
    "data-once": true
  });
  const drawLastMove = whenChanged((text) => lastMove.replaceChildren(...deck.withChips(text)));
  function lastMoveText(table) {
    if (table.past) return words("looking_back", { number: table.moves });
    return table.moves ? table.told : "";
  }
  return {
    node: make(
      "div",
      { class: "pw-panel pw-welcome" },
      title,
      pairs,
      glance.node,
      howToPlay,
      lastMove,
      today
    ),
    draw(table) {
      const text = lastMoveText(table);
      setAttributes(title, { hidden: Boolean(table.glance) });
      setAttributes(pairs, { hidden: Boolean(table.glance) });
      glance.draw(table.glance);
      setAttributes(howToPlay, { hidden: Boolean(text) });
      setText(howToPlay, table.stock_at ? `${words("how")} ${words("how_to_draw")}` : words("how"));
      drawLastMove(text);
      setAttributes(today, { hidden: !table.tools.today || Boolean(text || table.caption) });
    }
  };
}

// src/side.ts
function createStepper(view) {
  const { words } = view;
  function press(key) {
    const { moves, line } = view.table();
    const from = Number(view.pending().findLast((action) => action.type === "seek")?.index ?? moves);
    if (key === "now" || !line) view.send({ type: "close" });
    else view.send({ type: "seek", index: key === "earlier" ? from - 1 : from + 1 });
  }
  function buttonsFor(table) {
    const earlier = { key: "earlier", label: words("earlier"), icon: "step-back", enabled: table.moves > 0 };
    const now = { key: "now", label: words("back_to_game"), primary: true, enabled: table.past };
    const later = { key: "later", label: words("later"), icon: "step", enabled: table.past };
    if (table.panel?.chart) return [];
    if (table.line) return [earlier, now, later];
    return table.past ? [now] : [];
  }
  const buttons = createButtons(view, "pw-footer", press);
  return { node: buttons.node, draw: (table) => buttons.draw(buttonsFor(table)) };
}
function createSide(view) {
  const { words } = view;
  const tabs = createTabs(view);
  const closeButton = createCloseButton(view, () => view.send({ type: "close" }));
  const panel = createPanel(view, "pw-advice");
  const ending = createPanel(view, "pw-ending");
  const reminder = createPanel(view, "pw-reminder");
  const welcome = createWelcome(view);
  const chart = createChart(view);
  const moves = createMoves(view);
  const partners = createPartners(view);
  const stepper = createStepper(view);
  const coach = make("div", {}, panel.node, ending.node, reminder.node, welcome.node);
  const body = make("div", { class: "pw-body", tabindex: 0 }, coach, chart.node, moves.node, partners.node);
  const footers = make("div", {}, panel.footer, ending.footer);
  const top = make("div", { class: "pw-top" }, tabs.node, closeButton);
  const node = make("div", { class: "pw-side" }, top, body, footers, stepper.node);
  scrollToOpenedFolds(body);
  const scrollToTop = whenChanged((_tab) => body.scrollTo(0, 0));
  const scrollToMove = whenChanged((_tab, _moves, _text) => moves.scrollToCurrent());
  function drawCoach(table) {
    const isPanelNew = panel.draw(table.panel);
    const isEndingNew = ending.draw(table.ending);
    if ((isPanelNew || isEndingNew) && !coach.hidden) body.scrollTo(0, 0);
    reminder.draw(table.reminder);
    welcome.draw(table);
  }
  return {
    node,
    panel: panel.node,
    ending: ending.node,
    takeFocusRequest: panel.takeFocusRequest,
    draw() {
      const table = view.table();
      const tab = table.tab ?? "coach";
      const panels = [table.panel, table.ending, table.reminder].filter((each) => each !== null);
      const isReviewing = Boolean(table.panel?.chart);
      const isAsking = tab === "coach" && Boolean(table.panel?.keypad.length && table.panel.footer.length);
      tabs.draw(table);
      setAttributes(closeButton, { hidden: !panels.some((each) => each.closable) || view.isOn("read_only") });
      setAttributes(node, {
        hidden: !table.tab && !panels.length,
        "data-tabs": Boolean(table.tab),
        "data-tab": tab,
        "data-replaces-bar": isReviewing || isAsking
      });
      setAttributes(body, { role: table.tab ? "tabpanel" : "group", "aria-label": words(`tab_${tab}`) });
      setAttributes(coach, { hidden: tab !== "coach" });
      setAttributes(footers, { hidden: coach.hidden && !isReviewing });
      setAttributes(welcome.node, { hidden: panels.length > 0 });
      drawCoach(table);
      chart.draw(tab === "partners" ? null : table.panel?.chart ?? null);
      moves.draw(tab === "partners" ? null : table.line);
      partners.draw(table.partners);
      stepper.draw(table);
      scrollToTop(tab);
      scrollToMove(tab, table.moves, table.panel?.text);
    }
  };
}

// src/sounds.ts
var DRAW2 = [[294, 0, 0.08, 0.07]];
var PAIR = [
  [659, 0, 0.14, 0.05],
  [880, 0.07, 0.22, 0.05]
];
var WIN = [
  [523, 0, 0.3, 0.05],
  [659, 0.12, 0.3, 0.05],
  [784, 0.24, 0.3, 0.05],
  [1047, 0.36, 0.9, 0.06]
];
var RISE_SECONDS = 8e-3;
var SILENCE = 1e-4;
var IDLE_MS = 1e4;
function notesFor(before, now) {
  if (now.game !== before.game || now.moves <= before.moves || now.past || before.past) return [];
  const hasMetChallenge = now.ending?.tone === "good" && before.ending?.tone !== "good";
  if (now.status === "won" || hasMetChallenge) return WIN;
  return now.gone.length > before.gone.length ? PAIR : DRAW2;
}
function playNote(context, [pitch, start, length, volume]) {
  const time = context.currentTime + start;
  const oscillator = context.createOscillator();
  const loudness = context.createGain();
  oscillator.type = "triangle";
  oscillator.frequency.value = pitch;
  loudness.gain.setValueAtTime(0, time);
  loudness.gain.linearRampToValueAtTime(volume, time + RISE_SECONDS);
  loudness.gain.exponentialRampToValueAtTime(SILENCE, time + length);
  oscillator.connect(loudness).connect(context.destination);
  oscillator.start(time);
  oscillator.stop(time + length);
}
function createSounds(view, root, signal) {
  let context;
  let idleTimer;
  function wake() {
    if (!view.isOn("sound") || typeof AudioContext === "undefined") return void 0;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {
    });
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => context?.suspend(), IDLE_MS);
    return context;
  }
  for (const type of ["pointerup", "click", "keydown"]) root.addEventListener(type, wake, { capture: true });
  signal.addEventListener("abort", () => {
    clearTimeout(idleTimer);
    context?.close();
  });
  return (before, now) => {
    const notes = notesFor(before, now);
    const running = notes.length ? wake() : void 0;
    if (running) for (const note of notes) playNote(running, note);
  };
}

// src/words.ts
function wordsOf(kit) {
  return (key, blanks = {}) => (kit.words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name) => String(blanks[name] ?? ""));
}

// src/mount.ts
var FORM_ACTIONS = ["deal", "rules"];
function mount(host, element, signal) {
  const { kit } = host;
  const words = wordsOf(kit);
  const deck = createDeck(kit.art, words, (card) => host.snapshot().suitless.includes(card));
  const announcer = createAnnouncer(deck);
  const listener = {
    changed: showNewTable,
    answered: showAnswer,
    showBusy,
    showWarning: announcer.showWarning
  };
  const connection = connect(host, words, listener, signal);
  const { isPicture } = connection;
  const queue = createQueue(() => table.game, connection.askAgainIfLate);
  let table = readTable();
  let reportedPosition = positionKey();
  let tickTimer;
  const view = {
    kit,
    deck,
    words,
    table: () => table,
    isOn: (option) => table.options.includes(option),
    send,
    pending: () => [...connection.pending(), ...queue.actions()],
    waitingCards: queue.cards,
    speak: announcer.speak,
    redraw
  };
  const selection = createSelection(view, queue, connection, (card) => animation.shake(card));
  const board = createBoard(view, selection);
  const tableFocus = createTableFocus(view, board);
  const editor = createEditor(view);
  const animation = createAnimation(board, deck);
  const heading = createHeading(view);
  const controls = createControls(view, host, element, () => sheets.toggleMenu());
  const sheets = createSheets(view, controls);
  const side = createSide(view);
  const caption = createProse(view, "pw-caption");
  const notice = make("p", { class: "pw-notice", role: "status" });
  const busy = make("p", { class: "pw-busy", role: "status" });
  const head = make("div", { class: "pw-head" }, heading.node, busy);
  const messages = [announcer.message, announcer.warning];
  const root = make(
    "div",
    { class: "pw-root", role: "group", "aria-label": words("game"), lang: kit.language, tabindex: -1 },
    make("div", { class: "pw-felt" }),
    head,
    ...messages,
    make("div", { class: "pw-stage" }, board.node, editor.node),
    make("div", { class: "pw-lines" }, notice, caption.node),
    controls.bar,
    side.node,
    sheets.node,
    announcer.log
  );
  root.style.setProperty("--pw-card-font", deck.art.font);
  setVariable(root, "--width", deck.art.width);
  setAttributes(caption.node, { "aria-live": "polite" });
  element.classList.add("pw-host");
  element.append(root);
  watchRoom(element, root, signal);
  keepOffTheCards(head, messages, signal);
  const keepFocus = createFocusKeeper(root, view, { board, tableFocus, side, sheets });
  const playSound = createSounds(view, root, signal);
  bindPointer(board, selection, ignoreDoubleClicks(root, view));
  bindKeyboard(root, view, { board, tableFocus, selection, sheets });
  editor.bindPaste(root, signal);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => board.pointOut(target.dataset.chip ?? null));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => board.pointOut(null));
  function readTable() {
    if (!isPicture()) return host.snapshot();
    return { ...host.snapshot(), tools: {}, tab: null, sheet: null, notice: words("picture") };
  }
  function positionKey() {
    return `${table.game} ${table.moves}`;
  }
  function send(action) {
    queue.add({ action, carryOut: (game) => connection.send(action, game) });
    controls.draw(sheets.isMenuOpen());
    setAttributes(root, { "data-waiting": connection.pending().length > 0 });
  }
  function redraw() {
    const focused = focusedIn(root);
    const isSettingUp = table.places.length > 0;
    setVariable(root, "--height", table.height);
    board.draw();
    setAttributes(board.node, { hidden: isSettingUp });
    editor.draw();
    setAttributes(editor.node, { hidden: !isSettingUp });
    heading.draw();
    caption.draw(table.caption);
    setAttributes(caption.node, { tabindex: table.caption ? 0 : null });
    setText(notice, table.notice);
    side.draw();
    controls.draw(sheets.isMenuOpen());
    sheets.draw(focused);
    setAttributes(root, {
      "data-four-colour": view.isOn("four_colour"),
      "data-locked": isPicture() || !table.playable.length,
      "data-still": isPicture(),
      "data-moves": table.moves,
      "data-bare": side.node.hidden && !sheets.isOpen(),
      "data-waiting": connection.pending().length > 0
    });
    keepFocus(focused);
  }
  function showNewTable() {
    const before = table;
    table = readTable();
    const isNewGame = table.game !== before.game;
    selection.forgetIfStale(isNewGame);
    if (isNewGame || table.moves !== before.moves || table.told !== before.told) {
      announcer.showMessage("");
      announcer.speak(table.told);
    }
    redraw();
    animation.play(before, table);
    if (connection.pending().length) playSound(before, table);
    scheduleTick();
  }
  function scheduleTick() {
    const { delay, revision } = table;
    clearTimeout(tickTimer);
    const tick = () => connection.send({ type: "tick", revision });
    if (delay !== null) tickTimer = setTimeout(tick, delay * 1e3);
  }
  function showBusy(isBusy) {
    setText(busy, isBusy ? words("thinking") : "");
    setAttributes(side.node, { "aria-busy": isBusy ? "true" : null });
  }
  function showError(error, action) {
    const form = action && FORM_ACTIONS.includes(action.type) ? sheets.form() : null;
    if (form) form.showError(error);
    else announcer.showMessage(error, { isRefusal: true });
  }
  function showReply(reply, action) {
    if (action.type === "select") {
      announcer.showMessage("");
      announcer.speak(reply);
    } else {
      announcer.showMessage(reply);
    }
    if (action.type in table.tools) sheets.closeMenu();
  }
  function showAnswer(answer, action) {
    if (answer.error) showError(answer.error, action);
    else if (action && !isAutomatic(action)) showReply(answer.say, action);
    queue.advance();
    redraw();
    reportMoves();
  }
  function reportMoves() {
    if (positionKey() === reportedPosition || table.past || connection.pending().length) return;
    reportedPosition = positionKey();
    host.moved?.();
  }
  signal.addEventListener("abort", () => {
    clearTimeout(tickTimer);
    root.remove();
  });
  redraw();
  connection.send({ type: "hello" });
  scheduleTick();
}

// src/slow-start.ts
var EMPTY_MESSAGE = { content: { data: {} } };
function jupyterModelOf(proxy) {
  if (typeof proxy.get("layout") !== "object") return void 0;
  let found;
  const listener = (model) => {
    found = model;
  };
  const echo = proxy.get("_echo");
  proxy.on("change", listener);
  proxy.set("_echo", echo + 1);
  proxy.set("_echo", echo);
  proxy.off("change", listener);
  return found;
}
async function dropsMessages(model) {
  try {
    await model._handle_comm_msg(EMPTY_MESSAGE);
    return false;
  } catch {
    return true;
  }
}
async function recoverFromSlowStart(proxy) {
  const model = jupyterModelOf(proxy);
  if (!model?.comm || !await dropsMessages(model)) return;
  const anywidgetClass = Object.getPrototypeOf(model);
  const jupyterClass = Object.getPrototypeOf(anywidgetClass);
  model.comm.on_msg((message) => jupyterClass._handle_comm_msg.call(model, message));
  model.comm.send({ method: "request_state" });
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
    isExported: Boolean(el.ownerDocument.querySelector(STORED_STATE))
  };
}
var main_default = {
  initialize({ model }) {
    recoverFromSlowStart(model);
  },
  render({ model, el }) {
    let mounted = new AbortController();
    function remount() {
      const hadFocus = el.matches(":focus-within");
      mounted.abort();
      mounted = new AbortController();
      mount(hostOf(model, el), el, mounted.signal);
      if (hadFocus) el.querySelector(".pw-root")?.focus({ preventScroll: true });
    }
    function setHeight() {
      el.style.height = model.get("_height") ?? "";
    }
    setHeight();
    remount();
    model.on("change:_height", setHeight);
    model.on("change:_kit", remount);
    return () => {
      model.off("change:_height", setHeight);
      model.off("change:_kit", remount);
      mounted.abort();
    };
  }
};
export {
  main_default as default,
  mount
};
