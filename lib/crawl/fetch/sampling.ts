import { LIMITS } from "../../base/limits";
import { Assessor } from "../../cleanup/findings/assess";
import { SiteEvidence } from "../../cleanup/findings/conclude";
import { ParameterRoles } from "../../cleanup/findings/parameters";
import { Families, type Outcome } from "../../cleanup/sampling/families";
import { outcomeOf } from "../../cleanup/sampling/outcome";
import { Rotation } from "../../cleanup/sampling/rotation";
import { EmptySeries } from "../../cleanup/sampling/series";
import { SiteReader } from "../../cleanup/site-reader";
import { type CleanupFinding, groupOf } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import type { Policy } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { learnedParameters, scanEmptyPages } from "../../store/cleanup/findings";
import { recordedPage, recordedSite } from "../../store/cleanup/recorded-site";
import {
  hasEarlierCopy,
  lastPageId,
  scanEmptyRuns,
  scanJudgedQueries,
  scanMayRest,
} from "../../store/cleanup/sampling";
import type { KnownPage } from "../../store/crawl/frontier";
import type { Crawl } from "../../store/crawl/types";
import { verdictCounts } from "../../store/pages/counts";
import { LINKED_AS } from "../../store/pages/pages";
import { letOthersIn } from "../../store/transaction";
import { homePaths } from "../start/home";

/** "wait": ask again in the next round. "rest": not in this crawl. A finding: it is not fetched, for that reason. */
export type Screening = "fetch" | "wait" | "rest" | CleanupFinding;

/** What fetching a sample showed, before it is compared with other pages. */
export interface Sample {
  page: KnownPage;
  verdict: Verdict;
  isEmpty: boolean;
  /** It led to content that no other page had led to. */
  hasLeads: boolean;
  /** The URLs with a query that its main content links to, if the site lets it be listed. */
  contentQueries?: string;
}

/** What a round's samples call for. */
export interface RoundResult {
  /** What the samples that proved real link to. */
  contentQueries: string[];
  nextPages: string[];
  /** Addresses without a parameter that does nothing, which no page links to. */
  cleanPaths: string[];
}

const MOST_SAMPLES_A_ROUND = 5000;

/**
 * Decides which URLs a full crawl fetches. It works in rounds: URLs that may be junk wait until nothing else is left,
 * then a few of each family are fetched and assessed, and so on until none waits. With Clean-up off, it only ends the
 * families that the site itself keeps out, and takes many more samples to do so.
 */
export class Sampling {
  readonly series = new EmptySeries();
  private readonly isOn: boolean;
  private readonly families: Families;
  private readonly rotation: Rotation;
  private readonly roles: ParameterRoles;
  private readonly evidence: SiteEvidence;
  private readonly due = new Set<number>();
  /** By page id. Null until it has been fetched. */
  private samples = new Map<number, Sample | null>();
  /** Real pages that are known only with their parameters, some of which may yet prove to do nothing. */
  private readonly withoutBase: string[] = [];
  private reader: SiteReader;
  /** The URLs up to this id were known when the round began. */
  private lastKnownId = 0;
  /** The URLs whose turn it is in the rotation have been assessed. */
  private hasRechecked = false;

  private constructor(
    private readonly site: Site,
    crawl: Crawl,
    private readonly policy: Policy,
  ) {
    this.isOn = site.settings.cleanup.enabled;
    this.families = new Families(this.isOn ? undefined : LIMITS.unlistableVariants);
    this.rotation = new Rotation(crawl.progress.turn ?? 0, verdictCounts(site.id).listed ?? 0);
    this.roles = new ParameterRoles(learnedParameters(site.id));
    this.evidence = new SiteEvidence(this.roles, site.echoesAddresses);
    this.reader = this.newReader();
  }

  /** Starts from what earlier crawls learned. */
  static async open(site: Site, crawl: Crawl, policy: Policy): Promise<Sampling> {
    const sampling = new Sampling(site, crawl, policy);
    const { families, series, rotation, due } = sampling;
    for await (const pages of scanJudgedQueries(site.id)) {
      for (const { path, verdict, finding, isHub } of pages) {
        const outcome = outcomeOf(verdict, sampling.inForce(path, finding));
        if (isHub && outcome.kind === "unlistable") families.observe(path, { kind: "inconclusive" });
        else if (outcome.kind !== "inconclusive") families.observe(path, outcome);
      }
    }
    if (!sampling.isOn) return sampling;
    for (const { example, name, role } of learnedParameters(site.id))
      if (role === "pages") families.observePaging(example, name);
    // A run of empty pages goes on from where a pause or a budget cut it off.
    for await (const pages of scanEmptyRuns(site.id))
      for (const { path, skeleton } of pages) series.observe(path, { hash: skeleton, isBlankCalendar: false });
    for await (const pages of scanEmptyPages(site.id))
      for (const { path, skeleton } of pages) series.restore(path, skeleton);
    for await (const pages of scanMayRest(site.id)) for (const { path, verdict } of pages) rotation.add(path, verdict);
    for await (const pages of scanMayRest(site.id)) {
      for (const { id, path, verdict } of pages) if (rotation.isDue(path, verdict)) due.add(id);
    }
    return sampling;
  }

  get hasSamples(): boolean {
    return this.samples.size > 0;
  }

  /** For a URL that nothing vouches for. */
  screen(page: KnownPage): Screening {
    const { id, path, verdict } = page;
    const chosen = this.policy.cleanup(path, null);
    if (chosen) return page.status === null ? chosen : "rest";
    if (this.isOn && page.mayRest) {
      if (this.due.has(id)) return this.sample(id);
      if (!this.hasRechecked) return "wait";
      if (!this.rotation.isOpen(path, verdict)) return "rest";
    }
    if (page.status !== null) return "fetch";
    const screening = this.screenUnfetched(page);
    // An editor may have kept its group.
    return typeof screening === "string" || !this.isOn || this.policy.cleanup(path, screening) ? screening : "fetch";
  }

  /** Whether this page's links have to wait for its assessment. */
  isSample(pageId: number): boolean {
    return this.samples.has(pageId);
  }

  /** Whether URLs with this one's path and parameter names have proved to be real pages. */
  hasRealFamily(path: string): boolean {
    return path.includes("?") && this.families.isListable(path);
  }

  record(sample: Sample): void {
    const { id, path, status } = sample.page;
    if (this.isSample(id)) this.samples.set(id, sample);
    else if (status === null && path.includes("?")) this.families.observe(path, this.outcomeOf(sample, undefined));
  }

  /** Call when nothing is being fetched. Assesses the samples, and begins the next round. */
  async nextRound({ afterRechecks }: { afterRechecks: boolean }): Promise<RoundResult> {
    this.hasRechecked = afterRechecks;
    this.reader = this.newReader();
    const assessor = new Assessor(this.reader);
    const assessed = [];
    for (const sample of this.samples.values()) {
      const started = performance.now();
      const page = sample && recordedPage(sample.page.id);
      if (sample && page) assessed.push({ sample, assessment: this.isOn ? assessor.assess(page) : { page } });
      await letOthersIn(started);
    }
    for (const { assessment } of assessed) this.evidence.add(assessment);

    const result: RoundResult = { contentQueries: [], nextPages: [], cleanPaths: [] };
    for (const { sample, assessment } of assessed) {
      const { page, comparison } = assessment;
      const outcome = this.outcomeOf(sample, this.inForce(page.path, this.evidence.conclude(assessment) ?? null));
      const isProductive = sample.hasLeads || comparison?.hasNewItems;
      const isJunk = outcome.kind === "unlistable";
      if (page.path.includes("?"))
        this.families.observe(page.path, isJunk && isProductive ? { kind: "inconclusive" } : outcome);
      if (!isJunk || isProductive) result.nextPages.push(...(page.traits.next ?? []));
      if ((outcome.kind === "listable" && !sample.isEmpty) || sample.hasLeads)
        this.rotation.reopen(page.path, sample.page.verdict);
      const paging = comparison?.relation === "later-page" ? comparison.parameters[0] : undefined;
      if (paging) this.families.observePaging(page.path, paging.name);
      if (!isJunk && !comparison && this.withoutBase.length < MOST_SAMPLES_A_ROUND) this.withoutBase.push(page.path);
      if (!isJunk && sample.contentQueries) result.contentQueries.push(sample.contentQueries);
    }
    this.families.endRound();
    result.cleanPaths = this.withoutBase.map((path) => this.roles.withoutIdle(path));
    this.samples = new Map();
    this.lastKnownId = lastPageId(this.site.id);
    return result;
  }

  private screenUnfetched({ id, path, linkedAs }: KnownPage): Screening {
    const inSeries = this.isOn && linkedAs === LINKED_AS.onlyFromEmpty ? this.series.decide(path) : "fetch";
    if (inSeries === "wait") return "wait";
    if (inSeries !== "fetch")
      return {
        reason: "variant",
        cause: "empty",
        base: inSeries.like,
        sure: true,
        group: groupOf("empty", path, null),
      };
    if (!path.includes("?") || this.families.isListable(path)) return "fetch";
    const candidate = {
      path,
      bases: this.isOn ? this.reader.basesOf(path).map((base) => base.path) : [],
      isLinkedFromContent: linkedAs >= LINKED_AS.inContent,
      isNextPage: linkedAs === LINKED_AS.nextPage,
    };
    const round = { wasKnown: id <= this.lastKnownId, hasRoom: this.samples.size < MOST_SAMPLES_A_ROUND };
    const decision = this.families.decide(candidate, round);
    return decision === "sample" ? this.sample(id) : decision;
  }

  private sample(pageId: number): "fetch" {
    this.samples.set(pageId, null);
    return "fetch";
  }

  private outcomeOf({ page, verdict }: Sample, finding: CleanupFinding | undefined): Outcome {
    return outcomeOf(
      verdict === "listed" && !finding?.sure && hasEarlierCopy(page.id) ? "duplicate" : verdict,
      finding,
    );
  }

  /** A finding as the editors have left it. One that they overruled is none, and one that they applied is sure. */
  private inForce(path: string, finding: CleanupFinding | null): CleanupFinding | undefined {
    const applied = this.policy.cleanup(path, finding);
    if (applied) return { ...applied, sure: true };
    return this.isOn && finding?.sure === false ? finding : undefined;
  }

  private newReader(): SiteReader {
    return new SiteReader(recordedSite(this.site.id, homePaths(this.site)));
  }
}
