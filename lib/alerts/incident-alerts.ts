import { DAY, MINUTE } from "../base/clock";
import { sitePath } from "../base/paths";
import { SUBJECTS } from "../base/subjects";
import { formatCount, shorten } from "../base/words";
import { homePaths } from "../crawl/start/home";
import { publishJob } from "../jobs/kinds";
import { CAUSES, incidentTitle, isFetchedCause } from "../listing/incident-causes";
import { isActive } from "../publish/jobs";
import { appAddress } from "../settings/app-settings";
import type { Site } from "../sites/site";
import type { Alert } from "../store/alerts";
import { includesAny, listIncidentPages } from "../store/monitor/incident-pages";
import { type Incident, incidentsOpenSince } from "../store/monitor/incidents";
import { findPageId } from "../store/pages/pages";
import { heldPublication } from "../store/publish/holds";
import type { Status } from "../store/statuses";
import { displayPath } from "../urls/identity";
import type { Message } from "./formats";

const PAGES_NAMED = 10;
const LONGEST_PART = 120;
/** How long an incident's alert waits for the publication that follows its crawl, to say whether that is held. */
const WAIT_FOR_PUBLICATION = 2 * MINUTE;
/** The holds that lost pages do not explain. */
const OTHER_HOLDS = ["redated", "growth", "origin"];

/** Whether a status's problem is another view of an incident's harm. */
function isSameHarm(site: Site, incident: Incident, { subject, since, observedAt }: Status): boolean {
  if (!isFetchedCause(incident.cause) || Math.abs((since ?? 0) - (incident.openedAt ?? 0)) > DAY) return false;
  // A problem that was seen again after the incident closed is one of its own.
  if (incident.endedAt !== null && (observedAt ?? 0) > incident.endedAt) return false;
  if (subject === "held") return !heldPublication(site.id)?.holds.some(({ code }) => OTHER_HOLDS.includes(code));
  if (subject === "discovery") return incident.cause === "robots";
  if (subject !== "crawl" && subject !== "quick-check") return false;
  // A crawl fails without its home page, whether that is missing or leads off the site.
  const homeIds = homePaths(site).flatMap((path) => findPageId(site.id, path) ?? []);
  const losesHome = ["not-found", "redirect"].includes(incident.cause) && includesAny(incident.id, homeIds);
  return incident.cause === "unreachable" || losesHome;
}

/** Whether a problem that nobody has heard of yet is left to an incident's alert. */
export function isToldAsIncident(site: Site, status: Status): boolean {
  return incidentsOpenSince(site.id, status.observedAt ?? 0).some((incident) => isSameHarm(site, incident, status));
}

/** Whether an incident that nobody has heard of yet must wait, or is left to the alert that said that crawling fails. */
export function isIncidentWithheld(site: Site, incident: Incident, statuses: Status[], alerts: Alert[]): boolean {
  if (Date.now() - (incident.openedAt ?? 0) < WAIT_FOR_PUBLICATION && isActive(site.id, publishJob)) return true;
  const crawl = statuses.find(({ subject, problem }) => subject === "crawl" && problem);
  const wasTold = alerts.some(({ topic, sent }) => topic === "crawl" && Object.keys(sent).length > 0);
  return crawl !== undefined && wasTold && isSameHarm(site, incident, crawl);
}

/** On one line, so that crawled text cannot pass for a line of ours. */
function clipped(text: string): string {
  return shorten(text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " "), LONGEST_PART);
}

function pageLines({ id, state }: Incident): string {
  const isOpen = state === "open";
  const { rows, total } = listIncidentPages(id, { repaired: !isOpen, skip: 0, take: PAGES_NAMED });
  const lines = rows.map(
    ({ path, before, after }) =>
      clipped(displayPath(path)) + (isOpen ? ` (before: ${clipped(before)}; after: ${clipped(after)})` : ""),
  );
  return [...lines, ...(total > rows.length ? [`and ${formatCount(total - rows.length)} more`] : [])].join("\n");
}

function paragraphs(...parts: (string | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** An opening alert also carries the problems that are left to it. */
export function composeIncident(site: Site, incident: Incident, statuses: Status[]): Message {
  const link = appAddress() + sitePath(site.id, `/incidents/${incident.id}`);
  const title = incidentTitle(incident);
  if (incident.state !== "open") {
    const seen =
      incident.cause === "certificate" ? "The site has a new certificate." : "Each page was seen to be repaired.";
    const text = paragraphs(`This no longer applies: ${title}. ${seen}`, pageLines(incident));
    return { subject: `[${site.name}] Incident ended: ${title}`, text, link };
  }
  const related = statuses.filter(
    (status) => status.problem && !status.problem.quiet && isSameHarm(site, incident, status),
  );
  const subject = [`Incident: ${title}`, ...related.map((status) => SUBJECTS[status.subject].raised)].join(". ");
  const text = paragraphs(
    `${title} on ${site.url}\n${CAUSES[incident.cause].remedy} If this is intended, mark it so.`,
    ...related.map(({ problem }) => problem?.message),
    incident.detail,
    pageLines(incident),
  );
  return { subject: `[${site.name}] ${subject}`, text, link };
}
