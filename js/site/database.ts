// IndexedDB: the profile's file, the tables that pages last showed, and the visitor's language.
// A browser keeps one for the site itself, and one for each other site that has it in a frame.

const DATABASE = "pyramid-widget";
const OBJECT_STORE = "profiles";

/** A new "stamp" is stored with each "file", so that a tab can tell cheaply whether another has written. */
type Name = "stamp" | "file" | "tables" | "language";

export interface Store {
  get<Value>(name: Name): Promise<Value | undefined>;
  put(name: Name, value: unknown): void;
}

function resultOf<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It stays open, since opening it for each move would slow the answer. */
let connection: IDBDatabase | undefined;

function disconnect(): void {
  connection?.close();
  connection = undefined;
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(OBJECT_STORE);
  const database = await resultOf(request);
  // The visitor is clearing the site's data, or the browser has dropped the connection.
  database.onversionchange = disconnect;
  database.onclose = disconnect;
  return database;
}

/** Run `use` in one transaction, which no other tab can interrupt. It may wait only for the store. */
export async function withStore<Value>(site: string, use: (store: Store) => Promise<Value>): Promise<Value> {
  connection ??= await connect();
  try {
    const transaction = connection.transaction(OBJECT_STORE, "readwrite");
    const objects = transaction.objectStore(OBJECT_STORE);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const store: Store = {
      get: (name) => resultOf(objects.get([site, name])),
      put: (name, value) => objects.put(value, [site, name]),
    };
    const [value] = await Promise.all([use(store), committed]);
    return value;
  } catch (error) {
    disconnect(); // so that the next try starts afresh
    throw error;
  }
}
