// How high the board's box is if nobody has said. styles/layout.css divides the box, whatever its size.

/** JupyterLab's Output View, which a board fills; and its notebook, which a board shares with the cells. */
const PANE = ".jp-LinkedOutputView";
const NOTEBOOK = ".jp-WindowedPanel-outer";
/** The space that a pane or a notebook leaves around an output. */
const MARGINS = 16;
/** What a laptop has. A frame cannot tell: Colab's is as high as the board, and VS Code's as the notebook. */
const ROOM_IN_A_FRAME = 700;

/** The full pyramid's height for each pixel of its width. */
const TABLE_RATIO = 0.744;
/** The heading and the bar; and what the panel would like, under the table. */
const RAILS = 94;
const PANEL_HEIGHT = 290;
/** From this width on, the cards are of a good size with the panel beside them. */
const WIDE = 540;
/** From this width on, they are still playable so. */
const WIDE_ENOUGH = 450;

/** Return the least height at which everything on a board of this width can be used. */
function leastHeight(width: number): number {
  return width < WIDE_ENOUGH ? 400 : 320;
}

/** Return the height for a board of this width, where `room` is how much of its page shows at once. */
function preferredHeight(width: number, room: number): number {
  if (width < WIDE) return Math.min(room, width * TABLE_RATIO + RAILS + PANEL_HEIGHT);
  // A third of the room is left for the next cell and its output.
  return Math.min(room, Math.max(440, (room * 2) / 3), width * TABLE_RATIO);
}

/** Return the height of a board that has no panel: its heading, and its table at full width. */
function heightOfTableAlone(root: HTMLElement, width: number): number {
  const inUnits = (side: string) => Number(root.style.getPropertyValue(side));
  return RAILS / 2 + (width * inUnits("--height")) / inUnits("--width");
}

/** Keep the host's own height at what suits its page, until the signal aborts. A height that is set wins. */
export function watchRoom(host: HTMLElement, root: HTMLElement, signal: AbortSignal): void {
  let scrollingArea: Element | null = null;

  function room(): number {
    if (!scrollingArea) {
      scrollingArea = host.closest(`${PANE}, ${NOTEBOOK}`);
      if (scrollingArea) resizes.observe(scrollingArea);
    }
    const inWindow = window === window.top ? innerHeight : ROOM_IN_A_FRAME;
    return (scrollingArea?.clientHeight || inWindow) - MARGINS;
  }

  function measure(): void {
    const width = host.clientWidth;
    if (signal.aborted || !width) return;
    const isInPane = host.closest(PANE) !== null;
    const wanted = isInPane ? room() : preferredHeight(width, room());
    let height = Math.max(leastHeight(width), wanted);
    if (!isInPane && root.hasAttribute("data-bare"))
      height = Math.min(height, heightOfTableAlone(root, width));
    host.style.setProperty("--pw-own-height", `${Math.round(height)}px`);
    // Past this, more width would be only felt. It must not depend on the width, which it changes.
    host.style.setProperty("--pw-widest", `${Math.round(Math.max(1100, room() * (isInPane ? 4 : 1.5)))}px`);
  }

  // The board is made before it is on the page, and gets a width when it is.
  const resizes = new ResizeObserver(() => requestAnimationFrame(measure));
  const panelChanges = new MutationObserver(([change]) => {
    if (change?.oldValue !== root.getAttribute("data-bare")) measure();
  });
  resizes.observe(host);
  panelChanges.observe(root, { attributeFilter: ["data-bare"], attributeOldValue: true });
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    panelChanges.disconnect();
  });
  measure();
}
