import { DAY } from "../../../base/clock";

/** What Search Console says of the pages to find. */
export interface CoverageFilter {
  google?: "indexed" | "not-indexed" | "dropped" | "inspected" | "not-inspected";
  /** Google's own words. */
  googleReason?: string;
  googleCrawl?: "week" | "month" | "older" | "never";
  googleCanonical?: "same" | "other";
  clicks?: "some" | "none";
}

/** A condition on UrlCoverage, and a partial index that holds all the rows that meet it. */
export interface CoverageTest {
  text: string;
  values: (string | number)[];
  index: string;
}

/** A page matches if it has a row that meets all of `all`, and no row that meets any of `none`. */
export interface CoverageTests {
  all: CoverageTest[];
  none: CoverageTest[];
}

export const BY_STATE = "coverage_by_state";

function ofInspected(text: string, ...values: CoverageTest["values"]): CoverageTest {
  return { text: `state IS NOT NULL AND ${text}`, values, index: BY_STATE };
}

const INSPECTED = ofInspected("1");
const CLICKED = { text: "clicks > 0", values: [], index: "coverage_by_clicks" };

/** Each sort's column, and which rows have a value in it. The other pages sort before those. */
export const COVERAGE_SORTS = {
  google: { column: "state", hasValue: INSPECTED },
  googleCrawl: {
    column: "crawledAt",
    hasValue: { text: "crawledAt IS NOT NULL", values: [], index: "coverage_by_crawl" },
  },
  googleCanonical: {
    column: "canonical",
    hasValue: { text: "otherCanonical", values: [], index: "coverage_by_canonical" },
  },
  clicks: { column: "clicks", hasValue: CLICKED },
  impressions: {
    column: "impressions",
    hasValue: { text: "impressions > 0", values: [], index: "coverage_by_impressions" },
  },
} satisfies Record<string, { column: string; hasValue: CoverageTest }>;

export type CoverageSort = keyof typeof COVERAGE_SORTS;

function verdictTest(google: CoverageFilter["google"]): CoverageTest | undefined {
  if (google === undefined || google === "not-inspected") return undefined;
  if (google === "dropped") return ofInspected("state = 'not-indexed' AND droppedAt IS NOT NULL");
  return google === "inspected" ? INSPECTED : ofInspected("state = ?", google);
}

function crawlTest(when: NonNullable<CoverageFilter["googleCrawl"]>): CoverageTest {
  if (when === "never") return ofInspected("crawledAt IS NULL");
  const since = Date.now() - (when === "week" ? 7 : 30) * DAY;
  return ofInspected(when === "older" ? "crawledAt < ?" : "crawledAt >= ?", since);
}

export function coverageTests({
  google,
  googleReason,
  googleCrawl,
  googleCanonical,
  clicks,
}: CoverageFilter): CoverageTests {
  const all = [
    verdictTest(google),
    googleReason !== undefined && ofInspected("reason = ?", googleReason),
    googleCrawl && crawlTest(googleCrawl),
    googleCanonical &&
      ofInspected(googleCanonical === "other" ? "otherCanonical" : "NOT otherCanonical AND canonical IS NOT NULL"),
    clicks === "some" && CLICKED,
  ];
  const none = [google === "not-inspected" && INSPECTED, clicks === "none" && CLICKED];
  const present = (tests: (CoverageTest | false | undefined)[]): CoverageTest[] => tests.flatMap((test) => test || []);
  return { all: present(all), none: present(none) };
}
