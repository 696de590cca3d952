import { SECOND } from "../base/clock";
import { describeProblem, type NamedProblem } from "../base/errors";
import { formatBytes, formatCount, plural } from "../base/words";
import { type Reason, VERDICTS } from "../listing/reasons";
import type { UnmatchedPattern } from "../pages/rules/unmatched";
import type { Publication } from "../publish/publish";
import type { Crawl } from "../store/crawl/types";
import type { OmissionNote } from "./generate-omissions";
import { columns, print, printJson, report } from "./usage";

export interface Generated {
  site: string;
  out: string;
  crawl: Crawl;
  publication: Publication;
  listed: number;
  leftOut: Partial<Record<Reason, number>>;
  omissions: OmissionNote[];
  unmatchedExcludes: UnmatchedPattern[];
  /** On a site that is stored with Clean-up off. */
  cleanupWouldRemove: number;
}

const PHASES = {
  start: "Starting",
  sources: "Reading sitemaps and feeds",
  fetch: "Crawling",
  settle: "Judging",
  done: "Done",
};

/** One line that rewrites itself on a terminal; in a log, a line every few seconds. */
export function progressLine(): { show(crawl: Crawl): void; clear(): void } {
  const { isTTY } = process.stderr;
  let next = 0;
  return {
    show({ phase, fetched, found, listed, errors, rate }) {
      if (performance.now() < next) return;
      next = performance.now() + (isTTY ? SECOND / 10 : 5 * SECOND);
      const counts = `${formatCount(fetched)} of ${formatCount(found)} fetched, ${formatCount(listed)} in sitemap`;
      const line = `${PHASES[phase]}: ${counts}, ${plural(errors, "error")}, ${formatCount(rate)} a second`;
      process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    },
    clear() {
      if (isTTY) process.stderr.write("\r\x1b[K");
    },
  };
}

function reasonRows(counts: Partial<Record<Reason, number>>): string[][] {
  return (Object.entries(counts) as [Reason, number][])
    .sort(([, one], [, other]) => other - one)
    .map(([reason, count]) => ["", formatCount(count), reason, VERDICTS[reason].sentence]);
}

const total = (counts: Partial<Record<Reason, number>>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

function printSummary({ site, out, publication, listed, leftOut }: Generated): void {
  const { outcome, version, difference, files } = publication;
  print(`${site}: ${plural(listed, "URL")} in sitemap, ${formatCount(total(leftOut))} not.`);
  if (total(leftOut) > 0) print(columns(reasonRows(leftOut)));
  if (outcome === "held") return;
  const changes = `${formatCount(difference.added)} added, ${formatCount(total(difference.removed))} removed, ${formatCount(difference.redated)} lastmod updated`;
  print(
    outcome === "published"
      ? `Published version ${version}: ${changes}.`
      : `Nothing has changed since version ${version}.`,
  );
  print(`In ${out}:\n${columns(files.map(({ name, bytes }) => ["", name, formatBytes(bytes)]))}`);
}

export function printResult(result: Generated, json: boolean): void {
  const { out, crawl, publication, listed } = result;
  for (const note of crawl.notes) {
    const pattern = note.pattern ? ` Pattern: ${note.pattern}` : "";
    report(`Note: ${describeProblem(note)}${pattern}${note.hosts?.length ? ` Hosts: ${note.hosts.join(", ")}` : ""}`);
  }
  for (const note of result.omissions) report(`Note: ${describeProblem(note)}`);
  for (const unmatched of result.unmatchedExcludes) report(`Warning (--exclude): ${describeProblem(unmatched)}`);
  if (result.cleanupWouldRemove > 0) {
    const share = `${formatCount(result.cleanupWouldRemove)} of the ${plural(listed, "URL")} in the sitemap`;
    report(`Note: Clean-up is off for this site. --cleanup would exclude ${share}, as views or tools.`);
  }
  if (json) printObject(result);
  else printSummary(result);
  if (publication.outcome !== "held") return;
  for (const { code, message } of publication.holds) report(`Held (${code}): ${message}`);
  const next = listed === 0 ? "An empty sitemap is never published." : "If this is right, run again with --force.";
  report(`${out} is untouched. ${next}`);
}

function printObject({
  site,
  out,
  crawl,
  publication,
  listed,
  leftOut,
  omissions,
  unmatchedExcludes,
  cleanupWouldRemove,
}: Generated): void {
  const { outcome, version, difference, files, holds } = publication;
  const { fetched, complete, cutShortBy, notes } = crawl;
  printJson({
    outcome,
    site,
    out,
    version,
    listed,
    leftOut,
    omissions,
    unmatchedExcludes,
    cleanupWouldRemove,
    changes: difference,
    holds,
    crawl: { fetched, complete, cutShortBy, notes },
    files: outcome === "held" ? [] : files.map(({ name, kind, bytes, count }) => ({ name, kind, bytes, count })),
  });
}

export function printFailure({ kind, message, remedy }: NamedProblem): void {
  printJson({ outcome: "failed", problem: { kind, message, remedy } });
}
