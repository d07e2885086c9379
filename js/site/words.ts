// The pages' words, which the build writes into each page in its language.

export type Words = Record<string, string>;

/** Return the sentence that has this key, with its blanks filled. */
export function sentence(words: Words, key: string, blanks: Record<string, string | number> = {}): string {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_blank, name: string) => String(blanks[name]));
}
