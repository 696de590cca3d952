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
  const answer = await client.inspect({ ...profiles.taskFor({ path, spelling: null }), keepText: true }, 0);
  const text = answer.kind === "answer" && answer.redirectTo === undefined ? answer.content?.text : undefined;
  return text && { name, lines: unpackLines(text) };
}

/** The page that the site shows for made-up addresses, if it answers them with 200 and no redirect. */
export async function findMissingPage(
  client: SiteClient,
  profiles: ReadProfiles,
  robots: Robots,
): Promise<MissingPage | undefined> {
  const first = await probe(client, profiles, robots);
  const second = first && (await probe(client, profiles, robots));
  return first && second && learnMissingPage(first, second);
}
