import type { Block } from "./blocks";
import { anyOf } from "./noise-words";
import { tidy } from "./text";

const LONGEST = 300;
const LONGEST_HEADING = 60;
const SIGNS = String.raw`[\s:|·•/<>«»‹›←→–—-]`;
const LABEL = anyOf("neighbour");
const ONLY_LABELS = new RegExp(`^${SIGNS}*(?:${LABEL}${SIGNS}*){1,2}$`, "i");
const ONLY_SIGNS = new RegExp(`^${SIGNS}*$`);
const STARTS_WITH_LABEL = new RegExp(`^(?:←|${SIGNS}*${LABEL} ?(?:[:|<>«»‹›→]|$))`, "i");
const RELATED = new RegExp(`^${anyOf("related")} ?[:…]?$`, "i");

function hasLink({ references }: Block): boolean {
  return references.some(({ kind }) => kind === "link");
}

/** "Previous: <a>Title</a>", "<a>Next: Title</a>", "<a>← Title</a>" or "Related: <a>Title</a>". */
function isNeighbourLink(block: Block): boolean {
  if (block.text.length > LONGEST || !hasLink(block)) return false;
  const plain = tidy(block.plainText);
  if (plain.length > LONGEST_HEADING) return false;
  if (!ONLY_SIGNS.test(plain)) return ONLY_LABELS.test(plain) || RELATED.test(plain.replace(/[\s,|·•]+$/, ""));
  const text = tidy(block.text);
  return STARTS_WITH_LABEL.test(text) || ONLY_LABELS.test(text);
}

function isRowOfLinks(block: Block): boolean {
  return hasLink(block) && block.plainText.trim().length * 2 <= block.text.trim().length;
}

/** Leaves out previous, next and related links that only their words give away. */
export function withoutNeighbours(blocks: Block[]): Block[] {
  let underRelated = false;
  return blocks.filter((block, index) => {
    if (underRelated && isRowOfLinks(block)) return false;
    const next = blocks[index + 1];
    const couldBeHeading = block.text.length <= LONGEST_HEADING && block.heading !== "h1" && !hasLink(block);
    underRelated = couldBeHeading && next !== undefined && isRowOfLinks(next) && RELATED.test(tidy(block.text));
    return !underRelated && !isNeighbourLink(block);
  });
}
