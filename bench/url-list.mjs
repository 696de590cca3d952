// How fast the URL list answers on a large site, beside a site of 1,000 URLs.
import { once } from "node:events";
import http from "node:http";
import { loadLibrary, percentile, round, scratch } from "./measure.mjs";
import { openScreens, timed } from "./screens.mjs";

const RUNS = 5;
const WORDS = "red green oak linen table lamp winter garden чайник café wool brass small chair mirror rug shelf".split(
  " ",
);

/** Each is the list's address for a site of `size` URLs. */
const VIEWS = {
  "first page": () => ({}),
  "middle page": (size) => ({ page: size / 40 }),
  "listed, by title, middle page": (size) => ({ status: "listed", sort: "title", page: size / 50 }),
  "newest first": () => ({ sort: "date", order: "desc" }),
  "errors, by date": () => ({ status: "error", sort: "date" }),
  "one reason": () => ({ reason: "noindex" }),
  "half the site's folder": () => ({ folder: "/shop/" }),
  "that folder, listed, by title": (size) => ({ folder: "/shop/", status: "listed", sort: "title", page: size / 100 }),
  "small folder, by date": () => ({ folder: "/blog/2011/", sort: "date" }),
  "search, one match": (size) => ({ s: `-${size - 7}/` }),
  "search, no match": () => ({ s: "zeppelin" }),
  "search, two words": () => ({ s: "oak lamp" }),
  "search, Cyrillic": () => ({ s: "ЧАЙНИК" }),
  "search within errors": () => ({ s: "garden", status: "error" }),
  "search within an empty status": () => ({ s: "garden", status: "waiting" }),
  "search within listed, in a folder": () => ({ s: "garden", status: "listed", folder: "/shop/" }),
  "search, two letters, no match": () => ({ s: "zq" }),
  "search, two letters, many": () => ({ s: "oa" }),
};

function pageNumber(n) {
  const mixed = Math.imul(n + 1, 2654435761) >>> 0;
  const words = [3, 11, 19].map((shift) => WORDS[(mixed >>> shift) % WORDS.length]);
  const folder = n % 2 ? `/shop/${WORDS[mixed % WORDS.length]}/` : n % 4 ? `/blog/${2000 + (mixed % 25)}/` : "/";
  const verdict = n % 50 === 7 ? "not-found" : n % 20 === 2 ? "noindex" : "listed";
  const facts = [verdict === "not-found" ? 404 : 200, verdict === "noindex" ? "noindex" : null, verdict];
  return [encodeURI(`${folder}${words.join("-")}-${n}/`), `${words.join(" ")} ${n}`, 1e12 + mixed * 100, ...facts];
}

async function seed(lib, origin, size) {
  const { id } = await lib.ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  const insert = lib.sql(
    `INSERT INTO Page (siteId, path, title, date, status, noindex, verdict, foundAt, foundIn, contentType, revision)
     VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, 'text/html', 1)`,
  );
  for (let from = 0; from < size; from += 20_000) {
    await lib.write(() => {
      for (let n = from; n < Math.min(size, from + 20_000); n++) insert.run(id, ...pageNumber(n));
    });
  }
  return { ...lib.getSite(id), size };
}

async function median(work) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timed(work));
  return Math.round(percentile(times, 0.5));
}

async function query(lib, site, view) {
  const asked = lib.listQuery.parse(view(site.size));
  await lib.listUrls(site.id, asked, 20);
  lib.folderTree(site.id, "/", asked.folder);
  lib.groupCounts(site.id);
}

const addresses = ({ id, size }) =>
  Object.values(VIEWS).map((view) => `/sites/${id}/urls?${new URLSearchParams(view(size))}`);

async function excludeHalf(lib, site, { user, measure }) {
  await lib.chooseUrls(site, { filter: { folder: "/shop/" } }, { kind: "exclude" }, user);
  await measure("large, excluding half in bulk", addresses(site), () => lib.isCurating(site.id));
  const job = lib.sql("SELECT startedAt, finishedAt FROM Job WHERE kind = 'choose'").get();
  const { total } = lib.sql("SELECT count(*) AS total FROM Page WHERE verdict = 'excluded'").get();
  console.log(`Excluded ${total} URLs in ${round((job.finishedAt - job.startedAt) / 1000)} s.`);
}

async function measureScreens(lib, small, large) {
  const screens = await openScreens();
  const { user, measure, close } = screens;
  try {
    await measure("warming up", addresses(small));
    await measure("1,000 URLs, idle", addresses(small));
    await measure("large, idle", addresses(large));
    await lib.addRule(large, { pattern: "/blog/*", action: "exclude" }, user);
    await measure("large, a rule excluding a quarter", addresses(large), () => lib.isCurating(large.id));
    await excludeHalf(lib, large, screens);
    await lib.requestCrawl(large.id, user);
    await measure("large, being crawled", addresses(large));
  } finally {
    await close();
  }
}

/** The bulk action of `urlList` alone. */
export async function bulk({ pages = 1_000_000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const site = await seed(lib, "http://127.0.0.1:9", pages);
  await lib.indexPages();
  const screens = await openScreens();
  try {
    await screens.measure("large, idle", addresses(site));
    await excludeHalf(lib, site, screens);
  } finally {
    await screens.close();
    lib.closeDatabase();
  }
}

export async function urlList({ pages = 1_000_000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const server = http.createServer(({ url }, response) => {
    response.writeHead(url === "/" || /-\d+\/$/.test(url) ? 200 : 404, { "content-type": "text/html" });
    response.end(`<title>Page ${url}</title><main><p>All about ${url}</p></main>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const [small, large] = [
    await seed(lib, origin.replace("127.0.0.1", "localhost"), 1000),
    await seed(lib, origin, pages),
  ];
  console.log(
    `Indexed ${pages} URLs in ${Math.round((await timed(lib.indexPages)) / 1000)} s. Queries alone, median ms:`,
  );
  const rows = {};
  for (const [name, view] of Object.entries(VIEWS)) {
    rows[name] = {
      1000: await median(() => query(lib, small, view)),
      [pages]: await median(() => query(lib, large, view)),
    };
  }
  console.table(rows);
  await measureScreens(lib, small, large);
  server.close().closeAllConnections();
  lib.closeDatabase();
}
