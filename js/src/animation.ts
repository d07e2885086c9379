// Motion, worked out from the difference of two tables. The page is already right; this only decorates it.

import type { Board } from "./board";
import { type Deck, type Point, place } from "./cards";
import type { Card, Snapshot } from "./state";

const GLIDE = { duration: 260, easing: "cubic-bezier(.2,.7,.3,1)" };
const DEAL_GAP_MS = 14;
const CELEBRATION_CARDS = 18;
/** The width of a side of a card that turns over: at the start, half way and at the end. */
const TURNING_AWAY = [1, 0, 0];
const TURNING_UP = [0, 0, 1];

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function createAnimation(board: Board, deck: Deck) {
  const { art } = deck;
  const [cardWidth, cardHeight] = art.card;
  const [stockCorner, clearedCorner] = art.corners;

  function stockPoint(table: Snapshot): Point {
    return table.stock_at ?? stockCorner;
  }

  /** Return where cleared cards go. If piles fill the corner, that is over the apex. */
  function clearedPoint(table: Snapshot): Point {
    if (table.cleared_at) return table.cleared_at;
    return table.piles.length > 1 ? [(art.width - cardWidth) / 2, -cardHeight] : clearedCorner;
  }

  /** Return the transform that shows a card, which lies at one point, at another. */
  function translation(from: Point, to: Point): string {
    const across = (100 * (to[0] - from[0])) / cardWidth;
    const down = (100 * (to[1] - from[1])) / cardHeight;
    return `translate(${across}%, ${down}%)`;
  }

  /** Animate a copy of a card, or a back for null, and then remove it. */
  function animateCopy(card: Card | null, at: Point, frames: Keyframe[], timing: KeyframeAnimationOptions) {
    const node = place(deck.picture(card), at);
    node.classList.add("pw-ghost");
    board.node.append(node);
    const remove = () => node.remove();
    node.animate(frames, { fill: "both", ...timing }).finished.then(remove, remove);
  }

  /** Return the frames of one side of a card that lies `at` a point and turns over between two. */
  function turningFrames(at: Point, from: Point, to: Point, widths: number[]): Keyframe[] {
    const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return [from, middle, to].map((point, step) => ({
      transform: `${translation(at, point)} scaleX(${widths[step]})`,
    }));
  }

  /** Bring a card to its new spot from where it was: another spot, the cleared cards or the stock. */
  function moveIn(node: HTMLElement, card: Card, at: Point, before: Snapshot, now: Snapshot): void {
    const glideFrom = (from: Point) =>
      node.animate({ transform: [translation(at, from), "none"], zIndex: [5, 5] }, GLIDE);
    const earlier = board.spots.map((spot) => spot.cardIn(before)).find((placed) => placed?.[0] === card);
    if (earlier) {
      const [, from] = earlier;
      if (from[0] !== at[0] || from[1] !== at[1]) glideFrom(from);
    } else if (before.gone.includes(card)) {
      glideFrom(clearedPoint(now));
    } else if (card === now.stock_top || !before.waste.includes(card)) {
      animateCopy(null, at, turningFrames(at, stockPoint(now), at, TURNING_AWAY), GLIDE);
      node.animate(turningFrames(at, stockPoint(now), at, TURNING_UP), GLIDE);
    }
  }

  /** Take a card that is no longer on the table to the cleared cards, or back to the stock. */
  function moveOut(card: Card, at: Point, before: Snapshot, now: Snapshot): void {
    if (now.gone.includes(card)) {
      const end = translation(at, clearedPoint(now));
      const frames = [
        { transform: "none" },
        { transform: end, opacity: 1, offset: 0.8 },
        { transform: end, opacity: 0 },
      ];
      animateCopy(card, at, frames, { duration: 480, easing: "ease-in-out" });
    } else if (before.waste.includes(card)) {
      animateCopy(card, at, turningFrames(at, at, stockPoint(now), TURNING_AWAY), GLIDE);
      animateCopy(null, at, turningFrames(at, at, stockPoint(now), TURNING_UP), GLIDE);
    }
  }

  function moveChangedCards(before: Snapshot, now: Snapshot): void {
    for (const spot of board.spots) {
      const left = spot.cardIn(before);
      const arrived = spot.cardIn(now);
      if (left?.[0] === arrived?.[0]) continue;
      for (const running of spot.node.getAnimations()) running.cancel();
      if (arrived) moveIn(spot.node, ...arrived, before, now);
      if (!left) continue;
      const [card, point] = left;
      if (!now.waste.includes(card) && !board.spotOf(card)) moveOut(card, point, before, now);
    }
  }

  /** Deal the pyramid and, in a game with no stock, the piles. */
  function deal(table: Snapshot): void {
    const spots = table.stock_at ? board.pyramidSpots : [...board.pyramidSpots, ...board.pileSpots];
    spots.forEach(({ node, point }, order) => {
      const frames = { transform: [translation(point, stockPoint(table)), "none"], opacity: [0, 1] };
      node.animate(frames, { ...GLIDE, delay: order * DEAL_GAP_MS, fill: "backwards" });
    });
  }

  /** Throw court cards and Aces across the table. */
  function celebrate(table: Snapshot): void {
    const cards = [..."AKQJ"].flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit));
    const from = clearedCorner;
    for (let i = 0; i < CELEBRATION_CARDS; i++) {
      const landing: Point = [(i / CELEBRATION_CARDS) * art.width - cardWidth / 2, table.height + cardHeight];
      const peak: Point = [(from[0] + landing[0]) / 2, (i % 4) * 30 - 20];
      const frames = [
        { transform: "none", opacity: 0, easing: "ease-out" },
        { transform: `${translation(from, peak)} rotate(${-20 * i}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `${translation(from, landing)} rotate(${-40 * i}deg)`, opacity: 1 },
      ];
      // Steps of 5 mix the ranks and the suits.
      animateCopy(cards[(i * 5) % cards.length] ?? null, from, frames, { duration: 1300, delay: 60 * i });
    }
  }

  return {
    /** Animate the change from one table to the next. */
    play(before: Snapshot, now: Snapshot): void {
      if (prefersReducedMotion()) return;
      const isNewGame = before.game !== now.game || before.heading.title !== now.heading.title;
      if (isNewGame) {
        if (!now.panel && !now.moves) deal(now);
        return;
      }
      moveChangedCards(before, now);
      const hasJustWon = now.ending?.tone === "good" && before.status === "playing" && !before.past;
      if (hasJustWon) celebrate(now);
    },
    shake(card: Card): void {
      const frames = { translate: ["0", "-5%", "5%", "-3%", "0"] };
      if (!prefersReducedMotion()) board.spotOf(card)?.node.animate(frames, 240);
    },
  };
}
