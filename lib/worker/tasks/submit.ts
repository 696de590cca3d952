import { DAY, HOUR, SECOND } from "../../base/clock";
import { feedbackJob, sendDueJob } from "../../jobs/kinds";
import { enqueue } from "../../jobs/queue";
import { sitesDueForFeedback } from "../../submit/feedback/sitemaps";
import { dueSiteIds } from "../../submit/outbox/due";
import { pruneReceipts } from "../../submit/receipts/receipts";
import type { Tasks } from "./tasks";

async function enqueueEach(job: typeof sendDueJob, siteIds: number[]): Promise<void> {
  for (const siteId of siteIds) await enqueue(job, { siteId, payload: {} });
}

export const submitTasks: Tasks = {
  periodic: [
    { name: "outboxes", every: 10 * SECOND, run: () => enqueueEach(sendDueJob, dueSiteIds()) },
    { name: "engine-feedback", every: HOUR, run: async () => enqueueEach(feedbackJob, await sitesDueForFeedback()) },
    { name: "old-receipts", every: DAY, run: pruneReceipts },
  ],
};
