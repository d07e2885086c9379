// The words and buttons of a panel that Python fills: a hint, a review, a lesson's step, the ending.

import { createButtons } from "./buttons";
import { createCalendar } from "./calendar";
import { make, setAttributes, whenChanged } from "./dom";
import { createPasteField } from "./editor";
import { createFold } from "./fold";
import { createShare, SHARE_KEY } from "./share";
import type { Panel } from "./state";
import type { View } from "./view";

/** The texts that a screen reader speaks when they change. The reason waits until it is asked for. */
const SPOKEN_TEXTS = ["title", "headline", "text", "html", "note"] as const;

/** Return a node for markup that Python has made safe. */
export function createProse(view: View, className: string) {
  const node = make("div", { class: `pw-prose ${className}` });
  const draw = whenChanged((html: string) => {
    node.innerHTML = html;
    view.deck.addChips(node);
    // A caption keeps its place from then on.
    if (html) setAttributes(node, { "data-used": true });
  });
  return { node, draw };
}

/** Return a node for plain text. */
function createParagraph(view: View, className: string) {
  const node = make("p", { class: className });
  const draw = whenChanged((text: string) => {
    node.replaceChildren(...view.deck.withChips(text, { focusable: true }));
  });
  return { node, draw };
}

/** Return a node's text with a full stop if it has none, so that a screen reader pauses after it. */
function asSentence(node: HTMLElement): string {
  // Of all that a strategy has printed, only the latest is spoken.
  const spoken = node.querySelector(".pw-traceback, .pw-prints > div") ?? node;
  return (spoken.textContent ?? "").trim().replace(/[^.!?]$/, "$&.");
}

export function createPanel(view: View, className: string) {
  const texts = {
    title: createParagraph(view, "pw-title"),
    headline: createParagraph(view, "pw-headline"),
    text: createParagraph(view, "pw-text"),
    html: createProse(view, "pw-html"),
    note: createParagraph(view, "pw-note"),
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
    texts.note.node,
  );
  let shown: Panel | null = null;
  let lastFocusKey = "";

  // Python is told, since the reason's shapes come with it.
  why.querySelector("summary")?.addEventListener("click", () => {
    view.send({ type: "why", title: shown?.title ?? "", unfolded: !why.open });
  });

  const drawFigures = whenChanged((all: Panel["figures"]) => {
    const items = all.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
    figures.replaceChildren(...items);
  });

  function drawBody(panel: Panel): void {
    const hasSmallTitle = Boolean(panel.headline || (panel.progress && panel.html));
    setAttributes(node, {
      "aria-label": panel.title,
      "data-tone": panel.tone,
      "data-small-title": hasSmallTitle,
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

  function speakChanges(panel: Panel, before: Panel | null): void {
    const changed = SPOKEN_TEXTS.filter((name) => panel[name] && panel[name] !== before?.[name]);
    view.speak(changed.map((name) => asSentence(texts[name].node)).join(" "));
  }

  return {
    node,
    footer: make("div", {}, keypad.node, playback.node, footer.node),
    /** Return the button that Python has named for the focus, but only the first time that it is named. */
    takeFocusRequest(): HTMLElement | null {
      const key = shown?.focus ?? "";
      if (key === lastFocusKey) return null;
      lastFocusKey = key;
      return footer.node.querySelector(`[data-key="${key}"]`);
    },
    /** Draw a panel, or none. Return whether it has a new title or headline. */
    draw(panel: Panel | null): boolean {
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
    },
  };
}
