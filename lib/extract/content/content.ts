import type { Addresses } from "../addresses";
import { type Declaration, hostedVideo } from "../media/videos";
import type { Image } from "../types";
import type { Block, Blocks, Reference } from "./blocks";
import { excerptOf } from "./excerpt";
import { hashLine, readLine } from "./fingerprint";
import { findMainContent } from "./main-content";
import { withoutNeighbours } from "./neighbours";
import { isNoiseLabel } from "./noise";
import { withoutPeriphery } from "./periphery";

export interface Content {
  lines: string[];
  hashes: number[];
  words: number;
  excerpt: string | undefined;
  images: Image[];
  videos: Declaration[];
  /** The markup or a selector says where the content is. */
  isMarked: boolean;
  /** The page has nothing but menus and the like, so these stand in for its content. */
  isFurniture: boolean;
}

const MOST_IMAGES = 2000;
const LONGEST_LABEL = 40;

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

/** Picks the main content from a page's blocks, and writes each as a line with its addresses in place. */
export function readContent({ all, boxes, remainder }: Blocks, addresses: Addresses, isArticle: boolean): Content {
  const chosen = findMainContent(all);
  const own = withoutNeighbours(chosen.blocks);
  // A selector says exactly what the content is.
  const blocks = own[0]?.region.isChosen ? own : withoutPeriphery(own, boxes, isArticle);
  const lines: string[] = [];
  const hashes: number[] = [];
  const wordCounts: number[] = [];
  const images = new Map<string, Image>();
  const videos = new Set<Declaration>();

  for (const block of blocks) {
    const { line, hash, words } = readLine(lineOf(block, addresses));
    if (hash === undefined) continue;
    // "Last updated" in one cell, and the date in the next.
    const previous = line.length <= LONGEST_LABEL ? lines.at(-1) : undefined;
    if (previous && isNoiseLabel(previous) && hashLine(`${previous.replace(/:$/, "")}: ${line}`) === undefined) {
      lines.pop();
      hashes.pop();
      wordCounts.pop();
      continue;
    }
    lines.push(line);
    hashes.push(hash);
    wordCounts.push(words);
    if (chosen.isFurniture) continue;
    if (block.video) videos.add(block.video);
    for (const { kind, href, fullSize } of block.references) {
      const url = kind === "image" || kind === "embed" ? addresses.resolve(fullSize ?? href) : undefined;
      if (url === undefined) continue;
      if (kind === "embed" && hostedVideo(url)) videos.add({ files: [], player: url });
      if (kind === "image" && images.size < MOST_IMAGES && !images.has(url)) {
        images.set(url, chosen.isMarked || block.region.inArticle ? { url } : { url, block: hash });
      }
    }
  }
  const { isMarked, isFurniture } = chosen;
  const isChosen = remainder !== undefined && all.some(({ region }) => region.isChosen);
  const rest = remainder?.line(isChosen, isFurniture);
  if (rest !== undefined) {
    lines.push(rest);
    hashes.push(hashLine(rest) ?? 0);
  }
  const words = wordCounts.reduce((sum, count) => sum + count, 0);
  const excerpt = isFurniture ? undefined : excerptOf(blocks);
  return { lines, hashes, words, excerpt, images: [...images.values()], videos: [...videos], isMarked, isFurniture };
}
