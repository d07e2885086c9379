// The table while its cards are being laid out: a button for each place, and a field for pasted text.

import { place } from "./cards";
import { button, focusedIn, make, setAttributes, setText, setVariable } from "./dom";
import type { DraftPlace } from "./state";
import type { View } from "./view";

export function createEditor(view: View) {
  const { deck, words } = view;
  const node = make("div", { class: "pw-table pw-editor", role: "group", "aria-label": words("cards") });
  setVariable(node, "--card-width", deck.art.card[0]);
  setVariable(node, "--card-height", deck.art.card[1]);
  const placeNodes: { card: HTMLElement; caption: HTMLElement }[] = [];

  function addPlaceNodes(position: number) {
    const card = button("", () => {
      const { part, index } = view.table().places[position] as DraftPlace;
      view.send({ type: "place", part, index });
    });
    const caption = make("span", { class: "pw-count", "aria-hidden": "true" });
    placeNodes.push({ card, caption });
    node.append(card, caption);
    return { card, caption };
  }

  function drawPlace(given: DraftPlace, position: number): void {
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
      tabindex: given.caption || given.in_hand ? 0 : -1,
    });
    setText(caption, given.caption);
    setAttributes(caption, { hidden: !given.caption });
  }

  return {
    node,
    draw(): void {
      const { places } = view.table();
      for (const { card, caption } of placeNodes.splice(places.length)) {
        card.remove();
        caption.remove();
      }
      places.forEach(drawPlace);
    },
    /** Send Python any text that is pasted on the board. Browsers differ in which element they tell. */
    bindPaste(root: HTMLElement, signal: AbortSignal): void {
      const onPaste = (event: ClipboardEvent) => {
        if (!view.table().places.length || !focusedIn(root)) return;
        event.preventDefault();
        event.stopPropagation();
        view.send({ type: "paste", text: event.clipboardData?.getData("text") ?? "" });
      };
      document.addEventListener("paste", onPaste, { signal, capture: true });
    },
  };
}

/** Return a field for cards as text. A phone can paste only into a field. */
export function createPasteField(view: View) {
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const node = make("form", { class: "pw-field" }, input);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    view.send({ type: "paste", text: input.value });
    input.value = "";
  });
  return {
    node,
    draw(label: string): void {
      setAttributes(node, { hidden: !label });
      setAttributes(input, { placeholder: label, "aria-label": label });
    },
  };
}
