import { expect, test, vi } from "vitest";
import { html } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { seal } from "../../settings/secrets";
import { ensureSite, findSiteId, getSite } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { parseSiteAddress } from "../../urls/address";
import { beginCrawl } from "../crawls";
import { runCrawl } from "../run";

// A host alias needs a name, and no name is looked up for real.
vi.mock("node:dns/promises", () => ({ lookup: async () => [{ address: "127.0.0.1" }] }));
freshDataFolder();

/** A site registered without `www.`, with a secret header, whose server sends everybody to `www.`. */
async function siteWithTwin() {
  const secretsAtTwin = [];
  const { port } = new URL(
    await serve(({ url, headers }, response) => {
      if (!headers.host.startsWith("www.")) return response.writeHead(301, { location: alias + url }).end();
      if (headers["x-pass"]) secretsAtTwin.push(url);
      if (url !== "/" && url !== "/a") return response.writeHead(404).end();
      return response.writeHead(200, { "content-type": "text/html" }).end(html(url, { links: [`${bare}/a`] }));
    }),
  );
  const [bare, alias] = [`http://site.test:${port}`, `http://www.site.test:${port}`];
  const { id } = await ensureSite(parseSiteAddress(bare), { allowPrivate: true });
  await write(() => sql("UPDATE Site SET access = ?").run(seal({ headers: [{ name: "X-Pass", value: "secret" }] })));
  const crawl = async (overrides) => runCrawl(getSite(id, overrides), await beginCrawl(getSite(id), { kind: "full" }));
  return { id, bare, alias, crawl, secretsAtTwin };
}

test.each([
  ["the site's own tick", {}],
  ["the command line", { allowPrivate: true }],
])("with %s, a redirect to the alias takes no secret along", async (_name, overrides) => {
  const { crawl, secretsAtTwin } = await siteWithTwin();
  await crawl(overrides);
  expect(secretsAtTwin).toEqual([]);
});

test("the alias becomes the site, and links to the old name are its own", async () => {
  const { id, bare, alias, crawl } = await siteWithTwin();
  expect(await crawl({ allowPrivate: true })).toEqual({ state: "finished" });
  expect(getSite(id)).toMatchObject({ url: `${alias}/`, allowPrivate: false, access: null });
  expect(sql("SELECT path FROM Page WHERE verdict = 'listed' ORDER BY path").pluck().all()).toEqual(["/", "/a"]);
  expect(findSiteId(parseSiteAddress(bare))).toBe(id);
});

test("a private alias does not inherit the tick, and the failure names it", async () => {
  const { id, bare, alias, crawl } = await siteWithTwin();
  expect((await crawl()).problem).toMatchObject({ kind: "private-address", remedy: expect.stringContaining(alias) });
  expect(getSite(id)).toMatchObject({ url: `${bare}/`, allowPrivate: true });
});
