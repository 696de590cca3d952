// How fast the URL list and the Coverage screen's queries answer when a large site has all that Search Console can give.
import { loadLibrary, percentile, scratch } from "./measure.mjs";

const RUNS = 3;
/** What 1,800 inspections a day come to in the 90 days for which they are kept. */
const MOST_INSPECTED = 162_000;

const VIEWS = {
  "most clicks first": () => ({ sort: "clicks", order: "desc" }),
  "most clicks first, middle page": (size) => ({ sort: "clicks", order: "desc", page: size / 40 }),
  "by Google's last crawl": () => ({ sort: "googleCrawl", order: "desc" }),
  "by impressions": () => ({ sort: "impressions", order: "desc" }),
  "listed, indexed": () => ({ status: "listed", google: "indexed" }),
  "listed, indexed, by title": () => ({ status: "listed", google: "indexed", sort: "title" }),
  "listed, not inspected": () => ({ status: "listed", google: "not-inspected" }),
  "one reason, in a folder": () => ({ google: "not-indexed", googleReason: "Reason 1", folder: "/section-1/" }),
  "another canonical, by clicks": () => ({ googleCanonical: "other", sort: "clicks", order: "desc" }),
  "no clicks": () => ({ clicks: "none" }),
  "search, with clicks": () => ({ s: "page-77", clicks: "some" }),
};

/** Half of the URLs have impressions, and a fifth have clicks. */
function seed({ sql }, siteId, pages) {
  sql(
    `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < @pages)
     INSERT INTO Page (siteId, path, title, verdict, foundAt)
     SELECT @siteId, format('/section-%d/a-page-%d-about-one-thing/', n % 13, n), format('Title %d', n * 7919 % @pages),
       iif(n % 19, 'listed', 'noindex'), 0 FROM numbers`,
  ).run({ siteId, pages });
  sql(
    `INSERT INTO UrlCoverage (siteId, path, clicks, impressions)
     SELECT siteId, path, iif(id % 10 < 2, 1 + id % 97, 0), 1 + id % 997 FROM Page WHERE id % 10 < 5`,
  ).run();
  sql(
    `INSERT INTO UrlCoverage (siteId, path, state, reason, askedAt, inspectedAt, crawledAt, canonical, otherCanonical)
     SELECT siteId, path, iif(id % 7, 'indexed', 'not-indexed'), format('Reason %d', id % 5), id, id, id, path, id % 41 = 0
     FROM Page WHERE id * 7919 % @pages < @inspected
     ON CONFLICT DO UPDATE SET (state, reason, askedAt, inspectedAt, crawledAt, canonical, otherCanonical) = (excluded.state,
       excluded.reason, excluded.askedAt, excluded.inspectedAt, excluded.crawledAt, excluded.canonical, excluded.otherCanonical)`,
  ).run({ pages, inspected: Math.min(MOST_INSPECTED, pages / 2) });
}

async function medianCpuTime(work) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return Math.round(percentile(times, 0.5));
}

export async function coverage({ pages = 1_000_000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const { id } = await lib.ensureSite({ origin: "https://example.test", url: "https://example.test/", homePath: "/" });
  await lib.write(() => seed(lib, id, pages));
  await lib.indexPages();
  const work = {
    "Coverage: the whole sitemap": () => lib.indexShare(id),
    "Coverage: 13 sections": () => lib.sharesBySection(lib.getSite(id)),
    "choosing 100 pages to inspect": () => lib.pagesToInspect(id, [], 100),
  };
  for (const [name, view] of Object.entries(VIEWS))
    work[name] = () => lib.listUrls(id, lib.listQuery.parse(view(pages)), 20);
  const rows = {};
  for (const [name, run] of Object.entries(work)) rows[name] = { "median CPU ms": await medianCpuTime(run) };
  console.table(rows);
  lib.closeDatabase();
}
