import { LIMITS } from "../../base/limits";
import { formatCount } from "../../base/words";
import { displayPath } from "../../urls/identity";

export interface Trap {
  cause: string;
  /** A pattern that covers the series. */
  pattern?: string;
  /** It holds even for a page that the site's sitemap names. */
  absolute?: true;
}

interface Candidate {
  path: string;
  depth: number;
  hops: number;
}

const MOST_SERIES = 20_000;
const HASHES_A_SERIES = 50;

function repeatedSegment(pathname: string): Trap | undefined {
  const segments = pathname.split("/");
  if (segments.length <= LIMITS.segmentRepeats + 1) return undefined;
  const places = new Map<string, number[]>();
  for (const [i, segment] of segments.entries()) {
    // The empty ones at either end are just the first and the final slash.
    if (segment === "" && (i === 0 || i === segments.length - 1)) continue;
    const seen = [...(places.get(segment) ?? []), i];
    places.set(segment, seen);
    if (seen.length > LIMITS.segmentRepeats) {
      const cause = `“${displayPath(segment)}/” is repeated more than ${LIMITS.segmentRepeats} times in the path.`;
      return { cause, pattern: `*/${segment}/${seen[1] === (seen[0] ?? 0) + 1 ? "" : "*/"}${segment}/*` };
    }
  }
  return undefined;
}

/** A path and the names of its parameters, as a pattern: `/shop?size=*&sort=*`. */
function seriesOf(path: string): { key: string; pattern: string } | undefined {
  const mark = path.indexOf("?");
  if (mark < 0) return undefined;
  const names = path
    .slice(mark + 1)
    .split("&")
    .map((parameter) => (parameter.includes("=") ? parameter.slice(0, parameter.indexOf("=") + 1) : ""));
  const distinct = [...new Set(names)];
  const start = path.slice(0, mark + 1);
  return {
    key: start + distinct.toSorted().join(),
    pattern: `${start}${distinct.map((name) => `${name}*`).join("&")}`,
  };
}

export function isTooDeep({ depth, hops }: Omit<Candidate, "path">): boolean {
  return depth > LIMITS.clicksFromHome || hops > LIMITS.redirects;
}

/** Tells which URLs belong to an endless series, from their shape and from what their like turned out to be. */
export class Traps {
  private readonly series = new Map<string, { unlistable: number; hashes: Set<number> }>();

  constructor(private readonly originLength: number) {}

  find({ path, depth, hops }: Candidate): Trap | undefined {
    const pathname = path.split("?", 1)[0] ?? "";
    if (this.originLength + path.length > LIMITS.urlLength) {
      return { cause: `The URL is longer than ${formatCount(LIMITS.urlLength)} characters.`, absolute: true };
    }
    if (hops > LIMITS.redirects) return { cause: `It lies behind more than ${LIMITS.redirects} redirects in a row.` };
    if (depth > LIMITS.clicksFromHome) {
      const cause = `It is more than ${formatCount(LIMITS.clicksFromHome)} clicks from the home page.`;
      return { cause, pattern: /\d/.test(path) ? path.replace(/\d(?:[\d/-]*\d)?/g, "*") : undefined };
    }
    const series = seriesOf(path);
    if (series && (this.series.get(series.key)?.unlistable ?? 0) >= LIMITS.unlistableVariants) {
      const cause = `${LIMITS.unlistableVariants} variants of ${displayPath(pathname)} in a row could not be listed.`;
      return { cause, pattern: series.pattern };
    }
    return repeatedSegment(pathname);
  }

  observe(path: string, listable: boolean, contentHash: number | null | undefined): void {
    const key = seriesOf(path)?.key;
    if (key === undefined) return;
    const series = this.series.get(key) ?? { unlistable: 0, hashes: new Set<number>() };
    // Set anew, so that the first key is always the one longest unused.
    this.series.delete(key);
    this.series.set(key, series);
    if (this.series.size > MOST_SERIES) this.series.delete(this.series.keys().next().value ?? "");
    const isCopy = typeof contentHash === "number" && series.hashes.has(contentHash);
    series.unlistable = listable && !isCopy ? 0 : series.unlistable + 1;
    if (typeof contentHash === "number" && series.hashes.size < HASHES_A_SERIES) series.hashes.add(contentHash);
  }
}
