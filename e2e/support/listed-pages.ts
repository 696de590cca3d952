import { gunzipSync } from "node:zlib";
import { COMMAND_LINE } from "@/lib/activity/record";
import { readStored } from "@/lib/files/store";
import { publishSite } from "@/lib/publish/publish";
import { versionFiles } from "@/lib/publish/versions/versions";
import { ensureSite, getSite } from "@/lib/sites/site";
import { sql } from "@/lib/store/database/sql";
import { liveNumber } from "@/lib/store/publish/versions";
import { write } from "@/lib/store/transaction";

const CONTENT = ["description", "excerpt", "language", "media", "alternates"];

export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

/** A site whose pages are put straight into the database, as a crawl would leave them. It is never fetched. */
export async function storedSite(pages = {}, url = "https://example.test/") {
  const { origin, pathname } = new URL(url);
  const { id } = await ensureSite({ origin, url, homePath: pathname }, { name: "Example" });

  function putPage(path, fields) {
    const known = sql("SELECT id FROM Page WHERE siteId = ? AND path = ?").pluck().get(id, path);
    const add =
      "INSERT INTO Page (siteId, path, foundAt, foundIn, title, revision) VALUES (?, ?, 0, 1, ?, 9007199254740881)";
    const pageId = known ?? sql(add).run(id, path, `Page ${path}`).lastInsertRowid;
    if (!known) sql("INSERT INTO Content (pageId, seenTitle, links, blocks) VALUES (?, '', x'', x'')").run(pageId);
    const all = { verdict: "listed", ...fields, ...(fields.alternates && { hasAlternates: 1 }) };
    for (const [name, value] of Object.entries(all)) {
      const [table, key] = CONTENT.includes(name) ? ["Content", "pageId"] : ["Page", "id"];
      const stored = value && typeof value === "object" ? JSON.stringify(value) : value;
      sql(`UPDATE ${table} SET ${name} = ? WHERE ${key} = ?`).run(stored, pageId);
    }
  }

  const site = {
    id,
    /** Takes `{ path: fields }`, or a list of paths that all get `shared`. A page is listed unless it says otherwise. */
    put: (changes, shared = {}) =>
      write(() => {
        const entries = Array.isArray(changes) ? changes.map((path) => [path, shared]) : Object.entries(changes);
        for (const [path, fields] of entries) putPage(path, fields);
      }),
    crawledCompletely: () =>
      write(() =>
        sql(
          "INSERT INTO Crawl (siteId, kind, state, phase, complete, startedAt, updatedAt, finishedAt) VALUES (?, 'full', 'finished', 'done', 1, 0, 0, 0)",
        ).run(id),
      ),
    publish: (options = {}) => publishSite(getSite(id), { actor: COMMAND_LINE, ...options }),
    files: (number = liveNumber(id)) => versionFiles(id, number),
    names: () => site.files().map((file) => file.name),
    text(name, number) {
      const body = readStored(site.files(number).find((file) => file.name === name).hash);
      return (name.endsWith(".gz") ? gunzipSync(body) : body).toString();
    },
    /** What the elements of one name hold, less the site's origin. */
    values: (name, tag = "loc") =>
      [...site.text(name).matchAll(new RegExp(`<${tag}(?: [^>]*)?>([^<]*)</`, "g"))].map(([, value]) =>
        value.replace(origin, ""),
      ),
  };
  await site.put(pages);
  return site;
}
