import { BOM, csvLine, isoTime } from "../pages/csv/format";
import type { Site } from "../sites/site";
import { type OldUrl, type OldUrlFilter, oldUrlsAfter } from "../store/redirects/old-urls";
import { batches } from "../store/transaction";
import { publicUrl } from "../urls/scope";
import { OUTCOMES } from "./outcomes";

const HEADINGS =
  "Old URL,Old title,Result,Result code,Status codes,Redirects,Final URL,Details,Checked,Suggested page,Suggested for,Decision,Redirect to";

function line({ scope }: Site, row: OldUrl): string {
  const { outcome, steps, target } = row;
  const page = (path: string | null): string | null => path && publicUrl(scope, { path });
  return csvLine([
    row.url,
    row.title,
    outcome ? OUTCOMES[outcome].label : "Not checked yet",
    outcome,
    steps.map(({ status }) => status ?? "none").join(" > "),
    outcome && steps.length - 1,
    steps.at(-1)?.url ?? null,
    row.detail,
    isoTime(row.checkedAt),
    page(row.suggestion),
    row.suggestedFor,
    target ? "Accepted" : row.rejected ? "Rejected" : null,
    page(target),
  ]);
}

export async function* oldUrlsCsv(site: Site, checkId: number, filter: OldUrlFilter): AsyncGenerator<string> {
  yield BOM + csvLine(HEADINGS.split(","));
  for await (const rows of batches((after) => oldUrlsAfter(checkId, filter, after))) {
    yield rows.map((row) => line(site, row)).join("");
  }
}
