import { isAppError, type NamedProblem, problemOf } from "../base/errors";
import { plural } from "../base/words";
import { URL_LIMIT } from "../pages/add";
import { parseRobots } from "../robots/robots";
import { findSite, type Site } from "../sites/site";
import { pruneCrawls, saveCrawl } from "../store/crawl/crawls";
import type { Crawl, CutShortBy } from "../store/crawl/types";
import { verdictCounts } from "../store/pages/counts";
import { write } from "../store/transaction";
import type { SiteAddress } from "../urls/address";
import type { CredentialLevel } from "./client/credentials";
import { discardPrivateReadings, ReadProfiles } from "./client/read-profiles";
import { SiteClient } from "./client/site-client";
import { getCrawl } from "./crawls";
import type { Ending } from "./fetch/fetch-pages";
import { pagesLeft } from "./fetch/pages-left";
import { fetchSite } from "./fetch-site";
import { unlessInterrupted } from "./interruptions";
import { addNote } from "./notes";
import { settle } from "./settle/settle";
import { chooseCredentials } from "./start/closed-site";
import { type Start, startCrawl } from "./start/start";

export interface CrawlOptions {
  signal?: AbortSignal;
  maxPages?: number;
  /** Start here instead: the site's address or a host alias, perhaps with another home page. */
  startAt?: SiteAddress;
  /** Nobody could resume the crawl, so a run of bot challenges stops it instead of pausing it. */
  unattended?: boolean;
  onProgress?: (crawl: Crawl) => void;
}

export type CrawlOutcome =
  | { state: "finished" }
  | { state: "failed"; problem: NamedProblem }
  | { state: "paused"; problem?: NamedProblem; resumeAt?: number };

function cutShort(crawl: Crawl, by: CutShortBy): void {
  const causes: Record<CutShortBy, string> = {
    stopped: "The crawl was stopped",
    "max-pages": "The crawl reached its limit (--max-pages)",
    budget: "The crawl used up its page budget",
    "url-limit": `${URL_LIMIT.message} The crawl reached that limit`,
    challenge: "The crawl was stopped by a run of bot challenges",
    outage: "The site stopped responding",
  };
  crawl.cutShortBy = by;
  const message = `${causes[by]} after ${plural(crawl.fetched, "URL")}.`;
  const remedy = by === "url-limit" ? URL_LIMIT.remedy : "No page that it did not get to is dropped.";
  addNote(crawl.notes, { kind: "cut-short", message, remedy });
}

function noteOutage(crawl: Crawl, { message, remedy }: NamedProblem): void {
  addNote(crawl.notes, { kind: "outage", message, remedy });
}

async function startAndFetch(
  stored: Site,
  crawl: Crawl,
  options: CrawlOptions,
  allowance: number,
  signal: AbortSignal,
): Promise<(Ending & { credentials?: CredentialLevel }) | { kind: "failed"; problem: NamedProblem }> {
  let start: Start;
  try {
    start = await startCrawl(stored, crawl, options.startAt, signal);
  } catch (error) {
    if (!isAppError(error) || signal.aborted) throw error;
    return { kind: "failed", problem: error.problem };
  }
  if (crawl.kind === "full") await discardPrivateReadings(start.site, start.credentials);
  const closeOnOutage = crawl.kind === "full" ? { pagesLeft: () => pagesLeft(start, crawl) } : {};
  const client = new SiteClient(start.site, { ...start, priority: crawl.kind === "quick", closeOnOutage, signal });
  try {
    const ending = await fetchSite(start, crawl, client, { allowance, onProgress: options.onProgress });
    return { ...ending, credentials: start.credentials };
  } catch (error) {
    if (!client.outage || signal.aborted) throw error;
    noteOutage(crawl, client.outage);
    return { kind: "outage" };
  } finally {
    await client.close();
  }
}

/** Fetches until the frontier is empty or the crawl is cut short. Returns an outcome if it can't go on to settle. */
async function fetchPhase(
  site: Site,
  crawl: Crawl,
  options: CrawlOptions,
): Promise<CrawlOutcome | { credentials?: CredentialLevel }> {
  const { maxPages = Infinity } = options;
  const budget = (crawl.kind === "full" && site.settings.speed.pageBudget) || Infinity;
  const ending = await unlessInterrupted(site, crawl, options.signal, (signal) =>
    startAndFetch(site, crawl, options, Math.min(maxPages, budget), signal),
  );
  if (ending.kind === "failed") return { state: "failed", problem: ending.problem };
  if (ending.kind === "pause") return { state: "paused", resumeAt: ending.resumeAt };
  if (ending.kind === "challenge" && !options.unattended && crawl.kind === "full") {
    const note = crawl.notes.find(({ kind }) => kind === "challenge");
    return { state: "paused", problem: note && { ...note, kind: "challenge" } };
  }
  if (ending.kind === "allowance") cutShort(crawl, maxPages <= budget ? "max-pages" : "budget");
  else if (ending.kind !== "done") cutShort(crawl, ending.kind === "stop" ? "stopped" : ending.kind);
  crawl.complete = crawl.kind === "full" && crawl.cutShortBy === null;
  return "credentials" in ending ? { credentials: ending.credentials } : {};
}

/** For a crawl that resumes after its fetching: the site may have opened since. Undefined if it does not answer. */
async function chooseAgain(site: Site, crawl: Crawl, signal?: AbortSignal): Promise<CredentialLevel | undefined> {
  try {
    const credentials = await chooseCredentials(site, signal);
    if (crawl.kind === "full") await discardPrivateReadings(site, credentials);
    return credentials;
  } catch (error) {
    if (!isAppError(error) || signal?.aborted) throw error;
    return undefined;
  }
}

async function settlePhase(
  site: Site,
  crawl: Crawl,
  chosen: CredentialLevel | undefined,
  { signal }: CrawlOptions,
): Promise<CrawlOutcome> {
  const ended = crawl.cutShortBy === "stopped" || crawl.cutShortBy === "challenge" || crawl.cutShortBy === "outage";
  const level = ended ? undefined : (chosen ?? (await chooseAgain(site, crawl, signal)));
  const mayAsk = level !== undefined;
  const credentials = level ?? "none";
  const profiles = await ReadProfiles.open(site, credentials);
  const client = new SiteClient(site, {
    credentials,
    robots: parseRobots(site.robotsTxt),
    priority: crawl.kind === "quick",
    closeOnOutage: {},
    signal,
  });
  const interruption = await settle(site, crawl, mayAsk ? { client, profiles } : undefined).finally(() =>
    client.close(),
  );
  if (client.outage) {
    noteOutage(crawl, client.outage);
    cutShort(crawl, "outage");
  }
  if (interruption?.kind === "pause") return { state: "paused", resumeAt: interruption.resumeAt };
  crawl.phase = "done";
  if (crawl.kind === "full") crawl.listed = verdictCounts(site.id).listed ?? 0;
  return { state: "finished" };
}

async function advance(site: Site, crawl: Crawl, options: CrawlOptions): Promise<CrawlOutcome> {
  let credentials: CredentialLevel | undefined;
  if (crawl.phase !== "settle") {
    const outcome = await fetchPhase(site, crawl, options);
    if ("state" in outcome) return outcome;
    credentials = outcome.credentials;
    crawl.phase = "settle";
    crawl.progress.settledAt = Date.now();
    await write(() => saveCrawl(crawl));
  }
  options.onProgress?.(crawl);
  return settlePhase(findSite(site.id, site.overrides) ?? site, crawl, credentials, options);
}

/**
 * Fetches and settles, going on from wherever the crawl had got to. A full crawl must hold the site's crawl lock.
 * If the signal aborts, or the machine fails it (a full disk), this throws, and the crawl can be run again.
 */
export async function runCrawl(site: Site, crawlId: number, options: CrawlOptions = {}): Promise<CrawlOutcome> {
  const crawl = getCrawl(crawlId);
  if (crawl.state === "finished") return { state: "finished" };
  if (crawl.state === "failed" && crawl.problem) return { state: "failed", problem: crawl.problem };
  Object.assign(crawl, { state: "running", problem: null });
  await write(() => saveCrawl(crawl));
  try {
    const outcome = await advance(site, crawl, options);
    crawl.state = outcome.state;
    crawl.problem = outcome.state === "finished" ? null : (outcome.problem ?? null);
    crawl.finishedAt = outcome.state === "paused" ? null : Date.now();
    await write(() => {
      saveCrawl(crawl);
      pruneCrawls(crawl.siteId);
    });
    return outcome;
  } catch (error) {
    options.signal?.throwIfAborted();
    const stored = getCrawl(crawlId);
    // With a full disk this fails too, and the first error is the one to tell.
    await write(() => saveCrawl({ ...stored, state: "paused", problem: problemOf(error) })).catch(() => {});
    throw error;
  }
}
