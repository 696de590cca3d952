import { randomUUID } from "node:crypto";
import { KIB } from "../../base/limits";
import { GENERATOR_MARK } from "../../base/version";
import { hashBytes } from "../../files/store";
import { header } from "../../http/headers";
import type { PublishedFile } from "../../publish/versions/versions";
import type { FileKind } from "../../sitemaps/kinds";
import type { Site } from "../../sites/site";
import { publishedHashes } from "../../store/deliver/ownership";
import { publicRoot } from "../../urls/scope";
import { LARGEST_FILE } from "../targets/target";
import type { LiveFetcher } from "./fetcher";

/** XML and text sitemaps are not among them: taking the place of the site's is what forwarding is for. */
const READ_BY_PEOPLE: readonly FileKind[] = ["rss", "atom", "llms", "html"];

/**
 * The names among `files` under which the site has a feed or a page of its own, which a snippet must not hide.
 * Undefined if the site does not answer.
 */
export async function findSiteFiles(
  site: Site,
  files: PublishedFile[],
  fetcher: LiveFetcher,
): Promise<string[] | undefined> {
  const root = publicRoot(site.scope);
  const published = publishedHashes(site.id);
  const found: string[] = [];
  for (const { name, kind } of files) {
    // The later pages of the HTML sitemap are forwarded, or left alone, with its first.
    if (!READ_BY_PEOPLE.includes(kind) || /-\d+\.html$/.test(name)) continue;
    const answer = await fetcher.get(root + name, { maxBytes: LARGEST_FILE, direct: kind === "html" });
    if ("failure" in answer || answer.status >= 500 || answer.status === 429) return undefined;
    const { status, headers, body } = answer;
    if (status !== 200 || body.subarray(0, KIB).includes(GENERATOR_MARK)) continue;
    if (published.get(name)?.has(hashBytes(body))) continue;
    // Some sites answer every address with a page.
    if (kind === "html") {
      const madeUp = await fetcher.get(`${root}${randomUUID()}.html`, { maxBytes: LARGEST_FILE, direct: true });
      if ("body" in madeUp && madeUp.status === 200 && madeUp.body.equals(body)) continue;
    } else if (/html/.test(header(headers, "content-type") ?? "")) continue;
    found.push(name);
  }
  return found;
}
