import { gunzipSync } from "node:zlib";
import { readXml } from "../xml/read";
import { isUrlsetOf } from "./urlset";

export interface PublishedUrl {
  url: string;
  /** Null when it has no `lastmod`; absent in a text sitemap, which cannot tell. */
  date?: number | null;
  /** The code of the hreflang link that names the page itself. */
  language?: string;
}

function readPageSitemap(xml: string): PublishedUrl[] {
  const urls: PublishedUrl[] = [];
  let current: PublishedUrl = { url: "" };
  readXml(xml, {
    isRoot: (name) => name === "urlset" || name === "sitemapindex",
    open(path) {
      if (path.length !== 2) return;
      current = { url: "", date: null };
      urls.push(current);
    },
    close([, , child]) {
      if (child?.name === "loc") current.url = child.text;
      if (child?.name === "lastmod") current.date = Date.parse(child.text);
      const { href, hreflang } = child?.attributes ?? {};
      if (href === current.url && hreflang !== "x-default") current.language = hreflang;
    },
  });
  return urls;
}

/** The URLs in a page or text sitemap that Mapwright wrote. Its other files give none, as they only repeat some. */
export function readPublished(name: string, body: Buffer): PublishedUrl[] {
  const text = (name.endsWith(".gz") ? gunzipSync(body) : body).toString();
  if (name.endsWith(".txt"))
    return /^https?:/.test(text)
      ? text
          .trim()
          .split(/\s+/)
          .map((url) => ({ url }))
      : [];
  return isUrlsetOf("pages", text) ? readPageSitemap(text) : [];
}

/** The names of the files in an index that Mapwright wrote. */
export function indexedNames(xml: string): string[] {
  return [...xml.matchAll(/([^/>]*)<\/loc>/g)].map(([, name = ""]) => name);
}
