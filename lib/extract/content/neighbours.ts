import { tidy } from "../text";
import type { Block } from "./blocks";
import { anyOf } from "./noise-words";

const LONGEST = 300;
const LONGEST_HEADING = 60;
const SIGNS = String.raw`[\s:|·•/<>«»‹›←→–—-]`;
const LABEL = anyOf("neighbour");
const ONLY_LABELS = new RegExp(`^${SIGNS}*(?:${LABEL}${SIGNS}*){1,2}$`);
const ONLY_SIGNS = new RegExp(`^${SIGNS}*$`);
const STARTS_WITH_LABEL = new RegExp(`^(?:←|${SIGNS}*${LABEL} ?(?:[:|<>«»‹›→]|$))`);
const RELATED = new RegExp(`^${anyOf("related")} ?[:…]?$`);
const COMMENTS = new RegExp(`^${anyOf("commentsHeading")}(?: (?:on|to|su|zu|sur|en|к|на) [“"«„].*)?$`);

function hasLink({ references }: Block): boolean {
  return references.some(({ kind, href }) => kind === "link" && !href.startsWith("#"));
}

/** "Previous: <a>Title</a>", "<a>Next: Title</a>", "<a>← Title</a>" or "Related: <a>Title</a>". */
function isNeighbourLink(block: Block): boolean {
  if (block.text.length > LONGEST || !hasLink(block)) return false;
  const plain = tidy(block.plainText).toLowerCase();
  if (plain.length > LONGEST_HEADING) return false;
  if (!ONLY_SIGNS.test(plain)) return ONLY_LABELS.test(plain) || RELATED.test(plain.replace(/[\s,|·•]+$/, ""));
  const text = tidy(block.text).toLowerCase();
  // One link between both signs is a title in quotation marks.
  if (/^[«‹]/.test(text) && (block.references.length > 1 || !/[»›]/.test(text))) return true;
  return STARTS_WITH_LABEL.test(text) || ONLY_LABELS.test(text);
}

function isRowOfLinks(block: Block): boolean {
  return hasLink(block) && block.plainText.trim().length * 2 <= block.text.trim().length;
}

/** Whether a block announces other pages or readers' comments. A bare "Comments" may head a chapter about them. */
function announces(block: Block): "related" | "comments" | undefined {
  if (block.text.length > (block.heading ? LONGEST : LONGEST_HEADING) || block.heading === "h1") return undefined;
  const text = tidy(block.text).toLowerCase();
  if (RELATED.test(text) && !hasLink(block)) return "related";
  return block.heading && COMMENTS.test(text) ? "comments" : undefined;
}

/** How many blocks a heading of related posts or comments speaks for, itself included. */
function lengthOfAside(blocks: Block[], start: number): number {
  const [first, next] = [blocks[start], blocks[start + 1]];
  const kind = first && next && (first.boxEnd || hasLink(next)) ? announces(first) : undefined;
  if (!first || !next || !kind || (kind === "related" && !isRowOfLinks(next))) return 0;
  const { boxEnd, heading = "" } = first;
  const belongs = (block: Block): boolean =>
    boxEnd === undefined
      ? kind === "related" && isRowOfLinks(block)
      : block.index < boxEnd && (!block.heading || block.heading > heading || isRowOfLinks(block));
  let end = start + 1;
  for (let block = blocks[end]; block && belongs(block); block = blocks[end]) end++;
  return end - start;
}

/** Leaves out the previous, next and related links and the comments that only their words give away. */
export function withoutNeighbours(blocks: Block[]): Block[] {
  let skipUntil = 0;
  return blocks.filter((block, index) => {
    if (index >= skipUntil) skipUntil = index + lengthOfAside(blocks, index);
    return index >= skipUntil && !isNeighbourLink(block);
  });
}
