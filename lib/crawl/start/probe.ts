import { randomBytes } from "node:crypto";
import { unpackLines } from "../../changes/text";
import { learnMissingPage, type MissingPage, type Probe } from "../../inspect/missing-page";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import type { Robots } from "../../robots/robots";
import type { ReadProfiles } from "../client/read-profiles";
import type { SiteClient } from "../client/site-client";

async function probe(client: SiteClient, profiles: ReadProfiles, robots: Robots): Promise<Probe | undefined> {
  // Letters only, so that nothing in it is taken for a date or a counter.
  const name = `mapwright${Array.from(randomBytes(12), (byte) => String.fromCharCode(97 + (byte % 26))).join("")}`;
  const path = client.site.scope.folder + name;
  if (robots.blockedBy(ROBOTS_TOKEN, path) !== undefined) return undefined;
  const task = { ...profiles.taskFor({ path, spelling: null }), keepText: true, readsNotFound: true };
  const answer = await client.inspect(task, 0);
  if (answer.kind !== "answer" || answer.redirectTo !== undefined) return undefined;
  const { status, content } = answer;
  // Static hosts serve an application's one empty shell as their 404 page, and its real pages look the same.
  if (status >= 400 && content?.scriptHosts) return undefined;
  return content?.text && { name, lines: unpackLines(content.text) };
}

/** The page that the site shows for made-up addresses, with 200 or as its 404 page, unless it redirects them. */
export async function findMissingPage(
  client: SiteClient,
  profiles: ReadProfiles,
  robots: Robots,
): Promise<MissingPage | undefined> {
  const first = await probe(client, profiles, robots);
  const second = first && (await probe(client, profiles, robots));
  return first && second && learnMissingPage(first, second);
}
