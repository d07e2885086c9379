// Keeps the profile that Python has in memory in step with the one in the browser's storage.

import { type Store, withStore } from "./database";
import type { Setup } from "./messages";
import type { Bridge, Disk } from "./python";
import { type CachedTable, readCachedTables, UNKNOWN_WORK, withTable } from "./tables";
import { sentence } from "./words";

export const PROFILE = "/home/profile.pyramid";

/** Put a file on Python's disk for as long as `use` runs. */
export function withFile(disk: Disk, name: string, file: Uint8Array, use: (path: string) => void): void {
  const path = `/home/pyodide/${name}`;
  disk.writeFile(path, file);
  use(path);
  disk.unlink(path);
}

/** Put the stored profile on Python's disk, and return what stores it again. */
export async function openStorage(site: string, setup: Setup, disk: Disk) {
  /** The stamp of the stored file that this tab last read or wrote. */
  let knownStamp: number | undefined;
  let storedRevision = 0;
  /** The tables that are still to be cached: at most one for uploads, and the latest that was shown. */
  const unstoredTables = new Map<"upload" | "table", CachedTable>();

  await withStore(site, async (store) => {
    knownStamp = await store.get<number>("stamp");
    const file = await store.get<Uint8Array>("file");
    if (file) disk.writeFile(PROFILE, file);
  }).catch(() => {}); // the first save will say why

  /** Merge what another tab has stored, write what is new here, and return the stored file's stamp. */
  async function mergeAndWrite(store: Store, bridge: Bridge): Promise<number | undefined> {
    // Read before the merge: what another tab has stored need not be stored again.
    const hasChanged = bridge.revision !== storedRevision;
    const [stamp, storedTables] = await Promise.all([store.get<number>("stamp"), readCachedTables(store)]);
    if (stamp && stamp !== knownStamp) {
      const file = await store.get<Uint8Array>("file");
      if (file) withFile(disk, "profile.pyramid", file, (path) => bridge.catch_up(path));
    }
    if (bridge.refusal) return stamp;
    if (unstoredTables.size) {
      let tables = storedTables;
      for (const table of unstoredTables.values()) tables = withTable(tables, table);
      store.put("tables", tables);
    }
    if (stamp && !hasChanged) return stamp;
    const newStamp = 1 + Math.random();
    store.put("file", disk.readFile(PROFILE));
    store.put("stamp", newStamp);
    return newStamp;
  }

  return {
    cacheTable: (table: CachedTable) => unstoredTables.set("table", table),
    noteUpload: () => unstoredTables.set("upload", UNKNOWN_WORK),
    /** Store the profile. Return why that could not be done, or "". */
    async save(bridge: Bridge): Promise<string> {
      try {
        if (!bridge.refusal) knownStamp = await withStore(site, (store) => mergeAndWrite(store, bridge));
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        return sentence(setup.words, isFull ? "storage_full" : "storage_refused");
      }
      unstoredTables.clear();
      storedRevision = bridge.revision;
      return bridge.refusal ? `${setup.words.unreadable} ${bridge.refusal}` : "";
    },
  };
}
