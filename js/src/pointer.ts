// Clicks and drags, by mouse, pen or finger.

import type { Board, Spot } from "./board";
import type { Selection } from "./selection";
import type { Card } from "./state";

const DRAG_PIXELS = 6;

interface Grip {
  spot: Spot;
  /** The card at the press: the waste's top card can change before the release. */
  card: Card;
  x: number;
  y: number;
  dragging: boolean;
}

function overlap(a: DOMRect, b: DOMRect): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}

export function bindPointer(board: Board, selection: Selection): void {
  let grip: Grip | null = null;

  /** The partner that the card covers most; failing that, the card under the pointer. */
  function target({ spot, card }: Grip, event: PointerEvent): Card | null {
    const held = spot.node.getBoundingClientRect();
    const others = board.spots
      .filter((other) => other.card && other !== spot)
      .map((other) => ({ card: other.card as Card, box: other.node.getBoundingClientRect() }));
    const tip = new DOMRect(event.clientX, event.clientY, 1, 1);
    const pointed = others.findLast(({ box }) => overlap(box, tip))?.card ?? null;
    if (pointed && selection.canDrag(pointed)) return selection.goesAlone(pointed) ? null : pointed;
    const partners = others.filter((o) => selection.partners(card).includes(o.card) && overlap(o.box, held));
    return partners.sort((a, b) => overlap(b.box, held) - overlap(a.box, held))[0]?.card ?? pointed;
  }

  function putBack({ spot }: Grip): void {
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
    // Else Chromium takes a quick drag for a fling, and swallows the tap that follows it.
    node.addEventListener("touchmove", (event) => grip?.dragging && event.preventDefault(), {
      passive: false,
    });
    node.addEventListener("lostpointercapture", () => grip && putBack(grip));
    node.addEventListener("click", (event) => {
      // Keys and screen readers click without a press.
      const pressed = event.detail > 0 && grip?.spot === spot ? grip : null;
      const card = pressed?.card ?? spot.card;
      grip = null;
      if (card && !pressed?.dragging) selection.pick(card);
    });
  }
}
