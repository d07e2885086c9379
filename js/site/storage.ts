// The browser's storage, which may be refused or full. Nothing here throws.

type Area = "sessionStorage" | "localStorage";
type Entry = [key: string, value: string];

const COOKIE = "pyramid-widget";
const COOKIE_BYTES = 3900;

export function read(area: Area, key: string): string | null {
  try {
    return window[area].getItem(key) ?? cookieEntries().find(([name]) => name === key)?.[1] ?? null;
  } catch {
    return cookieEntries().find(([name]) => name === key)?.[1] ?? null;
  }
}

export function write(area: Area, key: string, value: string): void {
  try {
    window[area].setItem(key, value);
  } catch {
    writeCookie([key, value]);
  }
}

// A browser that blocks third-party storage still gives a frame a cookie that is bound to the page around it.
// There is just one, since servers refuse long headers, and the oldest entries make way.

function cookieEntries(): Entry[] {
  try {
    const text = document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";
    return [...new Map<string, string>(JSON.parse(atob(text)))];
  } catch {
    return [];
  }
}

function writeCookie(entry: Entry): void {
  try {
    const others = cookieEntries().filter(([name]) => name !== entry[0]);
    const encode = (entries: Entry[]) => btoa(JSON.stringify(entries));
    const entries = encode([entry]).length > COOKIE_BYTES ? others : [entry, ...others];
    while (encode(entries).length > COOKIE_BYTES) entries.pop();
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API cannot be read at once
    document.cookie = `${COOKIE}=${encode(entries)}; Path=${location.pathname}; SameSite=None; Secure; Partitioned`;
  } catch {
    // Then a reload starts afresh.
  }
}
