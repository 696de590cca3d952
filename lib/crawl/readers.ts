import { LIMITS } from "../base/limits";
import { READER_VERSION } from "../extract/page";
import type { ReadOptions } from "../extract/types";
import type { InspectionTask } from "../inspect/types";
import type { Site } from "../sites/site";
import { discardReadings, profilesWithCredentials } from "../store/crawl/read-profiles";
import { sql } from "../store/database/sql";
import { countPages } from "../store/pages/pages";
import { write } from "../store/transaction";
import { compilePatterns, type Matcher } from "../urls/patterns";
import { type CredentialLevel, exceeds } from "./credentials";
import type { KnownPage } from "./frontier";
import { readOptions } from "./visitor";

/** Everything that decides what is read from a response. A page last read any other way is fetched in full. */
interface ReaderSpec {
  version: number;
  /** For a rendered page, the other hosts that it may load from. */
  rendering: string[] | null;
  read: ReadOptions;
  publicUrl: string;
  pageTypes: string[];
  /** Absent when none were sent. */
  credentials?: CredentialLevel;
}

interface Reader extends ReaderSpec {
  id: number;
}

/** The same markup goes through the same code, so a response can be read again as the other would have read it. */
function sameEngine(one: ReaderSpec, other: ReaderSpec): boolean {
  return (
    one.version === other.version &&
    one.credentials === other.credentials &&
    JSON.stringify(one.rendering) === JSON.stringify(other.rendering)
  );
}

function blockRules({ read, publicUrl }: ReaderSpec): string {
  return JSON.stringify([read.selectors, read.dropParameters, publicUrl]);
}

async function register(spec: ReaderSpec): Promise<Reader> {
  const upsert = sql<number>("INSERT INTO Reader (spec) VALUES (?) ON CONFLICT DO UPDATE SET spec = spec RETURNING id");
  return { ...spec, id: (await write(() => upsert.pluck().get(JSON.stringify(spec)))) ?? 0 };
}

export function renderedPaths({ settings: { crawl } }: Site): Matcher {
  return compilePatterns({ off: [], on: ["*"], patterns: crawl.renderPatterns }[crawl.render]);
}

/** What was read with more credentials than are sent now may be for members only, and no longer counts as seen. */
export function discardPrivateReadings(site: Site, level: CredentialLevel): Promise<void> {
  const profiles = profilesWithCredentials<CredentialLevel>().filter(({ credentials }) => exceeds(credentials, level));
  return discardReadings(
    site.id,
    profiles.map(({ id }) => id),
  );
}

/** The ways in which a site's pages are read now, beside those in which they were read before. */
export class Readers {
  private readonly earlier = new Map<number, ReaderSpec | null>();

  private constructor(
    private readonly plain: Reader,
    private readonly rendered: Reader,
    private readonly isRendered: Matcher,
    /** How many more pages' text is kept at first sight. */
    private roomForText: number,
  ) {}

  static async open(site: Site, level: CredentialLevel): Promise<Readers> {
    const { general, listing, crawl } = site.settings;
    const spec = {
      version: READER_VERSION,
      read: readOptions(site),
      publicUrl: general.publicUrl,
      pageTypes: listing.pageTypes,
    };
    const credentials = level === "none" ? undefined : level;
    const plain = await register({ ...spec, rendering: null, credentials });
    const rendered =
      crawl.render === "off" ? plain : await register({ ...spec, rendering: crawl.renderHosts, credentials });
    const roomForText = countPages(site.id) > LIMITS.pagesWithText ? 0 : LIMITS.pagesWithText;
    return new Readers(plain, rendered, renderedPaths(site), roomForText);
  }

  idFor(path: string): number {
    return this.readerFor(path).id;
  }

  /** Whether a page's blocks from that reader can be compared with today's. */
  isComparable(path: string, readerId: number | null): boolean {
    const current = this.readerFor(path);
    if (readerId === current.id) return true;
    const former = this.specOf(readerId);
    return former !== null && sameEngine(former, current) && blockRules(former) === blockRules(current);
  }

  /** Whether that reader had credentials that are no longer sent. */
  hadMoreAccess(readerId: number | null): boolean {
    return exceeds(this.specOf(readerId)?.credentials ?? "none", this.plain.credentials ?? "none");
  }

  taskFor(page: Pick<KnownPage, "path" | "spelling"> & Partial<KnownPage>): InspectionTask {
    const { path, spelling, etag, lastModified, readerId = null, contentHash = null } = page;
    const current = this.readerFor(path);
    // A page that was read before may turn out to have changed, and then its text is kept on a site of any size.
    const keepText = contentHash !== null || this.roomForText-- > 0;
    const render = current.rendering !== null;
    // An unchanged shell says nothing of what its scripts would fetch.
    if (readerId === current.id && page.status !== null)
      return render ? { path, spelling, keepText, render } : { path, spelling, keepText, etag, lastModified };
    const former = this.isComparable(path, readerId) ? null : this.specOf(readerId);
    return {
      path,
      spelling,
      keepText,
      render,
      formerRead: former && sameEngine(former, current) ? former.read : undefined,
    };
  }

  private readerFor(path: string): Reader {
    return this.isRendered(path) ? this.rendered : this.plain;
  }

  private specOf(id: number | null): ReaderSpec | null {
    if (id === null) return null;
    if (!this.earlier.has(id)) {
      this.earlier.set(id, JSON.parse(sql<string>("SELECT spec FROM Reader WHERE id = ?").pluck().get(id) ?? "null"));
    }
    return this.earlier.get(id) ?? null;
  }
}
