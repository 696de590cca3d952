// A site that is made up as it is asked for, so that it can have any size. It runs in a process of its own.
import { fork } from "node:child_process";
import { once } from "node:events";
import http from "node:http";

const WORDS =
  `amber birch canal dune estuary fjord glacier heath inlet juniper kelp lagoon marsh nettle oxbow pasture quarry
  reef scree tarn upland vale weir yarrow café naïve the of and a in to with from over under near beyond`.split(/\s+/);
const SECTIONS = ["walks", "birds", "maps", "stories", "gear", "seasons"];
const CHILDREN = 6;
export const ETAG = '"first-edition"';

export const pathOf = (n) => (n === 0 ? "/" : `/${SECTIONS[n % SECTIONS.length]}/${WORDS[n % 24]}-${n}/`);

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
const sentence = (seed, length) =>
  repeat(length, (i) => `${WORDS[(Math.imul(seed * 64 + i, 2654435761) >>> 9) % WORDS.length]} `);
// A prime number of them, so that a page's are found by arithmetic, and none is on most pages.
const PARAGRAPHS = Array.from(
  { length: 1009 },
  (_, i) => `${sentence(i, 60)}<em>${sentence(-i, 5)}</em> &amp; ${sentence(i + 2000, 60)}`,
);

/** About 38 KB with 24 paragraphs: styles, a menu, an article with pictures and links, and a footer. */
export function pageMaker(size, paragraphs) {
  const link = (n, text) => `<a href="${pathOf(n % size)}" class="link">${text}</a>`;
  const style = repeat(paragraphs * 5, (i) => `.tile-${i}:hover{padding:${i}px;border:1px solid #ccc;display:grid}`);
  const menu = repeat(
    paragraphs * 3,
    (i) => `<li class="entry entry-${i}" data-place="${i}">${link(i, `Place ${i}`)}</li>`,
  );
  return (n) => {
    const children = repeat(CHILDREN, (i) =>
      n * CHILDREN + i + 1 < size ? link(n * CHILDREN + i + 1, "Further on") : "",
    );
    const text = repeat(paragraphs, (i) => {
      const picture = i % 8 === 0 ? `<figure><img src="/pictures/${n}-${i}.jpg" alt="A view"></figure>` : "";
      return `<p>${PARAGRAPHS[(n * 31 + i * 37) % 1009]} ${i % 3 ? "" : link(n * 7919 + i, "See also")}</p>${picture}`;
    });
    const modified = new Date(Date.UTC(2020, 0, 1) + n * 60_000).toISOString();
    return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${sentence(n, 4)}${n}</title>
<meta name="description" content="${sentence(n + 1, 16)}"><link rel="canonical" href="${pathOf(n)}">
<meta property="article:modified_time" content="${modified}"><style>${style}</style></head><body><nav><ul>${menu}</ul></nav>
<main><article><h1>Note ${n}</h1>${text}<p>${children}</p></article></main><footer>Field notes</footer></body></html>`;
  };
}

async function serve({ size, paragraphs = 24, delay = 0 }) {
  const page = pageMaker(size, paragraphs);
  const answer = ({ url, headers }, response) => {
    const n = url === "/" ? 0 : Number(/-(\d+)\/$/.exec(url)?.[1]);
    if (!(n < size)) response.writeHead(404).end();
    else if (headers["if-none-match"] === ETAG) response.writeHead(304).end();
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8", etag: ETAG }).end(page(n));
  };
  await listen(delay ? (...exchange) => setTimeout(answer, delay, ...exchange) : answer);
}

/** For the process that `startServer` starts. */
export async function listen(answer) {
  const server = http.createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  process.send(`http://127.0.0.1:${server.address().port}`);
  process.once("disconnect", () => process.exit());
}

export async function startServer(file, options) {
  const child = fork(file, [JSON.stringify(options)]);
  const [origin] = await once(child, "message");
  return { origin, close: () => child.disconnect() };
}

/** `size` pages of `paragraphs` paragraphs, each answered after `delay` milliseconds. */
export const startSite = (options) => startServer(import.meta.filename, options);

if (process.argv[1] === import.meta.filename) await serve(JSON.parse(process.argv[2]));
