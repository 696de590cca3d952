import type { Answer, Failure, Inspection } from "../../inspect/types";
import { VERDICTS, type Verdict } from "../../listing/reasons";
import { FAILURES_TO_DROP, judge, type Policy } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { markContentGone } from "../../store/crawl/content";
import { saveCrawl } from "../../store/crawl/crawls";
import type { KnownPage } from "../../store/crawl/frontier";
import { markAnswered, markFailed, markSkipped, markUnchanged } from "../../store/crawl/responses";
import { setLinksStale } from "../../store/crawl/site";
import type { Crawl } from "../../store/crawl/types";
import { countPages } from "../../store/pages/pages";
import { lastPublished } from "../../store/pages/published";
import { write } from "../../store/transaction";
import type { ReadProfiles } from "../client/read-profiles";
import { homePaths } from "../start/home";
import { storeContent } from "./content";
import { Discovery } from "./discovery";
import { factsOf } from "./facts";
import { PageNotes } from "./page-notes";
import { type Trap, Traps } from "./traps";

export interface FetchResult {
  page: KnownPage;
  outcome: Inspection | { kind: "skipped"; trap?: Trap };
}

/** A firewall or a slip in the site's set-up is likelier than a listed page's having become private. */
function lockedOut(page: KnownPage, { status }: Answer): Failure | undefined {
  if ((status !== 401 && status !== 403) || page.failures >= FAILURES_TO_DROP) return undefined;
  if (page.verdict !== "listed" && !lastPublished(page.id)?.isLive) return undefined;
  const message = `The site answered HTTP ${status} for a page that was open before.`;
  const remedy = "Check whether a firewall or a login is in the way.";
  return { kind: "failure", status, problem: { kind: "locked-out", message, remedy } };
}

/** Writes what a crawl sees: a batch's facts, its new URLs and the crawl's figures, in one transaction. */
export class Recorder {
  readonly discovery: Discovery;
  readonly traps: Traps;
  /** The number of pages in a row, up to the last, that were answered with a bot challenge. */
  challenges = 0;
  private readonly notes: PageNotes;
  private homes: string[];

  constructor(
    private readonly site: Site,
    private readonly crawl: Crawl,
    private readonly policy: Policy,
    private readonly profiles: ReadProfiles,
    /** The last complete crawl could reach what this one can. */
    private readonly sameReach: boolean,
  ) {
    this.discovery = new Discovery(site.id);
    this.traps = new Traps(site.scope.published.origin.length);
    this.notes = new PageNotes(crawl.notes);
    this.homes = homePaths(site);
  }

  commit(results: readonly FetchResult[]): Promise<void> {
    return write(() => {
      this.discovery.recount();
      for (const fetchOne of results) this.record(fetchOne);
      if (results.some(({ outcome }) => outcome.kind === "answer")) {
        setLinksStale(this.site.id, true);
        this.homes = homePaths(this.site);
      }
      this.crawl.found = this.crawl.kind === "full" ? countPages(this.site.id) : this.crawl.fetched;
      saveCrawl(this.crawl);
    });
  }

  private record({ page, outcome: given }: FetchResult): void {
    const { crawl } = this;
    const outcome =
      (given.kind === "answer" && !this.profiles.hadMoreAccess(page.readProfileId) && lockedOut(page, given)) || given;
    if (outcome.kind === "skipped") {
      if (outcome.trap) this.notes.trap(page.path, outcome.trap);
      markSkipped(page.id, crawl.id, outcome.trap?.cause ?? null);
      return;
    }
    let verdict = page.verdict;
    let { contentHash } = page;
    if (outcome.kind === "unchanged") {
      markUnchanged(page.id, crawl.id);
    } else if (outcome.kind === "failure") {
      markFailed(page.id, crawl.id, outcome.problem.message, crawl.kind === "full");
      this.notes.failure(page.path, outcome);
      verdict = "unreachable";
    } else {
      verdict = this.recordAnswer(page, outcome);
      contentHash = outcome.content?.contentHash ?? null;
    }
    this.challenges = outcome.kind === "failure" && outcome.problem.kind === "challenge" ? this.challenges + 1 : 0;
    this.traps.observe(page.path, verdict === "listed" || verdict === "awaiting-review", contentHash);
    crawl.fetched++;
    if (verdict === "listed") crawl.listed++;
    if (VERDICTS[verdict].group === "error") crawl.errors++;
    if (!page.urgent && !this.homes.includes(page.path)) crawl.progress.rotation = page.id;
  }

  /** Returns the verdict as far as the page alone decides it. */
  private recordAnswer(page: KnownPage, answer: Answer): Verdict {
    const { content, redirectTo } = answer;
    const links = answer.links === "" ? [] : answer.links.split("\n");
    const wasAbsent = page.status !== null && page.status >= 300 && page.status !== 401 && page.status !== 403;
    const wasFollowed = page.status !== null && page.status < 300 && page.nofollow === null;
    const novel = Boolean(page.novel) || (wasAbsent && page.contentHash === null);
    const from = {
      foundIn: this.crawl.id,
      depth: page.depth + (redirectTo === undefined || content ? 1 : 0),
      hops: redirectTo !== undefined && links.length === 1 ? page.hops + 1 : 0,
      // What lies behind a page that could not be read before may have been there all along.
      novel: this.sameReach && (novel || wasAbsent || wasFollowed),
    };
    const linked = this.discovery.idsOf(links, from);
    linked.delete(page.id);

    if (!content && page.contentHash !== null) markContentGone(page.id);
    const unsettled = content !== undefined && storeContent(page, content, [...linked], this.profiles);
    const facts = factsOf(page, answer, this.site.scope, this.homes.includes(page.path));
    markAnswered(page, answer, facts, {
      crawlId: this.crawl.id,
      readProfileId: this.profiles.idFor(page.path),
      unsettled,
      novel,
    });
    this.notes.answer(page.path, answer);
    return judge(facts, this.policy).verdict;
  }
}
