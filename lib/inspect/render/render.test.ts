import { execFileSync } from "node:child_process";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { buildBookshop, makeBooks } from "@/e2e/sites/bookshop-server.mjs";
import { crawledSite, html, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { acquireLimiter } from "../../crawl/client/rate-limiter";
import { SiteClient } from "../../crawl/client/site-client";
import { readStored } from "../../files/store";
import { getSite, updateSettings } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { closeBrowser } from "./browser";

freshDataFolder();
afterEach(() => void vi.unstubAllEnvs());
afterAll(closeBrowser);

const rendered = { settings: { crawl: { render: "on" } } };
const handledBy = (handler) => ({ otherwise: (request, response) => void handler(request, response) });
const scripted = (title, code, head = "") => html(title, { head, main: `<script>${code}</script>` });

async function sitemapsOf(site) {
  const { files } = await site.publish();
  const sitemaps = files.filter(({ kind }) => kind === "pages" || kind === "images");
  return sitemaps.map(({ hash }) => readStored(hash).toString().replaceAll(site.origin, ""));
}

test("a client-rendered React app gives the same sitemaps as its server-rendered copy, and a second crawl moves no date", async () => {
  const books = makeBooks(4);
  const shop = await buildBookshop(books);
  const onServer = await crawledSite(handledBy(shop.onServer));
  await onServer.crawl();
  expect(onServer.listed()).toEqual(["/", "/books/1", "/books/3", "/books/4"]);

  const app = await crawledSite(handledBy(shop.inBrowser));
  expect((await app.crawl()).notes).toMatchObject([{ kind: "needs-script" }]);
  await updateSettings(app.id, rendered.settings);
  await app.crawl();
  expect(app.by("verdict")).toEqual(onServer.by("verdict"));
  expect(await sitemapsOf(app)).toEqual(await sitemapsOf(onServer));
  expect(app.requests.filter(({ path }) => path.startsWith("/covers/"))).toEqual([]);

  expect((await app.crawl()).changed).toBe(0);
  expect((await app.publish()).outcome).toBe("unchanged");
  books[2].text = "A new ending.";
  expect((await app.crawl()).changed).toBe(1);
});

test("only matching pages are rendered; a raw noindex stands; a redirect by script is one", async () => {
  const link = (href) => `document.currentScript.insertAdjacentHTML("afterend", '<a href="${href}">more of this</a>')`;
  const site = await crawledSite(
    {
      "/": html("Home", { links: ["/app/a", "/app/hidden", "/app/away"], main: `<script>${link("/unseen")}</script>` }),
      "/app/a": scripted("A", link("/seen")),
      "/app/hidden": scripted(
        "Hidden",
        'document.querySelector("meta").remove()',
        '<meta name="robots" content="noindex">',
      ),
      "/app/away": scripted("Away", 'location.href = "/seen"'),
      "/seen": html("Seen"),
    },
    { settings: { crawl: { render: "patterns", renderPatterns: ["/app/*"] } } },
  );
  await site.crawl();
  expect(site.by("verdict")).toEqual({
    "/": "listed",
    "/app/a": "listed",
    "/seen": "listed",
    "/app/hidden": "noindex",
    "/app/away": "redirect",
  });
  expect(site.timesAsked("/app/a")).toBe(1);
});

test("the browser reaches no other host by any way, and a private one not even when it is allowed", async () => {
  const reached = [];
  const other = await serve((request, response) => {
    reached.push(request.url);
    response.end();
  });
  const code = `fetch("${other}/fetch"); fetch("/bounce"); fetch("/closed"); fetch("/post", { method: "POST" });
    new Image().src = "${other}/image"; new WebSocket("${other.replace("http", "ws")}/socket"); open("${other}/window");
    new Worker(URL.createObjectURL(new Blob(['fetch("${other}/worker")'])));`;
  const head = `<script src="${other}/script"></script><link rel="prefetch" href="${other}/prefetch">`;
  const site = await crawledSite(
    {
      "/": scripted("Home", code, head),
      "/bounce": { status: 302, headers: { location: `${other}/bounced` } },
      "/robots.txt": textFile("User-agent: *\nDisallow: /closed"),
    },
    rendered,
  );
  const hosts = [new URL(other).host];
  expect((await site.crawl()).notes).toMatchObject([{ kind: "blocked-hosts", hosts }]);
  expect(["/bounce", "/closed", "/post"].map(site.timesAsked)).toEqual([1, 0, 0]);
  await updateSettings(site.id, { crawl: { renderHosts: hosts } });
  await site.crawl();
  expect(reached).toEqual([]);
  expect(site.listed()).toEqual(["/"]);
});

test("a page whose data fails is not read as empty, and a crashed browser is started again", async () => {
  let crashed = false;
  const site = await crawledSite(
    {
      "/": html("Home", { links: ["/broken"], main: '<script>fetch("/crash")</script>' }),
      "/broken": scripted("Broken", 'fetch("/data")'),
      "/data": { status: 500 },
      "/crash": () => {
        const children = execFileSync("pgrep", ["-P", String(process.pid), "-f", "remote-debugging-pipe"], {
          encoding: "utf8",
        });
        // The whole group, because Debian starts the browser from a script.
        if (!crashed) process.kill(-Number.parseInt(children, 10), "SIGKILL");
        crashed = true;
        return textFile("");
      },
    },
    rendered,
  );
  await site.crawl();
  expect(site.by("verdict")).toEqual({ "/": "listed", "/broken": "unreachable" });
  expect(site.timesAsked("/")).toBe(2);
});

test("the time that a page spends in the browser is not taken for the site's slowness", async () => {
  const busy = "for (const end = Date.now() + 2000; Date.now() < end; );";
  const links = ["/a", "/b", "/c", "/d", "/e", "/f", "/g", "/h"];
  const site = await crawledSite(
    { "/": html("Home", { links }), ...Object.fromEntries(links.map((path) => [path, scripted(path, busy)])) },
    { settings: { crawl: { render: "patterns", renderPatterns: links } } },
  );
  const limiter = acquireLimiter(getSite(site.id).url);
  await site.crawl();
  expect(site.listed()).toHaveLength(9);
  expect(limiter.limit).toBe(8);
});

test.each([
  ["data", "<script>fetch('/busy')</script>", { kind: "failure", retryAfter: 7000 }, [429, 7000]],
  ["stylesheet", '<link rel="stylesheet" href="/busy">', { kind: "answer" }, [undefined, undefined]],
])("a 429 for a page's %s slows the crawl only if the page needs it", async (_, main, outcome, told) => {
  const busy = { status: 429, headers: { "retry-after": "7" } };
  const { id } = await crawledSite({ "/": html("Home", { main }), "/busy": busy }, rendered);
  const site = getSite(id);
  const limiter = acquireLimiter(site.url);
  const client = new SiteClient(site, { credentials: "none" });
  const inspection = await client.inspect({ path: "/", keepText: false, render: true }, 0);
  await client.close();
  expect(inspection).toMatchObject(outcome);
  expect([inspection.feedback.status, inspection.feedback.retryAfter]).toEqual(told);
  expect(limiter.limit).toBe(outcome.kind === "failure" ? 4 : 8);
});

test("a script that never ends costs only its time limit", async () => {
  const settings = { crawl: { render: "patterns", renderPatterns: ["/stuck"] }, speed: { timeout: 2 } };
  const site = await crawledSite(
    { "/": html("Home", { links: ["/stuck"] }), "/stuck": scripted("Stuck", "for (;;);") },
    { settings },
  );
  await site.crawl();
  expect(site.page("/stuck")).toMatchObject({ verdict: "unreachable", evidence: expect.stringContaining("2 seconds") });
});

test("what a newer renderer finds in a page moves no date", async () => {
  const site = await crawledSite({ "/": html("Home") }, rendered);
  await site.crawl();
  const dates = site.by("date");
  await write(() => sql("UPDATE ReadProfile SET spec = json_remove(spec, '$.renderer')").run());
  site.pages["/"] = html("Home", { main: "<p>What the earlier renderer missed.</p>" });
  expect([(await site.crawl()).changed, site.by("date")]).toEqual([0, dates]);
});

test("with no Chromium, the crawl says what to install", async () => {
  vi.stubEnv("MAPWRIGHT_CHROMIUM", "no-such-browser");
  const site = await crawledSite({ "/": html("Home") }, rendered);
  expect((await site.crawl()).problem).toMatchObject({
    kind: "no-chromium",
    remedy: expect.stringContaining("apt-get install chromium"),
  });
});
