import * as z from "zod";
import { defineJob } from "../jobs/queue";

const actor = z.object({ id: z.string().nullable(), name: z.string() });
/** Nobody is at the screen, so the engines are told without a press of Submit. */
const unattended = z.boolean();

function union(waiting: string[], added: string[]): string[] {
  return [...new Set([...waiting, ...added])];
}

export const crawlJob = defineJob({
  kind: "crawl",
  payload: z.object({ actor, unattended }),
  long: true,
  attempts: 4,
  merge: (waiting, added) => ({ ...added, unattended: waiting.unattended || added.unattended }),
});

export const quickCheckJob = defineJob({
  kind: "quick-check",
  payload: z.object({ actor, unattended, paths: z.array(z.string()), discover: z.boolean() }),
  merge: (waiting, added) => ({
    actor: added.actor,
    unattended: waiting.unattended || added.unattended,
    paths: union(waiting.paths, added.paths),
    discover: waiting.discover || added.discover,
  }),
});

export const publishJob = defineJob({
  kind: "publish",
  /** An automatic one follows a crawl, and goes ahead only if the site's settings let it. */
  payload: z.object({ actor, unattended, automatic: z.boolean(), force: z.boolean() }),
  merge: (waiting, added) => ({
    ...added,
    unattended: waiting.unattended || added.unattended,
    force: waiting.force || added.force,
  }),
});

export const deliverJob = defineJob({
  kind: "deliver",
  payload: z.object({ actor, unattended }),
  lane: "delivery",
  attempts: 6,
  merge: (waiting, added) => ({ ...added, unattended: waiting.unattended || added.unattended }),
});

export const verifyJob = defineJob({
  kind: "verify",
  /** `since` is when the wait for the files began. */
  payload: z.object({ actor, unattended, since: z.number() }),
  lane: "delivery",
  merge: (waiting, added) => ({ ...added, unattended: waiting.unattended || added.unattended }),
});

export const submitJob = defineJob({
  kind: "submit",
  payload: z.object({ actor, paths: z.array(z.string()).optional(), everything: z.boolean() }),
  merge: (waiting, added) => ({
    actor: added.actor,
    paths: added.paths && union(waiting.paths ?? [], added.paths),
    everything: waiting.everything || added.everything,
  }),
});
