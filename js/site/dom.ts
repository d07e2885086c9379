/** Return an element that the page's template is known to have. */
export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
