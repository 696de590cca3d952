// How fast the URL list answers on a large site, beside a site of 1,000 URLs. Build first (npm run build).
//   node bench/url-list.mjs [--pages 200000] [--runs 5] [--queries-only]
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { startProgram } from "../e2e/support/program.mjs";

const ROOT = path.resolve(import.meta.dirname, "..");
const { values: flags } = parseArgs({
  options: {
    pages: { type: "string", default: "200000" },
    runs: { type: "string", default: "5" },
    "queries-only": { type: "boolean" },
  },
});
const [PAGES, RUNS] = [Number(flags.pages), Number(flags.runs)];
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
  "search, two letters, no match": () => ({ s: "zq" }),
  "search, two letters, many": () => ({ s: "oa" }),
};

async function loadLibrary() {
  const modules = ["pages/list", "pages/filter", "pages/folders", "pages/counts", "pages/indexing", "pages/choices"]
    .concat(
      "pages/rules",
      "pages/jobs",
      "db/sql",
      "sites/site",
      "cycle/requests",
      "../e2e/support/accounts",
      "auth/sessions",
    )
    .map((name) => `export * from "./lib/${name}";`);
  const outfile = path.join(ROOT, "node_modules/.cache/url-list-bench.mjs");
  const stdin = { contents: modules.join("\n"), resolveDir: ROOT };
  buildSync({ stdin, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
  return import(pathToFileURL(outfile));
}

function pageNumber(n) {
  const mixed = Math.imul(n + 1, 2654435761) >>> 0;
  const words = [3, 11, 19].map((shift) => WORDS[(mixed >>> shift) % WORDS.length]);
  const folder = n % 2 ? `/shop/${WORDS[mixed % WORDS.length]}/` : n % 4 ? `/blog/${2000 + (mixed % 25)}/` : "/";
  const verdict = n % 50 === 7 ? "not-found" : n % 20 === 2 ? "noindex" : "listed";
  const facts = [verdict === "not-found" ? 404 : 200, verdict === "noindex" ? "noindex" : null, verdict];
  return [encodeURI(`${folder}${words.join("-")}-${n}/`), `${words.join(" ")} ${n}`, 1e12 + mixed * 100, ...facts];
}

async function seed(origin, size) {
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

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const percentile = (times, share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1]);

async function median(work) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timed(work));
  return percentile(times, 0.5);
}

async function query(site, view) {
  const asked = lib.listQuery.parse(view(site.size));
  await lib.listUrls(site.id, asked, 20);
  lib.folderTree(site.id, "/", asked.folder);
  lib.groupCounts(site.id);
}

async function measureScreens(small, large) {
  const app = await startProgram(["--port", "0", "--data", data], { env: { MAPWRIGHT_LOG: "warn" } });
  const user = await lib.createAccount("administrator");
  const headers = { cookie: `${lib.cookieName(false)}=${encodeURIComponent(user.token)}` };
  async function screen(site, view) {
    const address = new URL(`/sites/${site.id}/urls?${new URLSearchParams(view(site.size))}`, app.url);
    const response = await fetch(address, { headers });
    if (!(await response.text()).includes("Search URLs")) throw new Error(`${address} answered ${response.status}.`);
  }
  const rows = {};
  async function measure(name, site, goOn = () => false) {
    const times = [];
    const started = performance.now();
    for (let round = 0; round < RUNS || goOn(); round++) {
      for (const view of Object.values(VIEWS)) times.push(await timed(() => screen(site, view)));
    }
    const [p50, p95, max] = [0.5, 0.95, 1].map((share) => percentile(times, share));
    rows[name] = { p50, p95, max, "over seconds": Math.round((performance.now() - started) / 1000) };
  }
  const curating = () => lib.isCurating(large.id);
  try {
    await measure("warming up", small);
    await measure("1,000 URLs, idle", small);
    await measure("large, idle", large);
    await lib.addRule(large, { pattern: "/blog/*", action: "exclude" }, user);
    await measure("large, a rule excluding a quarter", large, curating);
    await lib.chooseUrls(large, { filter: { folder: "/shop/" } }, { kind: "exclude" }, user);
    await measure("large, excluding half in bulk", large, curating);
    await lib.requestCrawl(large.id, user);
    await measure("large, being crawled", large);
    console.log(`The whole screen over HTTP, every view in turn, in ms (the crawl made ${requests} requests):`);
    console.table(rows);
  } finally {
    await app.signalAll("SIGKILL");
  }
}

const data = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-bench-"));
Object.assign(process.env, { MAPWRIGHT_DATA: data, MAPWRIGHT_ROOT: ROOT });
const lib = await loadLibrary();
let requests = 0;
const server = http.createServer(({ url }, response) => {
  requests++;
  response.writeHead(url === "/" || /-\d+\/$/.test(url) ? 200 : 404, { "content-type": "text/html" });
  response.end(`<title>Page ${url}</title><main><p>All about ${url}</p></main>`);
});
await once(server.listen(0, "127.0.0.1"), "listening");
try {
  const small = await seed("http://127.0.0.1:1", 1000);
  const large = await seed(`http://127.0.0.1:${server.address().port}`, PAGES);
  console.log(
    `Indexed ${PAGES} URLs in ${Math.round((await timed(lib.indexPages)) / 1000)} s. Queries alone, median ms:`,
  );
  const rows = {};
  for (const [name, view] of Object.entries(VIEWS)) {
    rows[name] = { 1000: await median(() => query(small, view)), [PAGES]: await median(() => query(large, view)) };
  }
  console.table(rows);
  if (!flags["queries-only"]) await measureScreens(small, large);
} finally {
  server.close().closeAllConnections();
  fs.rmSync(data, { recursive: true, force: true });
}
