import { GENERATOR_MARK } from "@/lib/base/version";
import { chooseDelivery } from "@/lib/deliver/choose";
import { deliveryMethod } from "@/lib/deliver/method";
import { hashBytes, store } from "@/lib/files/store";
import { getSite } from "@/lib/sites/site";
import { sql } from "@/lib/store/database/sql";
import { write } from "@/lib/store/transaction";
import { storedSite } from "./sites";

export const ADMINISTRATOR = { id: null, name: "Administrator" };

const KINDS = { "sitemap.xml": "index", "rss.xml": "rss", "llms.txt": "llms", "sitemap.html": "html" };

function kindOf(name) {
  if (/^[0-9a-f]{32}\.txt$/.test(name)) return "key";
  return KINDS[name] ?? (name.endsWith(".txt") ? "text" : "pages");
}

export const marked = (text) => `<?xml version="1.0"?>\n${GENERATOR_MARK}\n${text}\n`;

/** The files of a site with this many page sitemaps, all different from those of another `edition`. */
export function fileSet(parts, edition = "first", padding = 0) {
  const names = Array.from({ length: parts }, (_, at) => `sitemap-pages-${at + 1}.xml`);
  return {
    ...Object.fromEntries(
      names.map((name) => [name, marked(`<urlset>${name} ${edition}${" ".repeat(padding)}</urlset>`)]),
    ),
    "sitemap.txt": `http://127.0.0.1/${edition}\n`,
    "rss.xml": marked(`<rss>${edition}</rss>`),
    "sitemap.xml": marked(`<sitemapindex>${names.join(" ")} ${edition}</sitemapindex>`),
  };
}

export async function storeFiles(contents) {
  const files = [];
  for (const [name, content] of Object.entries(contents)) {
    const body = Buffer.from(content);
    files.push({ name, kind: kindOf(name), hash: hashBytes(body), bytes: body.length, contentType: "text/plain" });
    await store(hashBytes(body), body, "test");
  }
  return files;
}

/** Makes exactly these files a site's live version, with no crawl, for tests of what comes after publishing. */
export async function makeLive(siteId, contents) {
  const files = await storeFiles(contents);
  const number = (getSite(siteId).liveVersion ?? 0) + 1;
  await write(() => {
    const { lastInsertRowid: versionId } = sql(
      `INSERT INTO Version (siteId, number, state, createdAt, layout, lastDirtyId, complete)
       VALUES (?, ?, 'published', 0, '{}', 0, 1)`,
    ).run(siteId, number);
    const insert = sql(
      `INSERT INTO VersionFile (versionId, name, kind, hash, contentHash, bytes, count, changedAt, series, part, used)
       VALUES (?, ?, ?, ?, ?, ?, 1, ?, '', ?, 0)`,
    );
    for (const [part, file] of files.entries()) {
      insert.run(versionId, file.name, file.kind, file.hash, file.hash, file.bytes, Date.now(), part);
    }
    sql("UPDATE Site SET liveVersion = ? WHERE id = ?").run(number, siteId);
  });
  return getSite(siteId);
}

export async function addSite(url = "http://127.0.0.1:9/") {
  return storedSite(url, { allowPrivate: true });
}

export async function deliverBy(site, method, access = {}) {
  await chooseDelivery(site, { allowPrivate: true, ...access, method: deliveryMethod.parse(method) }, ADMINISTRATOR);
  return getSite(site.id);
}
