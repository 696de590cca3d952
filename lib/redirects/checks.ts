import * as z from "zod";
import { type Actor, actorSchema, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { cancelJobs, defineJob, enqueueWithin } from "../jobs/queue";
import { activeJobs, type JobStatus } from "../jobs/status";
import type { Encoding } from "../pages/import/encoding";
import { readList } from "../pages/import/read-list";
import type { Site } from "../sites/site";
import { findJob } from "../store/jobs";
import {
  findCheck,
  insertCheck,
  type MigrationCheck,
  type OldUrlSource,
  purgeCheck,
  saveEnding,
} from "../store/redirects/checks";
import { forgetFinding, type OldUrlFilter, oldUrlsAfter } from "../store/redirects/old-urls";
import { batches, write } from "../store/transaction";
import { isKnownPage, storeOldUrls } from "./intake";
import { describeSource } from "./sources";

export const migrationCheckJob = defineJob({
  kind: "migration-check",
  waits: true,
  attempts: 3,
  payload: z.object({ checkId: z.int(), actor: actorSchema }),
});

export interface CheckRequest {
  source: Exclude<OldUrlSource, { kind: "list" }> | { kind: "list"; name: string; bytes: Buffer; encoding?: Encoding };
  samePath?: boolean;
}

export function getCheck(siteId: number, id: number): MigrationCheck {
  const check = findCheck(siteId, id);
  if (!check) throw new AppError("no-such-migration-check");
  return check;
}

/** The job that is working on a check, or waiting to. */
export function jobOf({ id, siteId }: MigrationCheck): JobStatus | undefined {
  const identity = { siteId, kind: migrationCheckJob.kind, key: String(id) };
  return findJob(identity, "running") ?? findJob(identity, "queued");
}

function refuseWhileRunning(siteId: number): void {
  if (activeJobs(siteId).some(({ kind }) => kind === migrationCheckJob.kind))
    throw new AppError("migration-check-running");
}

/** Goes on with the URLs that have no outcome yet. */
export function resumeCheck(siteId: number, checkId: number, actor: Actor): Promise<void> {
  return write(() => {
    refuseWhileRunning(siteId);
    saveEnding(getCheck(siteId, checkId).id, {});
    enqueueWithin(migrationCheckJob, { siteId, key: String(checkId), payload: { checkId, actor } });
  });
}

async function storeList(site: Site, check: MigrationCheck, bytes: Buffer, encoding?: Encoding): Promise<void> {
  const lines = await readList(bytes, site.scope, (text) => isKnownPage(site, text), encoding);
  await storeOldUrls(site, check, lines);
}

/** Returns the check's id. A list is read at once, so that its faults show in the form; the worker reads other sources. */
export async function startCheck(
  site: Site,
  { source, samePath = false }: CheckRequest,
  actor: Actor,
): Promise<number> {
  refuseWhileRunning(site.id);
  const stored = source.kind === "list" ? { kind: source.kind, name: source.name } : source;
  const id = await write(() => insertCheck(site.id, stored, samePath));
  try {
    if (source.kind === "list") await storeList(site, getCheck(site.id, id), source.bytes, source.encoding);
    await resumeCheck(site.id, id, actor);
  } catch (error) {
    await purgeCheck(id);
    throw error;
  }
  const summary = `Started a migration check: ${describeSource(stored)}.`;
  await recordActivity({ siteId: site.id, actor, kind: "migration-check.started", summary });
  return id;
}

/** Asks for the matching URLs afresh. What editors have decided stays. */
export async function checkAgain(siteId: number, checkId: number, filter: OldUrlFilter, actor: Actor): Promise<void> {
  const { id } = getCheck(siteId, checkId);
  refuseWhileRunning(siteId);
  await write(() => saveEnding(id, {}));
  for await (const rows of batches((after) => oldUrlsAfter(id, filter, after))) {
    await write(() => {
      for (const row of rows) forgetFinding(row.id);
    });
  }
  await resumeCheck(siteId, id, actor);
}

export async function stopCheck(siteId: number, checkId: number): Promise<void> {
  if (jobOf(getCheck(siteId, checkId))) await cancelJobs(siteId, migrationCheckJob);
}

export async function deleteCheck(siteId: number, checkId: number, actor: Actor): Promise<void> {
  const { source } = getCheck(siteId, checkId);
  await stopCheck(siteId, checkId);
  await purgeCheck(checkId);
  const summary = `Deleted a migration check: ${describeSource(source)}.`;
  await recordActivity({ siteId, actor, kind: "migration-check.deleted", summary });
}
