import { memberIds } from "../../publish/files/series-files";
import { fileRecords, fileUrl, inVersion } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { enabledEngines } from "../engines/lookup";
import type { Change } from "../outbox/changes";
import { RECEIPT_COLUMNS, type ReceiptRow } from "./receipts";

const SHOWN = 20;

/** `change` is missing where the engine was told of the page's sitemap, not of the page itself. */
export type PageSubmission = ReceiptRow & { change?: Change };

export interface PageHistory {
  /** Newest first. */
  sent: PageSubmission[];
  unsent: { name: string; state: "queued" | "refused" | "withheld" }[];
}

/** Each engine's first acceptance of the sitemap that holds the page as it is now. */
function toldOfSitemap(site: Site, pageId: number): PageSubmission[] {
  const version = site.liveVersion ?? 0;
  const since = sql<number>(`SELECT fromVersion FROM Entry e WHERE pageId = @pageId AND ${inVersion("e", "@version")}`)
    .pluck()
    .get({ pageId, version });
  if (since === undefined) return [];
  const files = fileRecords(site.id, version);
  const kind = files.some((file) => file.kind === "index") ? "pages" : "text";
  const file = files.find((own) => own.kind === kind && memberIds(own).includes(pageId));
  if (!file) return [];
  return sql<PageSubmission>(
    `SELECT ${RECEIPT_COLUMNS} FROM Receipt r WHERE id IN (
       SELECT min(id) FROM Receipt WHERE siteId = ? AND subject = 'sitemap' AND url = ? AND version >= ?
         AND result NOT IN ('retry', 'refused') GROUP BY engineName)`,
  ).all(site.id, fileUrl(site, file.name), since);
}

/** Who was told of a page and when, and who is still to be. */
export async function pageHistory(site: Site, pageId: number): Promise<PageHistory> {
  const path = sql<string>("SELECT path FROM Page WHERE siteId = ? AND id = ?").pluck().get(site.id, pageId);
  if (path === undefined) return { sent: [], unsent: [] };
  const direct = sql<PageSubmission>(
    `SELECT ${RECEIPT_COLUMNS}, t.change FROM Told t CROSS JOIN Receipt r ON r.id = t.receiptId
     WHERE t.pageId = ? AND r.siteId = ? ORDER BY t.receiptId DESC LIMIT ${SHOWN}`,
  ).all(pageId, site.id);
  const queued = sql<Pick<PageHistory["unsent"][number], "state">>(
    "SELECT iif(state = 'owed', 'queued', state) AS state FROM Outbox WHERE engineId = ? AND target = ?",
  );
  return {
    sent: [...direct, ...toldOfSitemap(site, pageId)].sort((a, b) => b.id - a.id),
    unsent: enabledEngines(site.id).flatMap(({ id, name }) =>
      queued.all(id, path).map(({ state }) => ({ name, state })),
    ),
  };
}
