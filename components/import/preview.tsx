import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Panel, Toolbar } from "@/components/admin/panel";
import { PreviewSummary, PreviewTable } from "@/components/preview/preview";
import styles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { VERDICTS, type Verdict } from "@/lib/listing/reasons";
import { STILL_IN_SEARCH, sentences } from "@/lib/pages/edit-result";
import { previewImport } from "@/lib/pages/import/preview";
import { getSite } from "@/lib/sites/site";
import type { RefusedLine, UrlImport } from "@/lib/store/pages/imports";
import { importList } from "./actions";

interface PreviewProps {
  siteId: number;
  urlImport: UrlImport;
}

function outlook({ purpose, taken, unknown, applied }: UrlImport): string {
  if (applied) return "This list has been imported.";
  if (taken === 0) return "Nothing in this list can be taken. The reasons are below.";
  if (purpose === "add") return "Nothing has changed yet. Each URL is checked before it enters the sitemap.";
  const ahead = unknown > 0 && `${plural(unknown, "URL")} that no crawl has found yet will be excluded in advance.`;
  return sentences("Nothing has changed yet.", ahead, STILL_IN_SEARCH);
}

/** What the import would do to the sitemap, and the button that does it. */
async function Outcome({ siteId, urlImport }: PreviewProps): Promise<ReactNode> {
  const { id, purpose, taken } = urlImport;
  const preview = await previewImport(getSite(siteId), urlImport);
  return (
    <>
      <PreviewSummary preview={preview}>
        {Object.entries(preview.staysOut).map(([verdict, count]) => (
          <p key={verdict}>
            {plural(count, "URL")} would be added but stay out of the sitemap ({VERDICTS[verdict as Verdict].label}).
          </p>
        ))}
        <Toolbar>
          <ActionButton
            look="primary"
            action={importList}
            values={{ siteId, importId: id, approval: preview.approval }}
          >
            {purpose === "add" ? "Add" : "Exclude"} {plural(taken, "URL")}
          </ActionButton>
        </Toolbar>
      </PreviewSummary>
      <PreviewTable siteId={siteId} preview={preview} />
    </>
  );
}

export function Taken({ siteId, urlImport }: PreviewProps): ReactNode {
  const { name, purpose, taken, refused, firstTaken, applied } = urlImport;
  const urls = plural(taken, "URL");
  return (
    <>
      <Panel
        title={`${urls} to ${purpose}${refused > 0 ? `, ${formatCount(refused)} not taken` : ""}`}
        aside={<small>{name}</small>}
      >
        <p>{outlook(urlImport)}</p>
        {taken > 0 && (
          <ul className={styles.pages}>
            {firstTaken.map((path) => (
              <li key={path}>
                <Path path={path} />
              </li>
            ))}
            {taken > firstTaken.length && <li>and {formatCount(taken - firstTaken.length)} more</li>}
          </ul>
        )}
        <Toolbar>
          <Link look="button" href={sitePath(siteId, "/import")}>
            Start Again
          </Link>
        </Toolbar>
      </Panel>
      {taken > 0 && !applied && (
        <Deferred>
          <Outcome siteId={siteId} urlImport={urlImport} />
        </Deferred>
      )}
    </>
  );
}

const columns: Column<RefusedLine>[] = [
  { key: "place", label: "Where", cell: ({ place }) => place },
  { key: "text", label: "Text", width: "40%", cell: ({ text }) => <bdi className={styles.path}>{text}</bdi> },
  { key: "refusal", label: "Why it is not taken", cell: ({ refusal }) => refusal },
];

export function NotTaken({ siteId, urlImport: { id, refused, firstRefused } }: PreviewProps): ReactNode {
  return (
    <>
      <h2>Not taken</h2>
      <p>
        {refused > firstRefused.length && `These are the first ${firstRefused.length} of ${formatCount(refused)}. `}
        <a href={sitePath(siteId, `/import/${id}/refused`)} download>
          Download them all as CSV
        </a>
      </p>
      <ListTable
        label="Not taken"
        columns={columns}
        rows={firstRefused}
        rowId={(line) => firstRefused.indexOf(line)}
        empty=""
      />
    </>
  );
}
