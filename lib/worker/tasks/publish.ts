import { SCHEDULE } from "../../activity/record";
import { HOUR, MINUTE } from "../../base/clock";
import { log } from "../../base/log";
import { handle } from "../../jobs/handler";
import { requestDelivery } from "../../pipeline/requests";
import { previewJob, restoreJob } from "../../publish/jobs";
import { previewSite } from "../../publish/publish";
import { refreshLive, sitesWithOldNews } from "../../publish/refresh";
import { sweepStore } from "../../publish/versions/prune";
import { restoreVersion } from "../../publish/versions/restore";
import { getSite } from "../../sites/site";
import type { Tasks } from "./tasks";

async function ageNews(): Promise<void> {
  for (const siteId of sitesWithOldNews()) {
    try {
      await refreshLive(getSite(siteId));
      await requestDelivery(siteId, SCHEDULE);
    } catch (error) {
      log.error("news.ageing-failed", { siteId, error });
    }
  }
}

export const publishTasks: Tasks = {
  handlers: [
    handle(previewJob, ({ siteId }) => previewSite(getSite(siteId))),
    handle(restoreJob, async ({ siteId, payload: { number, actor } }) => {
      await restoreVersion(getSite(siteId), number, actor);
      await requestDelivery(siteId, actor);
    }),
  ],
  periodic: [
    { name: "news-ageing", every: MINUTE, run: ageNews },
    // Each publication does this too, but none follows the deletion of a site.
    { name: "stored-files", every: HOUR, run: sweepStore },
  ],
};
