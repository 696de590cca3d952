import { pathStart } from "../../urls/identity";
import type { Addresses } from "../addresses";
import type { Markup } from "../html/markup";
import { type Declaration, fromOpenGraph, fromVideoObject } from "../media/videos";
import { keep } from "../text";
import type { Article } from "../types";
import { firstCredibleDate } from "./dates";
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

/** What a page says about itself in JSON-LD, microdata and meta tags. */
interface Declared {
  modified: number | undefined;
  published: number | undefined;
  language: string | undefined;
  article: Article | undefined;
  videos: Declaration[];
}

interface Page {
  markup: Markup;
  microdata: Item[];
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
  const { markup, microdata, title } = page;
  const jsonLd = readJsonLd(markup.jsonLd);
  const isThisPage = pageMatcher(page);
  const ownJsonLd = ownItems(jsonLd, title, isThisPage);
  const ownMicrodata = ownItems(microdata, title, isThisPage);
  const own = [...ownJsonLd, ...ownMicrodata];
  const values = (items: Item[], name: string): (string | undefined)[] => items.map((item) => firstValue(item[name]));

  const modified = [
    ...values(ownJsonLd, "dateModified"),
    markup.meta("article:modified_time"),
    markup.meta("og:updated_time"),
    ...values(ownMicrodata, "dateModified"),
  ];
  const published = [
    ...values(ownJsonLd, "datePublished"),
    markup.meta("article:published_time"),
    ...values(ownMicrodata, "datePublished"),
  ];
  const videoObjects = itemsOfType([...jsonLd, ...microdata], "VideoObject");
  return {
    modified: firstCredibleDate(modified, timeZone),
    published: firstCredibleDate(published, timeZone),
    language: values(own, "inLanguage").find(Boolean) ?? markup.meta("og:locale")?.replace("_", "-"),
    article: articleOf(own, jsonLd, markup.meta("og:site_name")),
    videos: [...videoObjects.map((item) => fromVideoObject(item, timeZone)), ...fromOpenGraph(markup.metas)],
  };
}
