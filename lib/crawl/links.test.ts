import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { anchors, crawledSite, html, moved, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { seal } from "../settings/secrets";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

freshDataFolder();

const token = () => randomBytes(16).toString("hex");

describe("links that act", () => {
  test("are neither fetched nor recorded", async () => {
    const main = `<a href="/1" data-method="delete">x</a> <a href="/2" data-turbo-method="POST">x</a>
      <a href="/3" hx-delete="/3">x</a> <a href="/read" data-method="get">x</a>
      ${anchors(["/?add-to-cart=7", "/?do=1&_wpnonce=ab12", "/cart/add?id=1", "/basket/remove/7", "/cdn-cgi/l/email-protection"])}
      ${anchors(["/buy", "/docs/logout"])}`;
    const pages = {
      "/read": html("Read"),
      "/buy": moved("/?add-to-cart=8"),
      "/docs/logout": html("Sessions", {
        main: `<p>${"A session ends after an hour without a request. ".repeat(12)}</p>`,
      }),
    };
    const site = await crawledSite({ "/": html("Home", { main }), ...pages });
    await site.crawl();
    expect(site.by("verdict")).toEqual({
      "/": "listed",
      "/read": "listed",
      "/buy": "redirect",
      "/docs/logout": "listed",
    });
  });

  test("are not fetched when a sitemap names them", async () => {
    const sitemap = textFile("ORIGIN/?add-to-cart=7");
    const site = await crawledSite({ "/": html("Home"), "/sitemap.xml": sitemap });
    await site.crawl();
    expect(site.timesAsked("/?add-to-cart=7")).toBe(0);
    expect(site.page("/?add-to-cart=7").evidence).toMatch(/would act on the site/);
  });

  test("include signing out while the crawl sends a cookie", async () => {
    const signOuts = [
      "/logout",
      "/users/sign_out",
      "/index.php?title=Special:UserLogout",
      "/ucp.php?mode=logout",
      "/выход",
    ];
    const main = `${anchors([...signOuts, "/why-i-logout-daily"])} <a href="/end"><i></i> <b>Log out (ada)</b></a>
      <a href="/quit" aria-label="Sign out"></a> <a href="/leave"><img src="/door.png" alt="Log off"></a>`;
    const closed = (page) => (request) => (request.headers.cookie ? page : { status: 401 });
    const site = await crawledSite({ "/": closed(html("Home", { main })), otherwise: closed({ status: 404 }) });
    const access = seal({ headers: [{ name: "Cookie", value: "session=1" }] });
    await write(() => sql("UPDATE Site SET access = ?").run(access));
    await site.crawl();
    expect(Object.keys(site.by("verdict"))).toEqual(["/", "/why-i-logout-daily"]);
  });
});

describe("session ids", () => {
  const PATHS = ["/", "/about", "/item?id=1", "/item?id=2"];
  const withId = (path, id) => `${path}${path.includes("?") ? "&" : "?"}${id}`;

  /** A shop that puts a session id on each link of the pages that `hasIds` accepts. */
  function shop(name, { keepsId = false, redirects = false, hasIds = (_path) => true } = {}) {
    const pattern = new RegExp(`[?&](${name}=\\w+)`);
    return {
      otherwise({ url }) {
        const [path, given] = [url.replace(pattern, ""), pattern.exec(url)?.[1]];
        if (!PATHS.includes(path)) return { status: 404 };
        const id = (keepsId && given) || `${name}=${token()}`;
        if (redirects && !given) return moved(withId(path, id), 302);
        const links = PATHS.map((to) => `<a href="${hasIds(path) ? withId(to, id) : to}">see ${to}</a>`);
        return html(`Shop ${path}`, { main: links.join(" ") });
      },
    };
  }

  test.each([
    ["a known name", shop("osCsid")],
    ["an unknown name", shop("visit")],
    ["an id that the site keeps once it is given", shop("visit", { keepsId: true })],
    ["an id that a redirect adds", shop("visit", { keepsId: true, redirects: true })],
    ["an id on one inner page only", shop("visit", { hasIds: (path) => path === "/about" })],
  ])("%s makes no URL and no edit", async (_name, pages) => {
    const site = await crawledSite(pages);
    await site.crawl({ maxPages: 30 });
    expect(await site.crawl({ maxPages: 30 })).toMatchObject({ changed: 0, complete: true });
    expect(Object.keys(site.by("verdict"))).toEqual(PATHS);
    expect(site.listed()).toEqual(PATHS);
  });

  test("two ids on each link are both found", async () => {
    const site = await crawledSite({
      otherwise({ url }) {
        const [[path], ids] = [url.split("?"), `visit=${token()}&basket=${token()}`];
        const links = ["/", "/a", "/b"];
        return links.includes(path) ? html(path, { links: links.map((to) => `${to}?${ids}`) }) : { status: 404 };
      },
    });
    await site.crawl({ maxPages: 20 });
    expect(Object.keys(site.by("verdict"))).toEqual(["/", "/a", "/b"]);
  });

  test("a long id that names a page is kept, even if each response links to others", async () => {
    const ids = Array.from({ length: 6 }, token);
    let turn = 0;
    const site = await crawledSite({
      "/": () =>
        html("Home", {
          links: ids
            .slice(turn++ % 2 ? 3 : 0)
            .slice(0, 3)
            .map((id) => `/item?id=${id}`),
        }),
      otherwise: ({ url }) => (url.startsWith("/item") ? html("Item", { main: url }) : { status: 404 }),
    });
    await site.crawl();
    expect(site.listed()).toEqual([
      "/",
      ...ids
        .slice(0, 3)
        .map((id) => `/item?id=${id}`)
        .sort(),
    ]);
  });

  test("ids that stay the same cost one more request", async () => {
    const site = await crawledSite(
      withHome(Object.fromEntries([1, 2].map((n) => [`/doc?id=${token()}`, html(`Doc ${n}`)]))),
    );
    await site.crawl();
    expect(site.listed().map(site.timesAsked)).toEqual([2, 1, 1]);
  });
});

test("an unchanged site's links are not counted again for its old errors and redirects, but are for new ones", async () => {
  const cached = (body) => (request) =>
    request.headers["if-none-match"] ? { status: 304 } : { headers: { etag: '"1"' }, body };
  const site = await crawledSite({
    "/": cached(html("Home", { links: ["/a", "/b", "/gone", "/old"] })),
    "/a": cached(html("A")),
    "/b": cached(html("B")),
    "/old": moved("/a"),
  });
  await site.crawl();
  await write(() => {
    sql("CREATE TEMP TABLE Recount (siteId)").run();
    sql(`CREATE TEMP TRIGGER recount AFTER UPDATE OF linksStale ON Site WHEN new.linksStale
         BEGIN INSERT INTO Recount VALUES (new.id); END`).run();
  });
  const isRecounted = async (changes) => {
    Object.assign(site.pages, changes);
    await site.crawl();
    return (await write(() => sql("DELETE FROM Recount").run())).changes > 0;
  };
  expect(await isRecounted({})).toBe(false);
  expect(await isRecounted({ "/old": moved("/b") })).toBe(true);
  expect(await isRecounted({ "/a": { status: 404 } })).toBe(true);
  expect(await isRecounted({})).toBe(false);
});
