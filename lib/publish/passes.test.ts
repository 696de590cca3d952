import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { HOUR, MINUTE } from "../base/clock";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { compareWithOwnSitemap } from "./versions/compare";

freshDataFolder();

test("feeds and llms.txt choose the same pages however far apart the entries lie", { timeout: MINUTE }, async () => {
  const dateOf = (n) => Date.UTC(2024, 0, 1) + ((n * 37) % 400) * HOUR;
  const pages = range(1800, (n) => [`/${(n * 7) % 1801}`, { date: dateOf(n) }]);
  const site = await storedSite(Object.fromEntries(pages));
  await updateSettings(site.id, { files: { feedSize: 1000 } });
  await site.publish();
  const chosen = () => [site.values("rss.xml", "link"), site.text("llms.txt")];
  const together = chosen();
  expect(together[0].length).toBeGreaterThanOrEqual(1000);
  await write(() => sql("UPDATE Entry SET id = id + (1 + pageId % 3) * 100000").run());
  await updateSettings(site.id, { files: { gzip: true } });
  expect(await site.publish()).toMatchObject({ outcome: "published" });
  expect(chosen()).toEqual(together);
});

test("a large site's own sitemap is counted whole, with the first examples", { timeout: MINUTE }, async () => {
  const site = await storedSite();
  expect(await compareWithOwnSitemap(site.id, 0)).toBeUndefined();
  const add = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)
    INSERT INTO Page (siteId, path, foundAt, inSitemap, verdict)
    SELECT ?, '/' || i, 0, nullif(i > 10, 0), iif(i % 5000, 'listed', 'noindex') FROM n`;
  await write(() => sql(add).run(site.id));
  const examples = range(5, (n) => ({ path: `/${n * 5000}` }));
  expect(await compareWithOwnSitemap(site.id, 29_994)).toMatchObject({
    inBoth: 29_984,
    onlyListed: 10,
    leftOut: [{ reason: "noindex", count: 6, examples }],
  });
});
