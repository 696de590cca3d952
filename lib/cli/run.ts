import { COMMAND_LINE } from "../activity/record";
import { describeProblem } from "../base/errors";
import { formatCount, plural } from "../base/words";
import { type RunResult, runPipeline } from "../pipeline/run";
import type { Crawl } from "../store/crawl/types";
import { checkData } from "./data-check";
import { describeIncident, incidentsToPrint, type PrintedIncident } from "./incidents";
import { siteNamed } from "./site-argument";
import { print, printJson, readArguments, report } from "./usage";

export const HELP = `Usage: mapwright run SITE [options]

Crawls, publishes, delivers, verifies and submits one site, with its own settings, and needs no server.
SITE is an id, a name or a URL.

  --force      Publish although the safety check holds it, or the site waits for an editor (as a first publication does)
  --quiet      Print nothing when all went well, for cron
  --json       Print the outcome as JSON
  --data DIR   The data folder

Exit codes: 0 done, 1 a step failed, 2 wrong usage, 3 held by the safety check.`;

const OPTIONS = { force: { type: "boolean" }, quiet: { type: "boolean" }, json: { type: "boolean" } } as const;

function publicationLines({ publication }: RunResult): string[] {
  if (publication === "waiting") return ["Publishing waits for an editor. Publish in the dashboard, or use --force."];
  if (publication === "nothing-waits" || publication.outcome === "unchanged") return ["The sitemaps are unchanged."];
  if (publication.outcome === "held") {
    const reasons = publication.holds.map(({ code, message }) => `  ${code}: ${message}`);
    return ["The safety check held the publication, and the old sitemaps stay.", ...reasons];
  }
  const { added, redated, removed } = publication.difference;
  const gone = Object.values(removed).reduce((sum, count) => sum + count, 0);
  const changes = `${formatCount(added)} added, ${formatCount(redated)} lastmod updated, ${formatCount(gone)} removed`;
  return [`Published version ${publication.version}: ${changes}.`];
}

function submissionLines({ submission }: RunResult): string[] {
  if (!submission) return [];
  if (submission.outcome === "no-engines") return ["No search engine is turned on."];
  const engines = submission.engines.map(({ name, sent, problem }) => {
    const outcome = sent > 0 ? `${plural(sent, "URL")} sent.` : "nothing was sent.";
    return `${name}: ${problem ? describeProblem(problem) : outcome}`;
  });
  return submission.problem ? [describeProblem(submission.problem), ...engines] : engines;
}

function describe(result: RunResult, incidents: PrintedIncident[]): string {
  const { crawl, delivery } = result;
  return [
    `Crawled ${plural(crawl.fetched, "URL")}: ${formatCount(crawl.listed)} in sitemap, ${plural(crawl.errors, "error")}.`,
    ...crawl.notes.map(describeProblem),
    ...incidents.map((incident) => `Incident: ${describeIncident(incident)}`),
    ...publicationLines(result),
    ...(delivery.status === "unpublished" ? [] : [`${delivery.summary} ${delivery.next ?? ""}`.trim()]),
    ...submissionLines(result),
  ].join("\n");
}

/** A cached old copy, or an engine that asks for patience, passes by itself and so is no failure. */
function exitCode({ publication, delivery, submission }: RunResult): number {
  if (typeof publication === "object" && publication.outcome === "held") return 3;
  const wrongOnSite = ["failed", "different", "missing"].includes(delivery.status);
  return wrongOnSite || submission?.engines.some(({ refused }) => refused) ? 1 : 0;
}

function asJson(result: RunResult): object {
  const { crawl, publication, delivery, submission = null } = result;
  const { found, fetched, listed, errors, complete, notes } = crawl;
  const waited = { outcome: publication === "waiting" ? "waiting" : "unchanged" };
  return {
    crawl: { found, fetched, listed, errors, complete, notes },
    publication: typeof publication === "object" ? publication : waited,
    delivery: { status: delivery.status, summary: delivery.summary, next: delivery.next, files: delivery.files },
    submission,
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, OPTIONS, ["SITE"]);
  checkData();
  const site = await siteNamed(positionals[0] ?? "");
  const showLine = (text: string): void => {
    if (process.stderr.isTTY && !values.quiet) process.stderr.write(`\r\x1b[K${text}`);
  };
  const result = await runPipeline(site, {
    actor: COMMAND_LINE,
    force: values.force,
    onProgress: ({ fetched, found }: Crawl) => showLine(`Fetched ${formatCount(fetched)} of ${plural(found, "URL")}`),
    onWait: () => values.quiet || report("Waiting for another crawl of this site to end…"),
  }).finally(() => showLine(""));
  const code = exitCode(result);
  // With no server nothing sends alerts, so this output is how anybody hears of an incident.
  const incidents = incidentsToPrint(site.id);
  const needsPerson = code !== 0 || result.publication === "waiting" || incidents.length > 0;
  if (values.json) printJson({ ...asJson(result), incidents });
  else if (needsPerson || !values.quiet) print(describe(result, incidents));
  return code;
}
