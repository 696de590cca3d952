import type { Block } from "./blocks";

export interface MainContent {
  blocks: Block[];
  /** The page's markup or the site's selector says where the content is. */
  isMarked: boolean;
  /** The page has nothing but menus and the like, so these stand in for its content. */
  isFurniture: boolean;
}

/** In characters: "Loading…", "Welcome" and the like. */
const NEXT_TO_NOTHING = 150;
const MUCH_LONGER = 3;
/** Less is a request to turn scripts on, in whatever words. */
const SHORTEST_NOSCRIPT = 100;
const LONGEST_SCRIPT_NOTICE = 400;

function lengthOf(blocks: Block[], part: "text" | "plainText"): number {
  return blocks.reduce((sum, block) => sum + block[part].trim().length, 0);
}

/** Text in `noscript` is a stand-in for what scripts would show. It counts only where there is next to nothing else. */
function withNoscript(blocks: Block[]): Block[] {
  const shown = blocks.filter(({ region }) => !region.inNoscript);
  if (shown.length === blocks.length) return blocks;
  const isNotice = ({ text }: Block): boolean => text.length < LONGEST_SCRIPT_NOTICE && /javascript/i.test(text);
  const unnoticed = blocks.filter((block) => !block.region.inNoscript || !isNotice(block));
  const shownLength = lengthOf(shown, "text");
  if (
    shownLength < NEXT_TO_NOTHING &&
    lengthOf(unnoticed, "text") > Math.max(SHORTEST_NOSCRIPT, MUCH_LONGER * shownLength)
  )
    return unnoticed;
  // Lazy loaders keep the real image there.
  const isImage = ({ text, references }: Block): boolean =>
    text.trim() === "" && references.some(({ kind }) => kind === "image");
  return blocks.filter((block) => !block.region.inNoscript || isImage(block));
}

/** The narrowest reading that finds anything, so that distinct pages never end up equally empty. */
export function findMainContent(all: Block[]): MainContent {
  const allowed = all.filter(({ region }) => !region.isIgnored);
  const kept = withNoscript(allowed.filter(({ region }) => !region.isLeftOut()));
  if (all.some(({ region }) => region.isChosen)) {
    return { blocks: kept.filter(({ region }) => region.isChosen), isMarked: true, isFurniture: false };
  }
  if (kept.some(({ region }) => region.inMain)) {
    // Some themes put the page's heading just above its main element.
    const blocks = kept.filter(({ region, heading }) => region.inMain || heading === "h1");
    const length = lengthOf(blocks, "text");
    const outside = lengthOf(kept, "plainText") - lengthOf(blocks, "plainText");
    if (outside <= Math.max(NEXT_TO_NOTHING, MUCH_LONGER * length))
      return { blocks, isMarked: true, isFurniture: false };
  }
  if (kept.length > 0) return { blocks: kept, isMarked: false, isFurniture: false };
  const inMain = allowed.filter(({ region }) => region.inMain);
  return { blocks: inMain.length > 0 ? inMain : allowed, isMarked: false, isFurniture: true };
}
