// Small helpers for making and updating elements.

type Attributes = Record<string, string | number | boolean | null | undefined>;

/**
 * Set attributes. True sets an empty one, and false, null and undefined remove it.
 * Use it for `hidden` too: setting that property restyles an element even if nothing has changed.
 */
export function setAttributes(node: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else setAttribute(node, name, value === true ? "" : String(value));
  }
}

/** Set an attribute, unless it has that value already: the browser would work out its styles again. */
function setAttribute(node: Element, name: string, value: string): void {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** Set one of an element's CSS variables, unless it has that value already. */
export function setVariable(node: HTMLElement, name: string, value: number): void {
  if (node.style.getPropertyValue(name) !== String(value)) node.style.setProperty(name, String(value));
}

/** Return a new element. If it can take the focus, JupyterLab's shortcuts leave its keys alone. */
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

/** Return a button that `aria-disabled` switches off. Unlike `disabled`, that lets it keep the focus. */
export function button(
  label: string | (Node | string)[],
  onClick: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const children = Array.isArray(label) ? label : [label];
  const node = make("button", { type: "button", class: "pw-button", ...attributes }, ...children);
  node.addEventListener("click", (event) => {
    if (node.getAttribute("aria-disabled") !== "true") onClick(event);
  });
  return node;
}

/** Return whether a click came from a mouse, pen or finger, and not from a key or a screen reader. */
export function isPointerClick(event: MouseEvent): boolean {
  return event.detail > 0;
}

/** Set an element's text, unless it has that text already: a live region would be spoken again. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Return the focused element if it is within `root`, also inside a shadow root. */
export function focusedIn(root: HTMLElement): HTMLElement | null {
  const active = (root.getRootNode() as Document | ShadowRoot).activeElement;
  return active instanceof HTMLElement && root.contains(active) ? active : null;
}

/** Give an element the focus without scrolling the page. */
export function focusInPlace(node: HTMLElement): void {
  node.focus({ preventScroll: true });
}

export function isShown(node: HTMLElement): boolean {
  return node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
}

/** Return a `draw` that does nothing if its arguments are as last time, so that focus and scrolling stay. */
export function whenChanged<Values extends unknown[]>(draw: (...values: Values) => void) {
  let last: string | undefined;
  return (...values: Values): void => {
    const current = JSON.stringify(values);
    if (current === last) return;
    last = current;
    draw(...values);
  };
}
