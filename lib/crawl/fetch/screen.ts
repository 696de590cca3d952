import type { Answer } from "../../inspect/types";
import type { Policy } from "../../listing/verdict";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { clicksOf } from "../../store/coverage/clicks";
import type { KnownPage } from "../../store/crawl/frontier";
import { isKept } from "../../store/pages/choices";
import { lastPublished } from "../../store/pages/published";
import { acts } from "../../urls/actions";
import type { SiteClient } from "../client/site-client";
import type { FetchResult } from "./recorder";
import type { Sampling } from "./sampling";
import { actionTrap, familyTrap, findTrap } from "./traps";

export interface ScreenContext {
  site: Site;
  policy: Policy;
  client: Pick<SiteClient, "isSignedIn">;
  /** Absent in a quick check, which fetches all that it is asked for. */
  sampling?: Sampling;
  /** Answers that this crawl has had already. */
  answers: ReadonlyMap<string, Answer>;
}

/** What to record of a page in place of fetching it, "wait" if that is not known yet, or nothing if it is to be fetched. */
export function screen(
  page: KnownPage,
  { site, policy, client, sampling, answers }: ScreenContext,
): FetchResult["outcome"] | "wait" | undefined {
  const { path } = page;
  if (policy.robots.blockedBy(ROBOTS_TOKEN, path) !== undefined) return { kind: "skipped" };
  if (policy.rules(path).skip && !isKept(site.id, path)) return { kind: "skipped" };
  // No link leads to such a URL, but a sitemap or an earlier crawl may have named it.
  if (acts(path, client.isSignedIn)) return { kind: "skipped", trap: actionTrap(page) };
  const trap = findTrap(page, site.scope.published.origin.length);
  const isVouchedFor = page.namedIn !== null || page.foundIn === null || page.verdict === "listed";
  if (trap && (trap.absolute || !(isVouchedFor || lastPublished(page.id)))) return { kind: "skipped", trap };

  const screening = sampling && !isVouchedFor && !answers.has(path) ? sampling.screen(page) : "fetch";
  if (screening === "fetch" || isKept(site.id, path) || clicksOf(site.id, path) > 0) return answers.get(path);
  if (screening === "wait") return "wait";
  if (screening === "rest") return { kind: "skipped" };
  return site.settings.cleanup.enabled
    ? { kind: "skipped", finding: screening }
    : { kind: "skipped", trap: familyTrap(path) };
}
