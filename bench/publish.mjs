import { loadLibrary, round, scratch } from "./measure.mjs";
import { pathOf } from "./site.mjs";

async function cpuSeconds(work, expected = "published") {
  const before = process.cpuUsage();
  const { outcome } = await work();
  if (outcome !== expected) throw new Error(`The publication was ${outcome}.`);
  const { user, system } = process.cpuUsage(before);
  return round((user + system) / 1e6);
}

/** Publishing alone, from pages put straight into the database. */
export async function publish({ pages = 1_000_000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const { id } = await lib.ensureSite({ origin: "https://example.com", url: "https://example.com/", homePath: "/" });
  const insert = lib.sql(
    `INSERT INTO Page (siteId, path, title, date, revision, verdict, status, contentType, foundAt)
     VALUES (?, ?, ?, ?, 1, 'listed', 200, 'text/html', 0)`,
  );
  await lib.write(() => {
    for (let n = 0; n < pages; n++)
      insert.run(id, pathOf(n), `Field note number ${n}`, Date.UTC(2020, 0, 1) + n * 60_000);
  });
  const run = () => lib.publishSite(lib.getSite(id), { actor: lib.COMMAND_LINE });
  console.log(`Publishing ${round(pages)} URLs in every format: ${await cpuSeconds(run)} s of CPU`);
  const edit = lib.sql("UPDATE Page SET date = ?, revision = 2, title = 'Edited' WHERE siteId = ? AND path = ?");
  await lib.write(() => edit.run(Date.UTC(2025, 0, 1), id, pathOf(pages / 2)));
  console.log(`After one edit: ${await cpuSeconds(run)} s of CPU`);
  console.log(`With no change: ${await cpuSeconds(run, "unchanged")} s of CPU`);
  lib.closeDatabase();
}
