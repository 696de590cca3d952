import { formatCount, plural } from "../../base/words";
import { CHOSEN_REASONS, type Reason } from "../../listing/reasons";
import type { GuardSettings } from "../../settings/file-settings";

export interface Hold {
  code: "empty" | "loss" | "folder-loss" | "language-loss" | "redated" | "growth";
  message: string;
}

type ByReason = Partial<Record<Reason, number>>;

/** A top-level folder or a language, with its published URLs and those of them lost by no choice of an editor's. */
export interface Part {
  kind: "folder" | "language";
  name: string;
  size: number;
  lost: ByReason;
}

export interface GuardFacts {
  /** URLs in the live version and in the draft. */
  before: number;
  after: number;
  /** Why the site's URLs are not listed. */
  unlisted: ByReason;
  removed: ByReason;
  parts: Part[];
  /** Not counting what editors added or dated. */
  added: number;
  redated: number;
  /** The live version followed a complete crawl. */
  sinceComplete: boolean;
}

/** So that a collapse of many folders stays readable. */
const PARTS_NAMED = 5;

function total(counts: ByReason): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function listReasons(counts: ByReason): string {
  const entries = Object.entries(counts).filter(([, count]) => count > 0);
  const listed = entries.sort(([, a], [, b]) => b - a).map(([code, count]) => `${code}: ${formatCount(count)}`);
  return listed.length > 0 ? ` (${listed.join(", ")})` : "";
}

function passes(count: number, percent: number, whole: number): boolean {
  return count * 100 > percent * whole;
}

function lossHolds(facts: GuardFacts, lostBy: ByReason, limits: GuardSettings): Hold[] {
  const { before } = facts;
  const lost = total(lostBy);
  const tooMany =
    (lost >= limits.lossUrls && passes(lost, limits.lossPercent, before)) ||
    (lost >= limits.heavyLossUrls && passes(lost, limits.heavyLossPercent, before)) ||
    lost >= limits.massLossUrls;
  const message = `${formatCount(lost)} of the ${plural(before, "published URL")} would be lost${listReasons(lostBy)}.`;
  const parts = facts.parts
    // A part that is the whole site is the business of the limits above.
    .filter(({ size }) => size < before && size >= limits.partUrls)
    .filter((part) => passes(total(part.lost), limits.partPercent, part.size))
    .sort((a, b) => total(b.lost) - total(a.lost))
    .slice(0, PARTS_NAMED)
    .map(
      ({ kind, name, size, lost }): Hold => ({
        code: `${kind}-loss`,
        message: `The ${kind} ${name} would lose ${formatCount(total(lost))} of its ${plural(size, "URL")}${listReasons(lost)}.`,
      }),
    );
  return tooMany ? [{ code: "loss", message }, ...parts] : parts;
}

/** Why a publication must wait for an editor; empty when it need not. */
export function guard(facts: GuardFacts, limits: GuardSettings): Hold[] {
  const { before, added, redated } = facts;
  if (facts.after === 0) {
    return [{ code: "empty", message: `No URL would be listed${listReasons(facts.unlisted)}.` }];
  }
  if (before === 0) return [];
  const lost = Object.fromEntries(
    Object.entries(facts.removed).filter(([reason]) => !CHOSEN_REASONS.includes(reason as Reason)),
  );
  const holds = lossHolds(facts, lost, limits);
  const published = plural(before, "published URL");
  if (redated >= limits.redateUrls && passes(redated, limits.redatePercent, before)) {
    holds.push({ code: "redated", message: `${formatCount(redated)} of the ${published} would get a new date.` });
  }
  if (
    facts.sinceComplete &&
    added >= limits.growthUrls &&
    before - total(lost) + added >= before * limits.growthFactor
  ) {
    holds.push({ code: "growth", message: `${plural(added, "URL")} would be added to the ${published}.` });
  }
  return holds;
}

/** An empty sitemap is never published, whoever asks. */
export function canForce(holds: Hold[]): boolean {
  return holds.every((hold) => hold.code !== "empty");
}
