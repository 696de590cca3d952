// Pages at an address of their own that only repeat, wrap or point to another page.
import { decodeValue, parsePath } from "../../urls/query";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { countWords, isNumber, noveltyOf, type Segment, SHORTEST_SENTENCE, shingleSet, wordsOf } from "../text";
import { isNamedPrint, titleParts } from "./hints";
import type { Listing } from "./listing";

export interface Copy {
  cause: "print" | "image" | "stub" | "same";
  original: RecordedPage;
  sure: boolean;
}

/** A page with no more links than this lacks the site's menus, or the site has none. */
export const FEW_LINKS = 8;
const FEW_WORDS = 40;
const FILE_NAME = /\S\.(?:avif|gif|jpe?g|png|svg|webp)\b/i;

function isOriginal(reader: SiteReader, page: RecordedPage): boolean {
  const isCanonical = page.canonical === null || page.canonical === page.path;
  return page.isIndexable && isCanonical && page.path !== reader.home?.path;
}

function sharesTitle(reader: SiteReader, page: RecordedPage, original: RecordedPage): boolean {
  const own = ` ${wordsOf(page.title).join(" ")} `;
  const siteWide = titleParts(reader.home?.title ?? "");
  return titleParts(original.title).some(
    (part) => !siteWide.includes(part) && own.includes(` ${wordsOf(part).join(" ")} `),
  );
}

function sentencesOf(segments: Segment[]): Segment[] {
  return segments.filter(({ words }) => words.length >= SHORTEST_SENTENCE);
}

/** Whether two addresses end in the same id or name, as `/topic?t=5` and `/print/5` do. */
function sharesKey(one: RecordedPage, other: RecordedPage): boolean {
  const keysOf = ({ path }: RecordedPage): string[] => {
    const { pathname, parameters } = parsePath(path);
    return parameters.length > 0 ? parameters.map(({ value }) => value) : pathname.split("/").filter(Boolean).slice(-1);
  };
  return keysOf(one).some((key) => keysOf(other).includes(key));
}

export function printCopy(
  reader: SiteReader,
  page: RecordedPage,
  listingOf: (page: RecordedPage) => Listing | undefined,
): Copy | undefined {
  const isHinted = page.traits.prints === true || isNamedPrint(page);
  if (!isHinted && page.linksOut > FEW_LINKS) return undefined;
  const neighbours = [
    ...reader.site.linksTo(page),
    ...(page.linksOut <= 2 * FEW_LINKS ? reader.site.linksFrom(page) : []),
  ];
  for (const original of neighbours) {
    const isPlainer = original.linksOut > 2 * page.linksOut;
    const isMarkedApart = isHinted && !original.traits.prints && !isNamedPrint(original);
    if (!(isPlainer || isMarkedApart) || !isOriginal(reader, original)) continue;
    if (!sharesTitle(reader, page, original)) continue;
    const [content, listing] = [reader.contentOf(page), listingOf(original)];
    if (!content || !listing || listing.isLaterPage(page.path)) continue;
    // A printout adds its own headings, dates and addresses, so only the sentences are compared.
    const [own, theirs] = [sentencesOf(content), sentencesOf(listing.segments)];
    const novelty = noveltyOf(own, listing.allShingles);
    const repeats = own.length > 0 && novelty.words <= Math.max(isMarkedApart ? FEW_WORDS : 0, countWords(own) / 10);
    const isShort = own.length === 0 && theirs.length === 0;
    if (!repeats && !isShort) continue;
    const covered = 1 - noveltyOf(theirs, shingleSet(content)).words / Math.max(1, countWords(theirs));
    if (isMarkedApart && novelty.words <= countWords(own) / 2) {
      // A printer for sale or a press release has such a name too, but is only a small part of the list that shows it.
      const isOfWhole = page.traits.prints === true || sharesKey(page, original) || (!isShort && covered >= 0.5);
      if (isOfWhole) return { cause: "print", original, sure: !isShort || isPlainer };
    }
    // A list with one post in it has that post's text too, but no title of the post's.
    if (repeats && covered >= 0.8) return { cause: "print", original, sure: !novelty.hasSentence };
  }
  return undefined;
}

/** `/mill-300x200.jpg?w=300` is the picture `/mill.jpg`. */
function pictureOf(target: string): string {
  return target.replace(/\?.*/, "").replace(/-(?:\d+x\d+|scaled)(?=\.\w+$)/, "");
}

function picturesOf(segments: Segment[]): Set<string> {
  return new Set(segments.flatMap(({ target, isImage }) => (target && isImage ? pictureOf(target) : [])));
}

export function imageWrapper(reader: SiteReader, page: RecordedPage): Copy | undefined {
  const isFilePage = page.traits.isAttachment || FILE_NAME.test(page.title);
  const content = page.isLoneImage || isFilePage ? reader.contentOf(page) : undefined;
  if (!content) return undefined;
  const [picture, another] = picturesOf(content);
  const title = new Set(wordsOf(page.title));
  const words = content.flatMap(({ target, isImage, words }) => (target && !isImage ? [] : words));
  const own = words.filter((word) => !title.has(word));
  // A product has a price, and a photographer's page a caption.
  const isBare = isFilePage ? own.length <= FEW_WORDS : own.length <= 3 && !own.some(isNumber);
  if (!picture || (another && !page.traits.isAttachment) || !isBare) return undefined;
  const showing = reader.site
    .linksTo(page)
    .filter((other) => other.isIndexable && !other.traits.isAttachment)
    .find((other) => {
      const theirs = reader.contentOf(other) ?? [];
      const pictures = picturesOf(theirs);
      return (
        page.traits.isAttachment || (pictures.has(picture) && (pictures.size > 1 || countWords(theirs) > FEW_WORDS))
      );
    });
  return showing && { cause: "image", original: showing, sure: true };
}

/** A wiki shows its redirects as pages when asked not to follow them. */
export function redirectStub(reader: SiteReader, page: RecordedPage): Copy | undefined {
  const { pathname, parameters } = parsePath(page.path);
  const content = parameters.length > 0 ? reader.contentOf(page) : undefined;
  if (!content || countWords(content) > FEW_WORDS) return undefined;
  const isOwnAddress = ({ path }: RecordedPage): boolean =>
    page.path.startsWith(path.includes("?") ? `${path}&` : `${path}?`) ||
    (path !== pathname && parameters.some(({ value }) => decodeValue(path).endsWith(`/${decodeValue(value)}`)));
  for (const alias of reader.site.linksFrom(page).filter(isOwnAddress)) {
    const destination = alias.redirectTo ?? alias.canonical;
    if (destination === alias.path || destination === page.path) continue;
    const original =
      destination && content.some(({ target }) => target === destination) && reader.site.page(destination);
    if (original && isOriginal(reader, original)) return { cause: "stub", original, sure: true };
  }
  return undefined;
}

/** A server that answers `/docs/a/b/` with `/docs/` makes that page's relative links lead ever deeper. */
export function nestedCopy(
  reader: SiteReader,
  { path, traits }: Pick<RecordedPage, "path" | "traits">,
  linesOf: () => string[] | undefined,
): Copy | undefined {
  const textOf = (lines: string[] | undefined): string | undefined => lines?.join("\n").replace(/⟨[^⟩]*⟩/g, "");
  const own = traits.linksDeeper ? textOf(linesOf()) : undefined;
  if (own === undefined) return undefined;
  const original = reader
    .pagesAbove(parsePath(path).pathname)
    .findLast((page) => textOf(reader.site.linesOf(page)) === own);
  return original && { cause: "same", original, sure: true };
}
