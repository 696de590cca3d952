import { SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { formatBytes } from "../../base/words";
import { decodeDocument } from "../../extract/html/charset";
import type { HttpResponse } from "../../http/client";
import { declaredType } from "../../inspect/read-answer";
import { HTML_TYPES, ROBOTS_TOKEN } from "../../listing/verdict";
import { hasDirectives, type Robots, robotsAccess } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { robotsRefusalsInARow } from "../../store/crawl/crawls";
import type { Crawl, CrawlNote } from "../../store/crawl/types";
import { originAliases } from "../../urls/scope";
import type { SiteClient } from "../client/site-client";
import { addNote } from "../notes";

const MOST_REDIRECTS = 5;
/** The last good rules are given up at this many full crawls in a row that are refused robots.txt. */
const REFUSALS_TO_DROP = 3;
/** A site that asks for a longer pause before a crawl has begun is down, and the crawl fails instead of waiting. */
export const LONGEST_WAIT_TO_START = 30 * SECOND;

/** The file's text, empty if the site has none; or what the site answered in its place. */
type RobotsAnswer = { text: string } | { refusal: string };

function textOf({ body, truncated }: HttpResponse, notes: CrawlNote[]): string {
  const text = decodeDocument(body);
  if (!truncated) return text;
  const message = `robots.txt is larger than ${formatBytes(LIMITS.robotsBytes)}, and the rest is ignored, as Google does.`;
  addNote(notes, { kind: "large-robots", message, remedy: "Shorten it, for example with wildcards." });
  // Half a rule would forbid more than the whole one.
  return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
}

/** A robots.txt that fails forbids the crawl (RFC 9309 §2.3.1.4), so this throws. */
export async function downloadRobots(client: SiteClient, notes: CrawlNote[]): Promise<RobotsAnswer> {
  const url = `${client.site.scope.origin}/robots.txt`;
  const answer = await client.download({ url, maxBytes: LIMITS.robotsBytes }, MOST_REDIRECTS, LONGEST_WAIT_TO_START);
  if (answer.kind === "failure") {
    const { problem, status } = answer;
    if (problem.kind === "too-many-redirects") return { refusal: "redirects without end" };
    if (status && robotsAccess(status) !== "disallow-all") return { refusal: `HTTP ${status} instead of its rules` };
    const remedy = `Nothing may be crawled until it can be read. ${problem.remedy}`;
    throw new AppError(problem.kind, { ...problem, message: `${url} could not be read. ${problem.message}`, remedy });
  }
  const text = robotsAccess(answer.status) === "obey-file" ? textOf(answer, notes) : undefined;
  if (text !== undefined && hasDirectives(text)) return { text };
  if (!new URL(answer.url).pathname.endsWith("/robots.txt")) return { refusal: `a redirect to ${answer.url}` };
  if (answer.status === 404 || answer.status === 410) return { text: "" };
  if (text === undefined) return { refusal: `HTTP ${answer.status}` };
  const isEmptyFile =
    text.replace(/#.*/g, "").trim() === "" && !HTML_TYPES.includes(declaredType(answer.headers) ?? "");
  return isEmptyFile ? { text } : { refusal: "a page that holds no rules" };
}

/** The robots.txt that a crawl obeys. A firewall or a maintenance page in its place does not lift its rules at once. */
export async function fetchRobots(client: SiteClient, crawl: Crawl): Promise<string> {
  const { id, robotsTxt: lastGood } = client.site;
  const answer = await downloadRobots(client, crawl.notes);
  crawl.progress.certificate = client.certificate;
  crawl.progress.robotsRefused = undefined;
  if ("text" in answer) return answer.text;
  crawl.progress.robotsRefused = true;
  if (!hasDirectives(lastGood)) return "";
  const dropped = crawl.kind === "full" && robotsRefusalsInARow(id) + 1 >= REFUSALS_TO_DROP;
  const outcome = dropped
    ? `It has been refused in ${REFUSALS_TO_DROP} crawls in a row, so its rules no longer apply.`
    : `Its last good rules still apply, until ${REFUSALS_TO_DROP} crawls in a row have been refused.`;
  addNote(crawl.notes, {
    kind: "robots-refused",
    message: `robots.txt returned ${answer.refusal}. ${outcome}`,
    remedy: "Ask whoever hosts the site to let everyone read robots.txt. If it was removed, it should return 404.",
  });
  return dropped ? "" : lastGood;
}

/** The alias of the site's origin that its robots.txt redirects to, if it does. */
export async function aliasBehindRobots(client: SiteClient): Promise<string | undefined> {
  const answer = await client.inspect({ path: "/robots.txt", keepText: false }, 0);
  const target = answer.kind === "answer" ? answer.redirectTo : undefined;
  const [, ...aliases] = originAliases(client.site.scope.origin);
  return aliases.find((alias) => target === `${alias}/robots.txt`);
}

/** Notes what robots.txt asks for that Mapwright does not simply do. */
export function noteRobots(site: Site, robots: Robots, notes: CrawlNote[]): void {
  const named = new Set(robots.cleanParams.flatMap(({ parameters }) => parameters));
  const parameters = [...named].filter((name) => !site.scope.dropParameters.includes(name));
  if (parameters.length > 0) {
    const message = `robots.txt says that these parameters don't change a page: ${parameters.join(", ")}.`;
    addNote(notes, { kind: "clean-param", message, remedy: "Add them to the parameters to drop.", parameters });
  }
  const delay = robots.crawlDelay(ROBOTS_TOKEN) ?? 0;
  if (site.settings.speed.delay === null && delay * SECOND > LIMITS.crawlDelay) {
    const message = `robots.txt asks for ${delay} seconds between requests; Mapwright waits ${LIMITS.crawlDelay / SECOND}.`;
    addNote(notes, { kind: "long-delay", message, remedy: "Lower Crawl-delay for the user agent Mapwright." });
  }
}
