import { createHash } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { findChromium } from "../../files/chromium";
import { createClient } from "../../http/client";
import { closeBrowser } from "./browser";
import { renderPage } from "./render";

// One site and one crawl for all the tests, which so share a tab as a crawl's pages do.
let files = {};
const asked = [];
const server = http.createServer((request, response) => {
  asked.push(request.url);
  const file = files[request.url.split("?")[0]] ?? { status: 404 };
  const { status = 200, headers, body } = typeof file === "function" ? file(request) : file;
  response.writeHead(status, headers).end(body);
});
const crawl = {};

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const client = { trusted: { url: origin, allowPrivate: true, headers: { cookie: "member=1" } } };
  const scope = { origin, roots: [{ origin }, { origin: "http://alias.test" }] };
  Object.assign(crawl, {
    origin,
    client: createClient(client),
    context: { client, scope, robotsTxt: "", renderHosts: [] },
  });
});
afterAll(() => Promise.all([closeBrowser(), crawl.client.close(), server.close()]));

const typed = (type, body, headers) => ({ headers: { "content-type": type, ...headers }, body });
const page = (main, code = "") =>
  `<!doctype html><title>T</title><p>Enough text to count as a page.</p>${main}<p id="out"></p><script type="module">${code}</script>`;

/** The rendered markup is given without its scripts, so that nothing is found in their source. */
async function render(body, others = {}, headers = {}) {
  files = { ...others, "/": typed("text/html", body, headers) };
  asked.length = 0;
  const rendering = await renderPage(crawl.client, crawl.context, await crawl.client.send({ url: `${crawl.origin}/` }));
  return { ...rendering, html: rendering.html.replace(/<script.*?<\/script>/gs, "") };
}

test.each([
  ["undeclared UTF-8", Buffer.from(page('<a href="/café">é</a>'))],
  [
    "windows-1252 declared late",
    Buffer.from(page(`${" ".repeat(2000)}<meta charset="latin1"><a href="/café">é</a>`), "latin1"),
  ],
])("a page in %s is decoded as it is without rendering", async (_name, bytes) => {
  expect((await render(bytes)).html).toContain('<a href="/café">é</a>');
});

test("shadow roots are flattened: open, closed, nested, declared and late, with their slots filled", async () => {
  const code = `const define = (name, mode, markup) => customElements.define(name, class extends HTMLElement {
      connectedCallback() { const root = this.attachShadow({ mode }); setTimeout(() => { root.innerHTML = markup; }, 200); }
    });
    define("x-card", "open", '<style>p {}</style><h2><slot name="head">Unused</slot></h2><x-inner><slot></slot></x-inner><slot name="none">Fallback</slot>');
    define("x-inner", "closed", '<a href="/in?a=1&amp;b">1 &lt; 2</a><slot></slot>');`;
  const declared = '<div><template shadowrootmode="closed"><a href="/declared">D</a></template></div>';
  const { html } = await render(page(`<x-card>Body<b slot="head">Head</b></x-card>${declared}`, code));
  expect(html).toContain(
    '<x-card><h2><b slot="head">Head</b></h2><x-inner><a href="/in?a=1&amp;b">1 &lt; 2</a>Body</x-inner>Fallback</x-card>',
  );
  expect(html).toContain('<div><a href="/declared">D</a></div>');
});

test("a redirected module's imports are relative to where it ends, and a web worker runs", async () => {
  const { html } = await render(page('<script type="module" src="/lib"></script>'), {
    "/lib": { status: 302, headers: { location: "/lib@2/index.js" } },
    "/lib@2/index.js": typed(
      "text/javascript",
      'import { text } from "./part.js"; new Worker("/worker.js").onmessage = ({ data }) => out.append(text, data);',
    ),
    "/lib@2/part.js": typed("text/javascript", 'export const text = "Imported";'),
    "/worker.js": typed("text/javascript", 'fetch("/word").then((r) => r.text()).then(postMessage)'),
    "/word": typed("text/plain", " and worked"),
  });
  expect(html).toContain("Imported and worked");
});

test("scripts see response headers, also from another origin, and requests carry cookies", async () => {
  const code = `document.cookie = "script=1";
    const first = await fetch("/api");
    const other = await fetch("http://alias.test/api", { headers: { "x-key": "k" } });
    const again = await fetch("/api");
    out.append([first.headers.get("x-wp-totalpages"), other.headers.get("x-wp-totalpages"), await again.text()].join(" / "));`;
  const headers = { "x-wp-totalpages": "3", "access-control-expose-headers": "X-WP-TotalPages", "set-cookie": "api=1" };
  const api = (request) => typed("text/plain", request.headers.cookie.split("; ").sort().join(), headers);
  const { html } = await render(page("", code), { "/api": api }, { "set-cookie": ["page=1; HttpOnly", "member=0"] });
  expect(html).toContain("3 / 3 / api=1,member=1,page=1,script=1");
});

test("a stylesheet passes its integrity check and applies; one that cannot be had costs nothing", async () => {
  const css = ":root { --word: Styled }";
  const integrity = `sha256-${createHash("sha256").update(css).digest("base64")}`;
  const code = `const load = (more) => new Promise((onload) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", onload }, more)));
    await Promise.all([{ href: "/a.css", integrity: "${integrity}" }, { href: "/down.css" }, { href: "http://fonts.test/a.css" }].map(load));
    out.append(getComputedStyle(out).getPropertyValue("--word"));`;
  const hashed = `<link rel="stylesheet" href="http://cdn.test/b.css" integrity="${integrity}" crossorigin>`;
  const { html, blockedHosts } = await render(page(hashed, code), {
    "/a.css": typed("text/css", css),
    "/down.css": { status: 500 },
  });
  expect([html, blockedHosts]).toEqual([expect.stringContaining(">Styled<"), ["cdn.test"]]);
});

const WHEN_SEEN = `const whenSeen = (target, act) => new IntersectionObserver(([entry], own) => {
  if (entry.isIntersecting) { own.disconnect(); act(); }
}).observe(target);`;
const FAR = '<div style="height: calc(100vh + 50000px)"></div>';

test("lazy content is read however far down it lies, and links are not prefetched", async () => {
  const code = `${WHEN_SEEN} whenSeen(next, () => fetch("/prefetched"));
    whenSeen(lazy, async () => { lazy.innerHTML = await (await fetch("/part")).text(); whenSeen(out, () => out.append("Last")); });`;
  const { html } = await render(page(`${FAR}<a id="next" href="/next">Next</a><div id="lazy"></div>`, code), {
    "/part": typed("text/html", '<a href="/below">Below</a>'),
  });
  expect(html).toMatch(/<a href="\/below">.*Last/);
  expect(asked).toEqual(["/", "/part"]);
});

test("an endless list ends after five rounds", async () => {
  const code = `${WHEN_SEEN} const more = () => whenSeen(out, () => { out.append("+"); more(); }); more();`;
  expect((await render(page(FAR, code))).html).toContain(">+++++<");
});

test("a page that becomes the next article further down stays itself", async () => {
  const code = `${WHEN_SEEN} whenSeen(out, () => { history.pushState(null, "", "/next"); document.title = "Next"; });`;
  expect(await render(page(FAR, code))).toMatchObject({
    url: `${crawl.origin}/`,
    html: expect.stringContaining("<title>T<"),
  });
});

const browsers = [...new Set([findChromium({ full: true }), findChromium()])].filter(Boolean);

test.each(browsers)("a page finds nothing that the one before it stored, even as it left: %s", async (browser) => {
  await closeBrowser();
  vi.stubEnv("MAPWRIGHT_CHROMIUM", browser);
  // Requests keep the page from coming to rest while a new browser is starting its storage.
  const code = `const busy = setInterval(() => fetch("/cached"), 50);
    const found = [open("", "other"), document.cookie, name, history.state, localStorage.length, sessionStorage.length,
      (await indexedDB.databases()).length, (await caches.keys()).length, await (await fetch("/cached")).text()];
    const store = () => { document.cookie = "a=1"; name = "a"; localStorage.a = sessionStorage.a = 1; };
    store(); addEventListener("pagehide", store); history.replaceState(1, ""); indexedDB.open("a"); await caches.open("a");
    clearInterval(busy); out.append(JSON.stringify(found.with(0, found[0] && "a window")));`;
  for (const word of ["one", "two"]) {
    const { html } = await render(page("", code), {
      "/cached": typed("text/plain", word, { "cache-control": "max-age=999" }),
    });
    expect(html).toContain(`[null,"","",null,0,0,0,0,"${word}"]`);
  }
});

test("a page finds no history of the ones before it", async () => {
  const code = `out.append(JSON.stringify([history.length, navigation.entries().some((entry) => entry.getState())]));
    navigation.updateCurrentEntry({ state: "earlier" });`;
  for (let turn = 0; turn < 2; turn++) expect((await render(page("", code))).html).toContain("[2,false]");
});

test("a script that was made for one page's cookies, or sets its own, is not given to the next page", async () => {
  const script = (body, headers) => typed("text/javascript", body, headers);
  const scripts = {
    "/words.js": ({ headers }) => script(`words = "${headers.cookie.match(/lang=(\w+)/)[1]}"`, { vary: "Cookie" }),
    "/session.js": script("", { "cache-control": "no-store", "set-cookie": "session=1" }),
    "/app.js": script("", { "set-cookie": "balancer=1; HttpOnly" }),
  };
  const tags = Object.keys(scripts).map((path) => `<script src="${path}"></script>`);
  const body = page(tags.join(""), 'out.append(words, " ", document.cookie.includes("session=1"))');
  for (const [lang, fetched] of [
    ["en", ["/words.js", "/session.js", "/app.js"]],
    ["fr", ["/words.js", "/session.js"]],
    ["fr", ["/session.js"]],
  ]) {
    expect((await render(body, scripts, { "set-cookie": `lang=${lang}` })).html).toContain(`>${lang} true<`);
    expect(asked.slice(1).sort()).toEqual(fetched.sort());
  }
});

test("cookies that are not ASCII pass both ways as UTF-8", async () => {
  const code = `document.cookie = "to=東京"; out.append(document.cookie, " / ", await (await fetch("/api")).text());`;
  const api = ({ headers }) => typed("text/plain", Buffer.from(headers.cookie, "latin1"));
  const cookie = Buffer.from("from=Köln").toString("latin1");
  const { html } = await render(Buffer.from(page("", code)), { "/api": api }, { "set-cookie": cookie });
  expect(html).toContain("from=Köln; to=東京 / member=1; from=Köln; to=東京");
});

test("a form's fields may have the names of an element's properties", async () => {
  const names = ["attributes", "childNodes", "localName", "nodeName", "shadowRoot", "firstElementChild"];
  const form = `<form id="f">${names.map((name) => `<input name="${name}">`).join("")}</form>`;
  const { html } = await render(page(form, 'out.attachShadow({ mode: "open" }).append("Shadow")'));
  expect(html).toContain(`${form}<p id="out">Shadow</p>`);
});
