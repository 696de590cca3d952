import { MIB } from "../base/limits";
import { escapeMarkup, isoDate, XML_HEAD, xmlDocument } from "../xml/write";

export const SITEMAP_LIMIT = { count: 50_000, bytes: 50 * MIB };
export const NEWS_LIMIT = { count: 1000, bytes: 50 * MIB };
export const TEXT_LIMIT = { count: 50_000, bytes: 10_000_000 };

const SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9";
const EXTENSIONS = {
  pages: 'xmlns:xhtml="http://www.w3.org/1999/xhtml"',
  images: 'xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"',
  videos: 'xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"',
  news: 'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"',
};

export type UrlsetKind = keyof typeof EXTENSIONS;
export type AlternateLink = [code: string, url: string];

export interface PageFacts {
  date: number | null;
  changefreq: string | null;
  priority: number | null;
}

export interface ListedVideo {
  thumbnailUrl: string;
  title: string;
  description: string;
  contentUrl?: string;
  playerUrl?: string;
  seconds?: number;
  publishedAt?: number;
}

export interface NewsItem {
  name: string;
  language: string;
  publishedAt: number;
  title: string;
}

function tag(name: string, text: string | null | undefined): string {
  return text ? `<${name}>${escapeMarkup(text)}</${name}>` : "";
}

function dateTag(name: string, time: number | null | undefined): string {
  return typeof time === "number" ? `<${name}>${isoDate(time)}</${name}>` : "";
}

function urlElement(url: string, children: string): string {
  return `<url><loc>${escapeMarkup(url)}</loc>${children}</url>\n`;
}

export function pageElement(url: string, { date, changefreq, priority }: PageFacts, links: AlternateLink[]): string {
  let children = dateTag("lastmod", date) + tag("changefreq", changefreq);
  if (priority !== null) children += tag("priority", priority.toFixed(2).replace(/0$/, ""));
  for (const [code, href] of links) {
    children += `<xhtml:link rel="alternate" hreflang="${escapeMarkup(code)}" href="${escapeMarkup(href)}"/>`;
  }
  return urlElement(url, children);
}

export function imagesElement(url: string, images: string[]): string {
  return urlElement(url, images.map((image) => `<image:image>${tag("image:loc", image)}</image:image>`).join(""));
}

function videoElement(video: ListedVideo): string {
  const children = [
    tag("video:thumbnail_loc", video.thumbnailUrl),
    tag("video:title", video.title),
    tag("video:description", video.description),
    tag("video:content_loc", video.contentUrl),
    tag("video:player_loc", video.playerUrl),
    tag("video:duration", video.seconds?.toString()),
    dateTag("video:publication_date", video.publishedAt),
  ];
  return `<video:video>${children.join("")}</video:video>`;
}

export function videosElement(url: string, videos: ListedVideo[]): string {
  return urlElement(url, videos.map(videoElement).join(""));
}

export function newsElement(url: string, { name, language, publishedAt, title }: NewsItem): string {
  const publication = `<news:publication>${tag("news:name", name)}${tag("news:language", language)}</news:publication>`;
  const article = dateTag("news:publication_date", publishedAt) + tag("news:title", title);
  return urlElement(url, `<news:news>${publication}${article}</news:news>`);
}

const openingTag = (kind: UrlsetKind): string => `<urlset xmlns="${SITEMAP_NAMESPACE}" ${EXTENSIONS[kind]}>`;

export function urlset(kind: UrlsetKind, elements: string[]): string {
  return `${XML_HEAD}${openingTag(kind)}\n${elements.join("")}</urlset>\n`;
}

export function isUrlsetOf(kind: UrlsetKind, xml: string): boolean {
  return xml.includes(openingTag(kind));
}

export function sitemapIndex(children: { url: string; changedAt: number }[]): string {
  return xmlDocument([
    "sitemapindex",
    children.map(({ url, changedAt }) => [
      "sitemap",
      [
        ["loc", url],
        ["lastmod", isoDate(changedAt)],
      ],
    ]),
    { xmlns: SITEMAP_NAMESPACE },
  ]);
}
