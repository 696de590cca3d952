import { SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatBytes } from "../base/words";
import { decodeDocument } from "../extract/html/charset";
import { ROBOTS_TOKEN } from "../listing/verdict";
import { type Robots, robotsAccess } from "../robots/robots";
import type { Site } from "../sites/site";
import { twinOrigins } from "../urls/scope";
import { addNote, type CrawlNote } from "./notes";
import type { Visitor } from "./visitor";

const MOST_REDIRECTS = 5;
/** A site that asks for a longer pause before a crawl has begun is down, and the crawl fails instead of waiting. */
export const LONGEST_WAIT_TO_START = 30 * SECOND;

/** The text of the site's robots.txt: empty when it has none. One that fails forbids the crawl (RFC 9309 §2.3.1.4). */
export async function fetchRobots(visitor: Visitor, notes: CrawlNote[]): Promise<string> {
  const url = `${visitor.site.scope.origin}/robots.txt`;
  const answer = await visitor.download({ url, maxBytes: LIMITS.robotsBytes }, MOST_REDIRECTS, LONGEST_WAIT_TO_START);
  if (answer.kind === "failure") {
    const { problem, status } = answer;
    if (problem.kind === "too-many-redirects" || (status && robotsAccess(status) !== "disallow-all")) return "";
    const remedy = `Nothing may be crawled until it answers. ${problem.remedy}`;
    throw new AppError(problem.kind, { ...problem, message: `${url} could not be read. ${problem.message}`, remedy });
  }
  if (robotsAccess(answer.status) !== "obey-file") return "";
  const { body, truncated } = answer;
  const text = decodeDocument(body);
  if (!truncated) return text;
  const message = `robots.txt is larger than ${formatBytes(LIMITS.robotsBytes)}, and the rest is ignored, as Google does.`;
  addNote(notes, { kind: "large-robots", message, remedy: "Shorten it, for example with wildcards." });
  // Half a rule would forbid more than the whole one.
  return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
}

/** The twin of the site's origin that its robots.txt redirects to, if it does. */
export async function twinBehindRobots(visitor: Visitor): Promise<string | undefined> {
  const answer = await visitor.inspect({ path: "/robots.txt", keepText: false }, 0);
  const target = answer.kind === "answer" ? answer.redirectTo : undefined;
  const [, ...twins] = twinOrigins(visitor.site.scope.origin);
  return twins.find((twin) => target === `${twin}/robots.txt`);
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
