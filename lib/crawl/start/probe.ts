import { randomBytes } from "node:crypto";
import { unpackLines } from "../../changes/text";
import { learnMissingPage, type MissingPage, type Probe } from "../../inspect/missing-page";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import type { Robots } from "../../robots/robots";
import type { ReadProfiles } from "../client/read-profiles";
import type { SiteClient } from "../client/site-client";

const SAYS_NOT_FOUND =
  /\b4(?:04|10)\b|\bo+ps\b|not found|(?:n['’]t|not)(?: be| seem to)? (?:find|found|exist)|no longer|nothing (?:\w+ )?(?:found|here)|no such|missing|sorry|error|fehler|nicht gefunden|introuvable|non trouv|non trovat|(?:no|não) encontrad|niet gevonden|nie znalezion|не найден|не існує|見つかり|未找到|找不到/i;

async function probe(client: SiteClient, profiles: ReadProfiles, robots: Robots): Promise<Probe | undefined> {
  // Letters only, so that nothing in it is taken for a date or a counter.
  const name = `mapwright${Array.from(randomBytes(12), (byte) => String.fromCharCode(97 + (byte % 26))).join("")}`;
  const path = client.site.scope.folder + name;
  if (robots.blockedBy(ROBOTS_TOKEN, path) !== undefined) return undefined;
  const task = { ...profiles.taskFor({ path, spelling: null }), keepText: true, readsNotFound: true };
  const answer = await client.inspect(task, 0);
  if (answer.kind !== "answer" || answer.redirectTo !== undefined) return undefined;
  const { status, content } = answer;
  if (!content?.text) return undefined;
  const lines = unpackLines(content.text);
  // Some sites send a real page with status 404, such as their latest posts or an application's one empty shell.
  if (status >= 400 && (content.scriptHosts || !lines.some((line) => SAYS_NOT_FOUND.test(line)))) return undefined;
  return { name, lines };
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
