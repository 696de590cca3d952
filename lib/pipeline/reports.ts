import { log } from "../base/log";
import { mailDueReport } from "../reports/mailing";
import { getSite } from "../sites/site";
import { siteIdsWithRecipients } from "../store/reports/mail";
import { isAllowed } from "./site-state";

/** A report waits while its site, or a restored installation, is paused. */
export async function mailDueReports(signal?: AbortSignal): Promise<void> {
  for (const siteId of siteIdsWithRecipients()) {
    if (signal?.aborted) return;
    try {
      if (isAllowed("alert", siteId, { trigger: "cycle" })) await mailDueReport(getSite(siteId));
    } catch (error) {
      log.error("report.site-failed", { siteId, error });
    }
  }
}
