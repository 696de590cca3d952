import type { Verdict } from "../listing/reasons";
import { scanStep } from "../store/database/scan";
import { sql } from "../store/database/sql";
import type { Crawl } from "./crawls";

/** What fetching needs to know of a page. */
export interface KnownPage {
  id: number;
  path: string;
  spelling: string | null;
  foundIn: number | null;
  inSitemap: number | null;
  depth: number;
  hops: number;
  novel: number;
  urgent: number;
  status: number | null;
  failures: number;
  nofollow: string | null;
  etag: string | null;
  lastModified: string | null;
  readerId: number | null;
  contentHash: number | null;
  verdict: Verdict;
}

const COLUMNS = `p.id, p.path, p.spelling, p.foundIn, p.inSitemap, p.depth, p.hops, p.novel, p.urgent, p.status, p.failures,
  p.nofollow, p.etag, p.lastModified, p.readerId, p.contentHash, p.verdict`;
// A quick check that began later has seen the page more recently than this crawl could.
const UNCHECKED = "coalesce(p.checkedIn, 0) < :crawl";
/** How many pages a quick check fetches besides those that it was asked for. */
const QUICK_EXTRAS = 200;

export function knownPage(siteId: number, path: string): KnownPage | undefined {
  return sql<KnownPage>(`SELECT ${COLUMNS} FROM Page p WHERE siteId = ? AND path = ?`).get(siteId, path);
}

/** A query on Page, read in order of id. */
class Lane {
  private rows: KnownPage[] = [];
  private more = true;

  constructor(
    private readonly crawl: Crawl,
    private readonly where: string,
    private cursor = 0,
    private readonly last = Number.MAX_SAFE_INTEGER,
  ) {}

  next(): KnownPage | undefined {
    const { id, siteId } = this.crawl;
    while (this.rows.length === 0 && this.more) {
      const where = `${UNCHECKED} AND p.id <= :last AND ${this.where}`;
      const query = { siteId, columns: COLUMNS, where, values: { crawl: id, last: this.last }, batch: 200 };
      const step = scanStep<KnownPage>(query, this.cursor);
      this.rows = step.rows.reverse();
      this.cursor = step.cursor;
      this.more = step.more && step.cursor < this.last;
    }
    return this.rows.pop();
  }

  lookAgain(): void {
    this.more = true;
  }
}

/**
 * The pages that a crawl has yet to deal with: those asked for, then new ones and those declared changed, then the
 * rest in rotation. It holds no state that a restart would miss, since a page's own mark says when it was dealt with.
 */
export class Frontier {
  private readonly asked: string[];
  private readonly urgent: Lane;
  private readonly routine: Lane[];
  private readonly inHand = new Set<number>();
  private extras: number;

  constructor(private readonly crawl: Crawl) {
    const { paths = [], rotation = 0 } = crawl.progress;
    const quick = crawl.kind === "quick";
    this.asked = paths.toReversed();
    this.extras = quick ? QUICK_EXTRAS : Number.POSITIVE_INFINITY;
    this.urgent = new Lane(crawl, quick ? "p.urgent AND :crawl IN (p.foundIn, p.namedIn)" : "p.urgent");
    this.routine = quick ? [] : [new Lane(crawl, "1", rotation), new Lane(crawl, "1", 0, rotation)];
  }

  next(): KnownPage | undefined {
    for (let page = this.candidate(); page; page = this.candidate()) {
      if (this.inHand.has(page.id)) continue;
      this.inHand.add(page.id);
      return page;
    }
    return undefined;
  }

  /** Call once pages are committed: they may have led to new ones. */
  committed(pages: readonly KnownPage[], again: readonly string[]): void {
    for (const { id } of pages) this.inHand.delete(id);
    this.asked.push(...again);
    this.urgent.lookAgain();
  }

  private candidate(): KnownPage | undefined {
    for (let path = this.asked.pop(); path !== undefined; path = this.asked.pop()) {
      const page = knownPage(this.crawl.siteId, path);
      if (page) return page;
    }
    const urgent = this.extras > 0 ? this.urgent.next() : undefined;
    if (urgent) {
      this.extras--;
      return urgent;
    }
    return this.nextRoutine();
  }

  private nextRoutine(): KnownPage | undefined {
    for (const lane of this.routine) {
      // An urgent page may have been fetched since this lane read its row.
      for (let page = lane.next(); page; page = lane.next()) if (!page.urgent || this.isUnchecked(page)) return page;
    }
    return undefined;
  }

  private isUnchecked({ id }: KnownPage): boolean {
    return sql(`SELECT 1 FROM Page p WHERE id = :id AND ${UNCHECKED}`).get({ id, crawl: this.crawl.id }) !== undefined;
  }
}
