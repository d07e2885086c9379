// Tells the styles how much height there is: the window's, or that of Jupyter's own scrolling area.

/** Keep the host's `--pw-room` at the height that is available, until the signal aborts. */
export function watchAvailableHeight(host: HTMLElement, signal: AbortSignal): void {
  let scrollingArea: Element | null = null;

  function measure(): void {
    if (signal.aborted) return;
    if (!scrollingArea) {
      scrollingArea = host.closest(".jp-WindowedPanel-outer");
      if (scrollingArea) observer.observe(scrollingArea);
    }
    const height = Math.min(innerHeight, scrollingArea?.clientHeight || innerHeight);
    host.style.setProperty("--pw-room", `${height}px`);
  }

  // The board is made before it is on the page, and gets a size when it is.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(host);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}
