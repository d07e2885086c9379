// Which of the site's languages a visitor reads.

import { parameters, SITE, withoutParameters } from "./address";
import { withStore } from "./database";
import { orNull } from "./session";

/** Return a tag's language and its likely script: "zh Hans" for both zh-CN and zh-Hans. */
function languageAndScript(tag: string): string {
  const locale = orNull(() => new Intl.Locale(tag).maximize());
  return locale ? `${locale.language} ${locale.script}` : tag;
}

/** Return the one of `codes` that best serves a tag such as pt-PT, if any is of its language. */
function closestLanguage(given: string, codes: string[]): string | undefined {
  const tag = given.trim().toLowerCase().replaceAll("_", "-");
  if (codes.includes(tag)) return tag;
  const language = tag.split("-")[0];
  // Sorted, so that "pt" comes before "pt-br".
  const sameLanguage = codes.filter((code) => code.split("-")[0] === language).sort();
  const sameScript = sameLanguage.find((code) => languageAndScript(code) === languageAndScript(tag));
  return sameScript ?? sameLanguage[0];
}

/** Return the first that the site has of the address's language, the visitor's choice and the browser's. */
export function preferredLanguage(chosen: string | undefined, codes: string[]): string | undefined {
  const tags = [parameters.get("lang") ?? "", chosen ?? "", ...navigator.languages];
  return tags.map((tag) => closestLanguage(tag, codes)).find((code) => code !== undefined);
}

/** Store the visitor's choice and reload. If it cannot be stored, it goes into the address. */
export async function switchLanguage(code: string): Promise<void> {
  let address = withoutParameters("lang", location.pathname + location.search);
  try {
    await withStore(SITE, async (store) => store.put("language", code));
  } catch {
    address += `${address.includes("?") ? "&" : "?"}lang=${code}`;
  }
  history.replaceState(null, "", address + location.hash);
  location.reload();
}
