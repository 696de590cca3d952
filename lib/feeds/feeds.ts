import { createHash } from "node:crypto";
import type { DescribedPage } from "../sitemaps/llms";
import { escapeMarkup, isoDate, type XmlElement, xmlDocument } from "../xml/write";

const ATOM = "http://www.w3.org/2005/Atom";
/** RFC 9562's namespace for names that are URLs. */
const URL_NAMESPACE = Buffer.from("6ba7b8119dad11d180b400c04fd430c8", "hex");

export interface FeedItem extends DescribedPage {
  date: number;
  /** The path that the page first had, if that was another. */
  firstPath?: string;
}

export interface Feed {
  /** The host that the site first had. Ids are made from it, so they survive a move. */
  idHost: string;
  /** Tells the feed from the site's others. */
  idPath: string;
  title: string;
  author: string;
  description: string;
  language: string;
  homeUrl: string;
  selfUrl: string;
  hubs: string[];
  /** The feed's date while it has no entry. */
  since: number;
  /** Newest first. */
  items: FeedItem[];
}

/** A name-based (version 5) UUID. */
export function permanentId(host: string, path: string): string {
  const bytes = createHash("sha1").update(URL_NAMESPACE).update(`//${host}${path}`).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return `urn:uuid:${bytes.toString("hex", 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}`;
}

function entryId({ idHost }: Feed, { firstPath, path }: FeedItem): string {
  return permanentId(idHost, firstPath ?? path);
}

function feedDate(feed: Feed): number {
  return feed.items[0]?.date ?? feed.since;
}

function links(name: string, feed: Feed, type: string): XmlElement[] {
  const hubs = feed.hubs.map((href): XmlElement => [name, undefined, { rel: "hub", href }]);
  return [[name, undefined, { rel: "self", type, href: feed.selfUrl }], ...hubs];
}

export function rssFeed(feed: Feed): string {
  const items = feed.items.map(
    (item): XmlElement => [
      "item",
      [
        ["title", item.title],
        ["link", item.url],
        ["guid", entryId(feed, item), { isPermaLink: "false" }],
        ["pubDate", new Date(item.date).toUTCString()],
        // Readers take a description as HTML, so plain text is escaped once for that, and again as XML.
        [
          "description",
          escapeMarkup(item.summary || item.title)
            .replaceAll("&apos;", "'")
            .replaceAll("&quot;", '"'),
        ],
      ],
    ],
  );
  const channel: XmlElement = [
    "channel",
    [
      ["title", feed.title],
      ["link", feed.homeUrl],
      ["description", feed.description],
      feed.language && ["language", feed.language],
      ["lastBuildDate", new Date(feedDate(feed)).toUTCString()],
      ["generator", "Mapwright"],
      ...links("atom:link", feed, "application/rss+xml"),
      ...items,
    ],
  ];
  return xmlDocument(["rss", [channel], { version: "2.0", "xmlns:atom": ATOM }]);
}

export function atomFeed(feed: Feed): string {
  const entries = feed.items.map(
    (item): XmlElement => [
      "entry",
      [
        ["id", entryId(feed, item)],
        ["title", item.title],
        ["link", undefined, { rel: "alternate", href: item.url }],
        ["updated", isoDate(item.date)],
        ["summary", item.summary || item.title],
      ],
    ],
  );
  return xmlDocument([
    "feed",
    [
      ["id", permanentId(feed.idHost, feed.idPath)],
      ["title", feed.title],
      ["subtitle", feed.description],
      ["updated", isoDate(feedDate(feed))],
      ["author", [["name", feed.author]]],
      ["generator", "Mapwright"],
      ["link", undefined, { rel: "alternate", type: "text/html", href: feed.homeUrl }],
      ...links("link", feed, "application/atom+xml"),
      ...entries,
    ],
    { xmlns: ATOM, ...(feed.language && { "xml:lang": feed.language }) },
  ]);
}
