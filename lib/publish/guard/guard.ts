import { formatCount, plural } from "../../base/words";
import { type Reason, VERDICTS } from "../../listing/reasons";
import type { GuardSettings } from "../../settings/guard-settings";
import type { Peak } from "../../store/publish/guard";
import type { Hold } from "../../store/publish/holds";
import { PEAK_DAYS, peaksAfter } from "./peaks";

export type ByReason = Partial<Record<Reason, number>>;

/** A top-level folder or a language, with its published URLs and those of them lost by no choice of an editor's. */
export interface UrlGroup {
  kind: "folder" | "language";
  name: string;
  size: number;
  lost: ByReason;
}

/** Published URLs that now all lead to, or all show, one page that was not published before. */
export interface OnePageLoss {
  by: "redirect" | "copy";
  /** Where the redirects end, or one of the copies. */
  page: string;
  lost: ByReason;
}

/** A draft, compared with the sitemap that it would replace. */
export interface GuardFacts {
  now: number;
  /** URLs in the published sitemap and in the draft. */
  before: number;
  after: number;
  /** Why the site's URLs are not listed. */
  unlisted: ByReason;
  removed: ByReason;
  /** Those of them that go by no choice of an editor's. */
  lost: ByReason;
  groups: UrlGroup[];
  /** The largest such loss. */
  onePage?: OnePageLoss;
  /** Those of the published sitemap. */
  peaks: Peak[];
  /** Published URLs that would be dropped only because the crawl stopped before it got to them. */
  unreached: number;
  /** Published URLs that would be dropped at their first failure, as no earlier crawl of them is stored. */
  failing: number;
  /** Not counting what editors added or dated. */
  added: number;
  redated: number;
  /** Those among `added` that state a recent date of publication. */
  newArticles: number;
  /** The published sitemap followed a complete crawl. */
  sinceComplete: boolean;
  /** Set when the site's public URL would change. */
  move?: { from: string; to: string; byEditor: boolean };
}

/** So that a collapse of many folders stays readable. */
const GROUPS_NAMED = 5;
/** On a very large site, up to this share of URLs may be replaced by new ones without counting as a mass loss. */
const TURNOVER_PERCENT = 10;

export function total(counts: ByReason): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function listReasons(counts: ByReason): string {
  const listed = (Object.entries(counts) as [Reason, number][])
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([reason, count]) => `${VERDICTS[reason].label}: ${formatCount(count)}`);
  return listed.length > 0 ? ` (${listed.join(", ")})` : "";
}

function exceeds(count: number, percent: number, whole: number): boolean {
  return count * 100 > percent * whole;
}

/** URLs lost less URLs gained; negative for a sitemap that grows. */
function netLoss(facts: GuardFacts): number {
  const gained = facts.after - facts.before + total(facts.removed);
  return total(facts.lost) - gained;
}

/** The peaks that the draft would have, once published. */
export function nextPeaks(facts: GuardFacts): Peak[] {
  return peaksAfter(facts.peaks, facts.before, netLoss(facts), facts.now);
}

function ofPublished(count: number, { before }: GuardFacts): string {
  return `${formatCount(count)} of the ${plural(before, "published URL")}`;
}

type Rule = (facts: GuardFacts, limits: GuardSettings) => Hold | Hold[] | undefined;

function suddenLoss(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  const { before } = facts;
  const lost = total(facts.lost);
  const isTurnover = netLoss(facts) < limits.massLossUrls && !exceeds(lost, TURNOVER_PERCENT, before);
  const tooMany =
    (lost >= limits.lossUrls && exceeds(lost, limits.lossPercent, before)) ||
    (lost >= limits.heavyLossUrls && exceeds(lost, limits.heavyLossPercent, before)) ||
    (lost >= limits.massLossUrls && !isTurnover);
  if (!tooMany) return undefined;
  return { code: "loss", message: `${ofPublished(lost, facts)} would be lost${listReasons(facts.lost)}.` };
}

function gradualLoss(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  if (netLoss(facts) <= 0) return undefined;
  const peak = nextPeaks(facts).find(
    ({ lost, size }) => lost >= limits.lossUrls && exceeds(lost, limits.lossPercent, size),
  );
  if (!peak) return undefined;
  const overall = `The sitemap would be ${formatCount(peak.lost)} short of the ${plural(peak.size, "URL")} that it had within the last ${PEAK_DAYS} days.`;
  const thisTime = `This publication loses ${formatCount(total(facts.lost))}${listReasons(facts.lost)}.`;
  return { code: "gradual-loss", message: `${overall} ${thisTime}` };
}

function groupLosses({ groups, before }: GuardFacts, limits: GuardSettings): Hold[] {
  return (
    groups
      // A group that is the whole site is left to the limits for the whole site.
      .filter(({ size }) => size < before && size >= limits.partUrls)
      .filter((group) => exceeds(total(group.lost), limits.partPercent, group.size))
      .sort((a, b) => total(b.lost) - total(a.lost))
      .slice(0, GROUPS_NAMED)
      .map(({ kind, name, size, lost }) => ({
        code: `${kind}-loss`,
        message: `The ${kind} ${name} would lose ${formatCount(total(lost))} of its ${plural(size, "URL")}${listReasons(lost)}.`,
      }))
  );
}

/** Whether so many URLs, if all were lost to one page, would be held. */
export function reachesOnePageLimit(lost: number, before: number, limits: GuardSettings): boolean {
  return lost >= limits.onePageUrls && lost * 100 >= limits.onePagePercent * before;
}

function onePageLoss(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  if (!facts.onePage) return undefined;
  const { by, page, lost } = facts.onePage;
  if (!reachesOnePageLimit(total(lost), facts.before, limits)) return undefined;
  const what = by === "redirect" ? `redirect temporarily to ${page}` : `show the same page as ${page}`;
  const message = `${ofPublished(total(lost), facts)} now ${what}${listReasons(lost)}. It may be a maintenance or sign-in page.`;
  return { code: "one-page-loss", message };
}

function cutShort(facts: GuardFacts): Hold | undefined {
  if (facts.unreached === 0) return undefined;
  const message = `The crawl stopped before it got to ${ofPublished(facts.unreached, facts)}, and no earlier crawl of them is stored. Let it crawl the whole site.`;
  return { code: "cut-short", message };
}

function outage(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  if (!reachesOnePageLimit(facts.failing, facts.before, limits)) return undefined;
  const message = `${ofPublished(facts.failing, facts)} could not be reached${listReasons(facts.lost)}. It may be an outage or a firewall.`;
  return { code: "unreachable", message };
}

function redating(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  const { redated, before } = facts;
  if (redated < limits.redateUrls || !exceeds(redated, limits.redatePercent, before)) return undefined;
  return { code: "redated", message: `${ofPublished(redated, facts)} would have their lastmod updated.` };
}

/** New articles are left aside: a young news site doubles by them, and a crawl trap makes none. */
function growth(facts: GuardFacts, limits: GuardSettings): Hold | undefined {
  const { before, sinceComplete } = facts;
  const added = facts.added - facts.newArticles;
  const size = before - total(facts.lost) + added;
  if (!sinceComplete || added < limits.growthUrls || size < before * limits.growthFactor) return undefined;
  const message = `${plural(facts.added, "URL")} would be added to the ${plural(before, "published URL")}.`;
  return { code: "growth", message };
}

function originChange({ move, after }: GuardFacts): Hold | undefined {
  if (!move || move.byEditor) return undefined;
  const message = `${plural(after, "URL")} would be published under ${move.to} in place of ${move.from}. Unless the site has moved, check its public URL (--public-url on the command line).`;
  return { code: "origin", message };
}

const RULES: Rule[] = [
  originChange,
  (facts, limits) => suddenLoss(facts, limits) ?? gradualLoss(facts, limits),
  groupLosses,
  onePageLoss,
  cutShort,
  outage,
  redating,
  growth,
];

/** Why a publication must wait for an editor; empty when it need not. */
export function guard(facts: GuardFacts, limits: GuardSettings): Hold[] {
  if (facts.after === 0)
    return [{ code: "empty", message: `No URL would be in the sitemap${listReasons(facts.unlisted)}.` }];
  return facts.before === 0 ? [] : RULES.flatMap((rule) => rule(facts, limits) ?? []);
}

/** An empty sitemap is never published, whoever asks. */
export function canForce(holds: Hold[]): boolean {
  return holds.every((hold) => hold.code !== "empty");
}
