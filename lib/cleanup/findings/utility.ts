import type { UtilityCause } from "../../listing/cleanup";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { countWords, type Segment, SHORTEST_SENTENCE } from "../text";
import { FEW_LINKS } from "./copies";
import { isNamedContact, isNamedTool, utilityInAddress, utilityInTitle } from "./hints";

export interface UtilitySigns {
  cause: UtilityCause | "password-form" | "notice" | "pop-up";
  /** There are two signs, and no prose. With less, the page is only suggested. */
  sure: boolean;
}

// All in words. Labels and buttons are shorter than a phrase, and a form's instructions shorter than prose.
const SHORTEST_PHRASE = 6;
const NEXT_TO_NO_TEXT = 25;
const PROSE_PARAGRAPH = 45;
const PROSE_IN_ALL = 120;

const FEWEST_TOOLS = 3;

function phrasesOf(content: Segment[]): Segment[] {
  return content.filter(({ words }) => words.length >= SHORTEST_PHRASE);
}

/** Whether a page is a tool and not content, going by its forms, its name and how little it says. */
export function utilitySigns(reader: SiteReader, page: RecordedPage): UtilitySigns | undefined {
  const { traits } = page;
  const inTitle = utilityInTitle(page.title);
  const inAnyFolder = Boolean(inTitle || traits.showsQuery || traits.passwordFields);
  const inAddress = utilityInAddress(page.path, { inAnyFolder });
  const named = inAddress ?? inTitle;
  if (!named && !traits.passwordFields && !traits.showsQuery) return undefined;
  const content = isNamedContact(page) ? undefined : reader.contentOf(page);
  if (!content) return undefined;

  const phrases = phrasesOf(content);
  const hasNoText = countWords(phrases) <= NEXT_TO_NO_TEXT;
  const hasProse = countWords(phrases) >= PROSE_IN_ALL || phrases.some(({ words }) => words.length >= PROSE_PARAGRAPH);
  const hasPassword = (traits.passwordFields ?? 0) > reader.template.passwordFields;
  const hasForm = hasPassword || (traits.textFields ?? 0) > reader.template.textFields;
  // The text of search results is that of the pages found.
  if (traits.showsQuery && (named === "search" || hasNoText)) {
    // A dictionary's entry repeats its word in the search box too.
    const hasSentence = phrases.some(({ target, words }) => !target && words.length >= SHORTEST_SENTENCE);
    return { cause: "search", sure: named === "search" || !hasSentence };
  }
  if (hasPassword && !hasProse) {
    // A product or a forum's index may have a sign-in box beside its picture or its list.
    const hasMore = content.some(({ isImage }) => isImage) || content.filter(({ target }) => target).length > FEW_LINKS;
    return { cause: named ?? "password-form", sure: named !== undefined || (hasNoText && !hasMore) };
  }
  if (!named || hasProse) return undefined;
  if (hasForm && (inAddress || hasNoText)) return { cause: named, sure: true };
  // A tag or a product can be called "Cart" too, and then it has a list, a picture or a price.
  const isBare = countWords(content) <= NEXT_TO_NO_TEXT && !content.some(({ isImage }) => isImage);
  const hasNothingElse =
    isBare && content.every(({ target, words }) => !target && !words.some((word) => /\d/.test(word)));
  return { cause: named, sure: inAddress ? isBare : hasNothingElse };
}

/** A forum answers 200 with one message, under the site's own title, to every tool that a visitor may not use. */
export function notice(reader: SiteReader, page: RecordedPage): UtilitySigns | undefined {
  if (!page.path.includes("?") || reader.hasOwnTitle(page)) return undefined;
  const tools = reader.site.copiesOf(page).filter(({ path }) => isNamedTool(path));
  const isNotice = tools.length >= FEWEST_TOOLS && countWords(reader.contentOf(page) ?? []) < 2 * PROSE_IN_ALL;
  return isNotice ? { cause: "notice", sure: true } : undefined;
}

/** Such a page is only ever suggested: it may as well be a real one that was made by hand. */
export function popUp(reader: SiteReader, page: RecordedPage): UtilitySigns | undefined {
  const lacksMenus = page.linksOut <= FEW_LINKS && (reader.home?.linksOut ?? 0) > 2 * FEW_LINKS;
  const content = lacksMenus && page.path.includes("?") ? reader.contentOf(page) : undefined;
  const isBare = content && countWords(content) <= NEXT_TO_NO_TEXT && !content.some(({ isImage }) => isImage);
  return isBare ? { cause: "pop-up", sure: false } : undefined;
}
