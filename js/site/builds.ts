// What a page and the service worker agree on. One may be of an older build than the other.

/** The file offline.json, which builder/offline.py writes: all that the pages of one build can ask for. */
export interface Build {
  /** The build's folder and Pyodide's, from the site's. A folder's name changes with its files. */
  folder: string;
  pyodide: string;
  /** By path: the size of a binary file, or null for a text, which a host may rewrite. */
  files: Record<string, number | null>;
}

/** JupyterLite registers this very address. Under another, each would replace the other's worker. */
export const SERVICE_WORKER = "service-worker.js?enableCache=false";

/** The message that asks the service worker to store the latest build. It answers whether it has a build. */
export const STORE_BUILD = "pyramid-widget store";

/** Return the name of a folder's cache, and of the lock that a page holds for as long as it needs the folder. */
export function cacheName(site: string, folder: string): string {
  return `pyramid-widget ${site} ${folder}`;
}
