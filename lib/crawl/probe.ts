import { randomBytes } from "node:crypto";
import { unpackLines } from "../changes/text";
import { learnMissingPage, type MissingPage, type Probe } from "../inspect/missing-page";
import { ROBOTS_TOKEN } from "../listing/verdict";
import type { Robots } from "../robots/robots";
import type { Readers } from "./readers";
import type { Visitor } from "./visitor";

async function probe(visitor: Visitor, readers: Readers, robots: Robots): Promise<Probe | undefined> {
  // Letters only, so that nothing in it is taken for a date or a counter.
  const name = `mapwright${Array.from(randomBytes(12), (byte) => String.fromCharCode(97 + (byte % 26))).join("")}`;
  const path = visitor.site.scope.folder + name;
  if (robots.blockedBy(ROBOTS_TOKEN, path) !== undefined) return undefined;
  const answer = await visitor.inspect({ ...readers.taskFor({ path, spelling: null }), keepText: true }, 0);
  const text = answer.kind === "answer" && answer.redirectTo === undefined ? answer.content?.text : undefined;
  return text && { name, lines: unpackLines(text) };
}

/** The page that the site shows for made-up addresses, if it answers them with 200 and no redirect. */
export async function findMissingPage(
  visitor: Visitor,
  readers: Readers,
  robots: Robots,
): Promise<MissingPage | undefined> {
  const first = await probe(visitor, readers, robots);
  const second = first && (await probe(visitor, readers, robots));
  return first && second && learnMissingPage(first, second);
}
