import { createHash } from "node:crypto";
import { AppError } from "../../base/errors";
import { withLock } from "../../jobs/lock";
import { type CleanupSettings, compileCleanup } from "../../listing/cleanup";
import { isExcluded, type Verdict } from "../../listing/reasons";
import type { RuleSpec } from "../../listing/rules";
import { reloadSite, type Site } from "../../sites/site";
import type { ClickTotals } from "../../store/coverage/clicks";
import type { ChoiceFields } from "../../store/pages/choices";
import { groupCounts } from "../../store/pages/counts";
import {
  copiesToJudge,
  type JudgedRow,
  pagesToJudgeAfter,
  pageToJudge,
  type StoredVerdict,
} from "../../store/pages/verdicts";
import { batches, letOthersIn } from "../../store/transaction";
import { measureDepths } from "../rules/depths";
import { listingPolicy, ruleSpecs, rulesInForce } from "../rules/in-force";
import { Judge } from "./judge-batch";

interface ProposedChoice extends Partial<Pick<ChoiceFields, "listing" | "approved">> {
  paths: readonly string[];
}

/** What would stand in place of the site's rules, its Clean-up settings, or the choices on some URLs. */
export interface Proposal {
  rules?: readonly RuleSpec[];
  cleanup?: CleanupSettings;
  choice?: ProposedChoice;
}

/** "fetched": it would wait for a crawl. "hints": it would stay, with another priority or change frequency. */
export type Effect = "leaves" | "enters" | "fetched" | "hints";

export interface PreviewGroup {
  effect: Effect;
  /** Why they would be out if they leave; otherwise their verdict now. */
  reason: Verdict;
  /** Their group in Clean-up, if that is what changes and they have one. */
  key: string;
  urls: number;
  examples: { id: number; path: string }[];
}

export interface Preview extends Record<Effect, number> {
  /** How many URLs are listed now. */
  listed: number;
  groups: PreviewGroup[];
  /** The URLs with clicks that would leave the sitemap, or be excluded from it. */
  clicked: ClickTotals;
  /** Names exactly this outcome: each URL, with its effect. */
  approval: string;
}

/** From the preview that the editor saw, if any. */
export interface Approved {
  approval?: string;
}

interface PreviewOptions {
  /** Whatever else was shown, and must still be the same for the approval to hold. */
  shown?: string;
  /** Called with each page, for figures of the caller's own. */
  onPage?(row: JudgedRow): void;
}

const EXAMPLES = 5;
const MOST_GROUPS = 200;
const PATHS_AT_ONCE = 500;

/** The approval of a change that affects no URL. */
export const NO_EFFECT: string = createHash("sha256").digest("hex");

function effectOf(row: JudgedRow, { verdict, changefreq, priority }: StoredVerdict): Effect | undefined {
  if (row.verdict !== "listed") {
    if (verdict === "listed") return "enters";
    return verdict === "unchecked" && row.verdict !== "unchecked" ? "fetched" : undefined;
  }
  if (verdict !== "listed") return "leaves";
  return changefreq === row.changefreq && priority === row.priority ? undefined : "hints";
}

function withChoice({ paths, listing, approved }: ProposedChoice): (row: JudgedRow) => JudgedRow {
  const chosen = new Set(paths);
  const fields = { ...(listing !== undefined && { choice: listing }), ...(approved !== undefined && { approved }) };
  return (row) => (chosen.has(row.path) ? { ...row, ...fields } : row);
}

/** These pages and their copies, once each: all that a choice on them can affect, and all that `judgePaths` judges. */
async function* pagesWithCopies(siteId: number, paths: readonly string[]): AsyncGenerator<JudgedRow[]> {
  const contents = new Set<number>();
  for (let at = 0; at < paths.length; at += PATHS_AT_ONCE) {
    const started = performance.now();
    const rows = paths.slice(at, at + PATHS_AT_ONCE).flatMap((path) => pageToJudge(siteId, path) ?? []);
    for (const row of rows) if (row.hasCopies && row.contentHash !== null) contents.add(row.contentHash);
    yield rows.filter((row) => !row.hasCopies);
    await letOthersIn(started);
  }
  for (const contentHash of contents) {
    for (const copies of copiesToJudge(siteId, contentHash)) {
      const started = performance.now();
      yield copies;
      await letOthersIn(started);
    }
  }
}

/** Judges the site as it would be with the proposal, a batch at a time, and stores no verdict. */
export async function previewChange(
  stale: Site,
  { rules, cleanup, choice }: Proposal,
  { shown = "", onPage }: PreviewOptions = {},
): Promise<Preview> {
  const site = reloadSite(stale);
  const onlyChoice = rules || cleanup ? undefined : choice;
  if (!onlyChoice) await measureDepths(site, ruleSpecs(site, rules));
  const before = listingPolicy(site);
  const after = {
    ...before,
    rules: rulesInForce(site, rules),
    cleanup: compileCleanup(cleanup ?? site.settings.cleanup),
  };
  const judge = new Judge(site.id, { revise: choice && withChoice(choice) });
  const hash = createHash("sha256").update(shown);
  const counts = { leaves: 0, enters: 0, fetched: 0, hints: 0 };
  const groups = new Map<string, PreviewGroup>();
  const clicked = { urls: 0, clicks: 0 };

  function note(row: JudgedRow, effect: Effect, reason: Verdict): void {
    counts[effect]++;
    hash.update(`${effect} ${row.id}\n`);
    const policy = effect === "leaves" ? after : before;
    const found = cleanup && policy.cleanup(row.path, JSON.parse(row.cleanup ?? "null"))?.group;
    const key = found && (groups.size < MOST_GROUPS || groups.has(effect + found)) ? found : "";
    const name = effect + (key || reason);
    const group = groups.get(name) ?? { effect, reason, key, urls: 0, examples: [] };
    if (group.urls++ < EXAMPLES) group.examples.push({ id: row.id, path: row.path });
    groups.set(name, group);
  }

  const pages = onlyChoice
    ? pagesWithCopies(site.id, [...new Set(onlyChoice.paths)])
    : batches((id) => pagesToJudgeAfter(site.id, id));
  for await (const rows of pages) {
    await judge.findOriginals(rows, after);
    for (const row of rows) {
      onPage?.(row);
      const decided = judge.decide(row, after);
      const effect = effectOf(row, decided);
      if (effect) note(row, effect, effect === "leaves" ? decided.verdict : row.verdict);
      if (row.searchClicks && (effect === "leaves" || (isExcluded(decided.verdict) && !isExcluded(row.verdict)))) {
        clicked.urls++;
        clicked.clicks += row.searchClicks;
        hash.update(`clicked ${row.id}\n`);
      }
    }
  }
  const sorted = [...groups.values()].sort((a, b) => b.urls - a.urls);
  return { ...counts, listed: groupCounts(site.id).listed, groups: sorted, clicked, approval: hash.digest("hex") };
}

/**
 * Makes a change if its preview is still the one that was approved. With no approval, nothing was shown, and it is
 * made whatever it does. A site's previewed changes take turns, so that none slips in between another's check and edit.
 */
export function withApproval<Shown extends Preview, Result>(
  siteId: number,
  approval: string | undefined,
  preview: () => Promise<Shown>,
  change: (preview: Shown) => Promise<Result>,
): Promise<Result> {
  return withLock(`curate-${siteId}`, async () => {
    const current = await preview();
    if (approval !== undefined && approval !== current.approval) throw new AppError("preview-outdated");
    return change(current);
  });
}
