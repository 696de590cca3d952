import { isDeepStrictEqual } from "node:util";
import { rebase } from "../../changes/compare";
import { packLines, unpackLines } from "../../changes/text";
import type { PageContent } from "../../inspect/types";
import {
  findContent,
  insertContent,
  keepAsBaseline,
  replaceBaseline,
  type StoredContent,
  saveText,
  updateContent,
} from "../../store/crawl/content";
import type { ReadProfiles } from "../client/read-profiles";

/** Blocks that were read in another way can't be compared with these, so a baseline is made from these. */
function restartBaseline(pageId: number, stored: StoredContent, content: PageContent): void {
  const { blocks, formerBlocks = [], text, excerpt } = content;
  const baseline = rebase(stored.baseline ?? stored.blocks, formerBlocks, { blocks, lines: text && unpackLines(text) });
  replaceBaseline(pageId, {
    blocks: baseline.blocks,
    text: baseline.lines ? packLines(baseline.lines) : null,
    seenAt: stored.fetchedAt,
    excerpt,
  });
}

/** Stores what was read from a page, before its response is. Returns whether settling has to look at it. */
export function storeContent(
  { id, path }: { id: number; path: string },
  content: PageContent,
  links: number[],
  profiles: ReadProfiles,
): boolean {
  if (insertContent(id, content, links)) return true;
  const stored = findContent(id);
  if (!stored) return false;

  const differs = !isDeepStrictEqual(content.blocks, stored.blocks);
  const comparable = profiles.isComparable(path, stored.readProfileId);
  if (differs && comparable && stored.revision !== null && !stored.baseline) keepAsBaseline(id, stored.fetchedAt);
  if (differs) saveText(id, content.text);
  if (!comparable && stored.revision !== null) restartBaseline(id, stored, content);
  updateContent(id, content, links);
  return differs || !comparable || stored.revision === null || stored.baselineAt !== null;
}
