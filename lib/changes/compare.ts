import { shorten } from "../base/words";
import { essence } from "../extract/content/fingerprint";
import { maskNoise } from "../extract/content/noise";
import { type Block, findGaps, findUnorderedGaps, type Gap } from "./gaps";
import { redLinkSpeller } from "./red-links";

/** A page's title and blocks at one time. The lines are absent where text is not kept. */
export interface Snapshot {
  blocks: number[];
  lines?: string[];
}

/** A place on a page: the hashes of the blocks around it, and how many blocks it holds. */
export interface Spot {
  after: number;
  before: number;
  size: number;
  /** Its blocks only came or went, so it may be empty. */
  transient?: boolean;
}

export interface Edit {
  removed: string[];
  added: string[];
  spot: Spot;
}

export interface Noise {
  /** Whether a block is the site's, not the page's. */
  isRepeated(hash: number): boolean;
  /** Blocks that came or went between two fetches in a row. */
  volatile?: ReadonlySet<number>;
  /** The blocks came in another order at the second fetch. */
  shuffled?: boolean;
  /** Places where an editor said that a change is not a real one. */
  ignoredSpots?: readonly Spot[];
}

// A stored diff is for reading, so a rewritten book keeps only its start.
const MOST_EDITS = 50;
const MOST_LINES = 100;
const LONGEST_LINE = 5000;

function ownBlocks({ blocks, lines }: Snapshot, isNoise: (hash: number) => boolean): Block[] {
  return blocks.map((hash, i) => ({ hash, line: lines?.[i] })).filter(({ hash }) => !isNoise(hash));
}

/** The same words, cut into blocks at other places, as new markup does, or with a wiki's red links turned blue. */
function isRecut(gap: Gap): boolean {
  const lines = [...gap.removed, ...gap.added].map(({ line }) => line);
  if (lines.includes(undefined)) return false;
  const respell = redLinkSpeller(lines.join(" "));
  const [removed = [], added = []] = [gap.removed, gap.added].map((blocks) =>
    blocks.map(({ hash, line = "" }) => ({ hash, line: respell(line) })),
  );
  const words = (blocks: Block[]): string => blocks.map(({ line = "" }) => essence(line)).join("");
  // Without their spaces, the cells 1 and 23 would read like 12 and 3.
  const numbers = (blocks: Block[]): string =>
    blocks.flatMap(({ line = "" }) => maskNoise(line).match(/\d+/g) ?? []).join();
  return words(removed) === words(added) && numbers(removed) === numbers(added);
}

function spotOf({ removed, added, after, before }: Gap): Spot {
  const spot = { after, before, size: Math.max(removed.length, added.length) };
  return removed.length > 0 && added.length > 0 ? spot : { ...spot, transient: true };
}

/**
 * A spot lies between its two neighbours. Once one of them has left the `old` page, the other is enough to know a
 * replaced block by, unless the spot may be empty: the block there would then be the one beside it.
 */
function isAt(gap: Gap, spot: Spot, old: Block[]): boolean {
  const place = spotOf(gap);
  const lost = (["after", "before"] as const).filter((side) => gap[side] !== spot[side]).map((side) => spot[side]);
  if (place.size > spot.size || lost.length === 2) return false;
  const isGone = (hash: number): boolean => hash !== 0 && !old.some((block) => block.hash === hash);
  return lost.every((hash) => isGone(hash) && !place.transient && !spot.transient);
}

function isReal(gap: Gap, old: Block[], { volatile, ignoredSpots = [] }: Noise): boolean {
  const lasting = gap.added.filter(({ hash }) => !volatile?.has(hash));
  // Each volatile block stands in for one old block in the same place.
  if (lasting.length === 0 && gap.removed.length <= gap.added.length) return false;
  return !ignoredSpots.some((spot) => isAt(gap, spot, old)) && !isRecut(gap);
}

function readable(blocks: Block[]): string[] {
  return blocks.slice(0, MOST_LINES).flatMap(({ line }) => (line ? [shorten(line, LONGEST_LINE)] : []));
}

/** The real differences between two snapshots; none means that the date stays. */
export function findEdits(before: Snapshot, after: Snapshot, noise: Noise): Edit[] {
  const old = ownBlocks(before, (hash) => noise.isRepeated(hash) || noise.volatile?.has(hash) === true);
  const current = ownBlocks(after, noise.isRepeated);
  return (noise.shuffled ? findUnorderedGaps : findGaps)(old, current)
    .filter((gap) => isReal(gap, old, noise))
    .slice(0, MOST_EDITS)
    .map((gap) => ({ removed: readable(gap.removed), added: readable(gap.added), spot: spotOf(gap) }));
}

/** What differs between two fetches in a row, and so is not content. */
export function compareFetches(first: number[], second: number[]): { volatile: number[]; shuffled: boolean } {
  const [inFirst, inSecond] = [new Set(first), new Set(second)];
  const sharedOrder = (own: Set<number>, other: Set<number>): string => [...own].filter((h) => other.has(h)).join();
  return {
    volatile: [...first.filter((hash) => !inSecond.has(hash)), ...second.filter((hash) => !inFirst.has(hash))],
    shuffled: sharedOrder(inFirst, inSecond) !== sharedOrder(inSecond, inFirst),
  };
}

/**
 * The baseline for a page read in a new way, given the same response read in the old way: the new reading, less
 * whatever is new by the old reading too. So a new selector moves no date, and hides no added or reworded text.
 */
export function rebase(oldBaseline: number[], readAsBefore: number[], readNow: Snapshot): Snapshot {
  const known = new Set(oldBaseline);
  const arrived = new Set(readAsBefore.filter((hash) => !known.has(hash)));
  const stays = readNow.blocks.map((hash) => !arrived.has(hash));
  return { blocks: readNow.blocks.filter((_, i) => stays[i]), lines: readNow.lines?.filter((_, i) => stays[i]) };
}
