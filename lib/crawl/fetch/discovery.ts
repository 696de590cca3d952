import { growingCache } from "../../base/cache";
import { LIMITS } from "../../base/limits";
import { copyOf } from "../../extract/text";
import { idsLinkedOnlyFromEmptyPages, raiseLinkedAs } from "../../store/cleanup/sampling";
import { setDepth, tooDeepPageIds } from "../../store/crawl/frontier";
import type { Provenance } from "../../store/pages/pages";
import { countPages, findPageId, insertPage, LINKED_AS } from "../../store/pages/pages";
import { normalizePath } from "../../urls/identity";
import { countSitesInUse } from "../client/rate-limiter";
import { isTooDeep } from "./traps";

// Addresses past the limit are kept, to be shown with their reason, but not ones of any length.
const LONGEST_KEPT = 2 * LIMITS.urlLength;
const CACHED_IDS = { perCrawl: 100_000, inAll: 1_000_000 };

/** Turns the links that a crawl meets into page ids, adding the pages that are new. Use it inside `write`. */
export class Discovery {
  /** A URL was left out because the site has as many as it may. */
  overflowed = false;
  private readonly ids = growingCache<string, number>(CACHED_IDS.perCrawl);
  /** Pages that were too far from home when they were found. */
  private readonly tooDeep: Set<number>;
  private readonly onlyFromEmpty: Set<number>;
  private added: string[] = [];
  private nowInReach: string[] = [];
  private room = 0;

  constructor(private readonly siteId: number) {
    this.tooDeep = new Set(tooDeepPageIds(siteId));
    this.onlyFromEmpty = new Set(idsLinkedOnlyFromEmptyPages(siteId));
  }

  /** Call at the start of each transaction, since others may have added pages. */
  recount(): void {
    this.added = [];
    this.room = LIMITS.urlsPerSite - countPages(this.siteId);
    const share = CACHED_IDS.inAll / countSitesInUse();
    while (this.ids.size > share) this.ids.pop();
  }

  idOf(spelling: string, from: Provenance): number | undefined {
    const id = this.ids.get(spelling) ?? this.lookUp(spelling, from);
    if (id !== undefined && this.tooDeep.size > 0 && !isTooDeep(from) && this.tooDeep.delete(id)) {
      setDepth(id, from);
      this.nowInReach.push(normalizePath(spelling));
    }
    if (id !== undefined && this.onlyFromEmpty.size > 0 && !from.linkedAs && this.onlyFromEmpty.delete(id))
      this.raise(normalizePath(spelling), LINKED_AS.anywhere);
    return id;
  }

  /** Records a stronger kind of link to a URL than any before. */
  raise(path: string, linkedAs: number): void {
    if (raiseLinkedAs(this.siteId, path, linkedAs)) this.nowInReach.push(path);
  }

  /** The pages that one page's links lead to, and the paths of those that are new. */
  idsOf(spellings: readonly string[], from: Provenance): { ids: Set<number>; added: string[] } {
    const ids = new Set<number>();
    this.added = [];
    for (const spelling of spellings) {
      const id = this.idOf(spelling, from);
      if (id !== undefined) ids.add(id);
    }
    return { ids, added: this.added };
  }

  /** The paths of pages that were passed over until a shorter way or a stronger link to them was found. */
  takeNowInReach(): string[] {
    const paths = this.nowInReach;
    this.nowInReach = [];
    return paths;
  }

  private lookUp(spelling: string, from: Provenance): number | undefined {
    if (spelling.length > LONGEST_KEPT) return undefined;
    const path = normalizePath(spelling);
    let id = findPageId(this.siteId, path);
    if (id === undefined) {
      this.overflowed ||= this.room <= 0;
      if (this.room-- <= 0) return undefined;
      id = insertPage(this.siteId, { path, spelling }, from);
      if (isTooDeep(from)) this.tooDeep.add(id);
      if (from.linkedAs === LINKED_AS.onlyFromEmpty) this.onlyFromEmpty.add(id);
      this.added.push(path);
    }
    this.ids.set(copyOf(spelling), id);
    return id;
  }
}
