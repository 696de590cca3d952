import { unescape as decode } from "node:querystring";
import type { Site } from "../../sites/site";
import { getDelivery } from "../delivery";
import { servedRoot } from "../served";

/** What every snippet does: answer these names, in this folder of the site, with the files at `source`. */
export interface Forwarding {
  siteId: number;
  /** The site's own. */
  host: string;
  /** Percent-encoded, with a slash at each end. */
  folder: string;
  /** A regular expression with no capturing group, in the syntax that PCRE, RE2 and JavaScript share. */
  names: string;
  /** The alternatives that `names` is made of, each of a bounded length. */
  alternatives: string[];
  /** For a host that takes no regular expression: the same names and some more, where a final * stands for anything. */
  globs: string[];
  source: URL;
}

interface Names {
  pattern: string;
  globs: string[];
}

const oneFile = (name: string): Names => ({ pattern: name.replaceAll(".", "\\."), globs: [name] });

/** A file that is split, as a site grows, into itself and numbered ones. */
function splitFile(stem: string, extension: string): Names {
  return { pattern: `${stem}(?:-[0-9]+)?\\.${extension}`, globs: [`${stem}.${extension}`, `${stem}-*`] };
}

/** Covers the files that a site may come to have as it grows, and no kind that is off: that name may be the site's. */
function namesOf({ settings, indexNowKey }: Site): Names[] {
  const { kinds, stems, sections, extraFeeds } = settings.files;
  const media = (["images", "videos", "news"] as const).filter((kind) => kinds[kind]).map((kind) => stems[kind]);
  const feeds = (["rss", "atom"] as const).filter((kind) => kinds[kind]).map((kind) => stems[kind]);
  const ofSections = sections.map(({ name }) => [`${stems.pages}-${name}`]);
  const children = [[stems.pages, ...media], ...ofSections].map((sitemaps) => ({
    pattern: `(?:${sitemaps.join("|")})-[0-9]+\\.xml(?:\\.gz)?`,
    globs: sitemaps.map((stem) => `${stem}-*`),
  }));
  const feedStems = feeds.flatMap((stem) => [stem, ...extraFeeds.map(({ name }) => `${stem}-${name}`)]);
  return [
    ...(kinds.xml ? [oneFile(`${stems.index}.xml`), ...children] : []),
    ...(kinds.text ? [splitFile(stems.text, "txt")] : []),
    ...(kinds.html ? [splitFile(stems.html, "html")] : []),
    ...feedStems.map((stem) => oneFile(`${stem}.xml`)),
    ...(kinds.llms ? [oneFile(`${stems.llms}.txt`)] : []),
    oneFile(`${indexNowKey}.txt`),
  ];
}

/** Without those that another takes in. */
function fewest(globs: string[]): string[] {
  const all = [...new Set(globs)];
  return all.filter(
    (glob) => !all.some((other) => other !== glob && other.endsWith("*") && glob.startsWith(other.slice(0, -1))),
  );
}

export function forwardingOf(site: Site): Forwarding {
  const { origin, folder } = site.scope.published;
  const siteFiles = getDelivery(site).verification?.siteFiles ?? [];
  const ours = namesOf(site).filter(({ pattern }) => !siteFiles.some((name) => new RegExp(`^${pattern}$`).test(name)));
  const alternatives = ours.map(({ pattern }) => pattern);
  return {
    siteId: site.id,
    host: new URL(origin).host,
    folder,
    names: alternatives.join("|"),
    alternatives,
    globs: fewest(ours.flatMap(({ globs }) => globs)),
    source: new URL(servedRoot(site)),
  };
}

/** Matches the whole path as web servers do, after decoding, and captures the name. Safe between double quotes. */
export function decodedPathPattern({ folder, names }: Forwarding): string {
  const literal = decode(folder).replace(
    /[^\w/\u0080-\u{10ffff}-]/gu,
    (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  return `^${literal}(${names})$`;
}
