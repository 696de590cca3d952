import { isNotFetched } from "../../listing/cleanup";
import { testsContent } from "../../listing/conditions";
import { VERDICTS } from "../../listing/reasons";
import { type RuleFields, removesUrls } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { keptPathsBetween } from "../../store/pages/choices";
import { groupCounts } from "../../store/pages/counts";
import { type PathVerdict, walkPattern } from "../../store/pages/list/scans";
import { hasCurrentReadings } from "../../store/pages/rule-facts";
import { pageToJudge } from "../../store/pages/verdicts";
import { listRules } from "../../store/rules";
import { displayPath } from "../../urls/identity";
import { measureDepths } from "./depths";
import { ruleMatcher } from "./in-force";
import { insertPosition } from "./order";

export interface RulePreview {
  matches: number;
  /** Matches that an earlier rule decides. */
  overruled: number;
  /** Listed URLs that it would take out, and URLs excluded by rule that it would let back in. */
  removes: number;
  restores: number;
  listed: number;
  /** It would take out a third of the listed URLs, or more. */
  drastic: boolean;
  /** It tests facts that no crawl has recorded yet. */
  awaitsCrawl: boolean;
  /** The first matches, with their paths as people read them. */
  samples: { path: string; status: string }[];
}

const SAMPLES = 6;

function describeSample(siteId: number, { path, verdict }: PathVerdict): RulePreview["samples"][number] {
  const status = isNotFetched(pageToJudge(siteId, path)?.evidence) ? "Not fetched" : VERDICTS[verdict].label;
  return { path: displayPath(path), status };
}

/** What a rule would do if it were saved: as a new one, or in place of the rule `replacing`. */
export async function previewRule(site: Site, rule: RuleFields, replacing?: number): Promise<RulePreview> {
  const rules = await listRules(site.id);
  const own = rules.findIndex(({ id }) => id === replacing);
  const above = rules
    .slice(0, own < 0 ? insertPosition(rules, [rule]) : own)
    .filter(({ action }) => action !== "hint" && rule.action !== "hint");
  await measureDepths(site, [rule]);
  const [matching, matchingAbove] = [ruleMatcher(site.id, [rule]), ruleMatcher(site.id, above)];
  const found = { matches: 0, overruled: 0, removes: 0, restores: 0, samples: [] as RulePreview["samples"] };
  for await (const pages of walkPattern(site.id, rule.pattern)) {
    const matches = pages.filter(({ path }) => matching(path).length > 0);
    const [first, last] = [matches[0], matches.at(-1)];
    if (!first || !last) continue;
    found.matches += matches.length;
    const samples = matches.slice(0, SAMPLES - found.samples.length);
    found.samples.push(...samples.map((page) => describeSample(site.id, page)));
    const kept = new Set(keptPathsBetween(site.id, first.path, last.path));
    for (const { path, verdict } of matches) {
      if (matchingAbove(path).length > 0) found.overruled++;
      else if (removesUrls(rule) && verdict === "listed" && !kept.has(path)) found.removes++;
      else if (rule.action === "include" && verdict === "rule") found.restores++;
    }
  }
  const { listed } = groupCounts(site.id);
  const awaitsCrawl = testsContent(rule.conditions) && !hasCurrentReadings(site.id);
  return { ...found, listed, awaitsCrawl, drastic: found.removes > 0 && found.removes * 3 >= listed };
}
