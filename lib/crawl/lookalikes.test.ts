import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { anchors, crawledSite, html, moved, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { readStored } from "../files/store";

freshDataFolder();

describe("an id that names a page is no session id", () => {
  const ids = numbered(4, () => randomUUID());
  const items = ids.map((id) => `/item?id=${id}`);
  /** The home page features another item at each request, and the archive links to them all. */
  function catalogue(item) {
    let turn = 0;
    return {
      "/": () => html("Home", { links: ["/all", items[turn++ % items.length]] }),
      "/all": html("All", { links: items }),
      otherwise: ({ url }) => (url.startsWith("/item") ? item(url) : { status: 404 }),
    };
  }
  const known = (site) => Object.keys(site.by("verdict"));

  test("where the URL without it shows one of the items", async () => {
    const site = await crawledSite(catalogue((url) => html(`Item ${url.split("=")[1] ?? ids[0]}`)));
    await site.crawl();
    expect(site.listed()).toEqual(expect.arrayContaining(items));
  });

  test("where scripts fill the page in", async () => {
    const site = await crawledSite(
      catalogue(() => '<title>Shop</title><div id="root"></div><script src="/a.js"></script>'),
    );
    await site.crawl();
    expect(known(site)).toEqual(expect.arrayContaining(items));
  });

  test("where other pages take a new token under the same name", async () => {
    const site = await crawledSite({
      "/": () => html("Home", { links: ["/all", `/contact?id=${randomUUID()}`] }),
      "/all": () => html("All", { links: items }),
      otherwise: ({ url }) =>
        url.startsWith("/item") ? html(`Item ${url}`) : url.startsWith("/contact") ? html("Contact") : { status: 404 },
    });
    await site.crawl();
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/all", "/contact", ...items.toSorted()]);
  });

  test("while a session id that is first met on a single link is dropped from the rest too", async () => {
    const links = { "/": ["/a"], "/a": ["/b", "/c"], "/b": ["/"], "/c": [] };
    const site = await crawledSite({
      otherwise({ url }) {
        const [[path], id] = [url.split("?"), randomUUID()];
        return links[path] ? html(path, { links: links[path].map((to) => `${to}?visit=${id}`) }) : { status: 404 };
      },
    });
    await site.crawl({ maxPages: 20 });
    expect(known(site)).toEqual(Object.keys(links));
  });
});

test("short pages with no menu are not taken for a firewall's, or for blank", async () => {
  const story = "<p>The orchard lay behind a wall, and nobody from the village had ever seen its gate open.</p>".repeat(
    7,
  );
  const pages = {
    "/poem": `<title>Forbidden</title><h1>Forbidden</h1>${story}<a href="/">Home</a>`,
    "/help": `<title>Messages</title><p>If you have been blocked by a member, you cannot write.</p>${story}`,
    "/airport": '<title>Security check</title><meta name="description" content="What to unpack"><p>Allow an hour.</p>',
    "/kb": '<title>Plans</title><link rel="canonical" href="/kb"><p>Every plan comes with Imunify360.</p>',
    "/leaflet": '<html><body><embed src="/leaflet.pdf"></body></html>',
    "/sketch": '<html><body><svg viewBox="0 0 9 9"><circle r="4"/></svg></body></html>',
    "/docs/cdn-cgi/": html("The CDN's folder"),
  };
  const site = await crawledSite(withHome(pages));
  await site.crawl();
  expect(Object.keys(pages).filter((path) => !site.page(path) || site.page(path).failures > 0)).toEqual([]);
});

describe("a real page that the site also shows with status 404 stays listed", () => {
  test("the page that the home page redirects to", async () => {
    const body = html("Welcome", { main: anchors(["/en/a"]) });
    const site = await crawledSite({
      "/": moved("/en/"),
      "/en/": body,
      "/en/a": html("A"),
      otherwise: { status: 404, body },
    });
    await site.crawl();
    expect(site.listed()).toEqual(["/en/", "/en/a"]);
  });

  test("a list of posts", async () => {
    const body = html("Latest posts");
    const site = await crawledSite({ ...withHome({ "/posts": body }), otherwise: { status: 404, body } });
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/posts"]);
  });
});

describe("an edit is seen in a box that is only named like boilerplate", () => {
  const text = (n) =>
    `<p>Paragraph ${n} tells at some length of the work that has been done here over the years, and of what is planned for the next.</p>`;
  const long = numbered(6, text).join("");
  test.each([
    [
      "a team's biographies",
      numbered(6, (n) => `<div class="bio"><h2>Person ${n}</h2>${text(n === 2 ? "EDIT" : n)}</div>`).join(""),
    ],
    ["the popular plan's price", `<div class="plan popular"><h2>Pro</h2><p>$EDIT a month</p></div>${long}`],
    ["a subscription's price", `${long}<div class="subscription-plans"><p>$EDIT a month</p></div>`],
    [
      "a report's recommendations",
      `${long}<section id="recommendations"><h2>Recommendations</h2>${text("EDIT")}</section>`,
    ],
    [
      "a manual's section on cookies",
      `${long}<section id="setting-cookies"><h2>Setting cookies</h2><p>At most EDIT.</p></section>`,
    ],
  ])("%s", async (_name, main) => {
    const page = (value) => html("A", { main: main.replace("EDIT", value) });
    const site = await crawledSite(withHome({ "/a": page("12") }));
    await site.crawl();
    site.pages["/a"] = page("15");
    expect(await site.crawl()).toMatchObject({ changed: 1 });
  });
});

test("photographs that are only named like placeholders or avatars are the page's images", async () => {
  const photos = ["/pixel-8.jpg", "/spinner2.jpg", "/films/avatar/poster.jpg"];
  const main = photos.map((src) => `<img src="${src}" width="800" height="1200">`).join("");
  const site = await crawledSite({ "/": html("Home", { main }) });
  await site.crawl();
  const { files } = await site.publish();
  const sitemap = readStored(files.find(({ name }) => name === "sitemap-images-1.xml").hash).toString();
  for (const src of photos) expect(sitemap).toContain(src);
});
