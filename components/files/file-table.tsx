import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { formatBytes, plural } from "@/lib/base/words";
import { type FileChange, fileChanges } from "@/lib/publish/versions/compare";
import { pageOf } from "@/lib/publish/versions/contents";
import type { PublishedFile } from "@/lib/publish/versions/versions";
import { FILE_KINDS } from "@/lib/sitemaps/kinds";
import { liveNumber, type Version } from "@/lib/store/publish/versions";
import type { Href } from "@/lib/web/href";
import { currentScreen } from "@/lib/web/screen";
import { downloadHref, fileHref } from "./links";

const CHANGES = {
  new: <Badge tone="success">New</Badge>,
  changed: <Badge tone="info">Changed</Badge>,
  same: <Badge>Unchanged</Badge>,
  removed: <Badge tone="warning">Removed</Badge>,
};

export function fileCount({ kind, count }: Pick<PublishedFile, "kind" | "count">): string {
  const [one, many] = FILE_KINDS[kind].counts;
  return plural(count, one, many);
}

interface FileTableProps {
  version: Version;
  /** The version to compare with. */
  from?: number;
  /** The links follow the preview as it is rebuilt, instead of staying with this version. */
  preview?: boolean;
}

export function FileTable({ version, from, preview }: FileTableProps): ReactNode {
  const { siteId, number, layout } = version;
  const { list } = currentScreen();
  const href = ({ name }: FileChange): Href => fileHref(siteId, name, preview ? undefined : number);
  const columns: Column<FileChange>[] = [
    {
      key: "name",
      label: "File",
      cell: (file) => (file.change === "removed" ? file.name : <Link href={href(file)}>{file.name}</Link>),
    },
    { key: "kind", label: "Kind", cell: (file) => FILE_KINDS[file.kind].label },
    { key: "count", label: "Holds", numeric: true, cell: fileCount },
    { key: "bytes", label: "Size", numeric: true, cell: (file) => formatBytes(file.bytes) },
    from === undefined
      ? { key: "changed", label: "Last changed", cell: (file) => <Time at={file.changedAt} /> }
      : { key: "change", label: from > 0 ? `Since version ${from}` : "Change", cell: (file) => CHANGES[file.change] },
  ];
  const isLive = number === liveNumber(siteId);
  return (
    <ListTable
      label="Files"
      columns={columns}
      {...pageOf(fileChanges(siteId, from ?? number, number), list)}
      rowId={(file) => file.name}
      rowActions={(file) =>
        file.change !== "removed" && (
          <>
            <Link href={href(file)}>Preview</Link>
            <a href={downloadHref(siteId, file.name, number)}>Download</a>
            {isLive && <ExternalLink href={layout.addressing.base + file.name}>View live</ExternalLink>}
          </>
        )
      }
      empty="There are no files."
    />
  );
}
