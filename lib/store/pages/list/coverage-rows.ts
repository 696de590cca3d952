// Finding pages by what Search Console says. UrlCoverage has a copy of each page's verdict, so it can count by itself.
import { allOf, type Condition, inFolder, type PageFilter, withVerdict } from "./conditions";
import { BY_STATE, type CoverageTest, type CoverageTests } from "./coverage-tests";

/** The FROM and WHERE clauses for the rows of UrlCoverage whose pages match. `all` must not be empty. */
export function coverageRows(siteId: number, filter: PageFilter, { all, none }: CoverageTests): Condition {
  // Inspected URLs are the fewest, and their index holds what the other tests read.
  const index = all.some((test) => test.index === BY_STATE) ? BY_STATE : all.at(-1)?.index;
  const excluded = none.map(({ text, values }) => ({ text: `NOT (${text})`, values }));
  const { text, values } = allOf(...all, ...excluded, withVerdict(filter.verdicts), inFolder(filter));
  return {
    text: `UrlCoverage INDEXED BY ${index} WHERE siteId = ? AND pageId IS NOT NULL AND ${text}`,
    values: [siteId, ...values],
  };
}

/** The rows of the pages that `none` keeps out, as lists that share no row. */
export function excludedRows(siteId: number, filter: PageFilter, none: CoverageTest[]): Condition[] {
  return none.map((test, at) => coverageRows(siteId, filter, { all: [test], none: none.slice(0, at) }));
}

/** A condition on Page. SQLite reads the rows once, which over many pages is far quicker than a look-up for each. */
export function idIn(operator: "IN" | "NOT IN", { text, values }: Condition): Condition {
  return { text: `+id ${operator} (SELECT pageId FROM ${text})`, values };
}
