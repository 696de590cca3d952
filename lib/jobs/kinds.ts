import * as z from "zod";
import { actorSchema } from "../activity/record";
import { defineJob } from "./queue";

/**
 * What set the steps going, from least to most. After a second look at the live files or an editor's button, the
 * engines wait for Submit. After the others they are told at once, and a whole cycle also calls the heartbeat address.
 */
const TRIGGERS = ["recheck", "editor", "news", "hook", "cycle"] as const;

const cause = z.object({
  actor: actorSchema,
  trigger: z.enum(TRIGGERS),
});

export type Cause = z.infer<typeof cause>;

export function isUnattended({ trigger }: Cause): boolean {
  return TRIGGERS.indexOf(trigger) > TRIGGERS.indexOf("editor");
}

/** Goes as far as either, in the name of a person if one asked. */
function mergeCauses(waiting: Cause, added: Cause): Cause {
  const { actor, trigger } = TRIGGERS.indexOf(waiting.trigger) > TRIGGERS.indexOf(added.trigger) ? waiting : added;
  return { actor: [added.actor, waiting.actor].find(({ id }) => id !== null) ?? actor, trigger };
}

function union(waiting: string[], added: string[]): string[] {
  return [...new Set([...waiting, ...added])];
}

export const crawlJob = defineJob({ kind: "crawl", payload: cause, long: true, attempts: 4, merge: mergeCauses });

export const quickCheckJob = defineJob({
  kind: "quick-check",
  payload: cause.extend({ paths: z.array(z.string()), discover: z.boolean() }),
  merge: (waiting, added) => ({
    ...mergeCauses(waiting, added),
    paths: union(waiting.paths, added.paths),
    discover: waiting.discover || added.discover,
  }),
});

export const publishJob = defineJob({
  kind: "publish",
  /** An automatic one follows a crawl, and goes ahead only if the site's settings let it. */
  payload: cause.extend({ automatic: z.boolean(), force: z.boolean() }),
  merge: (waiting, added) => ({ ...added, ...mergeCauses(waiting, added), force: waiting.force || added.force }),
});

/** Delivers, then verifies. */
export const deliverJob = defineJob({ kind: "deliver", payload: cause, attempts: 7, merge: mergeCauses });

export const submitJob = defineJob({
  kind: "submit",
  payload: z.object({ actor: actorSchema, paths: z.array(z.string()).optional(), everything: z.boolean() }),
  merge: (waiting, added) => ({
    actor: added.actor,
    paths: added.paths && union(waiting.paths ?? [], added.paths),
    everything: waiting.everything || added.everything,
  }),
});
