import { growingCache } from "../../base/cache";
import { withoutNumbers } from "../../urls/query";
import type { Skeleton } from "../skeleton";

/** A series is tested for an end after this many empty pages in a row: two years of a calendar. */
const EMPTY_PAGES_IN_A_ROW = 24;
const SKELETONS_KEPT = 8;

/** URLs that differ only in their numbers. */
interface Series {
  /** The skeletons seen last, each with whether the series gives it without end, if that is known. */
  skeletons: Map<number, boolean | undefined>;
  emptyInARow: number;
  /** The first and the last of that run. */
  first: string;
  last: string;
  lastSkeleton: number;
}

/** An address far beyond a run of empty pages. If it gives the same page, the series has no end. */
export interface Probe {
  path: string;
  skeleton: number;
}

const NUMBER = /(?<!%[\dA-F]?)\d+/g;

function farBeyond({ first, last }: Series): string {
  const year = /(?<![\d%])(?:19|20)\d\d(?=(?:\d\d){0,2}(?!\d))/;
  // A number that stands alone may only look like a year.
  const isDate = year.test(last) && (last.match(NUMBER)?.join("").length ?? 0) > 4;
  if (isDate) return last.replace(year, (own) => String(Number(own) + 30));
  const before = first.match(NUMBER) ?? [];
  const moving = last.match(NUMBER)?.findIndex((number, at) => number !== before[at]);
  let at = 0;
  return last.replace(NUMBER, (own) => (at++ === moving ? String((Number(own) + 50) * 100) : own));
}

/** Tells when a series has given nothing but empty pages, and would go on doing so. */
export class EmptySeries {
  private readonly series = growingCache<string, Series>(20_000);
  private readonly untested = new Set<Series>();

  /** Returns whether the page may be empty: it says no more than an earlier one of its series. */
  observe(path: string, skeleton: Skeleton | null): boolean {
    const key = withoutNumbers(path);
    if (!skeleton) {
      const known = this.series.get(key);
      if (known) known.emptyInARow = 0;
      return false;
    }
    const { hash, isBlankCalendar } = skeleton;
    const series = this.series.get(key) ?? {
      skeletons: new Map(),
      emptyInARow: 0,
      first: path,
      last: path,
      lastSkeleton: hash,
    };
    this.series.set(key, series);
    const isEmpty = series.skeletons.has(hash) && series.skeletons.get(hash) !== false;
    // A calendar that ends ten years ahead is no better than one that doesn't.
    const isEndless = isBlankCalendar || series.skeletons.get(hash);
    series.skeletons.delete(hash);
    series.skeletons.set(hash, isEndless);
    if (series.skeletons.size > SKELETONS_KEPT) series.skeletons.delete(series.skeletons.keys().next().value);
    series.emptyInARow = isEmpty ? series.emptyInARow + 1 : 0;
    Object.assign(series, { first: isEmpty ? series.first : path, last: path, lastSkeleton: hash });
    return isEmpty;
  }

  /** For an empty page of a series that an earlier crawl found endless. */
  restore(path: string, skeleton: number): void {
    const key = withoutNumbers(path);
    const skeletons = (this.series.get(key)?.skeletons ?? new Map()).set(skeleton, true);
    this.series.set(key, {
      skeletons,
      emptyInARow: EMPTY_PAGES_IN_A_ROW,
      first: path,
      last: path,
      lastSkeleton: skeleton,
    });
  }

  /** For a URL that only empty pages link to. `like` is an empty page of its series, which has no end. */
  decide(path: string): "fetch" | "wait" | { like: string } {
    const series = this.series.get(withoutNumbers(path));
    if (!series || series.emptyInARow < EMPTY_PAGES_IN_A_ROW) return "fetch";
    if (series.skeletons.get(series.lastSkeleton)) return { like: series.last };
    this.untested.add(series);
    return "wait";
  }

  /** Tests the series that URLs wait for. `isSame` fetches a probe, and says whether it has that skeleton. */
  async testWaiting(isSame: (probe: Probe) => Promise<boolean>): Promise<void> {
    for (const series of this.untested) {
      const isEndless = await isSame({ path: farBeyond(series), skeleton: series.lastSkeleton });
      series.skeletons.set(series.lastSkeleton, isEndless);
      if (!isEndless) series.emptyInARow = 0;
    }
    this.untested.clear();
  }
}
