import { CHOSEN_REASONS, CLEANUP_REASONS, type Reason } from "../../listing/reasons";
import { listingPolicy } from "../../pages/rules/in-force";
import type { Site } from "../../sites/site";
import { isWithdrawn } from "../../store/pages/withdrawals";

/** `isUnchanged`: the page is known to hold what it held when it was published. */
export type IsChosen = (path: string, reason: Reason, isUnchanged: boolean) => boolean;

/**
 * Tells the removals that are the editors' own doing or that the site has withdrawn, which the guard leaves aside. Those
 * that follow from what a page holds count only while it is unchanged, since a broken site can turn every page into a
 * sign-in form or a stub.
 */
export function chosenRemovals(site: Site): IsChosen {
  const { rules, cleanup } = listingPolicy(site);
  return (path, reason, isUnchanged) => {
    if (isWithdrawn(site.id, path)) return true;
    if (CLEANUP_REASONS.includes(reason)) return isUnchanged || cleanup(path, null) !== undefined;
    if (reason === "rule") return isUnchanged || !rules(path).byContent;
    return CHOSEN_REASONS.includes(reason);
  };
}
