import { compareFetches, type Edit, findEdits, type Noise, type Snapshot } from "../../changes/compare";
import type { DeployTimes } from "../../changes/dating";
import { unpackLines } from "../../changes/text";
import { saveCrawl } from "../../store/crawl/crawls";
import type { RereadPage } from "../../store/crawl/dates";
import { acceptReading, isStillUnsettled, postponeReading, scanReread } from "../../store/crawl/dates";
import { write } from "../../store/transaction";
import type { ReadProfiles } from "../client/read-profiles";
import type { SiteClient } from "../client/site-client";
import { type Interruption, interruptionOf } from "../interruptions";
import { publishedContent, storeChange, storeReturn } from "./redate";
import { loadRepeatedBlocks } from "./repeated-blocks";
import type { Settling } from "./settling";

/** Makes the second fetches. Absent once the crawl may make no more requests. */
export interface Confirmer {
  client: SiteClient;
  profiles: ReadProfiles;
}

interface Comparison {
  page: RereadPage;
  baseline: Snapshot;
  seen: Snapshot;
  noise: Noise;
  suspected: boolean;
  /** The page at a second fetch, if that succeeded. */
  again?: Snapshot;
}

type RepeatedSince = ReturnType<typeof loadRepeatedBlocks>;

const MOST_VOLATILE = 100_000;

function compare(page: RereadPage, repeatedSince: RepeatedSince): Comparison {
  const snapshot = (blocks: number[], text: Buffer | null): Snapshot => ({
    blocks,
    lines: text ? unpackLines(text) : undefined,
  });
  const seen = snapshot(page.blocks, page.seenText);
  const baseline = page.baseline ? snapshot(page.baseline, page.baselineText) : seen;
  const noise = {
    isRepeated: repeatedSince(page.baselineAt ?? 0),
    ignoredSpots: JSON.parse(page.ignoredSpots ?? "[]"),
  };
  return { page, baseline, seen, noise, suspected: findEdits(baseline, seen, noise).length > 0 };
}

async function fetchAgain(
  { path, spelling }: RereadPage,
  { client, profiles }: Confirmer,
): Promise<Snapshot | undefined> {
  const answer = await client.inspect({ ...profiles.taskFor({ path, spelling }), keepText: true }).catch((error) => {
    if (!client.outage) throw error;
  });
  const content = answer?.kind === "answer" ? answer.content : undefined;
  return content && { blocks: content.blocks, lines: content.text && unpackLines(content.text) };
}

/** The edits that both fetches show, with what the second taught about the page's noise. */
function confirmedEdits(
  { baseline, seen, again, noise }: Comparison,
  volatile: Set<number>,
): { edits: Edit[]; noise: Noise } {
  if (!again) return { edits: [], noise };
  const learned = { ...noise, volatile, shuffled: compareFetches(seen.blocks, again.blocks).shuffled };
  const shownAgain = findEdits(baseline, again, learned).length > 0;
  return { edits: shownAgain ? findEdits(baseline, seen, learned) : [], noise: learned };
}

function settlePage(
  settling: Settling,
  one: Comparison,
  volatile: Set<number>,
  repeatedSince: RepeatedSince,
  deploys: DeployTimes,
): void {
  const { page, baseline, seen } = one;
  if (!isStillUnsettled(page)) return;
  const { edits, noise } = confirmedEdits(one, volatile);
  const published = edits.length > 0 ? publishedContent(page) : undefined;
  const returned =
    published && findEdits(published, seen, { ...noise, isRepeated: repeatedSince(published.seenAt) }).length === 0;
  if (!one.suspected) acceptReading(page.id);
  // Not accepted: what differed between the two fetches may have been an edit, half way through a cache.
  else if (edits.length === 0) postponeReading(page.id);
  else if (returned) storeReturn(settling, page, published, edits);
  else storeChange(settling, page, baseline.blocks, edits, deploys);
}

/** Decides which pages really changed, confirming each by a second fetch, and moves their dates. */
export async function settleChanges(settling: Settling, confirmer?: Confirmer): Promise<Interruption | undefined> {
  const { site, crawl } = settling;
  const repeatedSince = loadRepeatedBlocks(site.id);
  // Shared by all pages: a tip of the day that happens to come twice on one page has varied on another.
  const volatile = new Set<number>();
  for await (const pages of scanReread(crawl)) {
    const interruption = interruptionOf(site, crawl);
    if (confirmer && interruption?.kind === "pause") return interruption;
    const comparisons = pages.map((page) => compare(page, repeatedSince));
    if (volatile.size > MOST_VOLATILE) volatile.clear();
    await Promise.all(
      comparisons.map(async (one) => {
        if (!one.suspected || !confirmer || interruption) return;
        one.again = await fetchAgain(one.page, confirmer);
        for (const hash of one.again ? compareFetches(one.seen.blocks, one.again.blocks).volatile : [])
          volatile.add(hash);
      }),
    );
    const deploys = comparisons.some(({ again }) => again) ? await settling.deployTimes() : {};
    await write(() => {
      for (const one of comparisons) settlePage(settling, one, volatile, repeatedSince, deploys);
      saveCrawl(crawl);
    });
  }
  return undefined;
}
