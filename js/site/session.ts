// The tab's storage. A browser may refuse it, so nothing here throws.

/** Return what a function returns, or null if it throws. */
export function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}

export function readSession(key: string): string | null {
  return orNull(() => sessionStorage.getItem(key));
}

export function writeSession(key: string, value: string): void {
  orNull(() => sessionStorage.setItem(key, value));
}
