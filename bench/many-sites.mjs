import { until } from "../e2e/support/program.mjs";
import { loadLibrary, round, scratch } from "./measure.mjs";
import { openScreens } from "./screens.mjs";
import { startSite } from "./site.mjs";

const SMALL_SITES = 24;

/** One site of a million pages starts first; the small ones must finish beside it, and screens must stay quick. */
export async function manySites({ pages = 1000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const sizes = [1000, 1_000_000, ...Array(SMALL_SITES).fill(pages)];
  const servers = await Promise.all(sizes.map((size) => startSite({ size, delay: 20 })));
  const ids = [];
  for (const { origin } of servers)
    ids.push((await lib.ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true })).id);
  const [viewed, huge] = ids;
  const finished = () =>
    lib.sql("SELECT finishedAt FROM Crawl WHERE complete AND finishedAt AND siteId > ?").pluck().all(huge);
  const addresses = ["", "?sort=title&page=20", "?s=heath", "?status=listed"].map(
    (query) => `/sites/${viewed}/urls${query}`,
  );

  const { user, measure, close } = await openScreens();
  try {
    await lib.requestCrawl(viewed, user);
    await until("the first site's crawl", () => lib.sql("SELECT 1 FROM Crawl WHERE complete").get());
    await measure("warming up", addresses);
    await measure("1,000 URLs, idle", addresses);
    const started = Date.now();
    for (const id of ids.slice(1)) await lib.requestCrawl(id, user);
    await measure("25 sites crawling", addresses, () => finished().length < SMALL_SITES);
    const [first, last] = [Math.min(...finished()), Math.max(...finished())].map((time) =>
      round((time - started) / 1000),
    );
    const { fetched } = lib.sql("SELECT fetched FROM Crawl WHERE siteId = ?").get(huge);
    console.log(
      `${SMALL_SITES} sites of ${round(pages)} pages finished after ${first} to ${last} s; the huge one had fetched ${round(fetched)}.`,
    );
  } finally {
    await close();
    for (const server of servers) server.close();
    lib.closeDatabase();
  }
}
