import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import { formatBytes, shorten } from "@/lib/base/words";
import type { FeedItem } from "@/lib/feeds/feeds";
import { listOf } from "@/lib/publish/entries/entries";
import { describedPages } from "@/lib/publish/files/build";
import { type FileEntry, fileEntries, type OpenFile, pageOf, type Window } from "@/lib/publish/versions/contents";
import { fileRecords } from "@/lib/publish/versions/versions";
import { type FileKind, INDEXED_KINDS } from "@/lib/sitemaps/kinds";
import { newsTimeLeft } from "@/lib/sitemaps/news";
import type { NewsItem } from "@/lib/sitemaps/urlset";
import type { Site } from "@/lib/sites/site";
import type { FileRecord } from "@/lib/store/publish/files";
import { fileCount } from "./file-table";
import { fileHref } from "./links";
import { ImageGrid, VideoCards } from "./media-views";
import { PageCell } from "./page-cell";
import { Pager } from "./pager";

interface ContentsProps {
  site: Site;
  open: OpenFile;
  window: Window;
  /** The version that links to other files stay with; absent in the preview. */
  pinned: number | undefined;
  editable: boolean;
}

const article = (entry: FileEntry): NewsItem => JSON.parse(entry.news ?? "");

const ENTRY_COLUMNS: Partial<Record<FileKind, Column<FileEntry>[]>> = {
  pages: [
    { key: "date", label: "lastmod", cell: (entry) => <Time at={entry.date} fallback="None" /> },
    { key: "changefreq", label: "changefreq", cell: (entry) => entry.changefreq ?? "—" },
    { key: "priority", label: "priority", numeric: true, cell: (entry) => entry.priority ?? "—" },
    { key: "alternates", label: "Languages", numeric: true, cell: (entry) => listOf(entry.alternates).length || "—" },
  ],
  news: [
    { key: "headline", label: "Headline", cell: (entry) => article(entry).title },
    { key: "name", label: "Publication", cell: (entry) => `${article(entry).name} (${article(entry).language})` },
    { key: "published", label: "Published", cell: (entry) => <Time at={article(entry).publishedAt} /> },
    { key: "left", label: "Time left", cell: (entry) => newsTimeLeft(article(entry).publishedAt, Date.now()) },
  ],
};

function IndexTable({ site, open, window, pinned }: ContentsProps): ReactNode {
  const children = fileRecords(site.id, open.version.number).filter((file) => INDEXED_KINDS.includes(file.kind));
  const columns: Column<FileRecord>[] = [
    { key: "name", label: "Sitemap", cell: ({ name }) => <Link href={fileHref(site.id, name, pinned)}>{name}</Link> },
    { key: "count", label: "Holds", numeric: true, cell: fileCount },
    { key: "bytes", label: "Size", numeric: true, cell: (file) => formatBytes(file.bytes) },
    { key: "changed", label: "Last changed", cell: (file) => <Time at={file.changedAt} /> },
  ];
  return (
    <ListTable label="Sitemaps" columns={columns} {...pageOf(children, window)} rowId={(file) => file.name} empty="" />
  );
}

/** A feed or llms.txt. */
function DescribedTable({ site, open: { file }, window }: ContentsProps): ReactNode {
  const columns: Column<FeedItem>[] = [
    { key: "page", label: "Page", width: "35%", cell: (item) => <PageCell siteId={site.id} page={item} /> },
    { key: "summary", label: "Summary", cell: (item) => shorten(item.summary || item.title, 160) },
  ];
  if (file.kind !== "llms")
    columns.push({ key: "date", label: "Date", width: "12em", cell: (item) => <Time at={item.date} /> });
  return (
    <ListTable
      label="Entries"
      columns={columns}
      {...pageOf(describedPages<FeedItem>(file).slice(0, file.count), window)}
      rowId={(item) => item.pageId}
      empty="No page for this feed has a date yet. The feed is valid, and pages will enter it as they change."
    />
  );
}

/** What a file holds, in the form that suits its kind. */
export function ContentsView(props: ContentsProps): ReactNode {
  const { site, open, window, editable } = props;
  const { kind } = open.file;
  if (kind === "index") return <IndexTable {...props} />;
  if (kind === "rss" || kind === "atom" || kind === "llms") return <DescribedTable {...props} />;
  const { rows, total } = fileEntries(open, window);
  if (kind === "images" || kind === "videos") {
    const View = kind === "images" ? ImageGrid : VideoCards;
    return (
      <>
        <Pager total={total} take={window.take} label={kind} />
        <View site={site} entries={rows} editable={editable} />
      </>
    );
  }
  const columns: Column<FileEntry>[] = [
    { key: "page", label: "Page", width: "40%", cell: (entry) => <PageCell siteId={site.id} page={entry} /> },
    ...(ENTRY_COLUMNS[kind] ?? []),
  ];
  return (
    <ListTable label="Entries" columns={columns} rows={rows} total={total} rowId={(entry) => entry.pageId} empty="" />
  );
}
