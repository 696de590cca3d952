import { resolveUrl } from "../../urls/identity";
import type { Addresses } from "../addresses";
import type { Attributes } from "../html/attributes";
import type { Markup } from "../html/markup";
import { keep } from "../text";
import type { Alternate, Directives, HeaderLines, PageReading } from "../types";
import { addDirectives } from "./directives";
import { escapeRawBytes, headerLines, headerLinks } from "./headers";

type Signals = Pick<
  PageReading,
  "directives" | "canonical" | "canonicalFault" | "refreshTo" | "links" | "alternates" | "feeds" | "wordpressApi"
>;

interface Relation {
  rels: string[];
  url: string | undefined;
  attributes: Attributes;
  inHead: boolean;
}

const REDIRECT_SECONDS = 5;
const FEED_TYPE = /^\s*application\/(?:rss|atom|rdf)\+xml/i;
const FOLLOWED = ["next", "prev", "previous"];
/** Google ignores a canonical that carries one of these. */
const QUALIFIERS = ["hreflang", "lang", "media", "type"];

function readRelations(markup: Markup, headers: HeaderLines, addresses: Addresses): Relation[] {
  function relation(attributes: Attributes, inHead: boolean, resolve: (href: string) => string | undefined): Relation {
    const href = attributes.get("href")?.trim();
    const rels = attributes.get("rel")?.toLowerCase().split(/\s+/) ?? [];
    return { rels, url: href ? resolve(href) : undefined, attributes, inHead };
  }
  return [
    ...markup.links.map(({ attributes, inHead }) => relation(attributes, inHead, (href) => addresses.resolve(href))),
    ...headerLinks(headers).map((attributes) =>
      relation(attributes, true, (href) => resolveUrl(href, addresses.pageUrl)),
    ),
  ];
}

function isCanonical({ rels, inHead, attributes }: Relation): boolean {
  return inHead && rels.includes("canonical") && !QUALIFIERS.some((name) => attributes.has(name));
}

function chooseCanonical(named: Relation[], addresses: Addresses): Pick<Signals, "canonical" | "canonicalFault"> {
  if (named.length === 0) return {};
  const urls = named.flatMap(({ url }) => url ?? []);
  if (urls.length === 0) return { canonicalFault: "unusable" };
  const conflict = urls.length > 1 && new Set(urls.map((url) => addresses.identity(url))).size > 1;
  return conflict ? { canonicalFault: "conflicting" } : { canonical: urls[0] };
}

/** The delay and address of a refresh, as the HTML standard reads them. */
function parseRefresh(content: string): { seconds: number; href: string } | undefined {
  const start = /^\s*(\d[\d.]*|\.[\d.]*)(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(["']?)/i.exec(content);
  if (!start) return undefined;
  const [matched, seconds = "", quote] = start;
  const rest = content.slice(matched.length);
  const href = (quote ? rest.split(quote, 1)[0] : rest)?.trim();
  return href ? { seconds: Number.parseInt(`0${seconds}`, 10), href } : undefined;
}

function readDirectives(markup: Markup, headers: HeaderLines, timeZone: string): Directives {
  const directives: Directives = {};
  for (const [name, content] of markup.robotsTags) {
    addDirectives(directives, content, `<meta name="${name}" content="${content}">`, timeZone);
  }
  for (const line of headerLines(headers, "x-robots-tag")) {
    addDirectives(directives, line, `X-Robots-Tag: ${line}`, timeZone);
  }
  return directives;
}

/** What a response's tags and headers tell a crawler. */
export function readSignals(markup: Markup, headers: HeaderLines, addresses: Addresses, timeZone: string): Signals {
  const links = addresses.resolveAll(markup.hrefs);
  const relations = readRelations(markup, headers, addresses);
  const alternates = new Map<string, Alternate>();
  const feeds = new Set<string>();
  let wordpressApi: string | undefined;
  for (const relation of relations) {
    const { rels, url, attributes } = relation;
    if (!url) continue;
    const isAlternate = rels.includes("alternate");
    const isFeed = isAlternate && FEED_TYPE.test(attributes.get("type") ?? "");
    const language = isAlternate && !isFeed ? keep(attributes.get("hreflang"), 40) : undefined;
    if (isFeed) feeds.add(url);
    if (language) alternates.set(`${language.toLowerCase()} ${url}`, { language, url });
    if (rels.includes("https://api.w.org/")) wordpressApi ??= url;
    const isFollowed = language || isCanonical(relation) || rels.some((rel) => FOLLOWED.includes(rel));
    if (isFollowed && !rels.includes("nofollow")) links.add(url);
  }

  const refresh = parseRefresh(headerLines(headers, "refresh").map(escapeRawBytes)[0] ?? markup.refresh ?? "");
  const target = refresh && addresses.resolve(refresh.href);
  if (target) links.add(target);
  const redirects =
    target &&
    refresh.seconds <= REDIRECT_SECONDS &&
    addresses.identity(target) !== addresses.identity(addresses.pageUrl);

  const { canonical, canonicalFault } = chooseCanonical(relations.filter(isCanonical), addresses);
  return {
    directives: readDirectives(markup, headers, timeZone),
    canonical,
    canonicalFault,
    refreshTo: redirects ? target : undefined,
    links: [...links],
    alternates: [...alternates.values()],
    feeds: [...feeds],
    wordpressApi,
  };
}
