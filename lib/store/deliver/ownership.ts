import { inInstallation } from "../database/connection";
import { sql } from "../database/sql";

/** The addresses that the site had when it wrote files anywhere. */
export function deliveredAsUrls(siteId: number): string[] {
  return sql<string>("SELECT url FROM DeliveredAs WHERE siteId = ?").pluck().all(siteId);
}

export function addDeliveredAsUrl(siteId: number, url: string): void {
  sql("INSERT OR IGNORE INTO DeliveredAs (siteId, url) VALUES (?, ?)").run(siteId, url);
}

/** The addresses of the other sites for which a delivery is set up. */
export function otherDeliveringSiteUrls(siteId: number): string[] {
  return inInstallation(() =>
    sql<string>("SELECT url FROM Site JOIN Delivery ON siteId = id WHERE id <> ?").pluck().all(siteId),
  );
}

/** The content hashes of the files in every published version that is kept, by file name. */
export function publishedHashes(siteId: number): Map<string, Set<string>> {
  const read = (): { name: string; hash: string }[] =>
    sql<{ name: string; hash: string }>(
      `SELECT DISTINCT name, hash FROM Version v JOIN VersionFile f ON f.versionId = v.id
     WHERE v.siteId = ? AND v.state = 'published'`,
    ).all(siteId);
  // A working copy has versions of its own, and the site's may have written to the same folder.
  const rows = [...read(), ...inInstallation(read)];
  const hashes = new Map<string, Set<string>>();
  for (const { name, hash } of rows) hashes.set(name, (hashes.get(name) ?? new Set<string>()).add(hash));
  return hashes;
}
