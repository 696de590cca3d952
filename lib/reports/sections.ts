// The report's sentences. They are for a client, who knows the site and nothing of Mapwright.
import { DAY, HOUR, MINUTE } from "../base/clock";
import { formatCount, plural, shorten } from "../base/words";
import { percentIndexed } from "../coverage/overview";
import type { Cause } from "../listing/incident-causes";
import type { CoverageDay } from "../store/coverage/days";
import type { ChangedPages } from "../store/reports/changed-pages";
import type { EngineTotals, PastIncident } from "../store/reports/totals";
import type { EngineKind } from "../submit/engines/kinds";
import { displayPath } from "../urls/identity";
import type { Facts } from "./facts";

export type Block =
  | { kind: "text" | "note"; text: string }
  | { kind: "list"; label: string; items: { text: string; detail?: string }[] }
  | { kind: "table"; columns: string[]; rows: { cells: string[]; stressed: boolean }[] }
  /** It repeats a figure that the text gives. */
  | { kind: "bar"; percent: number };

export interface Section {
  heading: string;
  blocks: Block[];
}

/** Write a time in the report's zone. */
export type Dates = Record<"day" | "moment", (time: number) => string>;

const INCIDENTS_SHOWN = 20;
const LONGEST_NAME = 90;

const WHAT_HAPPENED: Record<Exclude<Cause, "certificate">, string> = {
  noindex: "told search engines to stay away (noindex)",
  robots: "became closed to search engines (robots.txt)",
  "not-canonical": "pointed search engines to another page (canonical)",
  redirect: "began to send visitors elsewhere (redirect)",
  "not-found": "could not be found",
  "soft-404": "showed “not found” in place of content",
  unreachable: "failed to load",
  deindexed: "dropped out of Google's index",
};

/** Hubs and ping addresses are no search engines, and mean nothing to a client. */
const ENGINE_NAMES: Partial<Record<EngineKind, string>> = {
  google: "Google",
  bing: "Bing",
  yandex: "Yandex",
  indexnow: "IndexNow, which informs Bing and other search engines,",
};

type Sentence = string | false | undefined;

const join = (sentences: Sentence[]): string => sentences.filter(Boolean).join(" ");
const text = (...sentences: Sentence[]): Block => ({ kind: "text", text: join(sentences) });
const note = (...sentences: Sentence[]): Block => ({ kind: "note", text: join(sentences) });
const howOften = (count: number, lastDay: string): string =>
  count === 1
    ? `once in this month, on ${lastDay}`
    : `${formatCount(count)} times in this month, most recently on ${lastDay}`;

/** On one line, so that crawled text cannot pass for a line of ours. */
function clipped(crawled: string): string {
  return shorten(crawled.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim(), LONGEST_NAME);
}

function duration(length: number): string {
  if (length < MINUTE) return "under a minute";
  if (length < 2 * HOUR) return plural(Math.round(length / MINUTE), "minute");
  return length < 2 * DAY ? plural(Math.round(length / HOUR), "hour") : plural(Math.round(length / DAY), "day");
}

function pageList(adjective: string, { count, named }: ChangedPages, { titles = true } = {}): Block[] {
  if (count === 0) return [];
  const label = plural(count, `${adjective} page`) + (named.length > 0 && named.length < count ? ", among them" : "");
  const items = named.map((page) => {
    const [path, title] = [clipped(displayPath(page.path)), titles && clipped(page.title)];
    return title ? { text: title, detail: path } : { text: path };
  });
  return [{ kind: "list", label, items }];
}

export function changesSection({ crawls, pages, running }: Facts, { day }: Dates): Section {
  const heading = "What changed";
  const { count, firstAt, lastAt } = crawls;
  const first = firstAt !== undefined && `The site was first read on ${day(firstAt)}.`;
  if (!pages) {
    const unread = `The site ${running ? "has not been" : "was not"} read through in this month, so its changes are not known.`;
    return { heading, blocks: [first ? text(first, "Changes show from the second reading on.") : text(unread)] };
  }
  const lists = [
    ...pageList("new", pages.new),
    ...pageList("updated", pages.updated),
    // By now its title may be that of the site's error page.
    ...pageList("removed", pages.removed, { titles: false }),
  ];
  const basis = note(
    lastAt === null
      ? "Only some of its pages were checked in this month, so more may have changed."
      : `The site was read ${howOften(count, day(lastAt))}.`,
    firstAt !== undefined && `Changes count from its first reading, on ${day(firstAt)}.`,
    pages.removed.count > 0 && "A removed page has gone, has moved or is no longer offered to search engines.",
  );
  const none = lists.length === 0 ? [text("No page was found to be new, updated or removed.")] : [];
  return { heading, blocks: [...lists, ...none, basis] };
}

function whatHappened({ cause, pages }: PastIncident): string {
  if (cause === "certificate") return "The site's security certificate was about to expire";
  return `${plural(pages, "page")} ${WHAT_HAPPENED[cause]}`;
}

function outcome({ state, openedAt, endedAt }: PastIncident, { asOf, running }: Facts, { day, moment }: Dates): string {
  if (endedAt === null) return `Still open${running ? "" : " at the month's end"}, after ${duration(asOf - openedAt)}`;
  if (state === "intended") return `Confirmed as intended on ${day(endedAt)}`;
  return `Repaired by ${moment(endedAt)}, after ${duration(endedAt - openedAt)}`;
}

export function incidentsSection(facts: Facts, dates: Dates): Section {
  const heading = "What broke, and what was repaired";
  const { incidents, monitoredFrom, running } = facts;
  if (!incidents) return { heading, blocks: [text("There is no record of a full check for problems in this month.")] };
  const began = monitoredFrom !== undefined && `Checks for problems began on ${dates.day(monitoredFrom)}.`;
  if (incidents.length === 0) {
    return {
      heading,
      blocks: [text("No incident was found, such as pages failing or closing to search engines.", began)],
    };
  }
  const open = incidents.filter(({ state }) => state === "open");
  const repaired = incidents.filter(({ state }) => state === "ended").length;
  const intended = incidents.length - open.length - repaired;
  const summary = text(
    `The site had ${plural(incidents.length, "incident")}.`,
    repaired > 0 && `${plural(repaired, "was", "were")} repaired.`,
    intended > 0 && `${plural(intended, "was", "were")} intended.`,
    open.length > 0 && running && `${plural(open.length, "is", "are")} still open.`,
    open.length > 0 && !running && `${plural(open.length, "was", "were")} still open at the month's end.`,
  );
  const rows = [...open, ...incidents.filter(({ state }) => state !== "open")]
    .slice(0, INCIDENTS_SHOWN)
    .map((incident) => ({
      cells: [whatHappened(incident), dates.moment(incident.openedAt), outcome(incident, facts, dates)],
      stressed: incident.state === "open",
    }));
  const basis = note(
    incidents.length > rows.length && `The first ${rows.length} are shown.`,
    "Times are those of the checks that saw the problem and its repair.",
    began,
  );
  return { heading, blocks: [summary, { kind: "table", columns: ["What happened", "Found", "Outcome"], rows }, basis] };
}

/** One of Search Console's days, which is the same in every zone. */
const googleDay = ({ day }: CoverageDay): string =>
  new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

function coverageChange(percent: number, earlier: CoverageDay | undefined): string {
  if (!earlier) return "There is no earlier figure to compare it with.";
  const before = percentIndexed(earlier) ?? 0;
  const then = `${before}% of ${plural(earlier.indexed + earlier.notIndexed, "page")} on ${googleDay(earlier)}`;
  if (percent === before) return `That is unchanged from ${then}.`;
  return `That is ${percent > before ? "up" : "down"} ${plural(Math.abs(percent - before), "point")} from ${then}.`;
}

export function coverageSection({ coverage: { connected, last, earlier }, running }: Facts): Section {
  const heading = "Coverage in Google";
  const percent = last && percentIndexed(last);
  if (!last || percent === undefined) {
    const why = connected
      ? `There are no figures from Google Search Console for this month${running ? " yet" : ""},`
      : "Google Search Console is not connected for this site,";
    return { heading, blocks: [text(why, "so it is not known how many of its pages Google has indexed.")] };
  }
  const inspected = last.indexed + last.notIndexed;
  const basis =
    inspected < last.listed
      ? `Google had reported on ${formatCount(inspected)} of the ${plural(last.listed, "page")} in the sitemap. The rest are not known.`
      : "Google had reported on every page in the sitemap.";
  const share = `On ${googleDay(last)}, ${percent}% were indexed: ${formatCount(last.indexed)} of ${plural(inspected, "page")}.`;
  return {
    heading,
    blocks: [
      text(share, coverageChange(percent, earlier)),
      { kind: "bar", percent },
      note("An indexed page can appear in Google's results.", basis, "Source: Google Search Console."),
    ],
  };
}

function received({ kind, pages, files }: EngineTotals<EngineKind>): Sentence {
  const what = [pages > 0 && plural(pages, "page notice"), files > 0 && plural(files, "sitemap notice")];
  return ENGINE_NAMES[kind] && `${ENGINE_NAMES[kind]} received ${what.filter(Boolean).join(" and ")}.`;
}

export function sitemapSection({ publications: { count, lastAt, isUnseen }, engines }: Facts, { day }: Dates): Section {
  const notices = engines.map(received).filter(Boolean);
  return {
    heading: "Sitemap and search engines",
    blocks: [
      text(
        lastAt === null
          ? "No update of the sitemap is on record for this month."
          : `The sitemap was updated ${howOften(count, day(lastAt))}.`,
        lastAt !== null && isUnseen && "That update has not been confirmed as live on the site.",
        ...notices,
      ),
      note(
        "A sitemap lists the site's pages for search engines.",
        notices.length > 0 && "A notice tells an engine of a change. The engine decides what to index.",
      ),
    ],
  };
}
