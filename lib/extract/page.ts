import { createHash } from "node:crypto";
import { plural } from "../base/words";
import { Addresses } from "./addresses";
import { Allowance } from "./allowance";
import type { Block } from "./content/blocks";
import { type Content, readContent } from "./content/content";
import { hashLine, hashTitle } from "./content/fingerprint";
import { gather } from "./gather";
import { htmlEncoding, toUtf8 } from "./html/charset";
import { Markup } from "./html/markup";
import { Source } from "./html/source";
import { mergeVideos } from "./media/videos";
import { readDeclared } from "./metadata/declared";
import { headerLines, responseTimes } from "./metadata/headers";
import { readSignals } from "./metadata/signals";
import { keep } from "./text";
import type { HeaderLines, PageMedia, PageReading, ReadOptions } from "./types";

/** Raise it with any change that can give an unchanged page other blocks: pages are then read afresh, and keep their dates. */
export const READER_VERSION = 7;

export interface PageResponse {
  url: string;
  headers: HeaderLines;
  body: Buffer;
}

export const CHARSET = /charset\s*=\s*["']?\s*([\w.:-]+)/i;
const TITLE_LENGTH = 1000;
const DESCRIPTION_LENGTH = 2048;
/** "Loading…" and the like. */
const LONGEST_SHELL_TEXT = 60;
const SHELL_LINES = 2;

/** The content's own, rather than the site's name in its header. */
function firstHeading(blocks: Block[]): string | undefined {
  const headings = blocks.filter(({ heading, text }) => heading && text.trim() !== "");
  return (headings.find(({ region }) => !region.isLeftOut()) ?? headings[0])?.text;
}

/** For an empty shell that scripts fill, the hosts that they come from. */
function shellScriptHosts(markup: Markup, content: Content, addresses: Addresses): string[] | undefined {
  const isEmpty = content.isFurniture || content.lines.length === 0;
  const isNearlyEmpty =
    markup.hasMountPoint && content.lines.length <= SHELL_LINES && content.lines.join("").length <= LONGEST_SHELL_TEXT;
  if (markup.scripts.length === 0 || !(isEmpty || isNearlyEmpty)) return undefined;
  const urls = markup.scripts.flatMap((src) => (src && addresses.resolve(src)) || []);
  return [...new Set(urls.map((url) => new URL(url).host))];
}

export function readHtml(response: PageResponse, options: ReadOptions): PageReading {
  const { url, headers, body } = response;
  const [contentType = ""] = headerLines(headers, "content-type");
  const encoding = htmlEncoding(body, CHARSET.exec(contentType)?.[1]);
  const source = new Source(toUtf8(body, encoding));
  const isXml = /xhtml\+xml/i.test(contentType);
  const allowance = new Allowance();
  const { markup, blocks, microdata, entryDates, layout, traits } = gather(url, source, isXml, options, allowance);

  const addresses = new Addresses(url, markup.baseHref, encoding, options, allowance);
  const title = keep(markup.title, TITLE_LENGTH) ?? keep(firstHeading(blocks.all), TITLE_LENGTH) ?? "";
  const signals = readSignals(markup, headers, addresses, options.timeZone);
  const { canonical } = signals;
  const responded = responseTimes(headers);
  const page = { markup, microdata: microdata.items, entryDates, responded, title, canonical, addresses };
  const declared = readDeclared(page, options.timeZone);
  const content = readContent(blocks, addresses, declared.isArticle);

  const media: PageMedia = {};
  const videos = mergeVideos([...declared.videos, ...content.videos], addresses);
  if (content.images.length > 0 && !signals.directives.noimageindex) media.images = content.images;
  if (videos.length > 0) media.videos = videos;
  if (declared.article) media.article = declared.article;
  const contentLanguage = markup.meta("content-language") ?? headerLines(headers, "content-language")[0];
  const scriptHosts = shellScriptHosts(markup, content, addresses);

  // No spread on this path: V8 gives each such object a shape of its own, which slows all that reads it.
  return {
    directives: signals.directives,
    canonical,
    canonicalFault: signals.canonicalFault,
    refreshTo: signals.refreshTo,
    links: signals.links,
    alternates: signals.alternates,
    feeds: signals.feeds,
    wordpressApi: signals.wordpressApi,
    title,
    description: keep(markup.meta("description") ?? markup.meta("og:description"), DESCRIPTION_LENGTH),
    excerpt: content.excerpt,
    language: keep(markup.language?.trim() || (contentLanguage?.split(",", 1)[0] ?? declared.language), 40),
    siteName: declared.siteName,
    modified: declared.modified,
    published: declared.published,
    media,
    traits: traits.read(addresses, content.isMarked),
    schemaTypes: declared.schemaTypes,
    availability: declared.availability,
    wordCount: scriptHosts ? undefined : content.words,
    lines: [title, ...content.lines],
    blocks: [hashTitle(title), ...content.hashes],
    layout: layout.hash(),
    scriptHosts,
    isPartial: allowance.isExceeded || undefined,
  };
}

/** A PDF or another file that is not HTML: its headers speak for it, and its content is its bytes. */
export function readFile({ url, headers, body }: PageResponse, options: ReadOptions): PageReading {
  const line = `A file of ${plural(body.length, "byte")} ⟨sha256:${createHash("sha256").update(body).digest("hex")}⟩`;
  const allowance = new Allowance();
  const addresses = new Addresses(url, undefined, "utf-8", options, allowance);
  return {
    ...readSignals(new Markup(allowance), headers, addresses, options.timeZone),
    title: "",
    language: keep(headerLines(headers, "content-language")[0]?.split(",", 1)[0], 40),
    media: {},
    lines: ["", line],
    blocks: [hashTitle(""), hashLine(line) ?? 0],
    layout: 0,
  };
}
