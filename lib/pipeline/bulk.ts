import { authorise, type User } from "../auth/access";
import type { SitePermission } from "../auth/permissions";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { getSite, type Site } from "../sites/site";
import { editTags, readTags } from "../sites/tags";
import { isSiteGone } from "../store/site-deletion";
import { enabledEngines } from "../submit/engines/lookup";
import { pauseSite } from "./crawling";
import { approvalOfAll, describeFirstPublications, readyFirstPublications } from "./first-publications";
import { requestCrawl, requestPublish, requestSubmit } from "./requests";

export const BULK_COMMANDS = ["crawl", "publish", "submit", "pause", "resume"] as const;

interface Command {
  permission: SitePermission;
  /** Why a site is left out, as it reads after "3 sites left out: ". */
  obstacle?(site: Site, approval?: string): string | undefined;
  /** `approval` is that of a first publication. */
  run(site: Site, user: User, approval?: string): Promise<unknown>;
  done: string;
}

const COMMANDS: Record<(typeof BULK_COMMANDS)[number], Command> = {
  crawl: { permission: "site.crawl", run: (site, user) => requestCrawl(site.id, user), done: "Crawling" },
  publish: {
    permission: "site.publish",
    obstacle: (site, approval) =>
      site.liveVersion === null && !approval
        ? "not crawled yet, held by the safety check, or still being previewed"
        : undefined,
    run: (site, user, approval) => requestPublish(site.id, user, { approval }),
    done: "Publishing",
  },
  submit: {
    permission: "site.submit",
    obstacle(site) {
      if (site.paused) return "paused";
      return enabledEngines(site.id).length === 0 ? "no search engine is turned on" : undefined;
    },
    run: (site, user) => requestSubmit(site.id, user),
    done: "Submitting",
  },
  pause: { permission: "site.settings", run: (site, user) => pauseSite(site, true, user), done: "Paused" },
  resume: { permission: "site.settings", run: (site, user) => pauseSite(site, false, user), done: "Resumed" },
};

interface BulkResult {
  notice?: string;
  tone?: "success" | "warning";
  /** Nothing was done. After a yes, the caller asks again with these values. */
  question?: { title: string; message: string; label: string; values: { approved: string } };
}

/** Does one thing to many sites, or to none if the user may not do it to one of them. First publications are asked about. */
export async function runOnSites(
  name: keyof typeof COMMANDS,
  siteIds: number[],
  user: User,
  approved?: string,
): Promise<BulkResult> {
  const command = COMMANDS[name];
  for (const id of siteIds) authorise(user, command.permission, id);
  const sites = [...new Set(siteIds)].map((id) => getSite(id));
  const first = name === "publish" ? await readyFirstPublications(sites) : [];
  if (first.length > 0 && approved !== approvalOfAll(first)) {
    const title = `Publish ${plural(first.length, "site")} for the first time?`;
    const values = { approved: approvalOfAll(first) };
    return { question: { title, message: describeFirstPublications(first), label: "Publish", values } };
  }
  const leftOut = new Map<string, number>();
  let count = 0;
  for (const site of sites) {
    const approval = first.find((one) => one.site === site)?.approval;
    const obstacle = isSiteGone(site.id) ? "being deleted" : command.obstacle?.(site, approval);
    if (obstacle) leftOut.set(obstacle, (leftOut.get(obstacle) ?? 0) + 1);
    else await command.run(site, user, approval).then(() => count++);
  }
  const reasons = [...leftOut].map(([reason, sites]) => `${plural(sites, "site")} skipped: ${reason}.`);
  const done = count > 0 ? `${command.done} ${plural(count, "site")}.` : "Nothing was done.";
  return { notice: [done, ...reasons].join(" "), tone: count > 0 ? "success" : "warning" };
}

/** Adds tags to many sites or removes them, or changes none if the user may not edit one of them. */
export async function tagManySites(
  siteIds: number[],
  how: "add" | "remove",
  typed: string,
  user: User,
): Promise<{ notice: string; tone: "success" | "info" }> {
  for (const id of siteIds) authorise(user, "site.settings", id);
  const tags = readTags(typed);
  if (tags.length === 0)
    throw new AppError("bad-tag", { message: "No tag was given.", remedy: "Type one, then press Apply." });
  const changed = await editTags(siteIds, how, tags, user);
  const named = tags.map((tag) => `“${tag}”`).join(", ");
  if (changed === 0)
    return {
      notice: `${how === "add" ? "Each of those sites already has" : "None of those sites has"} ${named}.`,
      tone: "info",
    };
  return {
    notice: `${how === "add" ? `Added ${named} to` : `Removed ${named} from`} ${plural(changed, "site")}.`,
    tone: "success",
  };
}
