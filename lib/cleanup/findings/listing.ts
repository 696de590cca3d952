import { addedParameters, type Parameter, type ParsedPath, parsePath, withoutNumbers } from "../../urls/query";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { noveltyOf, type Segment, shingleSet, shinglesOf } from "../text";

/** A page together with its later pages: all that a view of it can show. */
export interface Listing {
  /** The first page's items in order, and its text. */
  items: string[];
  segments: Segment[];
  allItems: Set<string>;
  allShingles: Set<number>;
  /** There was too much text to hold, so only the items are all there. */
  isTruncated: boolean;
  /** The parameter that pages through it. */
  pagedBy?: string;
  /** Whether a URL is one of the later pages. */
  isLaterPage(path: string): boolean;
  /** Leaves out the links that only sort, filter or page through it. */
  withoutControls(segments: Segment[]): Segment[];
}

const MOST_LATER_PAGES = 2000;
const MOST_SHINGLES = 300_000;

/** What a list shows, by its links' words and its images' addresses: a view often adds its parameters to the links. */
export function itemsOf(segments: readonly Segment[]): string[] {
  const items = segments.flatMap(({ target, isImage, words }) => {
    if (target === undefined) return [];
    return isImage ? target : words.join(" ") || [];
  });
  return [...new Set(items)];
}

function isVariationOf(base: ParsedPath, target: string): boolean {
  const parsed = parsePath(target);
  return parsed.pathname === base.pathname && addedParameters(base, parsed).length === 0;
}

/** Whether `next` is the base's address with parameters, or with a number in its path, added. */
function extendsAddress(base: ParsedPath, next: ParsedPath): boolean {
  if (next.pathname === base.pathname)
    return addedParameters(base, next).length === 0 && addedParameters(next, base).length > 0;
  const stem = base.pathname.replace(/(?:\/|\.\w{3,4})$/, "");
  return next.pathname.startsWith(stem) && /^\D{1,9}\d+(?:\/|\.\w{3,4})?$/.test(next.pathname.slice(stem.length));
}

/** A second page shows things that the first does not, and leaves out things that it does. Another page size does not. */
function continues(first: Segment[], second: Segment[]): boolean {
  return noveltyOf(second, shingleSet(first)).words > 0 && noveltyOf(first, shingleSet(second)).words > 0;
}

/** A pager may spell out the default order or size too. The paging parameter is the one that moves on. */
function pagingParameter(reader: SiteReader, base: ParsedPath, second: string): Parameter | undefined {
  const added = addedParameters(parsePath(second), base);
  const later = (reader.site.page(second)?.traits.next ?? []).map(parsePath);
  const moves = ({ name, value }: Parameter): boolean =>
    later.some(({ parameters }) => parameters.some((other) => other.name === name && other.value !== value));
  return added.find(moves) ?? added.find(({ value }) => value === "2") ?? added.find(({ value }) => /\d/.test(value));
}

export function readListing(reader: SiteReader, page: RecordedPage): Listing | undefined {
  const base = parsePath(page.path);
  const ownControls = (segments: Segment[]): Segment[] =>
    segments.filter(({ target }) => target === undefined || !isVariationOf(base, target));
  const content = reader.contentOf(page);
  if (!content) return undefined;

  const shortestFirst = page.traits.next?.toSorted((one, other) => one.split("&").length - other.split("&").length);
  const second = shortestFirst?.find((path) => {
    const next = extendsAddress(base, parsePath(path)) ? reader.site.page(path) : undefined;
    const segments = next?.isPage ? reader.contentOf(next) : undefined;
    return segments !== undefined && continues(ownControls(content), ownControls(segments));
  });
  const added = second ? pagingParameter(reader, base, second) : undefined;
  // The later pages' addresses differ from the second's only in the paging value.
  const [, prefix = "", suffix = ""] =
    (added ? ["", ...`${second}`.split(added.text)] : /^(.*\D)\d+(\D*)$/.exec(second ?? "")) ?? [];
  const start = added ? `${prefix}${added.text.slice(0, -added.value.length)}` : prefix;
  const isLaterPage = (path: string): boolean =>
    second !== undefined &&
    path.startsWith(start) &&
    path.endsWith(suffix) &&
    (added ? /^[^&]+$/ : /^\d+$/).test(path.slice(start.length, path.length - suffix.length));

  const pagerShape = second && !added ? withoutNumbers(parsePath(second).pathname) : undefined;
  const withoutControls = (segments: Segment[]): Segment[] =>
    ownControls(segments).filter(({ target }) => !target || withoutNumbers(parsePath(target).pathname) !== pagerShape);
  const segments = withoutControls(content);
  const items = itemsOf(segments);
  const [allItems, allShingles] = [new Set(items), shingleSet(content)];
  for (const later of second ? reader.site.pagesStartingWith(start, MOST_LATER_PAGES) : []) {
    const more = (later.isPage && isLaterPage(later.path) && reader.contentOf(later)) || [];
    for (const item of itemsOf(more)) allItems.add(item);
    if (allShingles.size >= MOST_SHINGLES) continue;
    for (const { words } of more) for (const shingle of shinglesOf(words)) allShingles.add(shingle);
  }
  const isTruncated = allShingles.size >= MOST_SHINGLES;
  return { items, segments, allItems, allShingles, isTruncated, pagedBy: added?.name, isLaterPage, withoutControls };
}
