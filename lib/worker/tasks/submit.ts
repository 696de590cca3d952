import { DAY, HOUR, SECOND } from "../../base/clock";
import { handle } from "../../jobs/handler";
import { enqueue } from "../../jobs/queue";
import { prepareFiles } from "../../pipeline/submit";
import { getSite } from "../../sites/site";
import { refreshFeedback, sitesDueForFeedback } from "../../submit/feedback/sitemaps";
import { engineFilesJob, feedbackJob, sendDueJob } from "../../submit/jobs";
import { dueSiteIds } from "../../submit/outbox/due";
import { pruneReceipts } from "../../submit/receipts/receipts";
import { sendDue } from "../../submit/submit";
import type { Tasks } from "./tasks";

async function enqueueEach(job: typeof sendDueJob, siteIds: number[]): Promise<void> {
  for (const siteId of siteIds) await enqueue(job, { siteId, payload: {} });
}

export const submitTasks: Tasks = {
  handlers: [
    handle(sendDueJob, async ({ siteId, signal }) => void (await sendDue(getSite(siteId), { signal }))),
    handle(engineFilesJob, async ({ siteId, signal }) => void (await prepareFiles(getSite(siteId), signal))),
    handle(feedbackJob, ({ siteId, signal }) => refreshFeedback(getSite(siteId), signal)),
  ],
  periodic: [
    { name: "outboxes", every: 10 * SECOND, run: () => enqueueEach(sendDueJob, dueSiteIds()) },
    { name: "engine-feedback", every: HOUR, run: async () => enqueueEach(feedbackJob, await sitesDueForFeedback()) },
    { name: "old-receipts", every: DAY, run: pruneReceipts },
  ],
};
