import { wholeSeconds } from "../../base/clock";
import type { Alternate, PageMedia } from "../../extract/types";
import type { Content, Page } from "../../generated/prisma/client";
import { selectAlternates } from "../../sitemaps/hreflang";
import { languageTag, newsLanguage } from "../../sitemaps/languages";
import { readMediaChoice, selectImages, selectVideos } from "../../sitemaps/media";
import { newsExpiry } from "../../sitemaps/news";
import type { Omission, Selection } from "../../sitemaps/omissions";
import { pageName } from "../../sitemaps/sections";
import type { NewsItem } from "../../sitemaps/urlset";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { compilePatterns } from "../../urls/patterns";
import { publicUrl } from "../../urls/scope";
import { cleanText } from "../../xml/write";
import { repeatedBlocks, type Shape } from "../files/layout";
import { mediaRules } from "../media/rules";
import { alternateTarget } from "./alternates";
import { bulkRows, type Entry, jsonOf, listOf } from "./entries";

export type ListedPage = Pick<
  Page,
  "id" | "path" | "spelling" | "title" | "date" | "revision" | "changefreq" | "priority" | "statedPublished"
> &
  Pick<Content, "language" | "media" | "alternates"> & { mediaChoice: string | null };

const LISTED_PAGE: readonly (keyof ListedPage)[] = [
  "id",
  "path",
  "spelling",
  "title",
  "date",
  "revision",
  "changefreq",
  "priority",
  "statedPublished",
  "language",
  "media",
  "alternates",
];

/** The pages that meet an SQL condition on Page `p` and Content `c`, which may go on to order and limit them. */
export function listedPages(condition: string, parameters: object): ListedPage[] {
  const choice = "SELECT media FROM Choice WHERE siteId = p.siteId AND path = p.path";
  const from = `(SELECT ${LISTED_PAGE}, iif(c.media IS NULL, NULL, (${choice})) AS mediaChoice
    FROM Page p LEFT JOIN Content c ON c.pageId = p.id WHERE ${condition}) r`;
  return bulkRows([...LISTED_PAGE, "mediaChoice"], from, parameters);
}

/** The page's description, else the start of its text. */
export function pageSummary(pageId: number): string {
  const summary = sql<string | null>("SELECT coalesce(nullif(description, ''), excerpt) FROM Content WHERE pageId = ?");
  return cleanText(summary.pluck().get(pageId) ?? "").trim();
}

export function storedMediaChoice(siteId: number, path: string): string | null {
  return sql<string | null>("SELECT media FROM Choice WHERE siteId = ? AND path = ?").pluck().get(siteId, path) ?? null;
}

/** For a page that states no date of publication: its date when a crawl first found it new. */
function appearedAt(pageId: number): number | null {
  const first = sql<number | null>(
    "SELECT dateAfter FROM Change WHERE pageId = ? AND kind = 'new' ORDER BY id LIMIT 1",
  );
  return first.pluck().get(pageId) ?? null;
}

/** An article keeps the earlier of two dates, since one stated for the near future is read as "now" at each fetch. */
export function firstPublished(news: string, published: string, now: number): string {
  const item: NewsItem = JSON.parse(news);
  const { publishedAt }: NewsItem = JSON.parse(published);
  return publishedAt < item.publishedAt && newsExpiry(publishedAt) > now
    ? JSON.stringify({ ...item, publishedAt })
    : news;
}

/** Gives the function that turns a listed page into its entry. What it leaves out, it adds to `omitted`. */
export function describer(site: Site, shape: Shape, now: number): (page: ListedPage, omitted: Omission[]) => Entry {
  const { kinds, newsName, newsPatterns } = shape.files;
  const repeated = new Set(repeatedBlocks(site.id));
  const imageRules = mediaRules(site, "Googlebot-Image");
  const videoRules = mediaRules(site, "Googlebot-Video");
  const matchesNews = compilePatterns(newsPatterns);
  const tags = new Map<string | null, string>();

  function newsOf(page: ListedPage, { article }: PageMedia, title: string, language: string): NewsItem | undefined {
    if (!article?.isNews && !matchesNews(page.path)) return undefined;
    const publishedAt = page.statedPublished ?? appearedAt(page.id);
    if (publishedAt === null || newsExpiry(wholeSeconds(publishedAt)) <= now) return undefined;
    return {
      name: newsName || article?.publisher || shape.name,
      language: newsLanguage(language || shape.language || "en"),
      publishedAt: wholeSeconds(publishedAt),
      title: article?.headline || title,
    };
  }

  return (page, omitted) => {
    const { id, path, spelling, date, revision, changefreq, priority } = page;
    if (!tags.has(page.language)) tags.set(page.language, languageTag(page.language));
    const language = tags.get(page.language) ?? "";
    const entry: Entry = {
      pageId: id,
      path,
      spelling,
      title: page.title,
      date: date === null ? null : wholeSeconds(date),
      revision,
      changefreq,
      priority,
      language: language || null,
      alternates: null,
      images: null,
      videos: null,
      news: null,
    };
    if (!kinds.xml || (!page.media && !page.alternates && newsPatterns.length === 0)) return entry;

    const keep = (selection: Selection<unknown>): string | null => {
      for (const omission of selection.omitted) omitted.push(omission);
      return jsonOf(selection.listed);
    };
    const url = publicUrl(site.scope, page);
    const title = pageName(page.title, url);
    const media: PageMedia = page.media ? JSON.parse(page.media) : {};
    const { images = [], videos = [] } = media;
    const choice = readMediaChoice(page.mediaChoice);
    if (kinds.images && images.length > 0) {
      const own = images.filter(({ block }) => block === undefined || !repeated.has(block)).map((image) => image.url);
      entry.images = keep(selectImages(own, choice, imageRules));
    }
    if (kinds.videos && videos.length > 0) {
      entry.videos = keep(selectVideos({ url, title, summary: pageSummary(id) || title }, videos, choice, videoRules));
    }
    if (kinds.hreflang && page.alternates) {
      const declared = listOf<Alternate>(page.alternates);
      entry.alternates = keep(selectAlternates({ url, language }, declared, (to) => alternateTarget(site, page, to)));
    }
    const news = kinds.news && newsOf(page, media, title, language);
    if (news) entry.news = JSON.stringify(news);
    return entry;
  };
}
