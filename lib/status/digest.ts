import * as z from "zod";
import { digestIsOn, mailTo } from "../alerts/mail";
import { type User, visibleSiteIds } from "../auth/access";
import { wantsDigest } from "../auth/preferences";
import { DAY, isFuture } from "../base/clock";
import { problemOf } from "../base/errors";
import { log } from "../base/log";
import { sitePath } from "../base/paths";
import { formatCount, plural } from "../base/words";
import { appAddress, defineSetting } from "../settings/app-settings";
import { runAfter } from "../settings/cron";
import { findSite, type Site } from "../sites/site";
import { usersWithPassword } from "../store/accounts/users";
import { groupCounts } from "../store/pages/counts";
import { crawlTotals } from "../store/reports/totals";
import { needsAttention } from "./attention";
import { isIncident } from "./incidents";

const MONDAY_MORNING = "0 8 * * 1";

/** By user: the time from which the next digest is counted. */
const countedFrom = defineSetting("digests", z.record(z.string(), z.number()).default({}));

function siteLines(site: Site): { needsAttention: boolean; text: string } {
  const week = crawlTotals({ siteId: site.id, start: Date.now() - 7 * DAY, end: Infinity });
  const [added, changed, removed] = [week.added, week.changed, week.removed].map(formatCount);
  const problems = needsAttention(site);
  const lines = [
    `${site.name}${site.paused ? " (paused)" : ""}: ${plural(groupCounts(site.id).listed, "URL")} in sitemap`,
    `  ${plural(week.crawls, "crawl")}: ${added} new, ${changed} changed, ${removed} removed`,
    ...problems.map((problem) => `  ${isIncident(problem) ? "Incident" : "To do"}: ${problem.message}`),
    `  ${appAddress()}${sitePath(site.id)}`,
  ];
  return { needsAttention: problems.length > 0, text: lines.join("\n") };
}

async function sendDigest(user: User): Promise<void> {
  const sites = (await visibleSiteIds(user))
    .flatMap((id) => findSite(id) ?? [])
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(siteLines)
    .sort((a, b) => Number(b.needsAttention) - Number(a.needsAttention));
  if (sites.length === 0) return;
  const failing = sites.filter((site) => site.needsAttention).length;
  const verdict = failing > 0 ? `${plural(failing, "site has", "sites have")} a problem` : "all is well";
  const text = [
    `The last seven days on your ${plural(sites.length, "site")}.`,
    ...sites.map((site) => site.text),
    `To stop these messages, untick “Weekly digest” at ${appAddress()}/profile\n`,
  ].join("\n\n");
  await mailTo([user.email], `Your week in Mapwright: ${verdict}`, text);
}

/** Sends each user who wants it one message on all their sites, on Monday morning in their own zone. */
export async function sendDueDigests(): Promise<void> {
  if (!digestIsOn()) return;
  for (const user of await usersWithPassword()) {
    const stored = countedFrom.get()[user.id];
    const from = isFuture(stored ?? 0) ? undefined : stored;
    if (from !== undefined && (runAfter(MONDAY_MORNING, user.timeZone, from) ?? 0) > Date.now()) continue;
    try {
      if (from !== undefined && (await wantsDigest(user.id))) await sendDigest(user);
    } catch (error) {
      log.warn("digest.not-sent", { userId: user.id, error });
      // After a permanent refusal, the next try is next week's.
      if (problemOf(error).retry) continue;
    }
    await countedFrom.set({ ...countedFrom.get(), [user.id]: Date.now() });
  }
}
