import { compileCleanup } from "../../listing/cleanup";
import { compileRules, type RuleSpec, type Rules } from "../../listing/rules";
import type { Policy } from "../../listing/verdict";
import { parseRobots, type Robots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { currentRules } from "../../store/rules";

/** The site's rules in order, preceded by any `--exclude` patterns of this run. */
export function ruleSpecs(site: Site): RuleSpec[] {
  const stored = currentRules(site.id);
  return [...(site.overrides.exclude ?? []).map((pattern) => ({ pattern, action: "exclude" })), ...stored];
}

export function rulesInForce(site: Site): Rules {
  return compileRules(ruleSpecs(site));
}

/** Everything besides a page's own facts that decides whether it is listed. */
export function listingPolicy(site: Site, robots: Robots = parseRobots(site.robotsTxt)): Policy {
  const { pageTypes, ...listing } = site.settings.listing;
  return {
    ...listing,
    pageTypes: pageTypes.map((type) => type.toLowerCase()),
    rules: rulesInForce(site),
    cleanup: compileCleanup(site.settings.cleanup),
    robots,
    now: Date.now(),
  };
}
