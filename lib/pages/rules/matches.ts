import type { Verdict } from "../../listing/reasons";
import { type RuleFields, removesUrls } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { hasListIndexes } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
import { listRules } from "../../store/rules";
import { letOthersIn } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { indexPatterns } from "../../urls/pattern-index";
import { groupCounts } from "../list/counts";
import { placeFor } from "./check";

export interface Match {
  path: string;
  verdict: Verdict;
}

export interface RulePreview {
  matches: number;
  /** Matches on which a rule above it has the say. */
  overruled: number;
  /** Listed URLs that it would take out, and URLs excluded by rule that it would let back in. */
  removes: number;
  restores: number;
  listed: number;
  /** It would take out a third of the listed URLs, or more. */
  drastic: boolean;
  /** The first matches, with their paths as people read them. */
  samples: Match[];
}

const STRIDE = 5000;
const SAMPLES = 6;

/** The pages that a stored pattern matches. Each step reads a fixed number of rows, so other requests get their turn. */
export async function* walkPattern(siteId: number, pattern: string): AsyncGenerator<Match[]> {
  const prefix = pattern.split("*", 1)[0] ?? "";
  const index = hasListIndexes() ? "list_by_path" : "Page_siteId_path_key";
  const range = `FROM Page INDEXED BY ${index} WHERE siteId = ? AND path >= ? AND path < ?`;
  const strideEnd = sql<string>(`SELECT path ${range} ORDER BY path LIMIT 1 OFFSET ${STRIDE}`).pluck();
  const matches = sql<Match>(`SELECT path, verdict ${range} AND path GLOB ? ORDER BY path`);
  const last = `${prefix}\x7f`;
  for (let from = prefix; from !== last; ) {
    const started = performance.now();
    const to = strideEnd.get(siteId, from, last) ?? last;
    yield matches.all(siteId, from, to, pattern.replaceAll("?", "[?]"));
    from = to;
    await letOthersIn(started);
  }
}

/** What a rule would do if it were saved: as a new one, or in place of the rule `replacing`. */
export async function previewRule(site: Site, rule: RuleFields, replacing?: number): Promise<RulePreview> {
  const rules = await listRules(site.id);
  const own = rules.findIndex(({ id }) => id === replacing);
  const above = rules
    .slice(0, own < 0 ? placeFor(rules, [rule]) : own)
    .filter(({ action }) => action !== "hint" && rule.action !== "hint")
    .map(({ pattern }) => pattern);
  const matchingAbove = indexPatterns(above);
  const keptPaths = sql<string>(
    "SELECT path FROM Choice WHERE siteId = ? AND path BETWEEN ? AND ? AND listing = 'keep'",
  );
  const found = { matches: 0, overruled: 0, removes: 0, restores: 0, samples: [] as Match[] };
  for await (const matches of walkPattern(site.id, rule.pattern)) {
    if (matches.length === 0) continue;
    found.matches += matches.length;
    const samples = matches.slice(0, SAMPLES - found.samples.length);
    found.samples.push(...samples.map(({ path, verdict }) => ({ path: displayPath(path), verdict })));
    const kept = new Set(keptPaths.pluck().all(site.id, matches[0]?.path, matches.at(-1)?.path));
    for (const { path, verdict } of matches) {
      if (matchingAbove(path).length > 0) found.overruled++;
      else if (removesUrls(rule) && verdict === "listed" && !kept.has(path)) found.removes++;
      else if (rule.action === "include" && verdict === "rule") found.restores++;
    }
  }
  const { listed } = groupCounts(site.id);
  return { ...found, listed, drastic: found.removes > 0 && found.removes * 3 >= listed };
}
