import { compareFetches, type Edit, findEdits, type Noise, type Snapshot } from "../../changes/compare";
import type { DeployTimes } from "../../changes/dating";
import { unpackLines } from "../../changes/text";
import { unpackHashes } from "../../store/database/packed";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { saveCrawl } from "../crawls";
import { type Interruption, interruptionOf } from "../interruptions";
import type { Readers } from "../readers";
import type { Visitor } from "../visitor";
import { loadRepeats } from "./repeats";
import { CLAIM_COLUMNS, ownUnsettled, type Settling } from "./settling";
import { adopt, postpone, publishedContent, type Suspect, storeChange, storeReturn } from "./store-change";

/** Makes the second fetches. Absent once the crawl may make no more requests. */
export interface Confirmer {
  visitor: Visitor;
  readers: Readers;
}

interface Case {
  page: Suspect;
  baseline: Snapshot;
  seen: Snapshot;
  noise: Noise;
  suspected: boolean;
  /** The page at a second fetch, if that succeeded. */
  again?: Snapshot;
}

type RepeatsSince = ReturnType<typeof loadRepeats>;

const MOST_FLEETING = 100_000;

function openCase(page: Suspect, repeatsSince: RepeatsSince): Case {
  const snapshot = (blocks: Buffer, text: Buffer | null): Snapshot => ({
    blocks: unpackHashes(blocks),
    lines: text ? unpackLines(text) : undefined,
  });
  const seen = snapshot(page.blocks, page.seenText);
  const baseline = page.baseline ? snapshot(page.baseline, page.baselineText) : seen;
  const noise = { isRepeated: repeatsSince(page.baselineAt ?? 0), ignoredSpots: JSON.parse(page.ignoredSpots ?? "[]") };
  return { page, baseline, seen, noise, suspected: findEdits(baseline, seen, noise).length > 0 };
}

async function fetchAgain({ path, spelling }: Suspect, { visitor, readers }: Confirmer): Promise<Snapshot | undefined> {
  const answer = await visitor.inspect({ ...readers.taskFor({ path, spelling }), keepText: true });
  const content = answer.kind === "answer" ? answer.content : undefined;
  return content && { blocks: content.blocks, lines: content.text && unpackLines(content.text) };
}

/** The edits that both fetches show, with what the second taught about the page's noise. */
function confirmedEdits(
  { baseline, seen, again, noise }: Case,
  fleeting: Set<number>,
): { edits: Edit[]; noise: Noise } {
  if (!again) return { edits: [], noise };
  const learned = { ...noise, fleeting, shuffled: compareFetches(seen.blocks, again.blocks).shuffled };
  const shownAgain = findEdits(baseline, again, learned).length > 0;
  return { edits: shownAgain ? findEdits(baseline, seen, learned) : [], noise: learned };
}

function closeCase(
  settling: Settling,
  one: Case,
  fleeting: Set<number>,
  repeatsSince: RepeatsSince,
  deploys: DeployTimes,
): void {
  const { page, baseline, seen } = one;
  // A quick check may have read or settled the page meanwhile.
  if (!sql("SELECT 1 FROM Page WHERE id = ? AND unsettled AND contentHash = ?").get(page.id, page.contentHash)) return;
  const { edits, noise } = confirmedEdits(one, fleeting);
  const published = edits.length > 0 ? publishedContent(page) : undefined;
  const returned =
    published && findEdits(published, seen, { ...noise, isRepeated: repeatsSince(published.seenAt) }).length === 0;
  if (!one.suspected) adopt(page.id);
  // Not adopted: what differed between the two fetches may have been an edit, half way through a cache.
  else if (edits.length === 0) postpone(page.id);
  else if (returned) storeReturn(settling, page, published, edits);
  else storeChange(settling, page, baseline.blocks, edits, deploys);
}

/** Decides which pages really changed, confirming each by a second fetch, and moves their dates. */
export async function settleChanges(settling: Settling, confirmer?: Confirmer): Promise<Interruption | undefined> {
  const { site, crawl } = settling;
  const { where, values } = ownUnsettled(crawl);
  const repeatsSince = loadRepeats(site.id);
  // Shared by all pages: a tip of the day that happens to come twice on one page has varied on another.
  const fleeting = new Set<number>();
  const suspects = scanPages<Suspect>({
    siteId: site.id,
    columns: `p.id, p.path, p.spelling, p.contentHash, p.revision, p.date, p.dateSource, ${CLAIM_COLUMNS}, c.blocks, c.baseline,
      c.baselineAt, c.published, t.seen AS seenText, t.baseline AS baselineText, h.ignoredSpots`,
    join: `JOIN Content c ON c.pageId = p.id LEFT JOIN PageText t ON t.pageId = p.id
      LEFT JOIN Choice h ON h.siteId = p.siteId AND h.path = p.path`,
    where: `${where} AND p.revision IS NOT NULL`,
    values,
    batch: 100,
  });
  for await (const pages of suspects) {
    const interruption = interruptionOf(site, crawl);
    if (confirmer && interruption?.kind === "pause") return interruption;
    const cases = pages.map((page) => openCase(page, repeatsSince));
    if (fleeting.size > MOST_FLEETING) fleeting.clear();
    await Promise.all(
      cases.map(async (one) => {
        if (!one.suspected || !confirmer || interruption) return;
        one.again = await fetchAgain(one.page, confirmer);
        for (const hash of one.again ? compareFetches(one.seen.blocks, one.again.blocks).fleeting : [])
          fleeting.add(hash);
      }),
    );
    const deploys = cases.some(({ again }) => again) ? await settling.deployTimes() : {};
    await write(() => {
      for (const one of cases) closeCase(settling, one, fleeting, repeatsSince, deploys);
      saveCrawl(crawl);
    });
  }
  return undefined;
}
