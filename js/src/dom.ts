type Attributes = Record<string, string | number | boolean | null | undefined>;

export function setAttributes(node: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  // JupyterLab looks for this on the focused element itself.
  if (node.tabIndex >= 0 || "tabindex" in attributes) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children);
  return node;
}

/** A button that keeps the focus when it is switched off, which `disabled` would not. */
export function button(
  label: string | (Node | string)[],
  onClick: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const node = make("button", { type: "button", class: "pw-button", ...attributes }, ...[label].flat());
  node.addEventListener("click", (event) => node.getAttribute("aria-disabled") !== "true" && onClick(event));
  return node;
}

export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** The focused element, also inside a shadow root. */
export function focusedIn(root: HTMLElement): HTMLElement | null {
  const active = (root.getRootNode() as Document | ShadowRoot).activeElement;
  return active instanceof HTMLElement && root.contains(active) ? active : null;
}

export function isShown(node: HTMLElement): boolean {
  return node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
}

/** Draws only when the value differs from the last, so that focus and scrolling stay as they are. */
export function onChange<Value>(draw: (value: Value) => void): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const key = JSON.stringify(value ?? null);
    if (key === last) return;
    last = key;
    draw(value);
  };
}

/** When a fold is opened by the player, its heading goes to the top of the panel, so that what it holds shows. */
export function showOpenedFolds(body: HTMLElement): void {
  body.addEventListener("click", ({ target }) => {
    const fold = (target as Element).closest("summary")?.parentElement;
    if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
    requestAnimationFrame(() => {
      const [inner, outer] = [fold.getBoundingClientRect(), body.getBoundingClientRect()];
      body.scrollTop += Math.max(0, Math.min(inner.top - outer.top, inner.bottom - outer.bottom));
    });
  });
}
