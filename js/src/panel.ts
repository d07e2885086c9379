// The words and buttons of a panel that Python fills: a hint, a review, a lesson's step, the ending.

import { createButtons } from "./buttons";
import { make, onChange, setAttributes } from "./dom";
import { createPasteField } from "./editor";
import { icon } from "./icons";
import type { Panel } from "./state";
import type { View } from "./view";

/** A node for markup that Python has made safe. */
export function createProse(view: View, kind: string) {
  const node = make("div", { class: `pw-prose ${kind}` });
  const draw = onChange((html: string) => {
    node.innerHTML = html;
    view.deck.addChips(node);
  });
  return { node, draw };
}

function createWords(view: View, kind: string) {
  const node = make("p", { class: kind });
  return {
    node,
    draw: onChange((text: string) => node.replaceChildren(...(text ? view.deck.withChips(text) : []))),
  };
}

export function createPanel(view: View, kind: string) {
  const texts = {
    title: createWords(view, "pw-title"),
    headline: createWords(view, "pw-headline"),
    text: createWords(view, "pw-text"),
    why: createProse(view, "pw-reason"),
    html: createProse(view, "pw-html"),
    note: createWords(view, "pw-note"),
  };
  const names = Object.keys(texts) as (keyof typeof texts)[];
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
    texts.note.node,
  );
  // Python is told, since the reason's shapes come with it.
  summary.addEventListener("click", () =>
    view.send({ type: "why", title: shown?.title ?? "", unfolded: !why.open }),
  );
  const drawFigures = onChange((all: Panel["figures"]) =>
    figures.replaceChildren(
      ...all.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
    ),
  );
  let shown: Panel | null = null;
  let focus = "";

  return {
    node,
    footer: make("div", {}, keypad.node, playback.node, footer.node),
    /** The button that Python has just named for the focus, once. */
    wanted(): HTMLElement | null {
      const before = focus;
      focus = shown?.focus ?? "";
      return focus === before ? null : footer.node.querySelector(`[data-key="${focus}"]`);
    },
    /** Gives whether it now says something else. */
    draw(panel: Panel | null): boolean {
      const before = shown;
      shown = panel;
      node.hidden = !panel;
      keypad.draw(panel?.keypad ?? []);
      playback.draw(panel?.playback ?? []);
      footer.draw(panel?.footer ?? []);
      if (!panel) return false;
      const small = Boolean(panel.headline || (panel.progress && panel.html));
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
        news.map((name) => texts[name].node.textContent?.trim().replace(/[^.!?]$/, "$&.")).join(" "),
      );
      return panel.title !== before?.title || panel.headline !== before.headline;
    },
  };
}
