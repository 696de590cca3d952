import { setImmediate as nextTurn } from "node:timers/promises";
import { unpackLines } from "../../changes/text";
import { homePaths } from "../../crawl/start/home";
import { findSharedText, ownTitle, type SharedText } from "../../sitemaps/shared-text";
import type { Site } from "../../sites/site";
import { type OldUrl, oldUrlsAfter, saveSuggestion } from "../../store/redirects/old-urls";
import { formerText, scanPagesToMatch } from "../../store/redirects/pages";
import { batches, write } from "../../store/transaction";
import { locate, publicUrl } from "../../urls/scope";
import { originOf, pathOf } from "../hosts";
import { classify } from "../outcomes";
import type { Tracer } from "../tracer";
import { sketchOf } from "./features";
import { Matcher } from "./matcher";

const list = new Intl.ListFormat("en-GB");

const sketch = (text: Buffer | null | undefined): number[] => (text ? sketchOf(unpackLines(text)) : []);

function sharedIn(pages: { title: string }[]): SharedText | undefined {
  return findSharedText(pages.map(({ title }) => ({ title, description: null })));
}

async function addListedPages(site: Site, matcher: Matcher, signal: AbortSignal): Promise<void> {
  // Search engines take a redirect to the home page for a page that was not found.
  const homes = homePaths(site);
  let shared: SharedText | undefined;
  for await (const pages of scanPagesToMatch(site.id)) {
    signal.throwIfAborted();
    shared = sharedIn(pages) ?? shared;
    for (const { path, title, text } of pages) {
      if (!homes.includes(path)) matcher.add({ path, title: ownTitle(title, shared), sketch: sketch(text) });
    }
  }
}

/** Suggests a listed page for each old URL that is lost or leads to the home page, where one clearly took its place. */
export async function suggestPages(site: Site, checkId: number, tracer: Tracer, signal: AbortSignal): Promise<void> {
  const unmatchedAfter = (id: number): OldUrl[] => oldUrlsAfter(checkId, { review: "none" }, id);
  if (unmatchedAfter(0).length === 0) return;
  let shared = sharedIn(oldUrlsAfter(checkId, {}, 0));
  const matcher = new Matcher();

  async function suggest({ id, url, title, pageId }: OldUrl): Promise<Parameters<typeof saveSuggestion> | undefined> {
    const old = {
      path: pathOf(url),
      title: ownTitle(title, shared),
      sketch: sketch(pageId === null ? null : formerText(pageId)),
    };
    const itself = originOf(url) === site.scope.published.origin ? locate(site.scope, url)?.path : undefined;
    const match = matcher.match(old, (path) => path === itself);
    await nextTurn();
    if (!match) return undefined;
    // The last crawl may be older than the rebuild.
    const { outcome } = classify(await tracer.trace(publicUrl(site.scope, match)), []);
    return outcome === "unchanged" ? [id, match.path, list.format(match.signs)] : undefined;
  }

  try {
    await addListedPages(site, matcher, signal);
    for await (const rows of batches(unmatchedAfter)) {
      shared = sharedIn(rows) ?? shared;
      const { concurrency } = site.settings.speed;
      for (let at = 0; at < rows.length; at += concurrency) {
        signal.throwIfAborted();
        const found = await Promise.all(rows.slice(at, at + concurrency).map(suggest));
        await write(() => {
          for (const suggestion of found) if (suggestion) saveSuggestion(...suggestion);
        });
      }
    }
  } finally {
    matcher.close();
  }
}
