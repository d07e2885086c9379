// A file of the site, or an error that names it in the visitor's language.

type Words = Record<string, string>;

export function fill(words: Words, key: string, blanks: Record<string, string | number> = {}): string {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name: string) => String(blanks[name]));
}

export function lost(words: Words, why: string, address: string, status = 0): Error {
  return new Error(fill(words, why, { file: address.split("/").at(-1) ?? "", status }));
}

const plainFetch = fetch;

export async function download(address: string, words: Words): Promise<Response> {
  const response = await plainFetch(address).catch(() =>
    Promise.reject(lost(words, "no_connection", address)),
  );
  if (!response.ok) throw lost(words, "http_error", address, response.status);
  const isPage = response.headers.get("Content-Type")?.includes("html");
  if (isPage && !address.endsWith(".html")) throw lost(words, "page_instead", address);
  return response;
}
