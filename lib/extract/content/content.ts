import type { Addresses } from "../addresses";
import { type Declaration, hostedVideo } from "../media/videos";
import { keep, tidy } from "../text";
import type { Image } from "../types";
import type { Block, Reference } from "./blocks";
import { hashLine, readLine } from "./fingerprint";
import { withoutNeighbours } from "./neighbours";
import { isNoiseLabel, maskNoise } from "./noise";

export interface Content {
  lines: string[];
  hashes: number[];
  excerpt: string | undefined;
  images: Image[];
  videos: Declaration[];
  /** The page has nothing but menus and the like, so these stand in for its content. */
  isFurniture: boolean;
}

const EXCERPT_LENGTH = 300;
const MOST_IMAGES = 2000;
const LONGEST_LABEL = 40;

/** The narrowest reading that finds anything, so that distinct pages never end up equally empty. */
function chooseBlocks(all: Block[]): { blocks: Block[]; isMarked: boolean; isFurniture: boolean } {
  const allowed = all.filter(({ region }) => !region.isIgnored);
  const kept = allowed.filter(({ region }) => !region.isLeftOut());
  if (all.some(({ region }) => region.isChosen)) {
    return { blocks: kept.filter(({ region }) => region.isChosen), isMarked: true, isFurniture: false };
  }
  if (kept.some(({ region }) => region.inMain)) {
    // Some themes put the page's heading just above its main element.
    const blocks = kept.filter(({ region, heading }) => region.inMain || heading === "h1");
    return { blocks, isMarked: true, isFurniture: false };
  }
  if (kept.length > 0) return { blocks: kept, isMarked: false, isFurniture: false };
  const inMain = allowed.filter(({ region }) => region.inMain);
  return { blocks: inMain.length > 0 ? inMain : allowed, isMarked: false, isFurniture: true };
}

function labelOf({ kind, href }: Reference, addresses: Addresses): string | undefined {
  if (kind === "link") return addresses.linkLabel(href);
  if (kind === "embed") return hostedVideo(addresses.resolve(href))?.player ?? addresses.linkLabel(href);
  return addresses.assetLabel(href);
}

function lineOf({ text, references }: Block, addresses: Addresses): string {
  let line = "";
  let done = 0;
  for (const reference of references) {
    const label = labelOf(reference, addresses);
    if (label === undefined) continue;
    line += `${text.slice(done, reference.at)}⟨${label}⟩ `;
    done = reference.at;
  }
  return line + text.slice(done);
}

/** The first running text: not headings, rows of links or counters. */
function excerptOf(blocks: Block[]): string | undefined {
  const fromHeading = blocks.slice(
    Math.max(
      blocks.findIndex(({ heading }) => heading === "h1"),
      0,
    ),
  );
  let excerpt = "";
  for (const { heading, text, plainText } of fromHeading) {
    if (heading || plainText.trim().length * 3 < text.trim().length) continue;
    excerpt += ` ${maskNoise(tidy(text.trimStart().slice(0, 4 * EXCERPT_LENGTH)))}`;
    if (excerpt.length > EXCERPT_LENGTH) break;
  }
  return keep(excerpt, EXCERPT_LENGTH);
}

/** Picks the main content from a page's blocks, and writes each as a line with its addresses in place. */
export function readContent(all: Block[], addresses: Addresses): Content {
  const chosen = chooseBlocks(all);
  const blocks = withoutNeighbours(chosen.blocks);
  const lines: string[] = [];
  const hashes: number[] = [];
  const images = new Map<string, Image>();
  const videos = new Set<Declaration>();

  for (const block of blocks) {
    const { line, hash } = readLine(lineOf(block, addresses));
    if (hash === undefined) continue;
    // "Last updated" in one cell, and the date in the next.
    const previous = line.length <= LONGEST_LABEL ? lines.at(-1) : undefined;
    if (previous && isNoiseLabel(previous) && hashLine(`${previous.replace(/:$/, "")}: ${line}`) === undefined) {
      lines.pop();
      hashes.pop();
      continue;
    }
    lines.push(line);
    hashes.push(hash);
    if (chosen.isFurniture) continue;
    if (block.video) videos.add(block.video);
    for (const { kind, href } of block.references) {
      const url = kind === "image" || kind === "embed" ? addresses.resolve(href) : undefined;
      if (url === undefined) continue;
      if (kind === "embed" && hostedVideo(url)) videos.add({ files: [], player: url });
      if (kind === "image" && images.size < MOST_IMAGES && !images.has(url)) {
        images.set(url, chosen.isMarked || block.region.inArticle ? { url } : { url, block: hash });
      }
    }
  }
  const { isFurniture } = chosen;
  const excerpt = isFurniture ? undefined : excerptOf(blocks);
  return { lines, hashes, excerpt, images: [...images.values()], videos: [...videos], isFurniture };
}
