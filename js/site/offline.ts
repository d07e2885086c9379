// A page's part in working offline. A browser may have no service workers or refuse them, so nothing here throws.

import { SITE } from "./address";
import { cacheName, SERVICE_WORKER, STORE_BUILD } from "./builds";

/** Keep the service worker from deleting a folder while this page is open. */
export function holdFolder(address: string): void {
  const name = cacheName(SITE, new URL(address).pathname.slice(SITE.length));
  navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** Have the service worker store the site's latest build. Return whether the pages now work offline. */
export async function storeSite(): Promise<boolean> {
  try {
    const registration = await navigator.serviceWorker.register(SITE + SERVICE_WORKER);
    // The worker of an earlier release is JupyterLite's alone, and would not answer.
    if (registration.active) await registration.update().catch(() => {});
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    const { port1, port2 } = new MessageChannel();
    worker?.postMessage(STORE_BUILD, [port2]);
    const hasBuild = await new Promise<boolean>((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
    await navigator.serviceWorker.ready;
    return hasBuild;
  } catch {
    return false;
  }
}
