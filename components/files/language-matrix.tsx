import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Badge, EmptyState } from "@/components/admin/panel";
import { listOf } from "@/lib/publish/entries/entries";
import { type FileEntry, type OpenFile, translatedEntries, type Window } from "@/lib/publish/versions/contents";
import type { Omission } from "@/lib/sitemaps/omissions";
import type { AlternateLink } from "@/lib/sitemaps/urlset";
import { hreflangFaults } from "@/lib/store/publish/omissions";
import { displayPath } from "@/lib/urls/identity";
import styles from "./files.module.css";
import { PageCell } from "./page-cell";
import { Pager } from "./pager";

function cell(entry: FileEntry, code: string, faults: Omission[]): ReactNode {
  const url = new Map(listOf<AlternateLink>(entry.alternates)).get(code);
  const has = (reason: Omission["reason"]): boolean =>
    faults.some((fault) => fault.detail === code && fault.reason === reason);
  if (!url) return has("not-listed") ? <Badge tone="error">Not in sitemap</Badge> : "—";
  if (url === entry.url) return <Badge tone="success">This page</Badge>;
  const { origin } = new URL(entry.url);
  return (
    <>
      <ExternalLink href={url}>
        {displayPath(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url)}
      </ExternalLink>{" "}
      {has("one-way") && <Badge tone="warning">One-way</Badge>}
    </>
  );
}

/** A row for each page that has alternates, and a column for each language. */
export function LanguageMatrix({ open, window }: { open: OpenFile; window: Window }): ReactNode {
  const { rows, total } = translatedEntries(open, window);
  if (total === 0) {
    return (
      <EmptyState title="No translations">
        <p>No page in this file names a version in another language (hreflang).</p>
      </EmptyState>
    );
  }
  const faults = hreflangFaults(rows.map((entry) => entry.pageId));
  const listed = rows.flatMap((entry) => listOf<AlternateLink>(entry.alternates).map(([code]) => code));
  const dropped = faults.filter((fault) => fault.reason === "not-listed").map((fault) => fault.detail);
  const codes = [...new Set([...listed, ...dropped])].sort();
  return (
    <>
      <Pager total={total} take={window.take} label="translated pages" />
      <div className={styles.matrix}>
        <table aria-label="Languages">
          <thead>
            <tr>
              {["Page", ...codes].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((entry) => {
              const own = faults.filter((fault) => fault.pageId === entry.pageId);
              return (
                <tr key={entry.pageId}>
                  <th scope="row">
                    <PageCell siteId={open.version.siteId} page={{ ...entry, url: undefined }} />
                  </th>
                  {codes.map((code) => (
                    <td key={code}>{cell(entry, code, own)}</td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </>
  );
}
