import { wholeSeconds } from "../../base/clock";
import type { Alternate, PageMedia } from "../../extract/types";
import { selectAlternates } from "../../sitemaps/hreflang";
import { languageTag, newsLanguage } from "../../sitemaps/languages";
import { readMediaChoice, selectImages, selectVideos } from "../../sitemaps/media";
import { newsExpiry } from "../../sitemaps/news";
import type { Omission, Selection } from "../../sitemaps/omissions";
import { pageName } from "../../sitemaps/sections";
import type { NewsItem } from "../../sitemaps/urlset";
import type { Site } from "../../sites/site";
import type { Entry } from "../../store/publish/entries";
import type { Shape } from "../../store/publish/layout";
import type { ListedPage } from "../../store/publish/pages";
import { dateWhenNew, descriptionOrExcerpt } from "../../store/publish/pages";
import { repeatedBlocks } from "../../store/publish/site-facts";
import { compilePatterns } from "../../urls/patterns";
import { publicUrl } from "../../urls/scope";
import { cleanText } from "../../xml/write";
import { mediaRules } from "../media/rules";
import { withdrawnMediaFilter } from "../media/withdrawn";
import { alternateTarget } from "./alternates";
import { jsonOf, listOf } from "./entries";

/** The page's own description, else the start of its text. */
export function pageSummary(pageId: number, { shared }: Shape): string {
  return cleanText(descriptionOrExcerpt(pageId, shared?.description ?? null)).trim();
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
export function entryBuilder(site: Site, shape: Shape, now: number): (page: ListedPage, omitted: Omission[]) => Entry {
  const { kinds, newsName, newsPatterns } = shape.files;
  const repeated = new Set(repeatedBlocks(site.id));
  const imageRules = mediaRules(site, "Googlebot-Image");
  const videoRules = mediaRules(site, "Googlebot-Video");
  const matchesNews = compilePatterns(newsPatterns);
  const withoutWithdrawn = withdrawnMediaFilter(site.id, now);
  const tags = new Map<string | null, string>();

  function newsOf(page: ListedPage, { article }: PageMedia, title: string, language: string): NewsItem | undefined {
    if (!article?.isNews && !matchesNews(page.path)) return undefined;
    const publishedAt = page.statedPublished ?? dateWhenNew(page.id);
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
    const title = pageName(page.title, url, shape.shared);
    const media: PageMedia = page.media ? JSON.parse(page.media) : {};
    const { images = [], videos = [] } = media;
    const choice = readMediaChoice(page.mediaChoice);
    if (kinds.images && images.length > 0) {
      const own = images.filter(({ block }) => block === undefined || !repeated.has(block)).map((image) => image.url);
      entry.images = keep(selectImages(own, choice, imageRules));
    }
    if (kinds.videos && videos.length > 0) {
      entry.videos = keep(
        selectVideos({ url, title, summary: pageSummary(id, shape) || title }, videos, choice, videoRules),
      );
    }
    if (kinds.hreflang && page.alternates) {
      const declared = listOf<Alternate>(page.alternates);
      entry.alternates = keep(selectAlternates({ url, language }, declared, (to) => alternateTarget(site, page, to)));
    }
    const news = kinds.news && newsOf(page, media, title, language);
    if (news) entry.news = JSON.stringify(news);
    return withoutWithdrawn?.(entry) ?? entry;
  };
}
