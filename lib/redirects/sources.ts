import { AppError, isAppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatBytes } from "../base/words";
import { SiteClient } from "../crawl/client/site-client";
import { chooseCredentials } from "../crawl/start/closed-site";
import { readSource } from "../extract/sources";
import type { SourceEntry } from "../extract/types";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { clickedUrlsAfter } from "../store/coverage/clicks";
import { findVersion } from "../store/publish/versions";
import type { OldUrlSource } from "../store/redirects/checks";
import { versionEntriesAfter } from "../store/redirects/pages";
import { batches } from "../store/transaction";
import { publicUrl } from "../urls/scope";
import type { Candidate } from "./intake";

const MOST_SITEMAPS = 1000;

/** At the address that the site had then. */
async function* fromVersion(site: Site, number: number): AsyncGenerator<Candidate> {
  const version = findVersion(site.id, number);
  if (version?.state !== "published") {
    throw new AppError("unreadable-list", {
      message: `Version ${number} is no longer kept.`,
      remedy: "Choose another.",
    });
  }
  const { scope } = version.layout.shape;
  for await (const entries of batches((after) => versionEntriesAfter(site.id, number, after))) {
    for (const { title, pageId, ...page } of entries)
      yield { place: "Entry", text: publicUrl(scope, page), title, pageId };
  }
}

function* fromClicks(site: Site): Generator<Candidate> {
  for (
    let rows = clickedUrlsAfter(site.id, "");
    rows.length > 0;
    rows = clickedUrlsAfter(site.id, rows.at(-1)?.path ?? "")
  ) {
    for (const { url } of rows) yield { place: "URL", text: url };
  }
}

/** Any failure throws: a list that lacked a whole sitemap would look better than it is. */
async function* readSitemap(client: SiteClient, url: string): AsyncGenerator<SourceEntry> {
  try {
    const answer = await client.download({ url, maxBytes: LIMITS.importedSitemapBytes });
    if (answer.kind === "failure") throw new AppError(answer.problem.kind, answer.problem);
    if (answer.status !== 200 || answer.truncated) {
      const message =
        answer.status === 200
          ? `It is larger than ${formatBytes(LIMITS.importedSitemapBytes)}.`
          : `It returned status code ${answer.status}.`;
      throw new AppError("not-a-source", { message, remedy: "Check the URL, or upload a saved copy as a file." });
    }
    yield* readSource(answer.body, answer.url, "UTC").entries;
  } catch (error) {
    if (!isAppError(error)) throw error;
    const { problem } = error;
    throw new AppError(problem.kind, { ...problem, message: `${url} could not be read. ${problem.message}` });
  }
}

async function* fromSitemap(site: Site, first: string, signal: AbortSignal): AsyncGenerator<Candidate> {
  const credentials = await chooseCredentials(site, signal);
  const client = new SiteClient(site, { credentials, robots: parseRobots(site.robotsTxt), signal });
  const sitemaps = new Set([first]);
  try {
    for (const place of sitemaps) {
      for await (const { url, isSitemap } of readSitemap(client, place)) {
        if (!isSitemap) yield { place, text: url };
        else if (sitemaps.size < MOST_SITEMAPS) sitemaps.add(url);
        else yield { place, text: url, refusal: `Only the first ${MOST_SITEMAPS} sitemaps are read.` };
      }
    }
  } finally {
    await client.close();
  }
}

/** The old URLs of a source that the worker reads. */
export function candidatesOf(
  site: Site,
  source: OldUrlSource,
  signal: AbortSignal,
): AsyncIterable<Candidate> | Iterable<Candidate> {
  if (source.kind === "version") return fromVersion(site, source.number);
  if (source.kind === "sitemap") return fromSitemap(site, source.url, signal);
  if (source.kind === "clicks") return fromClicks(site);
  throw new AppError("unreadable-list", {
    message: "Reading the list was cut short.",
    remedy: "Delete this check, and upload the list again.",
  });
}

export function describeSource(source: OldUrlSource): string {
  if (source.kind === "version") return `Version ${source.number}`;
  if (source.kind === "sitemap") return source.url;
  return source.kind === "clicks" ? "URLs with clicks" : source.name || "A pasted list";
}
