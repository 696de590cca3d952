// The first release's record names no site, and for an XML or HTML file it holds a word in place of the hash. So whose
// files they are, and whether somebody has edited them, is read from the files, once.
import { gunzipSync } from "node:zlib";
import { permanentId } from "../../feeds/feeds";
import { hashBytes } from "../../files/store";
import { indexedNames } from "../../sitemaps/read-published";
import { locate } from "../../urls/scope";
import { LARGEST_FILE, type Target } from "../targets/target";
import type { Owner } from "./owner";
import { hashesFor, type RecordedFile, recordedFile } from "./record";

const NO_HASH = "marked";
const HEAD_LENGTH = 4096;

/** Every line of that release's HTML sitemap has one of these forms. */
const HTML_LINES = [
  /^(<!doctype html>|<!-- generator: Mapwright -->|<html( lang="[^"]*")? dir="auto">|<title>Sitemap[^<]*<\/title>|)$/,
  /^<\/?(html|head|style|body|main|section|ul)>$/,
  /^<meta (charset="utf-8"|name="viewport" content="[^"]*"|name="robots" content="noindex, follow")>$/,
  /^(<header><h1>[^<]*<\/h1><p>Sitemap[^<]*<\/p><\/header>|<h2>[^<]*<\/h2>|<li><a href="[^"]*">[^<]*<\/a><\/li>)$/,
  /^<nav>(<a [^>]*>[←\d ]+<\/a>)*<strong aria-current="page">\d+<\/strong>(<a [^>]*>\d+ →<\/a>)?<\/nav>$/,
];
const STYLE_HASH = "a4226c80337eabb144690763df614e3cfb1f6c64a8045137db60cdb5d8d21882";
const URL_LINE = /^(<url><loc>[^<]*<\/loc>.*<\/url>|<\/urlset>|)$/;
const XML_START = /^<\?xml [^>]*>\n<!-- generator: Mapwright -->\n<(urlset|sitemapindex|rss|feed) /;

interface FoundFile {
  name: string;
  hash: string;
  head: string;
  looksUnedited: boolean;
}

/** A file that is named as gzipped, and is not, has no text. */
function textOf(name: string, body: Buffer): string {
  try {
    return (name.endsWith(".gz") ? gunzipSync(body, { maxOutputLength: LARGEST_FILE }) : body).toString();
  } catch {
    return "";
  }
}

function isAsWritten(name: string, text: string, listed: RecordedFile[]): boolean {
  if (name.endsWith(".html")) {
    const style = /(?<=<style>\n)[^<]*(?=\n<\/style>)/.exec(text)?.[0] ?? "";
    const lines = text.replace(style, "").split("\n");
    return hashBytes(style) === STYLE_HASH && lines.every((line) => HTML_LINES.some((form) => form.test(line)));
  }
  const root = XML_START.exec(text)?.[1];
  if (!root || text.split("<!--").length > 2 || !text.endsWith(`</${root}>\n`)) return false;
  if (root === "urlset") return text.split("\n").every((line, at) => at < 3 || URL_LINE.test(line));
  const children = root === "sitemapindex" ? indexedNames(text) : [];
  return children.every((child) => hashesFor(listed, child).length > 0);
}

function firstMatch(files: FoundFile[], pattern: RegExp): string | undefined {
  return files.map(({ head }) => pattern.exec(head)?.[1]).find(Boolean);
}

/** This site's unedited files among those listed, or else the address of the other site that wrote them. */
export async function adoptFirstRelease(
  target: Target,
  names: string[],
  listed: RecordedFile[],
  owner: Owner,
): Promise<{ files: RecordedFile[] } | { otherSite: string }> {
  const found: FoundFile[] = [];
  for (const name of names) {
    const hashes = hashesFor(listed, name);
    if (hashes.length === 0) continue;
    const body = await target.read(name);
    const [hash, text] = [hashBytes(body), textOf(name, body)];
    const looksUnedited = hashes.includes(NO_HASH) ? isAsWritten(name, text, listed) : hashes.includes(hash);
    // Copied, since a slice would keep the whole text in memory.
    found.push({ name, hash, looksUnedited, head: Buffer.from(text.slice(0, HEAD_LENGTH)).toString() });
  }

  const { scope, firstHost } = owner.site;
  const isKept = ({ name, hash }: FoundFile): boolean => owner.published.get(name)?.has(hash) ?? false;
  const home = firstMatch(found, /(?:<link>|<link rel="alternate" type="text\/html" href=")([^<"]+)/);
  const firstUrl = firstMatch(found, /(?:<url><loc>|^)(https?:[^<\s]+)/);
  const isOwn =
    found.some(isKept) ||
    // Feed ids come from the crawled address, so they hold when the public one has changed.
    found.some(({ head }) => head.includes(permanentId(firstHost, `${scope.folder}#feed`))) ||
    (home ? owner.hasAddress(home) : firstUrl === undefined || locate(scope, firstUrl) !== undefined);
  if (!isOwn) return { otherSite: home ?? URL.parse(firstUrl ?? "")?.origin ?? "" };

  // An index carries the time of its publication. If it is a kept one, so is every unedited file beside it.
  const allAreKept = found.some((file) => file.head.includes("<sitemapindex") && isKept(file));
  return { files: found.filter((file) => isKept(file) || (file.looksUnedited && !allAreKept)).map(recordedFile) };
}
