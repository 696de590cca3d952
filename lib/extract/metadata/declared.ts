import { pathStart } from "../../urls/identity";
import type { Addresses } from "../addresses";
import type { Markup } from "../html/markup";
import { type Declaration, fromOpenGraph, fromVideoObject } from "../media/videos";
import { keep } from "../text";
import type { Article, Availability } from "../types";
import { firstCredibleDate } from "./dates";
import type { EntryDates } from "./entry-dates";
import { OPEN_GRAPH_MODIFIED, OPEN_GRAPH_PUBLISHED, OTHER_MODIFIED, OTHER_PUBLISHED } from "./meta-dates";
import {
  firstValue,
  type Item,
  itemsOfType,
  ownItems,
  publisherName,
  readJsonLd,
  textValue,
  typesOf,
} from "./structured-data";
import { availabilityOf, schemaTypesOf, withoutCards } from "./subject";

/** What a page says about itself in JSON-LD, microdata and meta tags. */
interface Declared {
  modified: number | undefined;
  published: number | undefined;
  language: string | undefined;
  siteName: string | undefined;
  /** It has a date of publication, and does not call itself a product or a list. */
  isArticle: boolean;
  article: Article | undefined;
  videos: Declaration[];
  schemaTypes: string[];
  availability: Availability | undefined;
}

interface Page {
  markup: Markup;
  microdata: Item[];
  entryDates: EntryDates;
  /** The time of the response, by our clock and by the server's. */
  responded: number[];
  title: string;
  canonical: string | undefined;
  addresses: Addresses;
}

/** Lenient about the host and a final slash: a staging copy's data names the public site. */
function pageMatcher({ addresses, canonical }: Page): (href: string) => boolean {
  function pathOf(url: string | undefined): string | undefined {
    const identity = url && addresses.identity(url);
    return (identity?.startsWith("http") ? identity.slice(pathStart(identity)) : identity)?.replace(/\/(?=$|\?)/, "");
  }
  const own = [pathOf(addresses.pageUrl), pathOf(canonical ?? addresses.pageUrl)];
  return (href) => {
    const path = pathOf(addresses.resolve(href));
    return path === undefined || own.includes(path);
  };
}

function articleOf(own: Item[], all: Item[], siteName: string | undefined): Article | undefined {
  const ofType = (pattern: RegExp): Item | undefined =>
    own.find((item) => typesOf(item).some((type) => pattern.test(type)));
  const news = ofType(/NewsArticle$/);
  const item = news ?? ofType(/(?:Article|Posting)$/);
  const publisher = keep((item && publisherName(item, all)) ?? siteName, 200);
  if (!item && !publisher) return undefined;
  return { isNews: news !== undefined, headline: keep(textValue(item?.headline), 500), publisher };
}

export function readDeclared(page: Page, timeZone: string): Declared {
  const { markup, microdata, entryDates, responded, title } = page;
  const jsonLd = readJsonLd(markup.jsonLd);
  const isThisPage = pageMatcher(page);
  const ownJsonLd = ownItems(jsonLd, title, isThisPage);
  const ownMicrodata = ownItems(microdata, title, isThisPage);
  const own = [...ownJsonLd, ...ownMicrodata];
  const values = (items: Item[], name: string): (string | undefined)[] => items.map((item) => firstValue(item[name]));

  const metas = (names: string[]): (string | undefined)[] => names.map((name) => markup.meta(name));

  const modified = [
    ...values(ownJsonLd, "dateModified"),
    ...metas(OPEN_GRAPH_MODIFIED),
    ...values(ownMicrodata, "dateModified"),
    ...metas(OTHER_MODIFIED),
    ...entryDates.own("modified"),
  ];
  const published = [
    ...values(ownJsonLd, "datePublished"),
    ...metas(OPEN_GRAPH_PUBLISHED),
    ...values(ownMicrodata, "datePublished"),
    ...entryDates.own("published"),
  ];
  // Templates often fill these with the time of the request, and a new post does have that as its `datePublished`.
  const lessSure = [...values(own, "dateCreated"), ...metas(OTHER_PUBLISHED)];
  const siteName = keep(markup.meta("og:site_name") ?? textValue(itemsOfType(jsonLd, "WebSite")[0]?.name), 200);
  const article = articleOf(own, jsonLd, markup.meta("og:site_name"));
  const types = [...own.flatMap(typesOf), markup.meta("og:type") ?? ""].join(" ");
  const videoObjects = itemsOfType([...jsonLd, ...microdata], "VideoObject");
  const subjects = [...withoutCards(ownJsonLd, title), ...withoutCards(ownMicrodata, title)];
  return {
    modified: firstCredibleDate(modified, timeZone, responded),
    published: firstCredibleDate(published, timeZone) ?? firstCredibleDate(lessSure, timeZone, responded),
    language: values(own, "inLanguage").find(Boolean) ?? markup.meta("og:locale")?.replace("_", "-"),
    siteName,
    isArticle:
      (/Article|Posting/.test(types) || [...published, ...lessSure].some(Boolean)) &&
      !/product|Collection|Search/i.test(types),
    article,
    schemaTypes: schemaTypesOf(subjects),
    availability: availabilityOf(subjects, markup.meta("product:availability") ?? markup.meta("og:availability")),
    videos: [...videoObjects.map((item) => fromVideoObject(item, timeZone, responded)), ...fromOpenGraph(markup.metas)],
  };
}
