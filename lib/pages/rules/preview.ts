import { isNotFetched } from "../../listing/cleanup";
import { testsContent } from "../../listing/conditions";
import { VERDICTS } from "../../listing/reasons";
import type { RuleFields, StoredRule } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { hasCurrentReadings } from "../../store/pages/rule-facts";
import type { JudgedRow } from "../../store/pages/verdicts";
import { listRules } from "../../store/rules";
import { displayPath } from "../../urls/identity";
import { type Preview, previewChange } from "../verdicts/preview";
import { isOverruled } from "./analysis";
import { ruleKey } from "./check";
import { ruleMatcher } from "./in-force";
import { insertPosition, locateRule } from "./order";

export type RuleChange =
  | { kind: "add"; rule: RuleFields }
  | { kind: "update"; id: number; rule: RuleFields }
  | { kind: "move"; id: number; direction: "up" | "down" }
  | { kind: "delete"; id: number };

/** What a change would do, and what the rule that it is about would match afterwards. */
export interface RulePreview extends Preview {
  kind: RuleChange["kind"];
  rule: RuleFields;
  matches: number;
  /** Matches that earlier rules decide. */
  overruled: number;
  /** It tests facts that no crawl has recorded yet. */
  awaitsCrawl: boolean;
  /** The first matches, with their paths as people read them. */
  samples: { path: string; status: string }[];
}

const SAMPLES = 6;

/** The rules after a change, and where its rule is among them: -1 once it is deleted. */
function rulesAfter(
  stored: StoredRule[],
  change: RuleChange,
): { rules: RuleFields[]; rule: RuleFields; position: number } {
  const rules: RuleFields[] = stored;
  if (change.kind === "add") {
    const same = rules.findIndex((other) => ruleKey(other) === ruleKey(change.rule));
    if (same >= 0) return { rules, rule: change.rule, position: same };
    const position = insertPosition(rules, [change.rule]);
    return { rules: rules.toSpliced(position, 0, change.rule), rule: change.rule, position };
  }
  const { position: from, rule } = locateRule(stored, change.id);
  if (change.kind === "update") return { rules: rules.with(from, change.rule), rule: change.rule, position: from };
  const others = rules.toSpliced(from, 1);
  if (change.kind === "delete") return { rules: others, rule, position: -1 };
  const position = Math.min(Math.max(0, from + (change.direction === "up" ? -1 : 1)), others.length);
  return { rules: others.toSpliced(position, 0, rule), rule, position };
}

export async function previewRule(site: Site, change: RuleChange): Promise<RulePreview> {
  const { rules, rule, position } = rulesAfter(await listRules(site.id), change);
  const own = position < 0 ? [] : [rule];
  const [matching, matchingAny] = [ruleMatcher(site.id, own), ruleMatcher(site.id, rules)];
  const found = { matches: 0, overruled: 0, samples: [] as RulePreview["samples"] };
  const onPage = ({ path, verdict, evidence }: JudgedRow): void => {
    if (matching(path).length === 0) return;
    if (isOverruled(rules, matchingAny(path), position)) found.overruled++;
    if (found.matches++ >= SAMPLES) return;
    const status = isNotFetched(evidence) ? "Not fetched" : VERDICTS[verdict].label;
    found.samples.push({ path: displayPath(path), status });
  };
  const preview = await previewChange(site, { rules }, { onPage });
  return {
    ...preview,
    ...found,
    kind: change.kind,
    rule,
    awaitsCrawl: testsContent(rule.conditions) && !hasCurrentReadings(site.id),
  };
}
