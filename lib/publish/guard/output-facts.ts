import { isFuture, wholeSeconds } from "../../base/clock";
import { hashText } from "../../base/hash";
import { hashBytes } from "../../files/store";
import { CHOSEN_REASONS, CLEANUP_REASONS, type Reason } from "../../listing/reasons";
import { rulesInForce } from "../../pages/rules/in-force";
import { languageTag } from "../../sitemaps/languages";
import { type PublishedUrl, readPublished } from "../../sitemaps/read-published";
import type { Site } from "../../sites/site";
import { findingOf } from "../../store/cleanup/survey";
import { slices } from "../../store/publish/bulk";
import { type GuardedPage, hasPublishedFile, pagesWithPaths, unlistedCounts } from "../../store/publish/guard";
import { pathStart } from "../../urls/identity";
import { locate, type Scope } from "../../urls/scope";
import type { Draft } from "../draft";
import { chosenRemovals } from "./chosen";
import { draftCount, moveFrom } from "./facts";
import { GroupCounter } from "./groups";
import type { ByReason, GuardFacts } from "./guard";
import { countNewArticles } from "./new-articles";
import { largestOnePageLoss } from "./one-page-loss";
import { excludedCount, readState } from "./output-state";

/** What an earlier run left in the output folder. */
export interface EarlierOutput {
  files: { name: string; read(): Buffer }[];
  /** From `guardStateOf`; empty when there is none. */
  guardState: string;
}

/** Whether the folder holds a file that no stored version wrote, as on a machine with a new data folder. */
export function isUnknownOutput(siteId: number, { files }: EarlierOutput): boolean {
  return files.some(({ read }) => !hasPublishedFile(siteId, hashBytes(read())));
}

type Located = PublishedUrl & { path: string };

/** Each published URL once, in batches. `seen` collects the hashes of their paths. */
async function* publishedUrls(scope: Scope, output: EarlierOutput, seen: Set<number>): AsyncGenerator<Located[]> {
  // XML first, since it has the dates.
  const files = output.files.toSorted((a, b) => Number(a.name.endsWith(".txt")) - Number(b.name.endsWith(".txt")));
  for (const { name, read } of files) {
    for await (const urls of slices(readPublished(name, read()))) {
      yield urls.flatMap((published) => {
        // A change of origin has a rule of its own, and is no loss.
        const rest = published.url.slice(pathStart(published.url));
        const path = locate(scope, scope.published.origin + rest)?.path ?? rest;
        const hash = hashText(path);
        if (seen.has(hash)) return [];
        seen.add(hash);
        return { ...published, path };
      });
    }
  }
}

/** A new data folder knows only the dates that pages state, so a date that is missing is no new date. */
function isRedated({ date }: PublishedUrl, page: GuardedPage): boolean {
  if (date === undefined || isFuture(date ?? 0)) return false;
  return page.date !== null && page.dateSource !== "editor" && wholeSeconds(page.date) !== date;
}

/**
 * A sitemap does not say what its pages held. `--cleanup` vouches for those that Clean-up removes, but not for a page
 * that now asks for a password, or that is the same as another.
 */
function isPresumedUnchanged({ overrides }: Site, { id, verdict }: GuardedPage): boolean {
  if (!overrides.settings?.cleanup?.enabled || !CLEANUP_REASONS.includes(verdict)) return false;
  return !["sign-in", "password-form", "same"].includes(findingOf(id)?.cause ?? "");
}

/** Compares a draft with the sitemap in the output folder. */
export async function factsAgainstOutput(site: Site, draft: Draft, output: EarlierOutput): Promise<GuardFacts> {
  const { id: siteId, scope } = site;
  const state = readState(output.guardState);
  const rules = rulesInForce(site);
  const groups = new GroupCounter(scope.folder);
  const published = new Set<number>();
  const removed: ByReason = {};
  const lost: number[] = [];
  const lostByReason: ByReason = {};
  const isChosen = chosenRemovals(site);
  let kept = 0;
  let redated = 0;
  let unseen = 0;
  let origin: string | undefined;

  function reasonIfUnknown(path: string): Reason {
    if (rules(path).excludedBy !== undefined) return "rule";
    return draft.complete ? "not-found" : "unchecked";
  }

  for await (const urls of publishedUrls(scope, output, published)) {
    const paths = urls.map(({ path }) => path);
    const pages = new Map(pagesWithPaths(siteId, paths).map((page) => [page.path, page]));
    for (const url of urls) {
      origin ??= url.url.slice(0, pathStart(url.url));
      const page = pages.get(url.path);
      const placed = { path: url.path, language: languageTag(url.language ?? page?.language ?? null) };
      const verdict = page?.verdict ?? reasonIfUnknown(url.path);
      groups.countPublished(placed);
      if (verdict === "listed") {
        kept++;
        if (page && isRedated(url, page)) redated++;
        continue;
      }
      removed[verdict] = (removed[verdict] ?? 0) + 1;
      if (isChosen(url.path, verdict, page !== undefined && isPresumedUnchanged(site, page))) continue;
      lostByReason[verdict] = (lostByReason[verdict] ?? 0) + 1;
      groups.countLost(placed, verdict);
      if (page) lost.push(page.id);
      else unseen++;
    }
  }

  const hasUrl = ({ path }: { path: string }): boolean => published.has(hashText(path));
  // A sitemap does not say what its pages held. Only the home page, which a crawl fetches first, is taken to be unchanged.
  const hasContent = (page: GuardedPage): boolean => page.path === scope.homePath && hasUrl(page);
  const after = draftCount(draft);
  const excludedBefore = excludedCount(siteId) - CHOSEN_REASONS.reduce((sum, code) => sum + (removed[code] ?? 0), 0);
  const includedAgain = Math.max(0, state.excluded - Math.max(0, excludedBefore));
  const failing = (removed.unreachable ?? 0) + (removed.forbidden ?? 0);
  return {
    now: draft.now,
    before: published.size,
    after,
    unlisted: unlistedCounts(siteId),
    removed,
    lost: lostByReason,
    groups: groups.withLosses(),
    onePage: await largestOnePageLoss(siteId, lost, { hasUrl, hasContent }),
    peaks: state.peaks,
    // Two crawls that were both cut short each saw a sample, and the limits on loss judge the difference.
    unreached: state.complete && !draft.complete ? (removed.unchecked ?? 0) : 0,
    // A failing page hides the pages that only it links to.
    failing: failing > 0 ? failing + unseen : 0,
    added: Math.max(0, after - kept - includedAgain),
    redated,
    newArticles: await countNewArticles(siteId, (page) => !hasUrl(page), draft.now),
    sinceComplete: state.complete,
    move: moveFrom((origin ?? scope.published.origin) + scope.published.folder, draft),
  };
}
