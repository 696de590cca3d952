import { ARCHIVE_GROUP, type ArchiveCause, type CleanupFinding } from "../../listing/cleanup";
import { formatPath, parsePath } from "../../urls/query";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { noveltyOf, type Segment, shingleSet, wordsOf } from "../text";

/** An address that is another's with a page number added: in its path, or as a parameter. */
interface Paging {
  folder: RegExp;
  parameter: RegExp;
}

const COMMENT_PAGING: Paging = {
  folder: /\/(?:comment-page-|comments\/page\/)\d+\/?$/,
  parameter: /^(?:cpage|comments?[-_]?page)$/i,
};
const LIST_PAGING: Paging = {
  folder: /\/(?:page|pagina|seite|p)[-/]?\d+(?:\/|\/index\.html|\.html)?$/,
  parameter: /^(?:page|paged|pagina|seite|pg|p|start|offset|pagen_\d+|query-(?:\d+-)?page)$/i,
};

const YEAR = "((?:19|20)\\d\\d)";
const MONTH = "(?:0?[1-9]|1[0-2])";
const DATE_ADDRESSES = [
  `/${YEAR}[-/]${MONTH}(?:[-/]\\d\\d?)?/?$`,
  // A year alone, under any other folder, is as likely a festival's or a report's.
  `(?:^|/(?:archives?|date|blog|news|posts|index\\.php))/${YEAR}/?$`,
  `[?&](?:m|year)=${YEAR}\\d{0,4}(?:&(?:monthnum|month|day)=\\d+)*$`,
].map((source) => new RegExp(source));

/** The addresses that the first page may have, if this one has a page number. */
function firstPagePaths(path: string, { folder, parameter }: Paging): string[] {
  const { pathname, parameters } = parsePath(path);
  const rest = parameters.filter(({ name, value }) => !(parameter.test(name) && /^\d+$/.test(value)));
  // Of `?p=5&page=2`, only the last is the page number.
  const last = parameters.findLast((one) => !rest.includes(one));
  if (last)
    return [
      formatPath(
        pathname,
        parameters.filter((one) => one !== last),
      ),
    ];
  if (!folder.test(pathname)) return [];
  return ["/", ""].map((end) => formatPath(pathname.replace(folder, end), parameters));
}

function firstPageOf({ site }: SiteReader, { path }: RecordedPage, paging: Paging): RecordedPage | undefined {
  return firstPagePaths(path, paging)
    .map((first) => site.page(first))
    .find((first) => first?.isPage);
}

/** An item of a list is a link that is worded as the title of the page that it leads to. */
function isItem(reader: SiteReader, page: RecordedPage, { target, isImage, words }: Segment): boolean {
  if (!target || isImage || target === page.path || words.length === 0) return false;
  const linked = reader.site.page(target);
  if (!linked?.isPage || !reader.hasOwnTitle(linked)) return false;
  const title = wordsOf(linked.title);
  return words.every((word, at) => title[at] === word);
}

/**
 * Whether the page gets to an item that `first` lacks before it says a sentence of its own. The later page of one
 * article or thread does not.
 */
function opensWithItem(reader: SiteReader, page: RecordedPage, first?: RecordedPage): boolean {
  const content = reader.contentOf(page) ?? [];
  const known = (first && reader.contentOf(first)) ?? [];
  const targets = new Set(known.map(({ target }) => target));
  const at = content.findIndex((segment) => !targets.has(segment.target) && isItem(reader, page, segment));
  return at >= 0 && !noveltyOf(content.slice(0, at), shingleSet(known)).hasSentence;
}

function firstWordOfTitle({ title }: RecordedPage): string | undefined {
  return wordsOf(title.replace(/^(?:page|pagina|seite) \d+/i, ""))[0];
}

function causeOf(reader: SiteReader, page: RecordedPage): ArchiveCause | undefined {
  if (firstPageOf(reader, page, COMMENT_PAGING)) return "comment-page";
  const first = firstPageOf(reader, page, LIST_PAGING);
  // `/?p=5` and `/page/5` may name a page of their own, which has a title of its own.
  const continues = first && firstWordOfTitle(page) === firstWordOfTitle(first);
  if (continues && opensWithItem(reader, page, first)) return "later-page";
  const year = DATE_ADDRESSES.map((address) => address.exec(page.path)?.[1]).find(Boolean);
  return year && opensWithItem(reader, page) ? "date-archive" : undefined;
}

/** Finds the pages that only list again what other pages hold. They are real pages, so they are only ever suggested. */
export function archiveFinding(reader: SiteReader, page: RecordedPage): CleanupFinding | undefined {
  if (!page.isIndexable || page.inSource || !/\d/.test(page.path)) return undefined;
  const cause = reader.site.homePaths.includes(page.path) ? undefined : causeOf(reader, page);
  return cause && { reason: "archive", cause, base: null, sure: false, group: ARCHIVE_GROUP };
}
