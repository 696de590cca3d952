import { once } from "node:events";
import http from "node:http";
import { loadLibrary, round, scratch } from "./measure.mjs";

const MOVED = /^\/old\/(\d+)/;
const nameOf = (n) =>
  [n % 97, n % 101, n % 103]
    .map((part, at) => `${"xyz"[at]}${part.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}`)
    .join("-");
const pathOf = (n) => `/new/${nameOf(n)}/`;
const WORDS = Array.from({ length: 5003 }, (_, n) => nameOf(n).replaceAll("-", ""));
const textOf = (n) => Array.from({ length: 150 }, (_, at) => WORDS[(n + at * at * (1 + (n % 97))) % 5003]).join(" ");

/** Nine in ten old URLs redirect. The rest are lost, and have a new page to be found. */
function answer({ url }, response) {
  const old = MOVED.exec(url)?.[1];
  if (old !== undefined && old % 10 > 0) return response.writeHead(301, { location: pathOf(old) }).end();
  if (!url.startsWith("/new/")) return response.writeHead(404).end();
  response
    .writeHead(200, { "content-type": "text/html" })
    .end(`<title>${url}</title><main><p>The page at ${url}.</p></main>`);
}

/** A migration check from start to end. The site answers in this process, so its CPU time is in the figure. */
export async function migration({ pages = 100_000 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const server = http.createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const { id } = await lib.ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  const insert = lib.sql(
    "INSERT INTO Page (siteId, path, title, verdict, status, foundAt) VALUES (?, ?, ?, 'listed', 200, 0)",
  );
  const insertText = lib.sql("INSERT INTO PageText (pageId, seen) VALUES (?, ?)");
  const click = lib.sql("INSERT INTO UrlCoverage (siteId, path, url, clicks) VALUES (?, ?, ?, 1)");
  await lib.write(() => {
    for (let n = 0; n < pages; n++) {
      insertText.run(insert.run(id, pathOf(n), nameOf(n)).lastInsertRowid, lib.packLines([textOf(n)]));
      click.run(id, `/old/${n}/${nameOf(n)}`, `${origin}/old/${n}/${nameOf(n)}`);
    }
  });
  const checkId = await lib.startCheck(lib.getSite(id), { source: { kind: "clicks" } }, lib.COMMAND_LINE);
  // The most memory in each fifth of the list, and then while pages are suggested.
  const peaks = [];
  const sampling = setInterval(() => {
    const { waiting = 0, ...done } = lib.countOutcomes(checkId);
    const part = Object.keys(done).length > 0 ? Math.floor((5 * (pages - waiting)) / pages) : 0;
    peaks[part] = Math.max(peaks[part] ?? 0, process.memoryUsage.rss() / 2 ** 20);
  }, 500);
  const before = process.cpuUsage();
  await lib.runCheck(lib.getSite(id), checkId, new AbortController().signal);
  const { user, system } = process.cpuUsage(before);
  clearInterval(sampling);
  const suggested = lib.countOldUrls(checkId, { review: "suggested" });
  console.log(
    `${round(pages)} old URLs: ${JSON.stringify(lib.countOutcomes(checkId))}, ${round(suggested)} suggestions`,
  );
  console.log(
    `${round((user + system) / 1e6)} s of CPU; MB in each fifth, then while suggesting: ${peaks.map(round).join(", ")}`,
  );
  server.close().closeAllConnections();
  lib.closeDatabase();
}
