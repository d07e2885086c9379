// The front end writes no words of its own: Python sends them, in the player's language.

import type { Kit, Word } from "./state";

export type Words = (key: Word, blanks?: Record<string, string | number>) => string;

export function wordsOf(kit: Kit): Words {
  return (key, blanks = {}) =>
    (kit.words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name: string) => String(blanks[name] ?? ""));
}
