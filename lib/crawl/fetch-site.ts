import type { Answer } from "../inspect/types";
import { listingPolicy } from "../pages/rules/in-force";
import { lastFinishedCrawl, saveCrawl } from "../store/crawl/crawls";
import { knownPage } from "../store/crawl/frontier";
import type { Crawl } from "../store/crawl/types";
import { findPageId, insertPage } from "../store/pages/pages";
import { write } from "../store/transaction";
import { locate } from "../urls/scope";
import type { SiteClient } from "./client/site-client";
import { type Ending, fetchPages } from "./fetch/fetch-pages";
import { type FetchResult, Recorder } from "./fetch/recorder";
import { Sampling } from "./fetch/sampling";
import { reachRules } from "./reach";
import { Sources } from "./sources/sources";
import { renameForDroppedParameters } from "./start/renames";
import type { Start } from "./start/start";

export interface FetchOptions {
  allowance: number;
  onProgress?: (crawl: Crawl) => void;
}

/** Makes the pages that a crawl starts from known: the home page, and those that a quick check was asked for. */
function addStartingPages({ site, home }: Start, crawl: Crawl, sameReach: boolean): void {
  const { scope, homePath } = site;
  const add = (location: { path: string; spelling: string }, depth: number, novel: boolean): void => {
    if (findPageId(site.id, location.path) === undefined)
      insertPage(site.id, location, { foundIn: crawl.id, depth, hops: 0, novel });
  };
  add({ path: scope.homePath, spelling: homePath }, 0, false);
  for (const { location } of home) add(location, 0, false);
  const asked = crawl.progress.paths?.flatMap((path) => locate(scope, scope.origin + path) ?? []);
  for (const location of asked ?? []) add(location, 1, sameReach);
  crawl.progress.paths = asked?.map(({ path }) => path);
}

/** Everything that a crawl asks the site for before settling: the home page, the sources, then the frontier. */
export async function fetchSite(
  start: Start,
  crawl: Crawl,
  client: SiteClient,
  options: FetchOptions,
): Promise<Ending> {
  const { site, robots, profiles } = start;
  const rules = reachRules(site, start.credentials);
  const before = lastFinishedCrawl(site.id, { complete: true })?.reach;
  const sameReach = before?.rules === rules;
  const policy = listingPolicy(site, robots);
  const previous = lastFinishedCrawl(site.id);
  if (crawl.kind === "full") crawl.progress.turn = (previous?.progress.turn ?? 0) + 1;
  const sampling = crawl.kind === "full" ? await Sampling.open(site, crawl, policy) : undefined;
  const recorder = new Recorder({ site, crawl, policy, profiles, sampling, sameReach });

  if (crawl.phase === "start") {
    // A quick check only has to when it is the first to go by a new list or reader.
    if (crawl.kind === "full" || !sameReach) await renameForDroppedParameters(start);
    await write(() => addStartingPages(start, crawl, sameReach));
    const results = start.home.flatMap(({ location, inspection }): FetchResult[] => {
      const page = knownPage(site.id, location.path);
      return page ? [{ page, outcome: inspection }] : [];
    });
    crawl.phase = crawl.kind === "full" || crawl.progress.discover ? "sources" : "fetch";
    crawl.progress.rotation = previous?.complete === false ? previous.progress.rotation : undefined;
    await recorder.commit(results);
  }

  let answers = new Map<string, Answer>();
  if (crawl.phase === "sources") {
    options.onProgress?.(crawl);
    const { discovery } = recorder;
    const readBefore = sameReach ? before.sources : [];
    const changedSince = crawl.kind === "quick" ? previous?.startedAt : undefined;
    const sources = new Sources({ client, robots, crawl, discovery, readBefore, changedSince });
    await sources.readAll();
    answers = sources.answers;
    crawl.reach = { rules, sources: sources.complete };
    crawl.phase = "fetch";
    await write(() => saveCrawl(crawl));
  }
  const ending = await fetchPages({ ...options, site, sampling, crawl, client, profiles, recorder, policy, answers });
  return ending.kind === "done" && recorder.discovery.overflowed ? { kind: "url-limit" } : ending;
}
