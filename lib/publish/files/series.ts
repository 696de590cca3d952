import { HTML_LIMIT, htmlLink, htmlSitemap } from "../../sitemaps/html";
import type { FileKind } from "../../sitemaps/kinds";
import { pageName } from "../../sitemaps/sections";
import type { Item, Limit } from "../../sitemaps/shard";
import {
  imagesElement,
  NEWS_LIMIT,
  newsElement,
  pageElement,
  SITEMAP_LIMIT,
  TEXT_LIMIT,
  type UrlsetKind,
  urlset,
  videosElement,
} from "../../sitemaps/urlset";
import type { Entry, Field } from "../../store/publish/entries";
import type { Shape } from "../../store/publish/layout";
import { compilePatterns } from "../../urls/patterns";
import { listOf, newsUntil } from "../entries/entries";

/** Numbered files of one kind, such as sitemap-images-1.xml, sitemap-images-2.xml and so on. */
export interface Series {
  key: string;
  kind: FileKind;
  limit: Limit;
  /** Besides the address, all that `text` may read of an entry. */
  fields: Field[];
  nameOf(part: number): string;
  includes(entry: Entry): boolean;
  text(url: string, entry: Entry): string;
  file(items: Pick<Item, "path" | "text">[], place: { part: number; last: boolean }): string;
}

const texts = (items: Pick<Item, "text">[]): string[] => items.map((item) => item.text);

function numbered(stem: string, extension: string): Series["nameOf"] {
  return (part) => `${stem}${part > 1 ? `-${part}` : ""}.${extension}`;
}

function xmlSeries({ files }: Shape, now: number): Series[] {
  const base = (
    kind: UrlsetKind,
    section = "",
    limit = SITEMAP_LIMIT,
  ): Omit<Series, "fields" | "includes" | "text"> => ({
    key: section ? `${kind} ${section}` : kind,
    kind,
    limit: { count: limit.count, bytes: limit.bytes - urlset(kind, []).length },
    nameOf: (part) => `${files.stems[kind]}${section && `-${section}`}-${part}.xml${files.gzip ? ".gz" : ""}`,
    file: (items) => urlset(kind, texts(items)),
  });
  const sections = files.sections.map(({ name, patterns }) => ({ name, matches: compilePatterns(patterns) }));
  const pages = ["", ...sections.map(({ name }) => name)].map(
    (name): Series => ({
      ...base("pages", name),
      fields: ["date", "changefreq", "priority", "alternates"],
      includes: ({ path }) =>
        sections.length === 0 || (sections.find((section) => section.matches(path))?.name ?? "") === name,
      text: (url, entry) => pageElement(url, entry, listOf(entry.alternates)),
    }),
  );
  return [
    ...pages,
    {
      ...base("images"),
      fields: ["images"],
      includes: (entry) => entry.images !== null,
      text: (url, entry) => imagesElement(url, listOf(entry.images)),
    },
    {
      ...base("videos"),
      fields: ["videos"],
      includes: (entry) => entry.videos !== null,
      text: (url, entry) => videosElement(url, listOf(entry.videos)),
    },
    {
      ...base("news", "", NEWS_LIMIT),
      fields: ["news"],
      includes: (entry) => newsUntil(entry) > now,
      text: (url, entry) => newsElement(url, JSON.parse(entry.news ?? "")),
    },
  ];
}

/** The series that are turned on. */
export function seriesOf(shape: Shape, now: number): Series[] {
  const { kinds, stems } = shape.files;
  const text: Series = {
    key: "text",
    kind: "text",
    limit: TEXT_LIMIT,
    fields: [],
    nameOf: numbered(stems.text, "txt"),
    includes: () => true,
    text: (url) => `${url}\n`,
    file: (items) => texts(items).join(""),
  };
  const nameOf = numbered(stems.html, "html");
  const site = { siteName: shape.name, language: shape.language, siteFolder: shape.scope.folder, nameOf };
  const html: Series = {
    key: "html",
    kind: "html",
    limit: HTML_LIMIT,
    fields: ["title"],
    nameOf,
    includes: () => true,
    text: (url, entry) => htmlLink(url, pageName(entry.title, url, shape.shared)),
    file: (items, place) => htmlSitemap({ ...site, ...place }, items),
  };
  return [...(kinds.xml ? xmlSeries(shape, now) : []), ...(kinds.text ? [text] : []), ...(kinds.html ? [html] : [])];
}
