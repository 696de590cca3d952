import { LIMITS } from "../base/limits";
import { answerFault, type Facts, judge, type Policy } from "./verdict";

export type CanonicalFault = "dead" | "loop";

/** Why the canonical that a page names cannot be used: it ends at a dead page, or leads back to this one. */
export function canonicalFault(page: Facts, find: (path: string) => Facts | undefined): CanonicalFault | undefined {
  let next = page.canonical === page.path ? null : page.canonical;
  for (let hops = 0; next?.startsWith("/") && hops <= LIMITS.redirects; hops++) {
    if (next === page.path) return "loop";
    const target = find(next);
    if (!target) return undefined;
    const verdict = answerFault(target)?.verdict;
    if (verdict === "unchecked") return undefined;
    if (verdict === "redirect") next = target.redirectTo;
    else if (verdict !== undefined || target.softNotFound) return "dead";
    else next = target.canonical === target.path ? null : target.canonical;
  }
  return undefined;
}

export interface DuplicateFacts extends Facts {
  hasAlternates: boolean | number;
}

/** A page that names itself canonical, or has translations, is never the duplicate. */
export function claimsItself(page: DuplicateFacts): boolean {
  return page.canonical === page.path || Boolean(page.hasAlternates);
}

/**
 * Whether a page can be the one that its copies duplicate. One excluded by hand can, or excluding a page would bring
 * its copy into the sitemap.
 */
export function canBeOriginal(page: Facts, policy: Policy, canonicalIgnored: boolean): boolean {
  const choice = page.choice === null ? null : "keep";
  if (page.softNotFound && page.choice !== "keep") return false;
  return judge({ ...page, choice, needsReview: false }, policy, { canonicalIgnored }).verdict === "listed";
}

/** Of two pages with the same content, the one that stays. */
export function betterOriginal<Page extends DuplicateFacts>(one: Page, other: Page): Page {
  if (claimsItself(one) !== claimsItself(other)) return claimsItself(one) ? one : other;
  if (one.path.length !== other.path.length) return one.path.length < other.path.length ? one : other;
  return one.path < other.path ? one : other;
}
