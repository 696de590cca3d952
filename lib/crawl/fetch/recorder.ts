import type { Answer, Failure, Inspection } from "../../inspect/types";
import type { CleanupFinding } from "../../listing/cleanup";
import { isExcluded, VERDICTS } from "../../listing/reasons";
import { FAILURES_TO_DROP, judge, type Policy } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { saveFinding } from "../../store/cleanup/findings";
import { markHub } from "../../store/cleanup/sampling";
import { markContentGone } from "../../store/crawl/content";
import { saveCrawl } from "../../store/crawl/crawls";
import { type KnownPage, wasCheckedAfter } from "../../store/crawl/frontier";
import { markAnswered, markFailed, markSkipped, markUnchanged } from "../../store/crawl/responses";
import { setLinksStale } from "../../store/crawl/site";
import type { Crawl } from "../../store/crawl/types";
import { countPages, LINKED_AS } from "../../store/pages/pages";
import { lastPublished } from "../../store/pages/published";
import { write } from "../../store/transaction";
import type { ReadProfiles } from "../client/read-profiles";
import { homePaths } from "../start/home";
import { storeContent } from "./content";
import { Discovery } from "./discovery";
import { factsOf } from "./facts";
import { followedLinks, leadsOf, markLinks, splitLinks } from "./links";
import { PageNotes } from "./page-notes";
import type { RoundResult, Sample, Sampling } from "./sampling";
import type { Trap } from "./traps";
import { trackWithdrawal } from "./withdrawals";

export interface FetchResult {
  page: KnownPage;
  outcome: Inspection | { kind: "skipped"; trap?: Trap; finding?: CleanupFinding };
}

/** A firewall or a slip in the site's set-up is likelier than a listed page's having become private. */
function lockedOut(page: KnownPage, { status }: Answer): Failure | undefined {
  if ((status !== 401 && status !== 403) || page.failures >= FAILURES_TO_DROP) return undefined;
  if (page.verdict !== "listed" && !lastPublished(page.id)?.isLive) return undefined;
  const message = `The site returned status code ${status} for a page that was open before.`;
  const remedy = "Check whether a firewall or a login is in the way.";
  return { kind: "failure", status, problem: { kind: "locked-out", message, remedy } };
}

/** An error or a redirect has no 304, yet one that repeats itself changes no link. Nearly every site has a few. */
function mayChangeLinks({ scope }: Site, { page, outcome }: FetchResult): boolean {
  if (outcome.kind !== "answer") return false;
  if (outcome.status < 300 || outcome.status !== page.status) return true;
  return factsOf(page, outcome, scope, false).redirectTo !== page.redirectTo;
}

interface RecorderContext {
  site: Site;
  crawl: Crawl;
  policy: Policy;
  profiles: ReadProfiles;
  sampling?: Sampling;
  /** The last complete crawl could reach what this one can. */
  sameReach: boolean;
}

/** Writes what a crawl sees: a batch's facts, its new URLs and the crawl's figures, in one transaction. */
export class Recorder {
  readonly discovery: Discovery;
  /** The number of pages in a row, up to the last, that were answered with a bot challenge. */
  challenges = 0;
  private readonly notes: PageNotes;
  private homes: string[];

  constructor(private readonly context: RecorderContext) {
    this.discovery = new Discovery(context.site.id);
    this.notes = new PageNotes(context.crawl.notes);
    this.homes = homePaths(context.site);
  }

  commit(results: readonly FetchResult[]): Promise<void> {
    const { site, crawl } = this.context;
    return write(() => {
      this.discovery.recount();
      for (const result of results) this.record(result);
      if (results.some((result) => mayChangeLinks(site, result))) {
        setLinksStale(site.id, true);
        this.homes = homePaths(site);
      }
      crawl.found = crawl.kind === "full" ? countPages(site.id) : crawl.fetched;
      saveCrawl(crawl);
    });
  }

  /** Adds to the frontier what a round of samples calls for. */
  followUp({ contentQueries, nextPages, cleanPaths }: RoundResult): Promise<void> {
    return write(() => {
      this.discovery.recount();
      for (const path of contentQueries.flatMap(splitLinks)) this.discovery.raise(path, LINKED_AS.inContent);
      for (const path of nextPages) this.discovery.raise(path, LINKED_AS.nextPage);
      this.discovery.idsOf(cleanPaths, { foundIn: this.context.crawl.id, depth: 1, hops: 0, novel: false });
    });
  }

  private record({ page, outcome: given }: FetchResult): void {
    const { site, crawl, profiles, sampling } = this.context;
    // A quick check has read the page meanwhile. Its reading is the later one, and it settles only pages with its mark.
    if (crawl.kind === "full" && wasCheckedAfter(crawl.id, page.id)) return;
    const refused = given.kind === "answer" && !profiles.hadMoreAccess(page.readProfileId) && lockedOut(page, given);
    const outcome = refused || (given.kind === "skipped" ? given : trackWithdrawal(crawl, page, given));
    if (outcome.kind === "skipped") {
      if (outcome.trap) this.notes.trap(page.path, outcome.trap);
      if (outcome.finding) saveFinding(site.id, page.id, outcome.finding);
      markSkipped(page.id, crawl.id, outcome.trap?.cause ?? null);
      return;
    }
    let sample: Sample = { page, verdict: page.verdict, isEmpty: false, hasLeads: false };
    if (outcome.kind === "unchanged") {
      markUnchanged(page.id, crawl.id);
    } else if (outcome.kind === "failure") {
      markFailed(page.id, crawl.id, outcome.problem.message, crawl.kind === "full");
      this.notes.failure(page.path, outcome);
      crawl.progress.failed = (crawl.progress.failed ?? 0) + 1;
      sample.verdict = "unreachable";
    } else {
      sample = this.recordAnswer(page, outcome);
    }
    sampling?.record(sample);
    this.challenges = outcome.kind === "failure" && outcome.problem.kind === "challenge" ? this.challenges + 1 : 0;
    crawl.fetched++;
    if (sample.verdict === "listed") crawl.listed++;
    if (VERDICTS[sample.verdict].group === "error") crawl.errors++;
    if (!page.urgent && !page.mayRest && !this.homes.includes(page.path)) crawl.progress.rotation = page.id;
  }

  /** The verdict that it gives is as far as the page alone decides it. */
  private recordAnswer(page: KnownPage, answer: Answer): Sample {
    const { site, crawl, policy, profiles, sampling, sameReach } = this.context;
    const { content, redirectTo } = answer;
    const links = followedLinks(site, page, answer, this.notes);
    const wasAbsent = page.status !== null && page.status >= 300 && page.status !== 401 && page.status !== 403;
    const wasFollowed = page.status !== null && page.status < 300 && page.nofollow === null;
    const novel = Boolean(page.novel) || (wasAbsent && page.contentHash === null);
    const isEmpty = Boolean(content && sampling?.series.observe(page.path, content.skeleton));
    const { ids, added } = this.discovery.idsOf(links, {
      foundIn: crawl.id,
      depth: page.depth + (redirectTo === undefined || content ? 1 : 0),
      hops: redirectTo !== undefined && links.length === 1 ? page.hops + 1 : 0,
      // What lies behind a page that could not be read before may have been there all along.
      novel: sameReach && (novel || wasAbsent || wasFollowed),
      linkedAs: isEmpty ? LINKED_AS.onlyFromEmpty : undefined,
    });
    ids.delete(page.id);

    if (!content && page.contentHash !== null) markContentGone(page.id);
    const unsettled = content !== undefined && storeContent(page, content, [...ids], profiles);
    const facts = factsOf(page, answer, site.scope, this.homes.includes(page.path));
    markAnswered(page, answer, facts, {
      crawlId: crawl.id,
      readProfileId: profiles.idFor(page.path),
      unsettled,
      novel,
    });
    this.notes.answer(page.path, answer);

    const { verdict } = judge(facts, policy);
    const isSample = sampling?.isSample(page.id) ?? false;
    const isListable = verdict === "listed" || isExcluded(verdict);
    const isReal = isListable && !isEmpty;
    // What Clean-up took out before is real again only once it has been assessed.
    if (isReal && page.verdict !== "variant" && page.verdict !== "utility")
      markLinks(this.discovery, page, answer, isSample);
    const leads = (isSample || !isListable) && !isEmpty ? leadsOf(page, answer, added, sampling) : [];
    const hasLeads = leads.length > 0;
    if (hasLeads) markHub(page.id);
    // A list that the site keeps out of the index may be the only way to its items.
    if (!isListable) for (const path of leads) if (path.includes("?")) this.discovery.raise(path, LINKED_AS.inContent);
    return { page, verdict, isEmpty, hasLeads, contentQueries: isReal ? answer.contentQueries : undefined };
  }
}
