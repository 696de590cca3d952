import { DAY } from "../base/clock";
import type { Site } from "../sites/site";
import { droppedPagesAfter, reindexedPagesAfter } from "../store/coverage/drops";
import { recordHarm, recordRepair } from "../store/monitor/incident-pages";
import { batches, write } from "../store/transaction";
import { reviewIncidents } from "./review";

/** An older drop is in an incident already, or was one of the few that every site has. */
const RECENT = 7 * DAY;

/** Brings the incident of pages that dropped out of Google's index into line with the stored verdicts. */
export async function reviewDeindexedPages(site: Site): Promise<void> {
  for await (const pages of batches((id) => reindexedPagesAfter(site.id, id))) {
    await write(() => {
      for (const { id, indexedAt } of pages) recordRepair("deindexed", { pageId: id, at: indexedAt });
    });
  }
  for await (const pages of batches((id) => droppedPagesAfter(site.id, Date.now() - RECENT, id))) {
    await write(() => {
      for (const { id, reason, indexedAt, droppedAt } of pages) {
        const before = `Indexed on ${new Date(indexedAt).toISOString().slice(0, 10)}`;
        recordHarm(site.id, "deindexed", { pageId: id, before, after: reason, at: droppedAt });
      }
    });
  }
  await reviewIncidents(site);
}
