import { compileCleanup } from "../../listing/cleanup";
import { compileRules, indexRules, type RuleSpec, type Rules } from "../../listing/rules";
import type { Policy } from "../../listing/verdict";
import { parseRobots, type Robots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { ruleFactsOf } from "../../store/pages/rule-facts";
import { currentRules } from "../../store/rules";
import type { PatternIndex } from "../../urls/pattern-index";

/** The site's rules in order, preceded by any `--exclude` patterns of this run. */
export function ruleSpecs(site: Site, rules: readonly RuleSpec[] = currentRules(site.id)): RuleSpec[] {
  return [...(site.overrides.exclude ?? []).map((pattern) => ({ pattern, action: "exclude" })), ...rules];
}

export function rulesInForce(site: Site, rules?: readonly RuleSpec[]): Rules {
  return compileRules(ruleSpecs(site, rules), (path) => ruleFactsOf(site.id, path));
}

/** Gives the positions of those of these rules that a URL of the site matches. */
export function ruleMatcher(siteId: number, rules: readonly RuleSpec[]): PatternIndex {
  return indexRules(rules, (path) => ruleFactsOf(siteId, path));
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
