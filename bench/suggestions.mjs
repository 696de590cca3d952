// Measures how often a migration check suggests the right page, on a real site that this rebuilds in several ways.
// docs/accuracy.md has the method.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { loadLibrary, scratch } from "./measure.mjs";

const [folder, seed = "1"] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node bench/suggestions.mjs FOLDER [SEED]   a folder of HTML pages, such as Python's manual");
  process.exit(2);
}

const TITLE = /<title>(.*?)<\/title>/is;
const DELETED = 0.2;
const digest = (text) =>
  createHash("sha1")
    .update(seed + text)
    .digest("hex");
const chance = (text) => Number.parseInt(digest(text).slice(0, 8), 16) / 2 ** 32;

const original = new Map(
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".html") && !/genindex|^index/.test(name))
    .map((name) => [
      `/${name}`,
      fs.readFileSync(path.join(folder, name), "utf8").replace(/<link rel="canonical".*?>/, ""),
    ]),
);
const titleOf = (old) => (TITLE.exec(original.get(old))?.[1] ?? "").replace(/ &#8212; .*/s, "");
const slugOf = (text) =>
  text
    .toLowerCase()
    .replace(/&\S+?;/g, "")
    .match(/[a-z\d]+/g)
    ?.join("-") ?? "";
const sectionOf = (old) => path.dirname(old).replace(/\/$/, "");

const fromTitle = (old) => `/docs${sectionOf(old)}/${slugOf(titleOf(old))}/`;
const fromName = (old) => `/manual/${slugOf(old.replace(/\.html$/, ""))}/`;
const opaque = (old) => `/node/${Number.parseInt(digest(old).slice(0, 8), 16)}`;
const halfTitle = (title) =>
  `Guide to ${title
    .split(" ")
    .filter((_, at) => at % 2 === 0)
    .join(" ")}`;
const editText = (html) =>
  html.replace(/<p>.*?<\/p>/gs, (text) => (chance(text) < 0.3 ? "<p>This part was written anew.</p>" : text));

const REBUILDS = [
  { name: "URLs made from titles", address: fromTitle },
  { name: "Numbers for URLs", address: opaque },
  {
    name: "Numbers for URLs, new titles, 30% of paragraphs replaced",
    address: opaque,
    retitle: halfTitle,
    edit: editText,
  },
  { name: "Old site never crawled; new folders", address: fromName, urlsOnly: true },
  { name: "Old site never crawled; URLs made from titles", address: fromTitle, urlsOnly: true },
];

function rebuild({ address, retitle = String, edit = String }) {
  const kept = [...original.keys()].filter((old) => chance(`deleted${old}`) >= DELETED);
  const moved = new Map(kept.map((old) => [old, address(old)]));
  const pages = kept.map((old) => {
    const relink = (_, href) => `href="${moved.get(new URL(href, `http://old${old}`).pathname) ?? "/"}"`;
    const html = edit(original.get(old)).replace(/href="(?![a-z]+:|#)([^"]*)"/g, relink);
    return [moved.get(old), html.replace(TITLE, () => `<title>${retitle(titleOf(old))} | The New Manual</title>`)];
  });
  return { moved, pages: new Map(pages) };
}

let served;
const server = http.createServer(({ url }, response) => {
  const home = () =>
    `<title>Home</title><main>${[...served.keys()].map((page) => `<a href="${page}">Page</a>`).join("")}</main>`;
  const body = url === "/" ? home() : served.get(url);
  response.writeHead(body ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const lib = await loadLibrary();

/** Crawls these pages into a data folder, and closes it. */
async function crawl(data, pages) {
  [served, process.env.MAPWRIGHT_DATA] = [pages, data];
  const { id } = await lib.ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  await lib.runCrawl(lib.getSite(id), await lib.beginCrawl(lib.getSite(id), { kind: "full" }));
  lib.closeDatabase();
  return id;
}

const before = scratch();
await crawl(before, original);
for (const { name, urlsOnly, ...way } of REBUILDS) {
  const { moved, pages } = rebuild(way);
  const data = scratch();
  if (!urlsOnly) fs.cpSync(before, data, { recursive: true });
  const site = lib.getSite(await crawl(data, pages));
  const source = { kind: "list", name, bytes: Buffer.from([...original.keys()].join("\n")) };
  const checkId = await lib.startCheck(site, { source }, lib.COMMAND_LINE);
  await lib.runCheck(site, checkId, new AbortController().signal);
  const suggested = lib.listOldUrls(checkId, { review: "suggested" }, { skip: 0, take: original.size });
  const wrong = suggested.filter(({ url, suggestion }) => moved.get(url.slice(origin.length)) !== suggestion);
  console.log(
    `${name}: ${suggested.length - wrong.length} right and ${wrong.length} wrong, for ${moved.size} moved and ${original.size - moved.size} deleted pages`,
  );
  for (const { url, suggestion, suggestedFor } of wrong)
    console.log(`  ${url.slice(origin.length)} → ${suggestion} (${suggestedFor})`);
  lib.closeDatabase();
}
server.close().closeAllConnections();
