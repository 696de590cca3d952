import { describe, expect, test } from "vitest";
import { anchors, crawledSite, html, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { paragraph } from "@/e2e/support/recorded-site";
import { updateSettings } from "../sites/site";
import { learnedParameters } from "../store/cleanup/findings";

freshDataFolder();

const NOINDEX = '<meta name="robots" content="noindex">';
const article = (title, more = {}) => html(title, { ...more, main: `<p>${paragraph(title)}</p>${more.main ?? ""}` });
const link = (href, text) => `<a href="${href}">${text}</a> `;
const dynamic = (answer) => (request) => {
  const { pathname, searchParams } = new URL(request.url, "http://site");
  return answer(pathname, Object.fromEntries(searchParams)) || { status: 404 };
};

const PRODUCTS = numbered(30, (n) => `/p/${n}`);
const FILTERS = { za: 2, zb: 3, zc: 5, zd: 7 };

/** Thirty products, ten to a page, under four filters that combine. No name gives a hint. */
const shop = () => ({
  "/": html("Home", { links: ["/lamps"] }),
  otherwise: dynamic((pathname, { k = 1, ...query }) => {
    if (PRODUCTS.includes(pathname)) return article(pathname);
    const to = (more) => `/lamps?${new URLSearchParams(Object.entries({ ...query, ...more }).sort())}`;
    const fits = (_, n) =>
      Object.entries(FILTERS).every(([name, step]) => !query[name] || `v${Math.floor(n / step) % 4}` === query[name]);
    const all = PRODUCTS.filter(fits);
    const filters = Object.keys(FILTERS).flatMap((name) =>
      [0, 1, 2, 3].map((n) => link(to({ [name]: `v${n}` }), `${name} v${n}`)),
    );
    const items = all.slice((k - 1) * 10, k * 10).map((path) => `<li>${link(path, `Lamp ${path.slice(3)}`)}</li>`);
    const next = k * 10 < all.length ? link(to({ k: Number(k) + 1 }), "Avanti") : "";
    return (
      pathname === "/lamps" && html("Lamps", { main: `<p>${filters.join("")}</p><ul>${items.join("")}</ul>${next}` })
    );
  }),
});
const SHOP = ["/", "/lamps", "/lamps?k=2", "/lamps?k=3", ...PRODUCTS].sort();

describe("views", () => {
  test("are sampled on a first crawl and rechecked in rotation, while later pages stay", async () => {
    const site = await crawledSite(shop());
    await site.crawl();
    expect(site.listed()).toEqual(SHOP);
    expect(site.requests.length).toBeLessThan(2 * SHOP.length);
    expect(site.page("/lamps?za=v0&zb=v1")).toMatchObject({ verdict: "variant", evidence: "Not fetched; see /lamps" });
    expect(
      learnedParameters(site.id)
        .map(({ name, role }) => `${name} ${role}`)
        .sort(),
    ).toEqual(["k pages", "za view", "zb view", "zc view", "zd view"]);

    const rechecked = [];
    for (const _ of [1, 2]) {
      await site.crawl();
      expect(site.listed()).toEqual(SHOP);
      rechecked.push(site.requests.map(({ path }) => path).filter((path) => path.includes("=v")));
    }
    expect(rechecked.map(({ length }) => length > 0 && length < 10)).toEqual([true, true]);
    expect(rechecked[0].filter((path) => rechecked[1].includes(path))).toEqual([]);
  });

  test("are all fetched once an editor says that the parameter names pages", async () => {
    const site = await crawledSite(shop());
    await site.crawl();
    await updateSettings(site.id, { cleanup: { parameters: [{ section: "/*", name: "zc", role: "names" }] } });
    await site.crawl();
    await site.crawl();
    expect(site.listed()).toEqual(expect.arrayContaining([0, 1, 2, 3].map((n) => `/lamps?zc=v${n}`)));
    expect(site.listed()).not.toContain("/lamps?za=v0");
  });

  test("give the same result when the crawl is cut short again and again", async () => {
    const site = await crawledSite(shop());
    for (const maxPages of [5, 38, 45]) await site.crawl({ maxPages });
    await site.crawl();
    expect(site.listed()).toEqual(SHOP);
  });

  test("a parameter that changes nothing gives way to the plain URL, even where nothing links to that", async () => {
    const tagged = ["/a?via=menu", "/b?via=menu", "/c?via=menu"];
    const site = await crawledSite({
      "/": html("Home", { links: ["/a", "/b", ...tagged] }),
      otherwise: dynamic((pathname) => /^\/[abc]$/.test(pathname) && article(pathname)),
    });
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/a", "/b", "/c"]);
  });

  test("a default value that changes nothing hides no other value", async () => {
    const posts = numbered(30, (n) => `/post?id=${n}`);
    const site = await crawledSite({
      "/": html("Home", { main: anchors(posts) }),
      otherwise: dynamic((pathname, { id, l = "en" }) => {
        const links = [`/post?id=${id}&l=en`, ...(id === "30" ? ["/post?id=30&l=de"] : [])];
        return pathname === "/post" && article(`${id} ${l}`, { links });
      }),
    });
    await site.crawl();
    expect(site.listed()).toEqual(["/", ...posts, "/post?id=30&l=de"].sort());
  });
});

describe("families", () => {
  test("what a listed page's content links to is fetched, however many like it were closed", async () => {
    const topics = numbered(150, (n) => `/topic?f=1&t=${n}`);
    const site = await crawledSite({
      "/": html("Home", { main: anchors(topics) }),
      otherwise: dynamic((pathname, { t }) => pathname === "/topic" && article(t, { head: t < 150 ? NOINDEX : "" })),
    });
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/topic?f=1&t=150"]);
  });

  test("unlisted pages that lead to new ones are all fetched, on every crawl", async () => {
    const tags = numbered(30, (n) => `/tag?n=${n}`);
    const posts = Object.fromEntries(tags.map((_, n) => [n + 1, [`/post/${n + 1}`]]));
    const site = await crawledSite({
      "/": html("Home", { links: tags }),
      otherwise: dynamic((pathname, { n }) => {
        if (pathname === "/tag") return html(`Tag ${n}`, { head: NOINDEX, main: anchors(posts[n]) });
        return pathname.startsWith("/post/") && article(pathname);
      }),
    });
    await site.crawl();
    expect(site.listed()).toHaveLength(31);
    posts[17].push("/post/new");
    await site.crawl();
    expect(site.listed()).toContain("/post/new");
  });

  test.each([[[100]], [Array(7).fill(10)]])(
    "an unlisted pager on its items' own script is followed to its end, under budgets of %j",
    async (budgets) => {
      const site = await crawledSite({
        "/": html("Home", { links: ["/i.php?c=1"] }),
        otherwise: dynamic((_, { c, k = 1, z }) => {
          const main =
            link(`/i.php?z=${k}`, `Лампа ${k}`) + (k < 20 ? link(`/i.php?c=1&k=${Number(k) + 1}`, "Далее") : "");
          return z ? article(z) : c && html("Каталог", { head: k > 1 ? NOINDEX : "", main });
        }),
      });
      for (const maxPages of budgets) await site.crawl({ maxPages });
      expect(site.listed()).toHaveLength(22);
    },
  );

  test("tools that link to each other with an address to return to come to an end", async () => {
    const tools = (url) => ["/x", "/y"].map((tool) => link(`${tool}?b=${encodeURIComponent(url)}`, "Qq")).join("");
    const site = await crawledSite({
      "/": article("Home", { main: tools("/") }),
      otherwise: ({ url }) =>
        /^\/[xy]/.test(url) ? html(url[1], { main: `<input type="password">${tools(url)}` }) : { status: 404 },
    });
    await site.crawl({ maxPages: 100 });
    expect([site.listed(), site.requests.length < 50]).toEqual([["/"], true]);
  });

  test("what an unlisted list's content leads to is fetched, however many like it were closed", async () => {
    const topics = numbered(40, (n) => `/topic?t=${n}`);
    const site = await crawledSite({
      "/": html("Home", { links: ["/forum"] }),
      "/forum": html("Forum", { head: NOINDEX, main: anchors(topics) }),
      otherwise: dynamic((pathname, { t }) => pathname === "/topic" && article(t, { head: t < 40 ? NOINDEX : "" })),
    });
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/topic?t=40"]);
  });

  test("no link is called broken without being fetched", async () => {
    const site = await crawledSite({ "/": html("Home", { links: numbered(40, (n) => `/gone?id=${n}`) }) });
    await site.crawl();
    expect(Object.values(site.by("status")).filter((status) => status === 404)).toHaveLength(40);
  });

  test("a group that has opened is listed whole by the next crawl", async () => {
    const paths = numbered(40, (n) => `/tag?name=t${n}`);
    const tags = (head) => Object.fromEntries(paths.map((path) => [path, article(path, { head })]));
    const site = await crawledSite(withHome(tags(NOINDEX)));
    await site.crawl();
    expect(site.requests.length).toBeLessThan(20);
    Object.assign(site.pages, tags(""));
    await site.crawl();
    expect(site.listed()).toHaveLength(41);
  });
});
