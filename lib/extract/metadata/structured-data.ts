import { decodeHTML } from "entities/decode";

/** A schema.org item, from JSON-LD or microdata. */
export type Item = Record<string, unknown>;

const DEEPEST = 6;
/** Things that a page mentions or holds, whose dates are not the page's. */
const NOT_THE_PAGE =
  /^(?:WebSite|\w*Organization|Person|(?:Image|Video|Audio|Media)Object|\w*List|ListItem|(?:User)?Comments?|Answer|SiteNavigationElement|WP\w+)$/;
const PAGE_TYPE = /Page$|^Blog$/;
/** An id such as "/#article" or "/?p=12" says nothing about which page is meant. */
const PAGE_ADDRESS = /^(?:https?:\/\/[^/]+)?\/[^/?#]/;
/** Properties that hold other pages' items. */
const LISTS = /^(?:itemListElement|blogPosts?|comment|isRelatedTo|isSimilarTo|relatedLink)$/;

function isItem(value: unknown): value is Item {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

/** The items that a property holds. */
export function itemsAt(value: unknown): Item[] {
  return listOf(value).filter(isItem);
}

/** The first value of a property: plain, or under one of `keys` of a nested item. */
export function firstValue(value: unknown, ...keys: string[]): string | undefined {
  for (const entry of listOf(value)) {
    const candidates = isItem(entry) ? ["@value", ...keys].map((key) => listOf(entry[key])[0]) : [entry];
    const found = candidates.find((text) => typeof text === "number" || (typeof text === "string" && text.trim()));
    if (found !== undefined) return String(found);
  }
  return undefined;
}

/** Without the vocabulary's address or prefix. */
export function typesOf(item: Item): string[] {
  return listOf(item["@type"]).flatMap((type) => (typeof type === "string" ? type.split(/[/:#]/).slice(-1) : []));
}

function parseLeniently(script: string): unknown {
  try {
    return JSON.parse(script);
  } catch {
    // Templates wrap the data in comments or CDATA, and leave line breaks in its strings.
    const start = script.replace("<![CDATA[", "         ").search(/[[{]/);
    const bare = script.slice(start).replace(/\]\](?:>|&gt;)/, "");
    try {
      return JSON.parse(bare.slice(0, Math.max(bare.lastIndexOf("}"), bare.lastIndexOf("]")) + 1).replace(/\s/g, " "));
    } catch {
      return undefined;
    }
  }
}

/** The top-level items of JSON-LD scripts. A broken script has none. */
export function readJsonLd(scripts: string[]): Item[] {
  const roots = scripts.flatMap((script) => listOf(parseLeniently(script))).filter(isItem);
  return roots.flatMap((root) => [root, ...listOf(root["@graph"]).filter(isItem)]);
}

/** Text in JSON-LD is often HTML-escaped, though it need not be. */
export function textValue(value: unknown, ...keys: string[]): string | undefined {
  const text = firstValue(value, ...keys);
  return text?.includes("&") ? decodeHTML(text.replace(/&(?![#\w]+;)/g, "&amp;")) : text;
}

/** The items that describe the page itself, and not what it lists or mentions; the most specific first. */
export function ownItems(items: Item[], title: string, isThisPage: (href: string) => boolean): Item[] {
  const named: Item[] = [];
  const unnamed: Item[] = [];
  const pages: Item[] = [];
  for (const item of items.flatMap((top) => [
    top,
    ...(listOf(top.mainEntity).length === 1 ? listOf(top.mainEntity) : []),
    ...listOf(top.mainEntityOfPage),
  ])) {
    if (!isItem(item)) continue;
    const types = typesOf(item);
    if (types.length > 0 && types.every((type) => NOT_THE_PAGE.test(type))) continue;
    const claims = [firstValue(item.url), firstValue(item.mainEntityOfPage, "@id", "url")].flatMap((href) =>
      href && !/^true$/i.test(href) ? href : [],
    );
    const id = firstValue(item["@id"]);
    const isNamed = claims.some(isThisPage) || (claims.length === 0 && id !== undefined && isThisPage(id));
    if (!isNamed && (claims.length > 0 || PAGE_ADDRESS.test(id ?? ""))) continue;
    if (types.some((type) => PAGE_TYPE.test(type))) pages.push(item);
    else if (isNamed) named.push(item);
    else if (item.dateModified ?? item.datePublished) unnamed.push(item);
    else pages.push(item);
  }
  // Several articles that claim no address are a list, unless one of them bears the page's title.
  const headlineOf = (item: Item): string | undefined => textValue(item.headline ?? item.name)?.trim();
  const kinds = new Set(unnamed.map((item) => typesOf(item).join()));
  const isList = kinds.size < unnamed.length && new Set(unnamed.map((item) => headlineOf(item) ?? item)).size > 1;
  const bearsTitle = (item: Item): boolean => title.includes(headlineOf(item) ?? "\n");
  // A review with no address is a reader's, unless the page describes nothing else or bears its title.
  const isAboutOther = (item: Item): boolean =>
    typesOf(item).includes("Review") &&
    named.length + unnamed.length + pages.filter((page) => page["@type"]).length > 1;
  return [...named, ...unnamed.filter((item) => bearsTitle(item) || !(isList || isAboutOther(item))), ...pages];
}

/** Every item of a type, however it is nested, except in lists of other pages. */
export function itemsOfType(value: unknown, type: string, depth = 0): Item[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((entry) => itemsOfType(entry, type, depth + 1));
  if (!isItem(value)) return [];
  if (typesOf(value).includes(type)) return [value];
  return Object.entries(value).flatMap(([key, nested]) =>
    typeof nested !== "object" || key === "@graph" || LISTS.test(key) ? [] : itemsOfType(nested, type, depth + 1),
  );
}

/** A publisher may be given in place, or as a reference to another item. */
export function publisherName(item: Item, items: Item[]): string | undefined {
  const [publisher] = listOf(item.publisher);
  const id = isItem(publisher) ? publisher["@id"] : undefined;
  const referenced = id === undefined ? undefined : items.find((other) => other["@id"] === id && other.name);
  return textValue(publisher, "name") ?? textValue(referenced?.name);
}
