import { scanPages } from "../database/scan";
import type { Crawl } from "./types";

export async function pathsCheckedIn({ siteId, id }: Crawl): Promise<string[]> {
  const paths: string[] = [];
  const query = { siteId, columns: "p.id, p.path", where: "p.checkedIn = :crawl", values: { crawl: id } };
  for await (const pages of scanPages<{ id: number; path: string }>(query))
    paths.push(...pages.map(({ path }) => path));
  return paths;
}

export function scanListedPaths(siteId: number): AsyncGenerator<{ id: number; path: string }[]> {
  return scanPages({ siteId, columns: "p.id, p.path", where: "p.verdict = 'listed'", batch: 5000 });
}

/** A few of the pages whose canonical does not count, with the cause. */
export async function someIgnoredCanonicals(siteId: number): Promise<{ path: string; canonicalIgnored: string }[]> {
  const query = {
    siteId,
    columns: "p.id, p.path, p.canonicalIgnored",
    where: "p.canonicalIgnored IS NOT NULL",
    batch: 10,
  };
  for await (const pages of scanPages<{ id: number; path: string; canonicalIgnored: string }>(query)) return pages;
  return [];
}

/** The pages that are left out because they name one of `paths` as their canonical. */
export function scanCanonicalsTo(
  siteId: number,
  paths: string[],
): AsyncGenerator<{ id: number; path: string; contentHash: number; hasHomeTitle: number }[]> {
  return scanPages({
    siteId,
    columns: `p.id, p.path, p.contentHash,
      p.title IS (SELECT title FROM Page WHERE siteId = p.siteId AND path = p.canonical) AS hasHomeTitle`,
    where: "p.verdict = 'not-canonical' AND p.canonical IN (SELECT value FROM json_each(:paths))",
    values: { paths: JSON.stringify(paths) },
  });
}
