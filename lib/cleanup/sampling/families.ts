import { growingCache } from "../../base/cache";
import { type CleanupFinding, groupOf } from "../../listing/cleanup";
import type { Reason } from "../../listing/reasons";
import {
  addedParameters,
  formatPath,
  type Parameter,
  type ParsedPath,
  parsePath,
  sectionOf,
  withoutNumbers,
} from "../../urls/query";
import { isNamedTool } from "../findings/hints";

/** What a fetched URL turned out to be. */
export type Outcome =
  | { kind: "listable" }
  /** It stays listed, but may be junk. */
  | { kind: "doubtful" }
  /** It led to URLs that nothing else had, or it failed: either way it proves nothing of its family. */
  | { kind: "inconclusive" }
  | { kind: "unlistable"; reason: Reason; finding?: CleanupFinding };

export interface Candidate {
  path: string;
  /** The indexable pages that it adds parameters to, those with the fewest first. */
  bases: string[];
  /** A listed page's main content links to it. */
  isLinkedFromContent: boolean;
  /** A listed page links to it as its next page. */
  isNextPage: boolean;
}

interface Round {
  /** The URL was known when the round began, so it was not found on a sample that may yet prove to be a view. */
  wasKnown: boolean;
  /** The round can take another sample. */
  hasRoom: boolean;
}

/** "sample": fetch it, and report what it was. "wait": ask again once the samples have been reported. */
export type Decision = "fetch" | "sample" | "wait" | CleanupFinding;

/** URLs with one pathname and the same parameter names. */
interface Family {
  state: "unknown" | "doubtful" | "listable";
  /** The values of each parameter in the samples, reported or not. */
  values: Map<string, Set<string>>;
  /** Samples taken in this round, and in all. */
  pending: number;
  taken: number;
  /** How many in a row have proved unlistable. */
  proofs: number;
  like?: { path: string; reason: Reason; cause: CleanupFinding["cause"] };
}

interface ViewProofs {
  counts: Map<string, number>;
  /** Some value reordered or narrowed its page. One that changes nothing may just be the default, as `lang=en` is. */
  changesPage: boolean;
}

const VIEW_PROOFS = 3;
const FAMILY_PROOFS = 10;
const PROOFS_AFTER_A_REAL_PAGE = 100;
const MOST_REMEMBERED = 100_000;

export function familyKey({ pathname, parameters }: ParsedPath): string {
  return `${pathname}?${[...new Set(parameters.map(({ name }) => name))].sort().join("&")}`;
}

function viewKey(base: string, name: string): string {
  const { pathname, parameters } = parsePath(base);
  return `${pathname}${withoutNumbers(formatPath("", parameters))} ${name}`;
}

/** Decides which URLs with parameters need not be fetched, from what those like them turned out to be. */
export class Families {
  private readonly families = growingCache<string, Family>(MOST_REMEMBERED);
  private readonly views = growingCache<string, ViewProofs>(MOST_REMEMBERED);
  private readonly paging = growingCache<string, true>(MOST_REMEMBERED);

  private readonly sampled = new Set<Family>();

  /** `proofsNeeded`: how many unlistable samples close a family. */
  constructor(private readonly proofsNeeded = FAMILY_PROOFS) {}

  isListable(path: string): boolean {
    return this.isOpen(this.familyOf(parsePath(path)), "listable");
  }

  decide({ path, bases, isLinkedFromContent, isNextPage }: Candidate, { wasKnown, hasRoom }: Round): Decision {
    const parsed = parsePath(path);
    const family = this.familyOf(parsed);
    if (this.isOpen(family, "listable")) return "fetch";
    const base = bases.find((one) => this.isViewOf(parsed, one));
    if (base) return { reason: "variant", cause: "view", base, sure: true, group: groupOf("view", path, base) };
    if (this.isOpen(family, "doubtful")) return "fetch";

    const isOptional = !isLinkedFromContent || isNamedTool(path) || this.addsVerbs(family, parsed, bases);
    const isCovered = parsed.parameters.every(({ name, value }) => {
      const values = family.values.get(name);
      return values !== undefined && (values.has(value) || values.size >= this.proofsNeeded);
    });
    if (isOptional && isCovered && family.like && family.pending === 0 && family.proofs >= this.proofsNeeded) {
      const { reason, cause } = family.like;
      return { reason, cause, base: family.like.path, sure: true, group: groupOf(cause, path, null) };
    }
    const mayBeView = bases.length > 0 && family.proofs < this.proofsNeeded;
    // It is fetched in any case, but it still tells what its family is.
    if (isNextPage || (!isOptional && !mayBeView)) return hasRoom ? this.take(family, parsed) : "fetch";
    // Rounds grow, so that a family that never proves anything does not take many.
    const atOnce = Math.max(mayBeView ? VIEW_PROOFS : this.proofsNeeded, family.taken - family.pending);
    const hasEnough =
      isOptional && isCovered && family.pending > 0 && family.pending + family.proofs >= this.proofsNeeded;
    return hasRoom && wasKnown && family.pending < atOnce && !hasEnough ? this.take(family, parsed) : "wait";
  }

  /** Call once a round's samples have been reported. */
  endRound(): void {
    for (const family of this.sampled) family.pending = 0;
    this.sampled.clear();
  }

  observe(path: string, outcome: Outcome): void {
    const parsed = parsePath(path);
    const family = this.familyOf(parsed);
    if (outcome.kind !== "unlistable") {
      if (outcome.kind !== "inconclusive" && family.state !== "listable") family.state = outcome.kind;
      family.values.clear();
      family.proofs = 0;
    } else {
      const { reason, finding } = outcome;
      family.proofs++;
      family.like = { path, reason, cause: finding && finding.reason === reason ? finding.cause : "sampled" };
      this.addValues(family, parsed);
      if (finding?.base && (finding.cause === "view" || finding.cause === "same"))
        this.addView(parsed, finding.base, finding);
    }
  }

  /** Records that a parameter leads to later pages, on addresses of this one's kind. */
  observePaging(path: string, name: string): void {
    this.paging.set(`${sectionOf(parsePath(path).pathname)}?${name}`, true);
  }

  /** A family with a real page in it is fetched in full, until it gives a long run of nothing but junk. */
  private isOpen({ state, proofs }: Family, as: Family["state"]): boolean {
    return state === as && proofs < Math.max(this.proofsNeeded, PROOFS_AFTER_A_REAL_PAGE);
  }

  /** Whether a URL is an item's with one of a few words added, as `thread?id=5&action=lastpost` is. Those name no page. */
  private addsVerbs({ values }: Family, parsed: ParsedPath, bases: string[]): boolean {
    const isVerb = ({ name, value }: Parameter): boolean =>
      !/\d/.test(value) && (values.get(name)?.size ?? 0) < this.proofsNeeded;
    return bases.some((base) => /\d/.test(base) && addedParameters(parsed, parsePath(base)).every(isVerb));
  }

  private take(family: Family, parsed: ParsedPath): "sample" {
    family.pending++;
    family.taken++;
    this.sampled.add(family);
    this.addValues(family, parsed);
    return "sample";
  }

  private familyOf(parsed: ParsedPath): Family {
    const key = familyKey(parsed);
    let family = this.families.get(key);
    if (!family) {
      family = { state: "unknown", values: new Map(), pending: 0, taken: 0, proofs: 0 };
      this.families.set(key, family);
    }
    return family;
  }

  private addValues({ values }: Family, { parameters }: ParsedPath): void {
    for (const { name, value } of parameters) {
      const seen = values.get(name) ?? new Set();
      if (seen.size < this.proofsNeeded) values.set(name, seen.add(value));
    }
  }

  private addView(parsed: ParsedPath, base: string, { cause }: CleanupFinding): void {
    for (const { name, value } of addedParameters(parsed, parsePath(base))) {
      const proofs = this.views.get(viewKey(base, name)) ?? { counts: new Map(), changesPage: false };
      if (proofs.counts.size < FAMILY_PROOFS || proofs.counts.has(value))
        proofs.counts.set(value, (proofs.counts.get(value) ?? 0) + 1);
      proofs.changesPage ||= cause === "view";
      this.views.set(viewKey(base, name), proofs);
    }
  }

  private isViewOf(parsed: ParsedPath, base: string): boolean {
    const added = addedParameters(parsed, parsePath(base));
    const others = added.filter(({ name }) => !this.paging.has(`${sectionOf(parsed.pathname)}?${name}`));
    const isProved = ({ name, value }: Parameter): boolean => {
      const proofs = this.views.get(viewKey(base, name));
      if (!proofs) return false;
      const needed = proofs.changesPage ? VIEW_PROOFS : FAMILY_PROOFS;
      // A value that gave a view by itself gives one in any company.
      return proofs.counts.size >= needed || (proofs.counts.get(value) ?? 0) >= (added.length > 1 ? 1 : needed);
    };
    return others.length > 0 && others.every(isProved);
  }
}
