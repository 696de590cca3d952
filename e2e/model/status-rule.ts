// A status is evidence: it is good, and a problem ends, only when the servers really saw that thing succeed.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { SUBJECTS } from "@/lib/base/subjects";
import { deliveryState } from "@/lib/deliver/state";
import { readStored } from "@/lib/files/store";
import { versionFiles } from "@/lib/publish/versions/versions";
import { siteStatuses } from "@/lib/status/statuses";
import { latestCrawl } from "@/lib/store/crawl/crawls";
import { listIncidents } from "@/lib/store/monitor/incidents";

export function readStatuses(real) {
  return Object.fromEntries(siteStatuses(real.site()).map((status) => [status.subject, status]));
}

/** The IndexNow key is left out, since the engine's set-up has a status of its own. */
function filesAreLive(real) {
  const files = versionFiles(real.siteId, real.site().liveVersion).filter(({ kind }) => kind !== "key");
  return files.every(({ name, hash }) => {
    const file = path.join(real.root, name);
    return fs.existsSync(file) && fs.readFileSync(file).equals(readStored(hash));
  });
}

/** Whether each thing worked in this step. Undefined where the step does not show that. */
function observations(model, real) {
  const { pagesServed, pagesFailed, engineAnswers } = real.evidence;
  const crawl = latestCrawl(real.siteId);
  const ranToItsEnd = crawl.finishedAt === Date.now() && crawl.state === "finished" && crawl.cutShortBy !== "stopped";
  return {
    crawl: ranToItsEnd && pagesServed > 0 && pagesFailed === 0 ? true : undefined,
    engine: engineAnswers.length > 0 ? engineAnswers.at(-1) === 200 : undefined,
    delivery: fs.existsSync(real.root) || undefined,
    live: filesAreLive(real) || undefined,
    ...(pagesFailed > 0 && !model.interrupted && { crawl: false }),
  };
}

export function checkStatuses(model, real, before) {
  const after = readStatuses(real);
  for (const [subject, worked] of Object.entries(observations(model, real))) {
    const [was, is] = [before[subject], after[subject]];
    const isNewlyGood = is?.state === "good" && (was?.state !== "good" || is.observedAt !== was.observedAt);
    if (isNewlyGood) expect(worked, `${subject} is good with no evidence`).toBe(true);
    if (was?.problem && !is?.problem) expect(worked, `the problem with ${subject} ended with no success`).toBe(true);
    if (worked === false) expect(is?.state, `${subject} failed`).toBe("bad");
    if (worked && ["crawl", "engine"].includes(subject)) expect(is?.state, `${subject} worked`).toBe("good");
  }

  if (after.live.state === "good" && after.live.observedAt >= model.damagedAt)
    expect(filesAreLive(real), "the files are shown as live").toBe(true);
  if (deliveryState(real.site()).status === "live") expect(after.live.state, "the badge says Live").toBe("good");

  const statuses = siteStatuses(real.site());
  const { counts } = listIncidents([real.siteId], { skip: 0, take: 0 });
  for (const headline of real.evidence.alerts) {
    if (headline.startsWith("Incident")) {
      const state = headline.startsWith("Incident ended") ? "ended" : "open";
      expect(counts[state], `the alert “${headline}” agrees with an incident`).toBeGreaterThan(0);
      continue;
    }
    const agrees = ({ subject, state }) => SUBJECTS[subject][{ good: "cleared", bad: "raised" }[state]] === headline;
    expect(statuses.some(agrees), `the alert “${headline}” agrees with a status`).toBe(true);
  }
  if (real.evidence.heartbeats > 0)
    expect([after.crawl.state, after.delivery.state], "the heartbeat was called").toEqual(["good", "good"]);
}
