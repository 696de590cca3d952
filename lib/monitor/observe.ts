import { CHOSEN_REASONS } from "../listing/reasons";
import { recordHarm, recordRepair } from "../store/monitor/incident-pages";
import {
  forgetValidators,
  leavePendingIncident,
  type PageHarm,
  type WatchedPage,
  watchUntilCrawled,
} from "../store/monitor/watched-pages";
import { type Harm, WHEN_WELL } from "./harm";

export function isActive({ state, repaired }: PageHarm): boolean {
  return !repaired && (state === "open" || state === "pending");
}

export function isOutdated(harms: PageHarm[], at: number): boolean {
  return harms.some(({ observedAt }) => observedAt > at);
}

function isExcluded({ verdict, isUnpublished }: WatchedPage): boolean {
  return Boolean(isUnpublished) || CHOSEN_REASONS.some((reason) => reason === verdict);
}

/** Whether new harm to it counts: it is in the sitemap, or would be but for harm that nobody has accepted. */
export function isExpectedInSitemap(page: WatchedPage, harms: PageHarm[]): boolean {
  return !isExcluded(page) && (page.verdict === "listed" || Boolean(page.isDelisted) || harms.some(isActive));
}

// The rest are called inside `write`.

/** A page whose harm has changed stays in its earlier incidents, with the new evidence, since it is not repaired. */
export function observeHarm(siteId: number, page: WatchedPage, harms: PageHarm[], harm: Harm, at: number): void {
  const active = harms.filter(isActive);
  const evidence = { pageId: page.id, before: active[0]?.after ?? WHEN_WELL[harm.cause], after: harm.evidence, at };
  for (const { cause, state } of active) {
    if (state === "pending" && isExcluded(page)) leavePendingIncident(page.id, cause);
    else recordHarm(siteId, cause, evidence);
  }
  // Only a change to robots.txt starts that cause, and never a change to which of its groups the site reads.
  const isNew = harm.cause !== "robots" && !active.some(({ cause }) => cause === harm.cause);
  if (isNew && isExpectedInSitemap(page, harms)) recordHarm(siteId, harm.cause, evidence);
  if (isExpectedInSitemap(page, harms) || active.length > 0) forgetValidators(page.id);
}

export function observeRepair(pageId: number, harms: PageHarm[], at: number): void {
  const unrepaired = harms.filter(({ repaired }) => !repaired);
  for (const { cause } of unrepaired) recordRepair(cause, { pageId, at });
  if (unrepaired.length > 0) watchUntilCrawled(pageId);
}
