import { EvenSample, repeatedBlocks } from "../../changes/repeats";
import { blocksOf } from "../../store/crawl/content";
import { repeatedBlocksOf, saveRepeatedBlocks, scanLayouts } from "../../store/crawl/repeated-blocks";
import type { Crawl } from "../../store/crawl/types";
import { letOthersIn, write } from "../../store/transaction";

/** A majority shows as well in a few hundred evenly spread pages as in a million. */
const SAMPLE = 600;
const MOST_LAYOUTS = 2000;

/** One sample for each layout, and one of the whole site for the pages whose layout was told apart wrongly. */
async function samplePages(crawl: Crawl): Promise<number[][]> {
  const whole = new EvenSample<number>(SAMPLE);
  const layouts = new Map<number, EvenSample<number>>();
  for await (const pages of scanLayouts(crawl)) {
    for (const { id, layout } of pages) {
      whole.offer(id);
      if (!layouts.has(layout) && layouts.size < MOST_LAYOUTS) layouts.set(layout, new EvenSample(SAMPLE));
      layouts.get(layout)?.offer(id);
    }
  }
  return [...(layouts.size > 1 ? [whole] : []), ...layouts.values()].map(({ items }) => items);
}

function* blocksOfEach(pageIds: number[]): Generator<number[]> {
  for (const id of pageIds) yield blocksOf(id);
}

/** Finds the blocks that are on most pages of a layout now. */
export async function learnRepeatedBlocks(crawl: Crawl): Promise<void> {
  const repeated = new Set<number>();
  for (const sample of await samplePages(crawl)) {
    const started = performance.now();
    for (const hash of repeatedBlocks(blocksOfEach(sample))) repeated.add(hash);
    await letOthersIn(started);
  }
  await write(() => saveRepeatedBlocks(crawl, repeated));
}

/** Gives a test for the blocks that have been repeated at any time since a moment. */
export function loadRepeatedBlocks(siteId: number): (since: number) => (hash: number) => boolean {
  const untils = new Map(repeatedBlocksOf(siteId).map(({ hash, until }) => [hash, until ?? Number.POSITIVE_INFINITY]));
  return (since) => (hash) => (untils.get(hash) ?? Number.NEGATIVE_INFINITY) >= since;
}
