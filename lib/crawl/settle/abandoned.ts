import { judgePaths } from "../../pages/verdicts/judge";
import { referrersOf } from "../../store/crawl/link-holders";
import { scanErrorPages, setAbandoned } from "../../store/crawl/orphans";
import { write } from "../../store/transaction";
import { homePaths } from "../start/home";
import type { Settling } from "./settling";

/** Takes a failing URL out of the errors once no link or source leads to it, and puts it back when one does. */
export async function settleAbandoned({ site, crawl }: Settling): Promise<void> {
  const homes = homePaths(site);
  function isReferredTo(pageId: number): boolean {
    for (const { isRedirect, namedIn } of referrersOf(pageId))
      if (!isRedirect || (namedIn ?? 0) >= crawl.id) return true;
    return false;
  }
  for await (const pages of scanErrorPages(crawl)) {
    const changed = pages.flatMap(({ id, path, verdict, abandoned, mayBeAbandoned }) => {
      const now = Boolean(mayBeAbandoned) && !homes.includes(path) && !isReferredTo(id);
      return now === Boolean(abandoned) && now === (verdict === "unlinked") ? [] : { id, path, now };
    });
    if (changed.length === 0) continue;
    await write(() => {
      for (const { id, now } of changed) setAbandoned(id, now);
    });
    await judgePaths(
      site,
      changed.map(({ path }) => path),
    );
  }
}
