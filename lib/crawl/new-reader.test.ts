import { expect, test } from "vitest";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { readStored } from "../files/store";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { entryChanges } from "../store/publish/entry-changes";
import { write } from "../store/transaction";

freshDataFolder();

const DATED = '<meta name="dcterms.modified" content="2024-03-05T10:00:00Z">';
const fileOf = ({ files }, name) => readStored(files.find((file) => file.name === name).hash).toString();
const idsOf = (publication) => fileOf(publication, "atom.xml").match(/<id>.*?<\/id>/g);

async function announced(site, from, to) {
  const changes = [];
  for await (const batch of entryChanges(site.id, from.version, to.version)) changes.push(...batch);
  return changes.map(({ change, path }) => `${change} ${path}`);
}

/** Makes what is stored look as if an earlier reader had read it. */
function ageReader() {
  return write(() => {
    sql("UPDATE ReadProfile SET spec = json_set(spec, '$.version', 1)").run();
    sql("UPDATE Crawl SET reach = json_set(reach, '$.rules', 1)").run();
  });
}

test("what a newer reader finds in unchanged pages moves no date and is not announced", async () => {
  // The two versions of each page stand for what the two readers make of one.
  const site = await crawledSite(withHome({ "/dated": html("Old title", { head: DATED }), "/undated": html("B") }));
  await site.crawl();
  const [before, dates] = [await site.publish(), site.by("date")];
  await ageReader();
  Object.assign(site.pages, {
    "/dated": html("New title", { head: DATED.replace("03-05", "06-07") }),
    "/undated": html("B", { head: DATED, links: ["/hidden"] }),
    "/hidden": html("Hidden"),
  });
  await site.crawl();
  const after = await site.publish();
  expect(site.by("date")).toEqual({ ...dates, "/hidden": null });
  expect(await announced(site, before, after)).toEqual(["new /hidden"]);
  expect(idsOf(after)).toEqual(idsOf(before));

  // The date that it declared all along is not the date of a later edit.
  site.pages["/undated"] = html("B", { head: DATED, main: "<p>More.</p>" });
  await site.crawl();
  expect(site.page("/undated").dateSource).toBe("crawl");
});

test("a page whose parameter is dropped from now on keeps its date, its id in feeds and the editors' choice", async () => {
  const [a, b] = [html("A", { head: DATED }), html("B")];
  const site = await crawledSite({ ...withHome({ "/a?ref=x": a, "/b?ref=x": b }), "/a": a, "/b": b });
  await site.crawl();
  await write(() => sql("INSERT INTO Choice (siteId, path, listing) VALUES (?, '/b?ref=x', 'exclude')").run(site.id));
  await site.crawl();
  const [before, { id, date }] = [await site.publish(), site.page("/a?ref=x")];
  await updateSettings(site.id, { crawl: { dropParameters: ["ref"] } });
  await site.crawl();
  const after = await site.publish();
  expect(site.by("verdict")).toEqual({ "/": "listed", "/a": "listed", "/b": "excluded" });
  expect(site.page("/a")).toMatchObject({ id, date });
  expect(fileOf(after, "sitemap.txt")).toBe(`${site.origin}/\n${site.origin}/a\n`);
  expect(idsOf(after)).toEqual(idsOf(before));
  expect(await announced(site, before, after)).toEqual([]);
});
