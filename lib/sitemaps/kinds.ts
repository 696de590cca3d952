const XML = "application/xml; charset=utf-8";
const TEXT = "text/plain; charset=utf-8";

/** In the order of writing: a file comes after those that it names. `counts` is what a file's count is of. */
export const FILE_KINDS = {
  key: { label: "IndexNow key", contentType: TEXT, counts: ["key", "keys"] },
  pages: { label: "Page sitemap", contentType: XML, counts: ["URL", "URLs"] },
  images: { label: "Image sitemap", contentType: XML, counts: ["page", "pages"] },
  videos: { label: "Video sitemap", contentType: XML, counts: ["page", "pages"] },
  news: { label: "News sitemap", contentType: XML, counts: ["article", "articles"] },
  text: { label: "Text sitemap", contentType: TEXT, counts: ["URL", "URLs"] },
  html: { label: "HTML sitemap", contentType: "text/html; charset=utf-8", counts: ["link", "links"] },
  rss: { label: "RSS feed", contentType: "application/rss+xml; charset=utf-8", counts: ["entry", "entries"] },
  atom: { label: "Atom feed", contentType: "application/atom+xml; charset=utf-8", counts: ["entry", "entries"] },
  llms: { label: "llms.txt", contentType: TEXT, counts: ["page", "pages"] },
  index: { label: "Sitemap index", contentType: XML, counts: ["sitemap", "sitemaps"] },
} as const;

export type FileKind = keyof typeof FILE_KINDS;

/** The kinds that the index names. */
export const INDEXED_KINDS: readonly FileKind[] = ["pages", "images", "videos", "news"];

export function contentTypeOf({ name, kind }: { name: string; kind: FileKind }): string {
  return name.endsWith(".gz") ? "application/gzip" : FILE_KINDS[kind].contentType;
}
