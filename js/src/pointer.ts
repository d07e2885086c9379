// Clicks and drags, by mouse, pen or finger.

import type { Board } from "./board";
import { isPointerClick } from "./dom";
import type { Selection } from "./selection";
import type { Spot } from "./spots";
import type { Card } from "./state";

/** A press that moves further than this is a drag. */
const DRAG_PIXELS = 6;

interface Press {
  spot: Spot;
  /** The card at the press: the waste's top card can change before the release. */
  card: Card;
  x: number;
  y: number;
  isDrag: boolean;
}

function overlapArea(a: DOMRect, b: DOMRect): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}

function distanceMoved(press: Press, event: PointerEvent): number {
  return Math.hypot(event.clientX - press.x, event.clientY - press.y);
}

function putBack({ spot }: Press): void {
  spot.node.style.translate = "";
  delete spot.node.dataset.dragging;
}

export function bindPointer(board: Board, selection: Selection, isRepeatedPress: () => boolean): void {
  let press: Press | null = null;

  /** Return the card that a drag ends on: a playable one under the pointer, or else the partner most covered. */
  function dropTarget({ spot, card }: Press, event: PointerEvent): Card | null {
    const dragged = spot.node.getBoundingClientRect();
    const others = board.spots
      .filter((other) => other.card && other !== spot)
      .map((other) => ({ card: other.card as Card, box: other.node.getBoundingClientRect() }));
    const pointer = new DOMRect(event.clientX, event.clientY, 1, 1);
    const pointedAt = others.findLast(({ box }) => overlapArea(box, pointer) > 0)?.card ?? null;
    if (pointedAt && selection.isPlayable(pointedAt))
      return selection.goesAlone(pointedAt) ? null : pointedAt;
    const partners = selection.partners(card);
    const covered = others.filter(
      (other) => partners.includes(other.card) && overlapArea(other.box, dragged),
    );
    covered.sort((a, b) => overlapArea(b.box, dragged) - overlapArea(a.box, dragged));
    return covered[0]?.card ?? pointedAt;
  }

  function bindSpot(spot: Spot): void {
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
    // Else Chromium takes a quick drag for a fling, and swallows the tap that follows it.
    const preventFling = (event: TouchEvent) => {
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
