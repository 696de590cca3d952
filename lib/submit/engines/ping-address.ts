const PLACEHOLDER = /\{sitemap\}|%7Bsitemap%7D/i;
const HIDDEN = "[hidden]";
// Shorter values, such as "1", would be hidden all over an answer, and shorter parts of a path are words like "ping".
const SECRET_LENGTH = { inQuery: 6, inPath: 8 };

/** The sitemap goes where the address says `{sitemap}`, after a final `=`, or else in a `sitemap` parameter. */
export function pingUrl(address: string, sitemap: string): string {
  const value = encodeURIComponent(sitemap);
  if (PLACEHOLDER.test(address)) return address.replace(PLACEHOLDER, () => value);
  if (/[?&][^=&]+=$/.test(address)) return address + value;
  const [path = "", query = ""] = address.split(/\?(.*)/);
  const others = query.split("&").filter((parameter) => parameter !== "" && !parameter.startsWith("sitemap="));
  return `${path}?${[...others, `sitemap=${value}`].join("&")}`;
}

function mayBeKey(part: string): boolean {
  return part.length >= SECRET_LENGTH.inPath && !PLACEHOLDER.test(part);
}

/** The address without what may be a key: the values in its query, and anything long in its path or standing alone. */
export function hideKeys(address: string): string {
  const { origin, pathname, search } = new URL(address);
  const hideLong = (part: string): string => (mayBeKey(part) ? HIDDEN : part);
  const query = search.replace(/[^?&][^&]*/g, (parameter) => {
    const [name = "", value] = parameter.split(/=(.*)/);
    if (value === undefined) return hideLong(name);
    return value === "" || PLACEHOLDER.test(value) ? parameter : `${name}=${HIDDEN}`;
  });
  return origin + pathname.split("/").map(hideLong).join("/") + query;
}

/** What to keep out of a receipt, should the service repeat it. */
export function possibleKeys(address: string): string[] {
  const { pathname, searchParams } = new URL(address);
  const inQuery = [...searchParams].flatMap(([name, value]) => {
    if (value === "") return mayBeKey(name) ? [name] : [];
    return name !== "sitemap" && value.length >= SECRET_LENGTH.inQuery && !PLACEHOLDER.test(value) ? [value] : [];
  });
  return [...pathname.split("/").filter(mayBeKey), ...inQuery];
}
