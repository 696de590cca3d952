// Around a long text stand teasers for other pages, notes on the author and calls to subscribe. On a page with no such
// text the same things may be all that there is to read, so there they stay.
import type { Block, Box } from "./blocks";
import { hintOf } from "./region-names";
import type { Region } from "./regions";

/** In characters outside links. */
const SHORTEST_PARAGRAPH = 100;
const SHORTEST_TEXT = 500;
/** The share of the paragraphs that the body of the text holds. */
const BODY_SHARE = 0.6;
/** A region that holds this share of them is content, whatever it is called. */
const CONTENT_SHARE = 0.35;
const MOST_TEASER_BLOCKS = 8;
const PRICE = /\p{Sc}\s?\d|\d\s?(?:\p{Sc}|(?:USD|EUR|GBP|CHF|kr|zł|руб)(?!\p{L}))/u;
const FILE = /\.(?!html?|php|aspx?|jsp)[a-z]\w{1,3}(?:$|[?#])/i;

function paragraphLength({ plainText, heading }: Block): number {
  const { length } = plainText.trim();
  return length >= SHORTEST_PARAGRAPH && !heading ? length : 0;
}

/** It only leads to another page. A link to a download may be the very thing that an editor changes. */
function isLinkToPage({ text, plainText, references, inLink }: Block): boolean {
  if (plainText.trim().length * 2 > text.trim().length) return false;
  const links = references.filter(({ kind }) => kind === "link");
  return (inLink || links.length > 0) && !links.some(({ href }) => FILE.test(href.replace(/^\w*:?\/\/[^/]*/, "")));
}

/** Boxes of one class, such as the biographies on a team's page, are weighed together. */
function groupOf(region: Region): Region | string {
  return (region.kind === "peripheral" && region.className?.replace(/\d+/g, "")) || region;
}

/** Manuals make a section's id from its heading, so "setting-cookies" tells its topic and not its role. */
function isNamedForHeading({ heading, text, region: { peripheral } }: Block): boolean {
  if (!heading || !peripheral?.id || !peripheral.inMain || hintOf(peripheral.className)) return false;
  const letters = (name: string): string => name.toLowerCase().replace(/\P{L}/gu, "");
  return letters(peripheral.id) === letters(text);
}

function withoutPeripheralRegions(blocks: Block[], total: number, body: Box | undefined, isArticle: boolean): Block[] {
  const held = new Map<Region | string, number>();
  const chapters = new Set(blocks.filter(isNamedForHeading).map(({ region }) => region.peripheral));
  for (const block of blocks) {
    const length = paragraphLength(block);
    for (let region = block.region.peripheral; length && region; region = region.parent?.peripheral)
      held.set(groupOf(region), (held.get(groupOf(region)) ?? 0) + length);
  }
  // The innermost decides: it holds no more than those around it.
  return blocks.filter(({ region: { peripheral }, index, heading, text }) => {
    if (!peripheral || peripheral.isCleared || chapters.has(peripheral)) return true;
    const length = held.get(groupOf(peripheral)) ?? 0;
    const isInBody = !body || (index >= body.start && index < body.end);
    if (length >= CONTENT_SHARE * total) return true;
    if (peripheral.kind === "peripheral") return false;
    if (isInBody && (length > 0 || heading !== undefined)) return true;
    // A shop puts a product's price, sizes and stock in the form that buys it, and a price in a box called "promo".
    const isOwn = !isArticle && (isInBody || peripheral.inMain) && peripheral.parent?.peripheral?.kind !== "peripheral";
    return isOwn && ((peripheral.kind === "form" && isInBody) || PRICE.test(text));
  });
}

/** From the page's heading to the end of the smallest element that holds most of the paragraphs. */
function findBody(blocks: Block[], boxes: Box[]): Box | undefined {
  const before = new Float64Array((boxes.at(-1)?.end ?? 0) + 1);
  for (const block of blocks) if (block.index + 1 < before.length) before[block.index + 1] = paragraphLength(block);
  for (let at = 1; at < before.length; at++) before[at] = (before[at] ?? 0) + (before[at - 1] ?? 0);
  const total = blocks.reduce((sum, block) => sum + paragraphLength(block), 0);
  const body = boxes.find(({ start, end }) => (before[end] ?? 0) - (before[start] ?? 0) >= BODY_SHARE * total);
  if (!body) return undefined;
  const title = blocks.findLast(({ heading, index }) => heading === "h1" && index <= body.start);
  return { start: title?.index ?? body.start, end: body.end };
}

/** Outside the body: links, small boxes under a heading that is a link, and headings with nothing left under them. */
function withoutTeasers(blocks: Block[], boxes: Box[], body: Box): Block[] {
  const isOutside = ({ index, heading }: Block): boolean =>
    heading !== "h1" && (index < body.start || index >= body.end);
  const dropped = new Set(blocks.filter((block) => isOutside(block) && isLinkToPage(block)).map(({ index }) => index));
  const titles = new Set(blocks.flatMap(({ heading, index }) => (heading && dropped.has(index) ? index : [])));
  for (const { start, end } of boxes) {
    if (end - start > MOST_TEASER_BLOCKS || (end > body.start && start < body.end)) continue;
    const indexes = Array.from({ length: end - start }, (_, at) => start + at);
    if (indexes.some((index) => titles.has(index))) for (const index of indexes) dropped.add(index);
  }
  const kept = blocks.filter(({ index, heading }) => heading === "h1" || !dropped.has(index));
  return kept.filter((block) => !(block.heading && isOutside(block) && dropped.has(block.index + 1)));
}

/** `isArticle`: the page says that it is one, so links to other pages around its text are not a list that it is about. */
export function withoutPeriphery(blocks: Block[], boxes: Box[], isArticle: boolean): Block[] {
  const total = blocks.reduce((sum, block) => sum + paragraphLength(block), 0);
  if (total < SHORTEST_TEXT) return blocks;
  const body = findBody(blocks, boxes);
  const kept = withoutPeripheralRegions(blocks, total, body, isArticle);
  return body && isArticle ? withoutTeasers(kept, boxes, body) : kept;
}
