import { LIMITS } from "../../base/limits";
import { READER_VERSION } from "../../extract/page";
import type { ReadOptions } from "../../extract/types";
import { type InspectionTask, RENDERER_VERSION } from "../../inspect/types";
import type { Site } from "../../sites/site";
import type { KnownPage } from "../../store/crawl/frontier";
import {
  discardReadings,
  findProfile,
  profilesWithCredentials,
  registerProfile,
} from "../../store/crawl/read-profiles";
import { countPages } from "../../store/pages/pages";
import { compilePatterns, type Matcher } from "../../urls/patterns";
import { type CredentialLevel, exceeds } from "./credentials";
import { readOptions } from "./site-client";

/** Everything that decides what is read from a response. A page last read any other way is fetched in full. */
interface ProfileSpec {
  version: number;
  /** For a rendered page, the other hosts that it may load from. */
  rendering: string[] | null;
  renderer?: number;
  read: ReadOptions;
  publicUrl: string;
  pageTypes: string[];
  /** Absent when none were sent. */
  credentials?: CredentialLevel;
}

interface ReadProfile extends ProfileSpec {
  id: number;
}

/** The same markup goes through the same code, so a response can be read again as the other would have read it. */
function sameEngine(one: ProfileSpec, other: ProfileSpec): boolean {
  return (
    one.version === other.version &&
    one.renderer === other.renderer &&
    one.credentials === other.credentials &&
    JSON.stringify(one.rendering) === JSON.stringify(other.rendering)
  );
}

function blockRules({ read, publicUrl }: ProfileSpec): string {
  return JSON.stringify([read.selectors, read.dropParameters, publicUrl]);
}

async function register(spec: ProfileSpec): Promise<ReadProfile> {
  return { ...spec, id: await registerProfile(spec) };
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
export class ReadProfiles {
  private readonly earlier = new Map<number, ProfileSpec | null>();

  private constructor(
    private readonly plain: ReadProfile,
    private readonly rendered: ReadProfile,
    private readonly isRendered: Matcher,
    /** How many more pages' text is kept at first sight. */
    private roomForText: number,
  ) {}

  static async open(site: Site, level: CredentialLevel): Promise<ReadProfiles> {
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
      crawl.render === "off"
        ? plain
        : await register({ ...spec, rendering: crawl.renderHosts, renderer: RENDERER_VERSION, credentials });
    const roomForText = countPages(site.id) > LIMITS.pagesWithText ? 0 : LIMITS.pagesWithText;
    return new ReadProfiles(plain, rendered, renderedPaths(site), roomForText);
  }

  idFor(path: string): number {
    return this.profileFor(path).id;
  }

  /** Whether a page's blocks from that profile can be compared with today's. */
  isComparable(path: string, readProfileId: number | null): boolean {
    const current = this.profileFor(path);
    if (readProfileId === current.id) return true;
    const former = this.specOf(readProfileId);
    return former !== null && sameEngine(former, current) && blockRules(former) === blockRules(current);
  }

  /** Whether that profile had credentials that are no longer sent. */
  hadMoreAccess(readProfileId: number | null): boolean {
    return exceeds(this.specOf(readProfileId)?.credentials ?? "none", this.plain.credentials ?? "none");
  }

  taskFor(page: Pick<KnownPage, "path" | "spelling"> & Partial<KnownPage>): InspectionTask {
    const { path, spelling, etag, lastModified, readProfileId = null, contentHash = null } = page;
    const current = this.profileFor(path);
    // A page that was read before may turn out to have changed, and then its text is kept on a site of any size.
    const keepText = contentHash !== null || this.roomForText-- > 0;
    const render = current.rendering !== null;
    // An unchanged shell says nothing of what its scripts would fetch.
    if (readProfileId === current.id && page.status !== null)
      return render ? { path, spelling, keepText, render } : { path, spelling, keepText, etag, lastModified };
    const former = this.isComparable(path, readProfileId) ? null : this.specOf(readProfileId);
    return {
      path,
      spelling,
      keepText,
      render,
      formerRead: former && sameEngine(former, current) ? former.read : undefined,
    };
  }

  private profileFor(path: string): ReadProfile {
    return this.isRendered(path) ? this.rendered : this.plain;
  }

  private specOf(id: number | null): ProfileSpec | null {
    if (id === null) return null;
    if (!this.earlier.has(id)) this.earlier.set(id, findProfile<ProfileSpec>(id));
    return this.earlier.get(id) ?? null;
  }
}
