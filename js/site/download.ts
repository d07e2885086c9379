// Fetching a file of the site.

import { sentence, type Words } from "./words";

/** python.ts replaces the worker's `fetch` while Pyodide starts. */
const originalFetch = fetch;

/** Return an error that names a file in the visitor's language. `key` is that of its sentence. */
export function fileError(words: Words, key: string, address: string, status = 0): Error {
  const file = address.split("/").at(-1) ?? "";
  return new Error(sentence(words, key, { file, status }));
}

/** Fetch a file. Throw if it does not come, or if a filter sends a web page in its place. */
export async function download(address: string, words: Words): Promise<Response> {
  const response = await originalFetch(address).catch(() => {
    throw fileError(words, "no_connection", address);
  });
  if (!response.ok) throw fileError(words, "http_error", address, response.status);
  const isPage = response.headers.get("Content-Type")?.includes("html");
  if (isPage && !address.endsWith(".html")) throw fileError(words, "page_instead", address);
  return response;
}
