import type { User } from "../auth/access";
import { DAY } from "../base/clock";
import { sitePath } from "../base/paths";
import { countRepairedSince } from "../store/monitor/incidents";
import type { SiteProblem } from "./attention";
import { mayOpenRemedy } from "./incidents";
import type { SiteRow } from "./site-rows";

/** One thing that broke, with each site that has it: a mail server that is down is every site's incident. */
export interface FeedEntry {
  problem: SiteProblem;
  sites: { id: number; name: string; href: SiteProblem["href"] }[];
}

/** Open incidents, errors first and then the newest, split by whether they began in the last 24 hours. */
export function incidentFeed(rows: SiteRow[], user: User): Record<"recent" | "older", FeedEntry[]> {
  const feed = { recent: new Map<string, FeedEntry>(), older: new Map<string, FeedEntry>() };
  const all = rows.flatMap(({ site, incidents }) => incidents.map((problem) => ({ site, problem })));
  const isError = ({ level }: SiteProblem): number => Number(level === "error");
  all.sort(({ problem: a }, { problem: b }) => isError(b) - isError(a) || (b.since ?? 0) - (a.since ?? 0));
  for (const { site, problem } of all) {
    const entries = (problem.since ?? 0) > Date.now() - DAY ? feed.recent : feed.older;
    const key = `${problem.subject} ${problem.level} ${problem.message}`;
    const entry = entries.get(key) ?? { problem, sites: [] };
    const href = mayOpenRemedy(user, problem) ? problem.href : sitePath(site.id, "/incidents");
    if (entry.sites.every(({ id }) => id !== site.id)) entry.sites.push({ id: site.id, name: site.name, href });
    entries.set(key, entry);
  }
  return { recent: [...feed.recent.values()], older: [...feed.older.values()] };
}

/** What broke and was repaired overnight is no longer open, and is still news in the morning. */
export function countRecentlyRepaired(rows: SiteRow[]): number {
  return countRepairedSince(
    rows.map(({ site }) => site.id),
    Date.now() - DAY,
  );
}
