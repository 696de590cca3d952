import { createHash } from "node:crypto";
import { isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { formatCount } from "../../base/words";
import { readSource } from "../../extract/sources";
import { isExcluded, VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import type { SitemapAudit } from "../../store/deliver/verification";
import { verdictAtPath } from "../../store/pages/pages";
import { letOthersIn } from "../../store/transaction";
import { resolveUrl } from "../../urls/identity";
import { locate, publicRoot } from "../../urls/scope";
import type { LiveFetcher } from "./fetcher";
import { sameUrl } from "./robots";

const USUAL_NAMES = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml"];
const MOST_SITEMAPS = 10;
const MOST_CHILDREN = 1000;
const SAMPLE = 20;

interface Fetched {
  url: string;
  body: Buffer;
  source: ReturnType<typeof readSource>;
}

/** The sitemap, or the sentence that says why there is none. */
async function fetchSitemap(site: Site, url: string, fetcher: LiveFetcher): Promise<Fetched | string> {
  const answer = await fetcher.get(url, { maxBytes: LIMITS.importedSitemapBytes + 1 });
  if ("failure" in answer) return answer.failure;
  if (answer.status !== 200) return `${url} returns status code ${answer.status}.`;
  try {
    return { ...answer, source: readSource(answer.body, answer.url, site.settings.general.timeZone) };
  } catch (error) {
    if (isAppError(error)) return error.problem.message;
    throw error;
  }
}

function emptyAudit(url: string): SitemapAudit {
  const none = (): SitemapAudit["excluded"] => ({ count: 0, sample: [] });
  return { url, live: false, detail: "", hash: "", urls: 0, excluded: none(), leftOut: none() };
}

/** Counts a sitemap's pages into `audit`, and returns its children. */
async function countPages(site: Site, { source }: Fetched, audit: SitemapAudit): Promise<string[]> {
  const children: string[] = [];
  try {
    for (const entry of source.entries) {
      const url = resolveUrl(entry.url);
      if (!url) continue;
      if (entry.isSitemap) {
        children.push(url);
        continue;
      }
      if (++audit.urls % 2000 === 0) await letOthersIn(performance.now());
      const path = locate(site.scope, url)?.path;
      const verdict = path && verdictAtPath(site.id, path);
      const group = verdict ? VERDICTS[verdict].group : "waiting";
      if (!path || group === "listed" || group === "waiting") continue;
      const list = verdict && isExcluded(verdict) ? audit.excluded : audit.leftOut;
      if (list.count++ < SAMPLE) list.sample.push(path);
    }
  } catch (error) {
    if (!isAppError(error)) throw error;
    audit.detail ||= error.problem.message;
  }
  return children;
}

async function auditFetched(site: Site, root: Fetched, fetcher: LiveFetcher, seen: Set<string>): Promise<SitemapAudit> {
  const audit = emptyAudit(root.url);
  const hash = createHash("sha256").update(root.body);
  const children = [...new Set(await countPages(site, root, audit))];
  if (children.length > MOST_CHILDREN)
    audit.detail ||= `Only its first ${formatCount(MOST_CHILDREN)} sitemaps were read.`;
  for (const url of children.slice(0, MOST_CHILDREN)) {
    seen.add(url);
    const child = await fetchSitemap(site, url, fetcher);
    if (typeof child === "string") {
      audit.detail ||= child;
    } else {
      hash.update(child.body);
      await countPages(site, child, audit);
    }
  }
  if (audit.urls === 0) audit.detail ||= "It lists no pages.";
  return { ...audit, live: audit.urls > 0, hash: hash.digest("hex") };
}

/** Compares the sitemap that a site keeps with what Mapwright knows of its pages. */
export async function auditOwnSitemap(site: Site, url: string, fetcher: LiveFetcher): Promise<SitemapAudit> {
  const root = await fetchSitemap(site, url, fetcher);
  if (typeof root === "string") return { ...emptyAudit(url), detail: root };
  return { ...(await auditFetched(site, root, fetcher, new Set())), url };
}

/** The live sitemaps that Mapwright did not write: those that robots.txt names, and those at the usual addresses. */
export async function findOtherSitemaps(
  site: Site,
  { named, ours }: { named: string[]; ours: string[] },
  fetcher: LiveFetcher,
): Promise<SitemapAudit[]> {
  const roots = [publicRoot(site.scope), `${site.scope.published.origin}/`];
  const usual = roots.flatMap((root) => USUAL_NAMES.map((name) => root + name));
  const seen = new Set<string>();
  const audits: SitemapAudit[] = [];
  for (const url of [...named.slice(0, MOST_SITEMAPS), ...usual]) {
    if (seen.has(url) || ours.some((own) => sameUrl(own, url))) continue;
    const root = await fetchSitemap(site, url, fetcher);
    if (typeof root !== "string" && !root.source.own && root.source.kind !== "feed" && !seen.has(root.url)) {
      seen.add(root.url);
      audits.push(await auditFetched(site, root, fetcher, seen));
    }
    seen.add(url);
  }
  return audits.filter(({ live }) => live);
}
