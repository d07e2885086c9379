// Motion, worked out from the difference of two tables. The page is already right; this only decorates it.

import type { Board } from "./board";
import { type Deck, type Point, place } from "./cards";
import type { Card, Snapshot } from "./state";

const GLIDE = { duration: 260, easing: "cubic-bezier(.2,.7,.3,1)" };
const DEAL_GAP_MS = 14;
const CELEBRATION_CARDS = 18;

const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function createAnimation(board: Board, deck: Deck) {
  const { art } = deck;
  const [width, height] = art.card;
  const stockOf = (table: Snapshot) => table.stock_at ?? art.corners[0];
  /** With no place for them, cleared cards leave over the apex. */
  const clearedOf = (table: Snapshot): Point =>
    table.cleared_at ?? (table.piles.length > 1 ? [(art.width - width) / 2, -height] : art.corners[1]);
  const shift = (from: Point, to: Point) =>
    `translate(${((to[0] - from[0]) / width) * 100}%, ${((to[1] - from[1]) / height) * 100}%)`;

  /** A copy of a card, or a back, that moves and is gone. */
  function ghost(card: Card | null, at: Point, frames: Keyframe[], timing: KeyframeAnimationOptions): void {
    const node = place(deck.picture(card), at);
    node.classList.add("pw-ghost");
    board.node.append(node);
    const done = () => node.remove();
    node.animate(frames, { fill: "both", ...timing }).finished.then(done, done);
  }

  /** One side of a card that turns over on its way: the side seen first, or the side seen last. */
  function turning(at: Point, from: Point, to: Point, first: boolean): Keyframe[] {
    const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return [from, middle, to].map((point, step) => ({
      transform: `${shift(at, point)} scaleX(${step === (first ? 0 : 2) ? 1 : 0})`,
    }));
  }

  function arrive(node: HTMLElement, card: Card, at: Point, before: Snapshot, now: Snapshot): void {
    const glideFrom = (from: Point) =>
      node.animate({ transform: [shift(at, from), "none"], zIndex: [5, 5] }, GLIDE);
    const earlier = board.spots.map((spot) => spot.holds(before)).find((held) => held?.[0] === card);
    if (earlier) {
      if (String(earlier[1]) !== String(at)) glideFrom(earlier[1]);
    } else if (before.gone.includes(card)) glideFrom(clearedOf(now));
    else if (card === now.stock_top || !before.waste.includes(card)) {
      ghost(null, at, turning(at, stockOf(now), at, true), GLIDE);
      node.animate(turning(at, stockOf(now), at, false), GLIDE);
    }
  }

  function leave(card: Card, at: Point, before: Snapshot, now: Snapshot): void {
    if (now.gone.includes(card)) {
      const end = shift(at, clearedOf(now));
      const frames = [{ transform: "none" }, { transform: end, opacity: 1, offset: 0.8 }];
      ghost(card, at, [...frames, { transform: end, opacity: 0 }], { duration: 480, easing: "ease-in-out" });
    } else if (before.waste.includes(card)) {
      ghost(card, at, turning(at, at, stockOf(now), true), GLIDE);
      ghost(null, at, turning(at, at, stockOf(now), false), GLIDE);
    }
  }

  function deal(table: Snapshot): void {
    const dealt = [
      ...board.slots,
      ...board.spots.filter((spot) => !table.stock_at && spot.pile !== undefined),
    ];
    dealt.forEach(({ node, point }, order) => {
      const frames = { transform: [shift(point, stockOf(table)), "none"], opacity: [0, 1] };
      node.animate(frames, { ...GLIDE, delay: order * DEAL_GAP_MS, fill: "backwards" });
    });
  }

  function celebrate(table: Snapshot): void {
    const cards = [..."AKQJ"].flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit));
    const from = art.corners[1];
    for (let i = 0; i < CELEBRATION_CARDS; i++) {
      const landing: Point = [(i / CELEBRATION_CARDS) * art.width - width / 2, table.height + height];
      const peak: Point = [(from[0] + landing[0]) / 2, (i % 4) * 30 - 20];
      const frames = [
        { transform: "none", opacity: 0, easing: "ease-out" },
        { transform: `${shift(from, peak)} rotate(${-20 * i}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `${shift(from, landing)} rotate(${-40 * i}deg)`, opacity: 1 },
      ];
      ghost(cards[(i * 5) % cards.length] ?? null, from, frames, { duration: 1300, delay: 60 * i });
    }
  }

  return {
    play(before: Snapshot, now: Snapshot): void {
      if (wantsStillness()) return;
      if (before.game !== now.game || before.heading.title !== now.heading.title) {
        if (!now.panel && !now.moves) deal(now);
        return;
      }
      for (const { node, holds } of board.spots) {
        const [was, is] = [holds(before), holds(now)];
        if (was?.[0] === is?.[0]) continue;
        for (const running of node.getAnimations()) running.cancel();
        if (is) arrive(node, ...is, before, now);
        if (was && !now.waste.includes(was[0]) && !board.spotOf(was[0])) leave(...was, before, now);
      }
      if (now.ending?.tone === "good" && before.status === "playing" && !before.past) celebrate(now);
    },
    shake(card: Card): void {
      const frames = { translate: ["0", "-5%", "5%", "-3%", "0"] };
      if (!wantsStillness()) board.spotOf(card)?.node.animate(frames, 240);
    },
  };
}
