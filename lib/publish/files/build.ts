import { atomFeed, type FeedItem, rssFeed } from "../../feeds/feeds";
import { isStored, readStored } from "../../files/store";
import { INDEXED_KINDS } from "../../sitemaps/kinds";
import { type DescribedPage, llmsText } from "../../sitemaps/llms";
import { sitemapIndex } from "../../sitemaps/urlset";
import { removedCount } from "../../store/publish/difference";
import { openEntries } from "../../store/publish/entries";
import type { FileRecord } from "../../store/publish/files";
import { publicRoot } from "../../urls/scope";
import type { Draft } from "../draft";
import { draftFiles, saveFile } from "./draft-files";
import { feedName } from "./names";
import { withoutQuotes } from "./quotes";
import { feedItems, mainPages } from "./selections";
import { buildSeries } from "./series-files";

/** Where feeds and llms.txt take their pages from: the site as it is now, or the files that the draft starts from. */
export type Source = "site" | "files";

const FEED_WRITERS = [
  ["rss", rssFeed],
  ["atom", atomFeed],
] as const;

const listBytes = (pages: DescribedPage[]): Buffer => Buffer.from(JSON.stringify(pages));

/** The pages of a feed or of llms.txt, as it describes them. */
export function describedPages<Page extends DescribedPage>(file: FileRecord | undefined): Page[] {
  return file?.members ? JSON.parse(readStored(file.members).toString()) : [];
}

function basePages<Page extends DescribedPage>(draft: Draft, series: string): Page[] {
  return describedPages(draft.baseFiles.find((file) => file.series === series));
}

/** When the summaries in the draft's feeds and llms.txt were taken from the site, at the earliest. */
function readAt(draft: Draft, source: Source): number {
  return source === "site" ? draft.now : Math.min(draft.now, ...draft.baseFiles.map(({ changedAt }) => changedAt));
}

/** Whether a feed or llms.txt among `files` has a summary that quotes a withdrawn page. */
export async function quotesWithdrawn(siteId: number, files: FileRecord[]): Promise<boolean> {
  for (const file of files.filter(({ kind }) => kind === "llms" || FEED_WRITERS.some(([feed]) => feed === kind))) {
    const pages = file.members && isStored(file.members) ? describedPages(file) : [];
    if ((await withoutQuotes(siteId, pages, file.changedAt)).some((page, at) => page !== pages[at])) return true;
  }
  return false;
}

function stillIn<Page extends DescribedPage>(pages: Page[]): Page[] {
  const ids = pages.map((page) => page.pageId);
  const open = new Set(openEntries(ids, ["pageId"]).map((entry) => entry.pageId));
  return pages.filter((page) => open.has(page.pageId));
}

/** A refresh may have corrected them. */
function withEntryDates(items: FeedItem[]): FeedItem[] {
  const ids = items.map((item) => item.pageId);
  const dates = new Map(openEntries(ids, ["pageId", "date"]).map(({ pageId, date }) => [pageId, date]));
  return items.map((item) => ({ ...item, date: dates.get(item.pageId) ?? item.date }));
}

/** Whether the pages of the live feeds and llms.txt can be built on. A refresh or a restore removes pages without replacing them. */
function canReuseSelection({ fullRebuild, live }: Draft): boolean {
  return !fullRebuild && (live?.cause === "publish" || live?.cause === "force");
}

async function buildFeeds(draft: Draft, source: Source): Promise<void> {
  const { shape, addressing, description, firstHost, since } = draft.layout;
  const { kinds, stems, feedTitle, feedPatterns, extraFeeds } = shape.files;
  if (!kinds.rss && !kinds.atom) return;
  const mainTitle = feedTitle || shape.name;
  for (const filter of [{ name: "", title: mainTitle, patterns: feedPatterns, language: "" }, ...extraFeeds]) {
    const series = `feed ${filter.name}`.trim();
    const previous = basePages<FeedItem>(draft, series);
    const chosen =
      source === "files"
        ? withEntryDates(stillIn(previous))
        : await feedItems(draft, filter, canReuseSelection(draft) ? previous : undefined);
    const items = await withoutQuotes(draft.siteId, chosen, readAt(draft, source));
    const feed = {
      idHost: firstHost,
      idPath: `${shape.scope.folder}#${series}`,
      title: filter.title || `${mainTitle}: ${filter.name}`,
      author: shape.name,
      description: description || `New and changed pages of ${shape.name}`,
      language: filter.language || shape.language,
      homeUrl: publicRoot(shape.scope),
      hubs: addressing.hubs,
      since,
      items,
    };
    for (const [kind, writeFeed] of FEED_WRITERS.filter(([kind]) => kinds[kind])) {
      const name = feedName(stems[kind], filter.name);
      const text = writeFeed({ ...feed, selfUrl: addressing.base + name });
      await saveFile(draft, { name, kind, text, count: items.length, series, members: listBytes(items) });
    }
  }
}

async function buildLlms(draft: Draft, source: Source): Promise<void> {
  const { shape, description } = draft.layout;
  const previous = basePages(draft, "llms");
  const samePages = canReuseSelection(draft) && draft.difference.added + removedCount(draft.difference) === 0;
  const known = samePages ? previous.map((page) => page.pageId) : undefined;
  const chosen = source === "files" ? stillIn(previous) : await mainPages(draft, known);
  const pages = await withoutQuotes(draft.siteId, chosen, readAt(draft, source));
  const { text, count } = llmsText({ name: shape.name, description, folder: shape.scope.folder }, pages);
  const name = `${shape.files.stems.llms}.txt`;
  await saveFile(draft, { name, kind: "llms", text, count, series: "llms", members: listBytes(pages) });
}

/** Writes the draft's files from its entries. */
export async function buildFiles(draft: Draft, source: Source): Promise<void> {
  const { shape, addressing } = draft.layout;
  for (const changes of draft.seriesChanges) await buildSeries(draft, changes);
  await buildFeeds(draft, source);
  if (shape.files.kinds.llms) await buildLlms(draft, source);
  const key = addressing.indexNowKey;
  if (key) await saveFile(draft, { name: `${key}.txt`, kind: "key", text: key, count: 1 });
  if (!shape.files.kinds.xml) return;
  const children = draftFiles(draft)
    .filter((file) => INDEXED_KINDS.includes(file.kind))
    .map(({ name, changedAt }) => ({ url: addressing.base + name, changedAt }));
  // Once the last page is withdrawn there is no sitemap to name, and an empty index is not valid.
  if (children.length === 0) return;
  const name = `${shape.files.stems.index}.xml`;
  await saveFile(draft, { name, kind: "index", text: sitemapIndex(children), count: children.length });
}
