// IndexedDB: the profile's file, the tables that pages last showed, and the visitor's language.
// A browser keeps one for the site itself, and one for each other site that has it in a frame.

const FILES = "profiles";

export interface Store {
  get<Value>(name: "stamp" | "file" | "tables" | "language"): Promise<Value | undefined>;
  put(name: "stamp" | "file" | "tables" | "language", value: unknown): void;
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** `use` runs in one transaction, which no other tab can interrupt. It may wait only for the store. */
export async function withStore<Value>(site: string, use: (store: Store) => Promise<Value>): Promise<Value> {
  const request = indexedDB.open("pyramid-widget");
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const database = await result(request);
  try {
    const transaction = database.transaction(FILES, "readwrite");
    const files = transaction.objectStore(FILES);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const used = use({
      get: (name) => result(files.get([site, name])),
      put: (name, value) => files.put(value, [site, name]),
    });
    return (await Promise.all([used, done]))[0];
  } finally {
    database.close();
  }
}
