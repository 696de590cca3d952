import type { SiteProblem } from "../alerts/problems";
import { DAY } from "../base/clock";
import { type SiteSubpath, sitePath } from "../base/paths";
import { plural } from "../base/words";
import { deliveryState } from "../deliver/state";
import { describeAccess } from "../sites/edit";
import type { Site } from "../sites/site";
import { latestCrawl } from "../store/crawl/crawls";
import { heldPublication } from "../store/publish/holds";
import { findSchedule } from "../store/schedules";
import { stuckEngines } from "../submit/engines/state";
import { publishedAt, reasonToWait } from "./publishing";
import { isWorking, stepWork } from "./work";

const ACCESS_WARNING = 14 * DAY;
const MISSED_LIMIT = 2;

type Check = (site: Site) => (Omit<SiteProblem, "href"> & { href: SiteSubpath }) | undefined;

const crawl: Check = (site) => {
  const latest = latestCrawl(site.id);
  const work = stepWork(site.id, "crawl");
  const base = { topic: "crawl", level: "error", href: "" } as const;
  // The crawl's own record also covers one that the command line ran, which leaves no job behind.
  if (latest?.problem && work.state === "idle") {
    return { ...base, ...latest.problem, cause: latest.problem.kind };
  }
  const crawledSince = latest?.state === "finished" && latest.startedAt > work.triedAt;
  if (!work.problem || crawledSince) return undefined;
  return { ...base, ...work.problem, cause: work.problem.kind, quiet: !work.gaveUp };
};

const publish: Check = (site) => {
  const { problem, gaveUp, triedAt } = stepWork(site.id, "publish");
  if (!problem || (publishedAt(site) ?? 0) > triedAt) return undefined;
  return { topic: "publish", level: "error", href: "/files", ...problem, cause: problem.kind, quiet: !gaveUp };
};

const held: Check = (site) => {
  const holds = heldPublication(site.id)?.holds;
  if (!holds) return undefined;
  const message = `A publication is held. ${holds.map((hold) => hold.message).join(" ")}`;
  const remedy = "Look at what would change, then publish anyway or crawl again.";
  return { topic: "held", level: "error", href: "/files", cause: "held", message, remedy };
};

const approval: Check = (site) => {
  const reason = reasonToWait(site);
  if (!reason || !findSchedule(site.id)?.waitingSince || heldPublication(site.id)) return undefined;
  const message = {
    first: "The first publication is waiting for an editor.",
    restored: "Changes are waiting: automatic publishing has been paused since a version was restored.",
    chosen: "Changes are waiting for an editor to publish them.",
  }[reason];
  const remedy = "Look at the preview, then publish.";
  return { topic: "approval", level: "warning", href: "/files", cause: reason, message, remedy };
};

const delivery: Check = (site) => {
  const { problem, status, summary, next } = deliveryState(site);
  const base = { level: "error", href: "/delivery" } as const;
  if (problem) {
    const work = stepWork(site.id, "deliver");
    return {
      ...base,
      topic: "delivery",
      ...problem,
      cause: problem.kind,
      quiet: work.state !== "idle" && !work.gaveUp,
    };
  }
  if (status !== "different" && status !== "missing" && status !== "not-yet") return undefined;
  const found = { ...base, topic: "live", cause: "differs", message: summary, remedy: next ?? "" } as const;
  const cachedForNow = status === "not-yet" && Date.now() - (publishedAt(site) ?? 0) < DAY;
  return cachedForNow ? { ...found, level: "warning", quiet: true } : found;
};

const engines: Check = (site) => {
  const stuck = stuckEngines(site);
  const failure = stepWork(site.id, "submit");
  const base = { topic: "engines", level: "error", href: "/submit" } as const;
  if (!stuck[0]) {
    return failure.problem ? { ...base, ...failure.problem, cause: "failed", quiet: !failure.gaveUp } : undefined;
  }
  return {
    ...base,
    cause: stuck.map(({ engineId }) => engineId).join(),
    message: stuck.map(({ name, problem }) => `${name}: ${problem.message}`).join(" "),
    remedy: stuck[0].problem.remedy,
  };
};

const missed: Check = (site) => {
  const underWay = (): boolean => isWorking(stepWork(site.id, "crawl")) || isWorking(stepWork(site.id, "publish"));
  const begun = site.paused ? 0 : (findSchedule(site.id)?.missed ?? 0);
  const count = begun >= MISSED_LIMIT && underWay() ? begun - 1 : begun;
  if (count < MISSED_LIMIT) return undefined;
  const message = `The site has missed ${plural(count, "scheduled publication")} in a row.`;
  const remedy = "Search engines still see the old files. The site's overview shows which step is stuck.";
  return { topic: "missed", level: "error", href: "", cause: "missed", message, remedy };
};

const access: Check = (site) => {
  const { expiresAt } = describeAccess(site);
  const left = (expiresAt ?? Number.POSITIVE_INFINITY) - Date.now();
  if (left > ACCESS_WARNING) return undefined;
  const when = left > 0 ? `expires within ${plural(Math.ceil(left / DAY), "day")}` : "has expired";
  return {
    topic: "access",
    level: left > 0 ? "warning" : "error",
    href: "/settings/access",
    cause: left > 0 ? "expiring" : "expired",
    message: `The password or header that Mapwright uses for this site ${when}.`,
    remedy: "An administrator can enter a new one, with its date, in the site's access settings.",
  };
};

const CHECKS = [crawl, publish, held, delivery, engines, missed, approval, access];

/** What a person should see to, errors first. It asks only the database, so a screen may call it for every site. */
export function needsAttention(site: Site): SiteProblem[] {
  return CHECKS.flatMap((check) => check(site) ?? [])
    .map((problem) => ({ ...problem, href: sitePath(site.id, problem.href) }))
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
}
