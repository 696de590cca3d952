import { AppError } from "../base/errors";
import { isPausedAfterRestore } from "../settings/restore-pause";
import { siteDeletedError } from "../sites/delete";
import { findSite, getSite } from "../sites/site";
import { reasonToWait } from "../status/publishing";
import { isSiteGone } from "../store/site-deletion";
import { hasSchedule } from "../store/sites";
import { type Action, isSuspended, type Request, refusal, type SiteState } from "./policy";

/** What the policy needs to know of a site, as it is stored now. */
export function siteState(siteId: number): SiteState {
  const site = findSite(siteId);
  return {
    deleted: isSiteGone(siteId),
    pausedAfterRestore: isPausedAfterRestore(),
    paused: site?.paused ?? false,
    managed: hasSchedule(siteId),
    waitsForEditor: site !== undefined && reasonToWait(site) !== undefined,
  };
}

export function isAllowed(action: Action, siteId: number, request: Request): boolean {
  return refusal(action, siteState(siteId), request) === undefined;
}

export function isSuspendedNow(action: Action): boolean {
  return isSuspended(action, { pausedAfterRestore: isPausedAfterRestore() });
}

/** The policy's refusal, in words for whoever asked. */
export function refusalError(action: Action, siteId: number, request: Request): AppError | undefined {
  switch (refusal(action, siteState(siteId), request)) {
    case undefined:
      return undefined;
    case "deleted":
      return siteDeletedError();
    case "paused-after-restore":
      return new AppError("paused-after-restore");
    case "paused":
      return new AppError("site-paused", {
        message: `${getSite(siteId).name} is paused.`,
        remedy: "Resume it in the dashboard.",
      });
    case "unmanaged":
      return new AppError("site-paused", {
        message: `${getSite(siteId).name} does not run by itself yet.`,
        remedy: "Publish it in the dashboard, or save its schedule.",
      });
  }
}

export function assertAllowed(action: Action, siteId: number, request: Request): void {
  const error = refusalError(action, siteId, request);
  if (error) throw error;
}
