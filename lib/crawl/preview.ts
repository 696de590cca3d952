import { AppError } from "../base/errors";
import { unpackLines } from "../changes/text";
import type { Selectors } from "../extract/types";
import { ROBOTS_TOKEN } from "../listing/verdict";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { displayPath } from "../urls/identity";
import { ReadProfiles } from "./client/read-profiles";
import { SiteClient } from "./client/site-client";
import { loadRepeatedBlocks } from "./settle/repeated-blocks";
import { chooseCredentials } from "./start/closed-site";

function notAPage(path: string, cause: string): AppError {
  return new AppError("no-preview", {
    message: `${displayPath(path)} ${cause}.`,
    remedy: "Choose a page that is in the sitemap.",
  });
}

/** Fetches a page and shows what these selectors would read from it: its title, then its blocks. Nothing is stored. */
export async function previewPage(
  stored: Site,
  path: string,
  selectors: Selectors,
): Promise<{ lines: string[]; repeated: boolean[] }> {
  const dates = { ...stored.settings.dates, contentSelector: selectors.content, ignoreSelectors: selectors.ignore };
  const site = { ...stored, settings: { ...stored.settings, dates } };
  if (parseRobots(site.robotsTxt).blockedBy(ROBOTS_TOKEN, path) !== undefined)
    throw notAPage(path, "is blocked by robots.txt");
  const credentials = await chooseCredentials(site);
  const task = { ...(await ReadProfiles.open(stored, credentials)).taskFor({ path, spelling: null }), keepText: true };
  const client = new SiteClient(site, { credentials, priority: true });
  const answer = await client.inspect(task, 0).finally(() => client.close());
  if (answer.kind === "failure") throw new AppError(answer.problem.kind, answer.problem);
  if (answer.kind !== "answer" || !answer.content?.text) {
    throw notAPage(
      path,
      answer.kind === "answer" && answer.status >= 300 ? `returned status code ${answer.status}` : "is not a page",
    );
  }
  return {
    lines: unpackLines(answer.content.text),
    repeated: answer.content.blocks.map(loadRepeatedBlocks(site.id)(Date.now())),
  };
}
