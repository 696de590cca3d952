import { unescape as decode } from "node:querystring";
import type { Site } from "../../sites/site";
import { getDelivery } from "../delivery";
import { servedRoot } from "../served";

/** What every snippet does: answer these names, in this folder of the site, with the files at `source`. */
export interface Forwarding {
  siteId: number;
  /** Percent-encoded, with a slash at each end. */
  folder: string;
  /** A regular expression with no capturing group, in the syntax that PCRE, RE2 and JavaScript share. */
  names: string;
  source: URL;
}

/** Covers the files that a site may come to have as it grows, and no kind that is off: that name may be the site's. */
function namePatterns({ settings, indexNowKey }: Site): string[] {
  const { kinds, stems, sections, extraFeeds } = settings.files;
  const media = (["images", "videos", "news"] as const).filter((kind) => kinds[kind]).map((kind) => stems[kind]);
  const sitemaps = [stems.pages, ...sections.map(({ name }) => `${stems.pages}-${name}`), ...media];
  const feeds = (["rss", "atom"] as const).filter((kind) => kinds[kind]).map((kind) => stems[kind]);
  return [
    ...(kinds.xml ? [`${stems.index}\\.xml`, `(?:${sitemaps.join("|")})-[0-9]+\\.xml(?:\\.gz)?`] : []),
    ...(kinds.text ? [`${stems.text}(?:-[0-9]+)?\\.txt`] : []),
    ...(kinds.html ? [`${stems.html}(?:-[0-9]+)?\\.html`] : []),
    ...feeds.flatMap((stem) => [`${stem}\\.xml`, ...extraFeeds.map(({ name }) => `${stem}-${name}\\.xml`)]),
    ...(kinds.llms ? [`${stems.llms}\\.txt`] : []),
    `${indexNowKey}\\.txt`,
  ];
}

export function forwardingOf(site: Site): Forwarding {
  const { folder } = site.scope.published;
  const siteFiles = getDelivery(site).verification?.siteFiles ?? [];
  const hidesNothing = (pattern: string): boolean => !siteFiles.some((name) => new RegExp(`^${pattern}$`).test(name));
  const names = namePatterns(site).filter(hidesNothing).join("|");
  return { siteId: site.id, folder, names, source: new URL(servedRoot(site)) };
}

/** Matches the whole path as web servers do, after decoding, and captures the name. Safe between double quotes. */
export function decodedPathPattern({ folder, names }: Forwarding): string {
  const literal = decode(folder).replace(
    /[^\w/\u0080-\u{10ffff}-]/gu,
    (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  return `^${literal}(${names})$`;
}
