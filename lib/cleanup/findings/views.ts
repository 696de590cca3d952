import { displayPath } from "../../urls/identity";
import { addedParameters, type Parameter, parsePath } from "../../urls/query";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { countWords, isNumber, noveltyOf, type Segment, shingleSet, wordsOf } from "../text";
import { isNamedView } from "./hints";
import { itemsOf, type Listing } from "./listing";

/** How a URL with more parameters stands to the page without them. */
export type Relation =
  /** The same text and links. */
  | "identical"
  /** The same text or items, reordered or fewer. */
  | "view"
  /** Next to nothing, like a filter that nothing matches. It is a view if its parameter gives views elsewhere. */
  | "blank"
  /** Nothing of its own, but it may be a real page: a category, or a post that its list shows in full. */
  | "doubtful"
  | "later-page"
  | "own";

export interface Comparison {
  relation: Relation;
  base: RecordedPage;
  /** The parameters that make the difference, a paging one aside. */
  parameters: Parameter[];
  /** It lists items that the base and its later pages do not. */
  hasNewItems?: boolean;
}

/** "Showing 1 to 12 of 40", "Clear all filters" and the like. */
const MOST_ADDED_WORDS = 30;
const LONG_PARAGRAPH = 40;

/** What differs between a page and its base. */
interface Difference {
  words: number;
  newWords: number;
  hasNewSentence: boolean;
  hasLongParagraph: boolean;
  /** How many of its blocks have a number that the base does not have there. */
  newFigures: number;
  sharedItems: number;
  newItems: number;
  missingItems: number;
  /** Its items are in another order, or some are from later pages. */
  isReordered: boolean;
  /** The share of the base's words that it has. */
  coverage: number;
}

function differenceOf(segments: Segment[], listing: Listing, path: string): Difference {
  const items = itemsOf(segments);
  const shared = items.filter((item) => listing.allItems.has(item));
  const own = new Set(items);
  // A view may quote its own address.
  const novelty = noveltyOf(segments, listing.allShingles, new Set(wordsOf(displayPath(path))));
  const trustsItems = listing.isTruncated && shared.length > 0 && shared.length === items.length;
  const inOrder = listing.items.filter((item) => own.has(item));
  return {
    words: countWords(segments),
    newWords: trustsItems ? 0 : novelty.words,
    hasNewSentence: !trustsItems && novelty.hasSentence,
    hasLongParagraph: segments.some(({ words }) => words.length >= LONG_PARAGRAPH),
    newFigures: segments.filter((one) => one.words.some(isNumber) && noveltyOf([one], listing.allShingles).words > 0)
      .length,
    sharedItems: shared.length,
    newItems: items.length - shared.length,
    missingItems: listing.items.length - inOrder.length,
    isReordered: shared.some((item, at) => item !== inOrder[at]),
    coverage: 1 - noveltyOf(listing.segments, shingleSet(segments)).words / Math.max(1, countWords(listing.segments)),
  };
}

/** What the titles and the address add to the content's evidence. */
interface Context {
  /** "same": the base's own title. "extended": that with words added. "generic": the one that the home page has too. */
  title: "same" | "extended" | "generic" | "other";
  /** The parameters have names such as `sort` or `print`. */
  isHinted: boolean;
  /** The base is one of many, such as a thread, and not a section that lists them. */
  baseIsItem: boolean;
  parameterCount: number;
  /** One parameter with a number for its value makes the difference. */
  isNumbered: boolean;
  hasSameTargets: boolean;
}

function relationOf(difference: Difference, context: Context): Relation {
  const { words, newWords, newItems, sharedItems, missingItems, isReordered, coverage } = difference;
  const { title, isHinted, isNumbered, baseIsItem } = context;
  if (difference.hasNewSentence) return "own";
  const isSameTitle = title === "same" || title === "generic";
  const isList = sharedItems + newItems > 0 && (!difference.hasLongParagraph || sharedItems >= 3 || coverage >= 0.5);
  const hasNewItems = newItems > Math.max(isHinted ? 2 : 0, sharedItems / 10, Math.min(2, missingItems / 3));
  if (hasNewItems) {
    // A list that loads more as one scrolls has no later pages to find its other items on.
    if (title !== "same" || newItems < 3) return "own";
    // So does a later page whose link was not recognised as one.
    if (isNumbered && sharedItems === 0) return "doubtful";
    return isHinted || context.parameterCount >= 3 ? "view" : "doubtful";
  }
  if (newWords > Math.max(MOST_ADDED_WORDS, words / 10)) return "own";

  const addsNothing = newWords === 0 && newItems === 0;
  if (coverage >= 0.9 && missingItems <= 2 && !isReordered) {
    if (addsNothing && isSameTitle && context.hasSameTargets) return "identical";
    if (isHinted && title !== "other") return "view";
    if (missingItems === 0 || !addsNothing) return addsNothing && title !== "other" ? "doubtful" : "own";
  }
  // The same names with other figures, like a league's results for another round.
  if (isNumbered && !isHinted && missingItems === 0 && difference.newFigures >= 3) return "doubtful";
  if (isList && sharedItems > 0 && (isReordered || missingItems >= (addsNothing ? 1 : 2))) {
    if (title === "same" || title === "extended") return "view";
    return title === "generic" && (isHinted || (addsNothing && isReordered)) ? "view" : "doubtful";
  }
  if (title === "other") return addsNothing && words > MOST_ADDED_WORDS ? "doubtful" : "own";
  if (words <= MOST_ADDED_WORDS && sharedItems === 0) return title === "generic" && !isHinted ? "own" : "blank";
  return title === "same" && (baseIsItem || isHinted) && newWords <= words / 4 ? "view" : "doubtful";
}

function titleRelation(reader: SiteReader, page: RecordedPage, base: RecordedPage): Context["title"] {
  if (page.title === base.title) return reader.hasOwnTitle(base) ? "same" : "generic";
  const words = new Set(wordsOf(page.title));
  return reader.hasOwnTitle(base) && wordsOf(base.title).every((word) => words.has(word)) ? "extended" : "other";
}

/** Where a page's links lead, without their queries, which carry tokens and the view's own parameters. */
function targetsOf(segments: Segment[]): string {
  return segments.flatMap(({ target }) => target?.split("?", 1) ?? []).join();
}

export function compareWithBase(
  reader: SiteReader,
  page: RecordedPage,
  base: RecordedPage,
  listing: Listing,
): Comparison | undefined {
  const content = reader.contentOf(page);
  if (!content) return undefined;
  const added = addedParameters(parsePath(page.path), parsePath(base.path));
  const segments = listing.withoutControls(content);
  const difference = differenceOf(segments, listing, page.path);
  const hasSameTargets = targetsOf(segments) === targetsOf(listing.segments);
  const title = titleRelation(reader, page, base);
  if (listing.isLaterPage(page.path)) {
    const paging = added.filter(({ name }) => name === listing.pagedBy);
    // `page=1` is the first page again, perhaps with its counters moved on.
    const isFirst =
      /^[01]$/.test(paging[0]?.value ?? "") &&
      hasSameTargets &&
      difference.coverage >= 0.8 &&
      !noveltyOf(segments, shingleSet(listing.segments)).hasSentence &&
      difference.missingItems === 0;
    return { relation: isFirst ? "identical" : "later-page", base, parameters: paging };
  }
  const parameters = added.filter(({ name }) => name !== listing.pagedBy);
  // The same paging parameter, spelled in another place in the query.
  if (parameters.length === 0) return { relation: "later-page", base, parameters: added };
  const relation = relationOf(difference, {
    title,
    isHinted: parameters.some(isNamedView),
    baseIsItem: /[?\d]/.test(base.path),
    parameterCount: parameters.length,
    isNumbered: parameters.length === 1 && parameters.every(({ value }) => isNumber(value)),
    hasSameTargets,
  });
  return { relation, base, parameters, hasNewItems: relation === "view" && difference.newItems > 2 };
}
