import { expect, test } from "vitest";
import { crawledSite, html, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { FAILURES_TO_DROP } from "../../listing/verdict";
import { recordCrawl } from "../../pipeline/crawl-status";
import { statusOf } from "../../store/statuses";
import { write } from "../../store/transaction";

freshDataFolder();

const many = (count, make = (path) => html(path)) =>
  Object.fromEntries(numbered(count, (n) => [`/p${n}`, make(`/p${n}`)]));
const hangUp = (request) => void request.socket.destroy();
/** A time-out that takes no time. */
const GATEWAY_TIMEOUT = { status: 504 };

async function problemAfter(crawl) {
  await write(() => recordCrawl(crawl, { quiet: false }));
  return statusOf({ siteId: crawl.siteId, subject: crawl.kind === "full" ? "crawl" : "quick-check" }).problem;
}

test("200 pages that never answer end the crawl after a few requests, with that cause", async () => {
  const pages = withHome(many(200, () => () => undefined));
  const site = await crawledSite(pages, { settings: { speed: { timeout: 1 } } });
  const crawl = await site.crawl();
  expect(crawl).toMatchObject({ state: "finished", complete: false, cutShortBy: "outage" });
  expect(site.requests.length).toBeLessThan(40);
  expect((await problemAfter(crawl)).message).toMatch(/^The site stopped responding\. .* took too long to respond\.$/);
});

test("outages drop nothing, however many there are, and the next good crawl ends the problem", async () => {
  const site = await crawledSite(withHome(many(40)));
  await site.crawl();
  Object.assign(
    site.pages,
    many(40, () => GATEWAY_TIMEOUT),
  );
  for (let run = 0; run <= FAILURES_TO_DROP; run++)
    expect((await problemAfter(await site.crawl())).cause).toBe("outage");
  expect(site.listed()).toHaveLength(41);
  expect(new Set(Object.values(site.by("failures")))).toEqual(new Set([0]));
  Object.assign(site.pages, many(40));
  expect(await problemAfter(await site.crawl())).toBeFalsy();
});

test.each([
  ["its sitemaps", "/s2.xml", 1],
  ["its pages", "/p20", 1],
  ["the second fetch of changed pages", "/p1", 2],
])("a site that goes down during %s is not asked for the rest", async (_, path, atRequest) => {
  const sitemaps = numbered(14, (n) => `/s${n}.xml`);
  const pages = {
    ...withHome(many(60)),
    "/robots.txt": textFile(sitemaps.map((name) => `Sitemap: ORIGIN${name}`).join("\n")),
    ...Object.fromEntries(sitemaps.map((name) => [name, textFile("ORIGIN/p1")])),
  };
  let [armed, refused] = [false, 0];
  const site = await crawledSite({
    otherwise(request) {
      if (refused === 0 && !(armed && site.timesAsked(path) === atRequest))
        return pages[request.url] ?? { status: 404 };
      refused++;
      return GATEWAY_TIMEOUT;
    },
  });
  await site.crawl();
  Object.assign(
    pages,
    many(60, (name) => html(name, { main: `<p>${name} has been written anew.</p>` })),
  );
  armed = true;
  const crawl = await site.crawl();
  expect(crawl).toMatchObject({ state: "finished", cutShortBy: "outage", removed: 0 });
  // Fewer than three tries for each of the sitemaps, or two for each of the pages.
  expect(refused).toBeLessThan(path.endsWith(".xml") ? 14 : 90);
  expect(site.listed()).toHaveLength(61);
});

test("a quick check of many URLs ends in the same way", async () => {
  const site = await crawledSite(many(100, () => GATEWAY_TIMEOUT));
  const crawl = await site.crawl({}, { kind: "quick", paths: numbered(100, (n) => `/p${n}`) });
  expect((await problemAfter(crawl)).cause).toBe("outage");
  expect(site.requests.length).toBeLessThan(100);
});

test.each([
  ["a few pages that time out", 4, GATEWAY_TIMEOUT],
  ["many pages that break the connection", 20, hangUp],
])("%s, on a site that answers, are broken pages and no outage", async (_, count, broken) => {
  const site = await crawledSite(withHome({ ...many(60), ...many(count, () => broken) }));
  expect(await site.crawl()).toMatchObject({ complete: true, listed: 61 - count, errors: count });
});
