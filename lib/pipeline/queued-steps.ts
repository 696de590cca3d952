import { DAY, HOUR, SECOND } from "../base/clock";
import { type Cause, deliverJob, publishJob, submitJob, triggerSchema } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { publishedAt } from "../status/publishing";
import { followOutcome, type StepContext, type StepRunners } from "./follow";
import { DIRECT_STEPS, type StepResult, throwDeliveryError } from "./steps";

function causeOf({ actor, request }: StepContext): Cause {
  return { actor, trigger: triggerSchema.parse(request.trigger) };
}

/** In the worker, each step that may be slow or need retrying is a job of its own. */
const WORKER_STEPS: StepRunners<StepResult> = {
  ...DIRECT_STEPS,
  async publish(context) {
    const payload = { ...causeOf(context), automatic: true, force: false };
    await enqueue(publishJob, { siteId: context.site.id, key: "automatic", payload });
  },
  async deliver(context) {
    const payload = causeOf(context);
    // Merged with another cause, a withdrawal's delivery would no longer pass a pause.
    const key = payload.trigger === "withdrawal" ? payload.trigger : "";
    await enqueue(deliverJob, { siteId: context.site.id, key, payload });
  },
  /** Soon at first, then less often. After a day, the daily check takes over. */
  async recheck({ site, actor }) {
    const age = Date.now() - (publishedAt(site) ?? 0);
    if (age > DAY) return;
    const runAt = Date.now() + Math.min(Math.max(age / 2, 15 * SECOND), 2 * HOUR);
    await enqueue(deliverJob, { siteId: site.id, key: "", runAt, payload: { actor, trigger: "recheck" } });
  },
  async submit({ site, actor }) {
    await enqueue(submitJob, { siteId: site.id, key: "", payload: { actor, everything: false } });
  },
};

/** Does or queues whatever the policy lets follow a job's outcome. */
export async function followInWorker(outcome: StepResult, context: StepContext): Promise<void> {
  throwDeliveryError(await followOutcome(outcome, context, WORKER_STEPS));
}
