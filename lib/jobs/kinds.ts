import * as z from "zod";
import { actorSchema } from "../activity/record";
import { DELETE_SITE_KIND } from "../store/site-deletion";
import { defineJob } from "./queue";

// Kinds, triggers and payload keys are stored with each job, so they keep their spelling.

/**
 * What set the steps going, in order of how many steps follow: a second look at the live files, a button, a withdrawal,
 * the news check, the hook, and a scheduled run.
 */
const TRIGGERS = ["recheck", "editor", "withdrawal", "news", "hook", "cycle"] as const;

export const triggerSchema = z.enum(TRIGGERS);
export type Trigger = z.infer<typeof triggerSchema>;

const cause = z.object({ actor: actorSchema, trigger: triggerSchema });
export type Cause = z.infer<typeof cause>;

const noPayload = z.object({});

/** Goes as far as either, in the name of a person if one asked. */
function mergeCauses(waiting: Cause, added: Cause): Cause {
  const { actor, trigger } = TRIGGERS.indexOf(waiting.trigger) > TRIGGERS.indexOf(added.trigger) ? waiting : added;
  return { actor: [added.actor, waiting.actor].find(({ id }) => id !== null) ?? actor, trigger };
}

function union(waiting: string[], added: string[]): string[] {
  return [...new Set([...waiting, ...added])];
}

export const crawlJob = defineJob({
  kind: "crawl",
  subject: "crawl",
  /** With `resumeOnly` it starts no crawl, in case another process has finished the one that was meant. */
  payload: cause.extend({ resumeOnly: z.boolean().optional() }),
  waits: true,
  attempts: 4,
  merge: (waiting, added) => ({ ...mergeCauses(waiting, added), resumeOnly: waiting.resumeOnly && added.resumeOnly }),
});

export const quickCheckJob = defineJob({
  kind: "quick-check",
  subject: "quick-check",
  waits: true,
  payload: cause.extend({ paths: z.array(z.string()), discover: z.boolean() }),
  merge: (waiting, added) => ({
    ...mergeCauses(waiting, added),
    paths: union(waiting.paths, added.paths),
    discover: waiting.discover || added.discover,
  }),
});

/** Takes withdrawn pages out of the live files. */
export const withdrawJob = defineJob({
  kind: "withdraw",
  subject: "refresh",
  payload: cause.extend({ paths: z.array(z.string()) }),
  attempts: 10,
  merge: (waiting, added) => ({ ...added, paths: union(waiting.paths, added.paths) }),
});

export const previewJob = defineJob({ kind: "preview", payload: noPayload, attempts: 1 });

export const publishJob = defineJob({
  kind: "publish",
  subject: "publish",
  /** An automatic one follows a crawl, and goes ahead only if the site's settings let it. */
  payload: cause.extend({ automatic: z.boolean(), force: z.boolean(), approval: z.string().optional() }),
  merge: (waiting, added) => ({ ...added, ...mergeCauses(waiting, added), force: waiting.force || added.force }),
});

export const restoreJob = defineJob({
  kind: "restore",
  payload: z.object({ number: z.int(), actor: actorSchema }),
  attempts: 1,
});

/** Files name one another by address, so a live version that moves is written again. */
export const readdressJob = defineJob({ kind: "readdress", payload: noPayload });

/** Delivers, then verifies. With `checkOnly` it uploads nothing. With `followsSite`, files found on the site's host move there. */
export const deliverJob = defineJob({
  kind: "deliver",
  subject: "live",
  payload: cause.extend({ checkOnly: z.boolean().optional(), followsSite: z.boolean().optional() }),
  waits: true,
  attempts: 7,
  merge: (waiting, added) => ({
    ...mergeCauses(waiting, added),
    checkOnly: waiting.checkOnly && added.checkOnly,
    followsSite: waiting.followsSite || added.followsSite,
  }),
});

export const submitJob = defineJob({
  kind: "submit",
  overlaps: true,
  waits: true,
  subject: "submit",
  payload: z.object({ actor: actorSchema, paths: z.array(z.string()).optional(), everything: z.boolean() }),
  merge: (waiting, added) => ({
    actor: added.actor.id === null ? waiting.actor : added.actor,
    paths: added.paths && union(waiting.paths ?? [], added.paths),
    everything: waiting.everything || added.everything,
  }),
});

export const STEP_JOBS = {
  crawl: crawlJob,
  quickCheck: quickCheckJob,
  publish: publishJob,
  deliver: deliverJob,
  submit: submitJob,
};

export const sendDueJob = defineJob({ kind: "send-due", payload: noPayload, overlaps: true, waits: true });
export const engineFilesJob = defineJob({
  kind: "engine-files",
  payload: z.object({ actor: actorSchema.optional() }),
  waits: true,
});
export const feedbackJob = defineJob({ kind: "engine-feedback", payload: noPayload, joinsRunning: true, waits: true });

export const coverageJob = defineJob({
  kind: "coverage",
  payload: z.object({ trigger: triggerSchema }),
  joinsRunning: true,
  waits: true,
  attempts: 1,
});

export const monitorJob = defineJob({
  kind: "hourly-check",
  payload: cause.pick({ trigger: true }),
  joinsRunning: true,
  waits: true,
  attempts: 1,
});

export const auditJob = defineJob({ kind: "audit", payload: noPayload, attempts: 1 });

export const openSampleJob = defineJob({ kind: "open-sample", payload: z.object({ actor: actorSchema }) });

/** The site is named in the payload and not as the job's owner, since its own jobs go with it. */
export const deleteSiteJob = defineJob({ kind: DELETE_SITE_KIND, payload: z.object({ siteId: z.int() }) });
