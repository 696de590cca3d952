import { randomInt } from "node:crypto";
import type { Server } from "node:http";
import { type Actor, recordActivity } from "../activity/record";
import { AppError, errorCode, type NamedProblem } from "../base/errors";
import { serveFromMapwright } from "../deliver/served";
import { type Handler, handle } from "../jobs/handler";
import { openSampleJob } from "../jobs/kinds";
import { withLock } from "../jobs/lock";
import { enqueue } from "../jobs/queue";
import { activeJobs, lastFinishedJob } from "../jobs/status";
import { queueCrawl } from "../pipeline/requests";
import { adoptSite } from "../sites/register";
import { ensureSite } from "../sites/site";
import { isSiteGone } from "../store/site-deletion";
import { turnOnEngine } from "../submit/engines/manage";
import { parseSiteAddress } from "../urls/address";
import { SITE_NAME } from "./content";
import { sampleState } from "./pages";
import { findSampleSite, listenAsSample, STAND_INS, sampleOrigin } from "./server";

/** Below the ports that systems hand out by themselves, so that it is still free after a restart. */
const PORTS = { from: 20_000, to: 30_000 };

let serving: { port: number; server: Server } | undefined;

async function freePort(): Promise<number> {
  for (let tries = 1; ; tries++) {
    const port = randomInt(PORTS.from, PORTS.to);
    try {
      const server = await listenAsSample(port);
      await new Promise((closed) => server.close(closed));
      return port;
    } catch (error) {
      if (errorCode(error) !== "EADDRINUSE" || tries === 20) throw error;
    }
  }
}

async function createSample(actor: Actor): Promise<number> {
  const port = await freePort();
  const origin = sampleOrigin(port);
  await sampleState.set({ port, startedAt: Date.now(), edits: [] });
  const name = `${SITE_NAME} (sample)`;
  const { id: siteId } = await ensureSite(parseSiteAddress(origin), { name, allowPrivate: true, sample: true });
  await adoptSite(siteId);
  await serveFromMapwright(siteId, { onSiteHost: true });
  await recordActivity({ siteId, actor, kind: "site.added", summary: "Added the sample site." });
  for (const kind of ["indexnow", "websub"] as const) {
    await turnOnEngine(siteId, { kind, address: origin + STAND_INS[kind], allowPrivate: true, standIn: true }, actor);
  }
  await enqueue(openSampleJob, { siteId, key: "", payload: { actor } });
  return siteId;
}

/** Adds the sample site with its stand-in engines and starts its crawl, unless it is there already. Returns its id. */
export function trySample(actor: Actor): Promise<number> {
  return withLock("sample-setup", () => {
    const site = findSampleSite();
    if (!site) return createSample(actor);
    if (!isSiteGone(site.id)) return site.id;
    throw new AppError("sample-going");
  });
}

export function stopServingSample(): void {
  serving?.server.close().closeAllConnections();
  serving = undefined;
}

/** The worker serves the sample for as long as its site exists, always at the same port. */
export function serveSample(): Promise<void> {
  return withLock("sample-server", async () => {
    const port = findSampleSite() && sampleState.get()?.port;
    if (port === serving?.port) return;
    stopServingSample();
    if (port === undefined) return;
    try {
      serving = { port, server: await listenAsSample(port) };
    } catch (cause) {
      const message = `The sample site's port, ${port}, is taken by another program.`;
      const remedy = "Stop that program, or delete the sample site and try it again.";
      throw new AppError("sample-port", { message, remedy }, { cause });
    }
  });
}

export const openSample: Handler = handle(openSampleJob, async ({ siteId, payload }) => {
  await serveSample();
  await queueCrawl(siteId, payload.actor);
});

/** Why the sample could not be opened when it was added. */
export function sampleProblem(siteId: number): NamedProblem | null {
  const job = activeJobs(siteId).find(({ kind }) => kind === openSampleJob.kind);
  return (job ?? lastFinishedJob(siteId, openSampleJob))?.problem ?? null;
}
