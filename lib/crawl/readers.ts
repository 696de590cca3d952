import { LIMITS } from "../base/limits";
import { sql, write } from "../db/sql";
import { READER_VERSION } from "../extract/page";
import type { ReadOptions } from "../extract/types";
import type { InspectionTask } from "../inspect/types";
import { countPages } from "../pages/add";
import type { Site } from "../sites/site";
import type { KnownPage } from "./frontier";
import { readOptions } from "./visitor";

/** Everything that decides what is read from a response. A page read any other way is fetched in full. */
interface ReaderSpec {
  version: number;
  read: ReadOptions;
  publicUrl: string;
  pageTypes: string[];
}

/** The part of it that decides a page's blocks. */
function blockRules({ read, publicUrl }: ReaderSpec): string {
  return JSON.stringify([read.selectors, read.dropParameters, publicUrl]);
}

/** The way a site's pages are read now, beside the ways in which they were read before. */
export class Readers {
  private readonly earlier = new Map<number, ReaderSpec>();
  private pagesWithText: number;

  private constructor(
    readonly currentId: number,
    private readonly current: ReaderSpec,
    siteId: number,
  ) {
    this.pagesWithText = countPages(siteId) > LIMITS.pagesWithText ? LIMITS.pagesWithText : 0;
  }

  static async open(site: Site): Promise<Readers> {
    const { general, listing } = site.settings;
    const spec = {
      version: READER_VERSION,
      read: readOptions(site),
      publicUrl: general.publicUrl,
      pageTypes: listing.pageTypes,
    };
    const upsert = sql<number>(
      "INSERT INTO Reader (spec) VALUES (?) ON CONFLICT DO UPDATE SET spec = spec RETURNING id",
    );
    const id = await write(() => upsert.pluck().get(JSON.stringify(spec)));
    return new Readers(id ?? 0, spec, site.id);
  }

  /** Whether blocks from that reader can be compared with today's. */
  isComparable(readerId: number | null): boolean {
    if (readerId === this.currentId) return true;
    const spec = this.specOf(readerId);
    return spec?.version === this.current.version && blockRules(spec) === blockRules(this.current);
  }

  taskFor(page: Pick<KnownPage, "path" | "spelling"> & Partial<KnownPage>): InspectionTask {
    const { path, spelling, readerId = null, contentHash = null } = page;
    // A page that was read before may turn out to have changed, and then its text is kept on a site of any size.
    const keepText = contentHash !== null || this.pagesWithText++ < LIMITS.pagesWithText;
    if (readerId === this.currentId)
      return { path, spelling, keepText, etag: page.etag, lastModified: page.lastModified };
    const former = this.isComparable(readerId) ? undefined : this.specOf(readerId);
    return { path, spelling, keepText, formerRead: former?.version === this.current.version ? former.read : undefined };
  }

  private specOf(id: number | null): ReaderSpec | undefined {
    if (id !== null && !this.earlier.has(id)) {
      this.earlier.set(id, JSON.parse(sql<string>("SELECT spec FROM Reader WHERE id = ?").pluck().get(id) ?? "null"));
    }
    return id === null ? undefined : this.earlier.get(id);
  }
}
