import {
  type FrontierSelection,
  isUnchecked,
  type KnownPage,
  knownPage,
  uncheckedPages,
} from "../../store/crawl/frontier";
import type { Crawl } from "../../store/crawl/types";

/** How many pages a quick check fetches besides those that it was asked for. */
const QUICK_EXTRAS = 200;

/** Reads a selection of the unchecked pages in order of id, a batch at a time. */
class PageCursor {
  private rows: KnownPage[] = [];
  private more = true;

  constructor(
    private readonly crawl: Crawl,
    private readonly selection: FrontierSelection,
    private cursor = 0,
    private readonly last = Number.MAX_SAFE_INTEGER,
  ) {}

  next(): KnownPage | undefined {
    while (this.rows.length === 0 && this.more) {
      const step = uncheckedPages(this.crawl, this.selection, this.cursor, this.last);
      this.rows = step.rows.reverse();
      this.cursor = step.cursor;
      this.more = step.more;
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
  private urgent: PageCursor;
  private readonly routine: PageCursor[];
  private readonly inFlight = new Set<number>();
  private extras: number;
  private firstPostponed: number | undefined;

  /** `holdsRoutine`: the rest wait for `releaseRoutine`, so that they can't use up a budget while new pages are postponed. */
  constructor(
    private readonly crawl: Crawl,
    public holdsRoutine = false,
  ) {
    const { paths = [], rotation = 0 } = crawl.progress;
    const quick = crawl.kind === "quick";
    this.asked = paths.toReversed();
    this.extras = quick ? QUICK_EXTRAS : Number.POSITIVE_INFINITY;
    this.urgent = new PageCursor(crawl, quick ? "discovered" : "urgent");
    this.routine = quick ? [] : [new PageCursor(crawl, "all", rotation), new PageCursor(crawl, "all", 0, rotation)];
  }

  get hasPostponed(): boolean {
    return this.firstPostponed !== undefined;
  }

  next(): KnownPage | undefined {
    for (let page = this.candidate(); page; page = this.candidate()) {
      if (this.inFlight.has(page.id)) continue;
      this.inFlight.add(page.id);
      return page;
    }
    return undefined;
  }

  /** Sets a page aside until `rewind`. */
  postpone({ id }: KnownPage): void {
    this.inFlight.delete(id);
    this.firstPostponed = Math.min(this.firstPostponed ?? id, id);
  }

  /** Offers the postponed pages again. */
  rewind(): void {
    if (this.firstPostponed === undefined) return;
    if (this.holdsRoutine) this.urgent = new PageCursor(this.crawl, "urgent", this.firstPostponed - 1);
    else this.routine.push(new PageCursor(this.crawl, "all", this.firstPostponed - 1));
    this.firstPostponed = undefined;
  }

  /** Returns whether they were held. */
  releaseRoutine(): boolean {
    const held = this.holdsRoutine;
    this.holdsRoutine = false;
    return held;
  }

  /** Call once pages are committed: they may have led to new ones. */
  committed(pages: readonly KnownPage[], again: readonly string[]): void {
    for (const { id } of pages) this.inFlight.delete(id);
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
    return this.holdsRoutine ? undefined : this.nextRoutine();
  }

  private nextRoutine(): KnownPage | undefined {
    for (let cursor = this.routine[0]; cursor; cursor = this.routine[0]) {
      // An urgent page may have been fetched since this cursor read its row.
      for (let page = cursor.next(); page; page = cursor.next())
        if (!page.urgent || isUnchecked(this.crawl.id, page.id)) return page;
      this.routine.shift();
    }
    return undefined;
  }
}
