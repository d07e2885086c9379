// Tells the styles how much height there is: the window's, or that of Jupyter's own scrolling area.

export function fit(host: HTMLElement, signal: AbortSignal): void {
  let area: Element | null = null;

  function measure(): void {
    if (signal.aborted) return;
    if (!area) {
      area = host.closest(".jp-WindowedPanel-outer");
      if (area) watcher.observe(area);
    }
    host.style.setProperty("--pw-room", `${Math.min(innerHeight, area?.clientHeight || innerHeight)}px`);
  }

  // The board is made before it is on the page, and gets a size when it is.
  const watcher = new ResizeObserver(() => requestAnimationFrame(measure));
  watcher.observe(host);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => watcher.disconnect());
  measure();
}
