import { unpackLines } from "../../changes/text";
import { nestedCopy } from "../../cleanup/findings/copies";
import { isLead } from "../../cleanup/sampling/outcome";
import { SiteReader } from "../../cleanup/site-reader";
import type { Answer } from "../../inspect/types";
import type { Site } from "../../sites/site";
import { recordedSite } from "../../store/cleanup/recorded-site";
import type { KnownPage } from "../../store/crawl/frontier";
import { LINKED_AS } from "../../store/pages/pages";
import { parsePath, withoutNumbers } from "../../urls/query";
import type { Discovery } from "./discovery";
import type { PageNotes } from "./page-notes";
import type { Sampling } from "./sampling";

export function splitLinks(links: string | undefined): string[] {
  return links ? links.split("\n") : [];
}

/** A page's links, without those that would lead ever deeper through copies of it. */
export function followedLinks(site: Site, { path }: KnownPage, { links, content }: Answer, notes: PageNotes): string[] {
  const all = splitLinks(links);
  if (!content?.traits?.linksDeeper) return all;
  const reader = new SiteReader(recordedSite(site.id, []));
  const copy = nestedCopy(reader, { path, traits: content.traits }, () => content.text && unpackLines(content.text));
  if (!copy) return all;
  notes.trap(copy.original.path, { cause: "Its relative links lead ever deeper, through copies of it." });
  const folder = parsePath(path).pathname.replace(/[^/]*$/, "");
  return all.filter((link) => !link.startsWith(folder));
}

/** Marks the URLs that a listed page's content or pager links to, since those are never passed over as junk. */
export function markLinks(discovery: Discovery, page: KnownPage, answer: Answer, isSample: boolean): void {
  // A sample may prove to be a view, whose links lead to more views, so its marks wait until it is assessed.
  if (!isSample) for (const path of splitLinks(answer.contentQueries)) discovery.raise(path, LINKED_AS.inContent);
  const isOwnSeries = (path: string): boolean =>
    page.linkedAs === LINKED_AS.nextPage && withoutNumbers(path) === withoutNumbers(page.path);
  for (const path of answer.content?.traits?.next ?? []) {
    if (!isSample || isOwnSeries(path)) discovery.raise(path, LINKED_AS.nextPage);
  }
}

/** Those of the URLs first met on this page that may be content. */
export function leadsOf({ path }: KnownPage, answer: Answer, added: readonly string[], sampling?: Sampling): string[] {
  if (added.length === 0 || !answer.content) return [];
  const inContent = new Set(splitLinks(answer.contentQueries));
  return added.filter((link) => isLead(path, link, inContent.has(link), sampling?.hasRealFamily(link) ?? false));
}
