import { createHash } from "node:crypto";
import { compileCleanup, isNotFetched } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { groupCounts } from "../../store/pages/counts";
import { type JudgedRow, pagesToJudgeAfter } from "../../store/pages/verdicts";
import { letOthersIn } from "../../store/transaction";
import { listingPolicy } from "../rules/in-force";
import { Judge } from "../verdicts/judge-batch";
import { applyDecisions, type Decision, decide } from "./decisions";

export interface PreviewGroup {
  /** Empty for URLs that only follow from others, such as their duplicates. */
  key: string;
  effect: "leaves" | "enters" | "fetched";
  urls: number;
  examples: { id: number; path: string }[];
}

export interface CleanupPreview extends Record<PreviewGroup["effect"], number> {
  /** How many URLs are listed now. */
  listed: number;
  groups: PreviewGroup[];
  /** Names exactly this outcome. */
  approval: string;
}

const EXAMPLES = 5;
const MOST_GROUPS = 200;

function effectOf(row: JudgedRow, verdict: Verdict): PreviewGroup["effect"] | undefined {
  if (verdict === row.verdict) return undefined;
  if (row.verdict === "listed") return "leaves";
  if (verdict === "listed") return "enters";
  return verdict === "unchecked" && isNotFetched(row.evidence) ? "fetched" : undefined;
}

/** Judges the whole site as it would be with these decisions, and stores nothing. */
export async function previewCleanup(site: Site, decisions: readonly Decision[]): Promise<CleanupPreview> {
  const before = listingPolicy(site);
  const after = { ...before, cleanup: compileCleanup(applyDecisions(site.settings.cleanup, decisions).settings) };
  const judge = new Judge(site.id);
  const hash = createHash("sha256").update(JSON.stringify(decisions));
  const counts = { leaves: 0, enters: 0, fetched: 0 };
  const groups = new Map<string, PreviewGroup>();

  function note(row: JudgedRow, effect: PreviewGroup["effect"]): void {
    counts[effect]++;
    hash.update(`${effect} ${row.id}\n`);
    const finding = (effect === "leaves" ? after : before).cleanup(row.path, JSON.parse(row.cleanup ?? "null"));
    const key = finding && (groups.size < MOST_GROUPS || groups.has(effect + finding.group)) ? finding.group : "";
    const group = groups.get(effect + key) ?? { key, effect, urls: 0, examples: [] };
    if (group.urls++ < EXAMPLES) group.examples.push({ id: row.id, path: row.path });
    groups.set(effect + key, group);
  }

  for (let cursor = decisions.length > 0 ? 0 : undefined; cursor !== undefined; ) {
    const started = performance.now();
    const rows: JudgedRow[] = pagesToJudgeAfter(site.id, cursor);
    for (const row of rows) {
      const effect = effectOf(row, judge.decide(row, after).verdict);
      if (effect) note(row, effect);
    }
    cursor = rows.at(-1)?.id;
    await letOthersIn(started);
  }
  const sorted = [...groups.values()].sort((a, b) => b.urls - a.urls);
  return { ...counts, listed: groupCounts(site.id).listed, groups: sorted, approval: hash.digest("hex") };
}

/** What turning Clean-up on would do. */
export function previewOffer(site: Site): Promise<CleanupPreview> {
  return previewCleanup(site, decide(site.settings.cleanup, [{ on: ["enabled"], to: "on" }]));
}
