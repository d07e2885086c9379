// The profile's file in IndexedDB, which all the tabs and frames of a site share.

const FILES = "profiles";

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("pyramid-widget");
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  return result(request);
}

export function createDatabase(site: string) {
  /** A new one is stored with each file, so that a tab can tell cheaply whether another has written. */
  let stamp: number | undefined;

  /**
   * In one transaction, which no other tab can interrupt: `take` is given the stored file if it is new to
   * this tab, and then what `give` returns is stored. `give` is told if the browser has no file.
   */
  return async function exchange(
    take: (file: Uint8Array) => void,
    give: (missing: boolean) => Uint8Array | undefined = () => undefined,
  ): Promise<void> {
    const database = await connect();
    try {
      const transaction = database.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      const stored = await result<number | undefined>(files.get([site, "stamp"]));
      if (stored !== undefined && stored !== stamp) take(await result(files.get([site, "file"])));
      stamp = stored;
      const file = give(stored === undefined);
      if (!file) return;
      const next = Math.random();
      files.put(file, [site, "file"]);
      files.put(next, [site, "stamp"]);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      stamp = next;
    } finally {
      database.close();
    }
  };
}
