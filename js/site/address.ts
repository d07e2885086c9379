// The page's own address.

/** The site's folder. Its profile is stored under this name. */
export const SITE = new URL(".", location.href).pathname;

/** The query's parameters, in lower case. Python reads them in full. */
export const parameters = new URLSearchParams(location.search.toLowerCase());

/** Return the address without the parameters whose names match a pattern. The rest is not escaped anew. */
export function withoutParameters(names: string, address: string): string {
  const [, path = "", query = ""] = address.match(/^([^?]*)(?:\?(.*))?/) ?? [];
  const unwanted = new RegExp(`^(${names})(=|$)`, "i");
  const rest = query.split("&").filter((part) => !unwanted.test(part));
  return rest.some((part) => part !== "") ? `${path}?${rest.join("&")}` : path;
}
