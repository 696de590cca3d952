import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const EDITED_PAGES = 12;
const FOOTER_DATE = /Last updated on [^.]+\./;
/** A word in running text, in a heading, in code and in a list, taken in turn. */
const WORDS = [
  /(<p>[^<]* )the( )/,
  /(<h2>[^<]*?)[A-Za-z]{4,}([^<]*<a)/,
  /(<span class="n">)\w+(<)/,
  /(<li><p>[^<]* )[a-z]{3,}( )/,
];

/** A page as what stands before its main content, that content, and what follows it. */
function split(html) {
  const start = html.indexOf('role="main"');
  const end = html.indexOf('class="sphinxsidebar"');
  if (start < 0 || end < start || !FOOTER_DATE.test(html)) throw new Error("This is not Python's documentation.");
  return [html.slice(0, start), html.slice(start, end), html.slice(end)];
}

/** What a new build changes on every page. */
function rebuilt(html) {
  const [before, main, after] = split(html);
  const newMenus = (part) => part.replace(/>(index|modules|Report a Bug|Show Source)(?=\s*<)/g, ">$1 (new)");
  const page = newMenus(before) + main + newMenus(after).replace(FOOTER_DATE, "Last updated on January 02, 2031.");
  return page.replace(/(_(?:static|images)\/[\w.-]+)(?:\?[\w.=]*)?"/g, '$1?v=2031"');
}

/** The page with one word of its main content changed, if it has a word of that kind. */
function reworded(html, word) {
  const [before, main, after] = split(html);
  return word.test(main) ? before + main.replace(word, "$1zebra$2") + after : undefined;
}

function serve(folder, pages, build) {
  return http.createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname)
      .replace(/\/$/, "/index.html")
      .slice(1);
    const page = pages.get(name);
    const isFile =
      !page && !name.includes("..") && fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile();
    const type = page ? "text/html" : "application/octet-stream";
    response.writeHead(page || isFile ? 200 : 404, { "content-type": type, "last-modified": build.time.toUTCString() });
    response.end(page ?? (isFile ? fs.readFileSync(path.join(folder, name)) : ""));
  });
}

/** The pages that another page links to, found without Mapwright's reader. */
function linkedPages(pages) {
  const linked = new Set();
  for (const [name, html] of pages) {
    for (const [, href] of html.matchAll(/<a [^>]*href="([^"#?]+)/g)) {
      const target = URL.parse(href, `http://localhost/${name}`);
      if (target?.host === "localhost" && target.pathname !== `/${name}`) linked.add(target.pathname.slice(1));
    }
  }
  return [...pages.keys()].filter((name) => linked.has(name));
}

export async function measureSphinx(trial, folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".html"))
    .sort();
  const pages = new Map(names.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
  const build = { time: new Date("2024-01-01T00:00:00Z") };
  const server = serve(folder, pages, build).listen(0, "127.0.0.1");
  await once(server, "listening");
  const home = `http://127.0.0.1:${server.address().port}/`;
  const urlOf = (name) => (name === "index.html" ? home : home + name);
  try {
    const linked = linkedPages(pages);
    const urls = linked.map(urlOf);
    await trial.crawl(home);
    console.log(`${names.length} HTML files, ${linked.length} of them linked to; ${trial.dates.size} URLs listed`);
    trial.check(
      "not listed",
      urls.filter((url) => !trial.dates.has(url)),
    );
    trial.check(
      "listed, but no page",
      [...trial.dates.keys()].filter((url) => !names.map(urlOf).includes(url)),
    );
    trial.check(
      "dated by the time of the build",
      urls.filter((url) => trial.dates.get(url) !== undefined),
    );
    await trial.step("nothing", home, urls);

    build.time = new Date("2024-06-01T00:00:00Z");
    for (const [name, html] of pages) pages.set(name, rebuilt(html));
    const edited = [];
    for (const [index, name] of linked.entries()) {
      const isDue = index >= (edited.length * linked.length) / EDITED_PAGES;
      const html = isDue && reworded(pages.get(name), WORDS[edited.length % WORDS.length]);
      if (!html) continue;
      pages.set(name, html);
      edited.push(urlOf(name));
    }
    await trial.step("a new footer date, menu text and asset versions, and a word on some", home, urls, edited);
  } finally {
    server.close();
  }
}
