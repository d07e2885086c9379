// biome-ignore-all lint/correctness/noUnusedVariables: lab.py evaluates this function in a page

/** Return what a person could not read, reach or play on a board as it stands. */
function misfits(root) {
  const found = [];
  const frame = root.getBoundingClientRect();
  const note = (fault, node) => found.push(`${fault}: ${node.className} ${node.textContent.slice(0, 30)}`);
  const isForScreenReaders = (node) =>
    getComputedStyle(node).clipPath !== "none" || node.closest(".pw-spoken");
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true }) && !isForScreenReaders(node);
  const all = (selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const boxOf = (node) => node.getBoundingClientRect();
  const isBetween = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  const isLevel = (inner, outer) => inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const SCROLLING = ".pw-body, .pw-caption";
  const MESSAGES = ".pw-message, .pw-alert, .pw-busy";
  const cards = all(".pw-table > .pw-card:not(.pw-ghost)");

  function checkControls() {
    // A phone has room for a finger's 44px, whichever way it is held.
    const hasRoom = frame.height >= (frame.width >= 640 ? 375 : 600) && frame.width >= 340;
    const least = hasRoom ? 43.5 : 31.5;
    for (const node of all("button:not(.pw-table *), summary, select, label, input:not([type=radio])")) {
      const box = boxOf(node);
      const leastWidth = node.closest(".pw-keypad, .pw-day") ? 26 : least;
      if (box.height < least || box.width < leastWidth) note("small control", node);
      if (!isBetween(box, frame) || !(node.closest(SCROLLING) || isLevel(box, frame))) note("outside", node);
      if (node.closest(SCROLLING) || root.hasAttribute("data-still")) continue;
      const onTop = root.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (root.contains(onTop) && !node.contains(onTop)) note("covered", node);
    }
  }

  function checkFields() {
    const pen = document.createElement("canvas").getContext("2d");
    for (const field of all("select, [type=text]")) {
      if (Number.parseFloat(getComputedStyle(field).fontSize) < 16) note("a phone would zoom in on", field);
      const style = getComputedStyle(field, field.options ? null : "::placeholder");
      // An unseen select lies over a text that shows its choice.
      const face = style.opacity === "0" ? field.parentElement : field;
      pen.font = `${style.fontSize} ${style.fontFamily}`;
      const texts = field.options ? [...field.options].map((option) => option.text) : [field.placeholder];
      const room = face.clientWidth - (field.options ? 32 : 16);
      if (face !== field && face.dataset.chosen !== field.selectedOptions[0].text)
        note("shows another", field);
      for (const text of face === field ? texts : texts.flatMap((each) => each.split(" ")))
        if (pen.measureText(text).width * (face === field ? 1 : 14 / 16) > room)
          found.push(`clipped: ${text}`);
    }
  }

  function checkCards() {
    const messages = all(MESSAGES).filter((message) => message.textContent);
    for (const card of cards) {
      const stage = boxOf(card.closest(".pw-stage"));
      if (!isBetween(boxOf(card), stage) || !isLevel(boxOf(card), stage)) note("off the table", card);
      for (const message of messages) if (overlap(boxOf(message), boxOf(card))) note("on a card", message);
    }
  }

  /** Return the boxes of the lines of a text, or of a part of it, each only as high as its letters. */
  function linesOf(text, start = 0, end = text.length) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    const lines = [...range.getClientRects()].filter((line) => line.width > 0);
    return lines.map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.2, width, height * 0.6));
  }

  function checkClipping(node, lines) {
    let hasScrolled = false;
    for (let outer = node; root.contains(outer); outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.overflowX === "visible" && !outer.matches("button:not(.pw-count), .pw-head")) continue;
      hasScrolled ||= style.overflowY === "auto";
      const box = boxOf(outer);
      if (!lines.every((line) => isBetween(line, box) && (hasScrolled || isLevel(line, box))))
        note(`clipped by ${outer.className}`, node);
    }
  }

  function checkHeading() {
    const { x, y, height } = boxOf(root.querySelector(".pw-facts"));
    const onTop = root.getRootNode().elementFromPoint(x + 20, y + height / 2);
    if (root.contains(onTop) && !onTop.closest(".pw-facts")) note("on the heading", onTop);
  }

  function checkTexts() {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const earlier = [];
    while (walker.nextNode()) {
      const text = walker.currentNode;
      const node = text.parentElement;
      if (!text.data.trim() || node.closest("svg, option") || !isShown(node)) continue;
      const isOnTable = node.closest(".pw-table") !== null;
      if (Number.parseFloat(getComputedStyle(node).fontSize) < (isOnTable ? 10 : 12))
        note("small text", node);
      const lines = linesOf(text);
      checkClipping(node, lines);
      if (lines.length > 1 && !node.closest("pre"))
        for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu))
          if (new Set(linesOf(text, index + 1, index + word.length).map((line) => line.top)).size > 1)
            found.push(`broken word: ${word}`);
      if (node.closest(MESSAGES)) continue; // it has a ground of its own
      const scrolling = node.closest(`.pw-moves, ${SCROLLING}`);
      const around = [scrolling, node.closest(SCROLLING)].filter(Boolean).map(boxOf);
      for (const line of lines.filter((each) => around.every((box) => isLevel(each, box)))) {
        if (earlier.some((other) => overlap(line, other))) note("on other text", node);
        if (isOnTable && !node.closest(".pw-space") && cards.some((card) => overlap(line, boxOf(card))))
          note("under a card", node);
      }
      earlier.push(...lines.filter((each) => around.every((box) => isLevel(each, box))));
    }
  }

  if (frame.height > innerHeight || frame.right > innerWidth) note("larger than the window", root);
  if (root.contains(document.activeElement) && !isShown(document.activeElement)) note("focus", root);
  checkControls();
  checkFields();
  checkCards();
  checkHeading();
  checkTexts();
  return found;
}
