import { Echo } from "../base/echo";
import { LIMITS } from "../base/limits";
import { copyOf } from "../extract/text";
import { sql } from "../store/database/sql";
import { countPages, findPageId, insertPage, type Provenance } from "../store/pages/pages";
import { normalizePath } from "../urls/identity";
import { isTooFar } from "./traps";

const MOST_REMEMBERED = 100_000;
// Addresses past the limit are kept, to be shown with their reason, but not ones of any length.
const LONGEST_KEPT = 2 * LIMITS.urlLength;

/** Turns the links that a crawl meets into page ids, adding the pages that are new. Use it inside `write`. */
export class Discovery {
  /** A URL was left out because the site has as many as it may. */
  overflowed = false;
  private readonly ids = new Map<string, number>();
  private readonly lastLinks = new Echo<string, number | undefined>();
  /** Pages that were too far from home when they were found. */
  private readonly tooFar = new Set<number>();
  private reprieved: string[] = [];
  private room = 0;

  constructor(private readonly siteId: number) {
    const trapped = sql<Provenance & { id: number }>(
      "SELECT id, depth, hops FROM Page WHERE siteId = ? AND verdict = 'trap' AND (depth > ? OR hops > ?)",
    );
    for (const { id } of trapped.all(siteId, LIMITS.clicksFromHome, LIMITS.redirects)) this.tooFar.add(id);
  }

  /** Call at the start of each transaction. Returns the number of pages that the site has. */
  recount(): number {
    const count = countPages(this.siteId);
    this.room = LIMITS.urlsPerSite - count;
    if (this.ids.size > MOST_REMEMBERED) this.ids.clear();
    return count;
  }

  idOf(spelling: string, from: Provenance): number | undefined {
    const id = this.find(spelling, from);
    this.reprieve(id, spelling, from);
    return id;
  }

  /** The pages that one page's links lead to. */
  idsOf(spellings: readonly string[], from: Provenance): Set<number> {
    const found = this.lastLinks.map(spellings, (spelling) => this.find(spelling, from));
    const ids = new Set<number>();
    found.forEach((id, at) => {
      this.reprieve(id, spellings[at] ?? "", from);
      if (id !== undefined) ids.add(id);
    });
    return ids;
  }

  /** The paths of pages that were too far from home until a shorter way to them was found. */
  takeReprieved(): string[] {
    const paths = this.reprieved;
    this.reprieved = [];
    return paths;
  }

  private find(spelling: string, from: Provenance): number | undefined {
    return this.ids.get(spelling) ?? this.lookUp(spelling, from);
  }

  private reprieve(id: number | undefined, spelling: string, from: Provenance): void {
    if (id === undefined || this.tooFar.size === 0 || isTooFar(from) || !this.tooFar.delete(id)) return;
    sql("UPDATE Page SET depth = ?, hops = ? WHERE id = ?").run(from.depth, from.hops, id);
    this.reprieved.push(normalizePath(spelling));
  }

  private lookUp(spelling: string, from: Provenance): number | undefined {
    if (spelling.length > LONGEST_KEPT) return undefined;
    const path = normalizePath(spelling);
    let id = findPageId(this.siteId, path);
    if (id === undefined) {
      this.overflowed ||= this.room <= 0;
      if (this.room-- <= 0) return undefined;
      id = insertPage(this.siteId, { path, spelling }, from);
      if (isTooFar(from)) this.tooFar.add(id);
    }
    this.ids.set(copyOf(spelling), id);
    return id;
  }
}
