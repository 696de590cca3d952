import { describe, expect, test } from "vitest";
import { crawledSite, html, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { paragraph } from "@/e2e/support/recorded-site";

freshDataFolder();

const article = (title, more = {}) => html(title, { ...more, main: `<p>${paragraph(title)}</p>${more.main ?? ""}` });
const link = (href, text) => `<a href="${href}">${text}</a> `;
const dynamic = (answer) => (request) => {
  const { pathname, searchParams } = new URL(request.url, "http://site");
  return answer(pathname, Object.fromEntries(searchParams)) || { status: 404 };
};

describe("series", () => {
  const MONTHS = "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split(
    " ",
  );

  test("a calendar's empty months end, and one with an event stays", async () => {
    const month = (n) => `/agenda/${2020 + Math.floor(n / 12)}/${(n % 12) + 1}`;
    const site = await crawledSite({
      "/": html("Home", { links: ["/agenda"] }),
      "/agenda": html("Agenda", { links: [month(0)] }),
      otherwise: dynamic((pathname) => {
        const [, year, number] = /^\/agenda\/(\d+)\/(\d+)$/.exec(pathname) ?? [];
        const n = (year - 2020) * 12 + (number - 1);
        const main = `<table><tr><td>${numbered(28 + (n % 4), String).join("<td>")}</table>${n === 9 ? "<p>Concerto</p>" : ""}`;
        return year && html(`${MONTHS[n % 12]} ${year}`, { main, links: [month(n + 1)] }).replace('"en"', '"it"');
      }),
    });
    for (const most of [50, 20]) {
      await site.crawl();
      expect(site.listed()).toEqual(["/", "/agenda", month(9)]);
      expect(site.requests.length).toBeLessThan(most);
    }
  });

  test.each([
    ["dates", 30, (n) => link(`/atto/${500 + n}`, `3 marzo ${1950 + n}`)],
    ["long texts", 3, (n) => link(`/atto/${n}`, paragraph(n, 2)) + paragraph(n, 500)],
  ])("a list of %s that repeats its last page without end is listed up to that page", async (_, last, item) => {
    const site = await crawledSite({
      "/": html("Home", { links: ["/g?k=1"] }),
      otherwise: dynamic((pathname, { k }) => {
        const main = `<p>${item(Math.min(k, last))}</p>${link(`/g?k=${Number(k) + 1}`, "Avanti")}`;
        return pathname === "/g" ? html("Gazzetta", { main }) : pathname.startsWith("/atto/") && article(pathname);
      }),
    });
    await site.crawl({ maxPages: 200 });
    expect(site.listed()).toHaveLength(1 + 2 * last);
  });

  const chain = (last) => ({
    "/": html("Home", { links: ["/draw/1"] }),
    otherwise: dynamic((pathname) => {
      const n = Number(/^\/draw\/(\d+)$/.exec(pathname)?.[1]);
      return (
        n <= last && html(`Draw ${n}`, { main: `<p>${(n * 37) % 91}</p>`, links: n < last ? [`/draw/${n + 1}`] : [] })
      );
    }),
  });

  test.each([
    [60, 61],
    [Number.POSITIVE_INFINITY, 2],
  ])("of %d pages that differ only in their numbers, %i are listed with the home page", async (last, listed) => {
    const site = await crawledSite(chain(last));
    await site.crawl();
    expect(site.listed()).toHaveLength(listed);
  });

  test("an endless series ends under a budget that is shorter than its run of empty pages", async () => {
    const site = await crawledSite(chain(Number.POSITIVE_INFINITY));
    for (const maxPages of Array(4).fill(12)) await site.crawl({ maxPages });
    expect(site.listed()).toHaveLength(2);
  });

  test("relative links that lead ever deeper through copies of a page end at once", async () => {
    const site = await crawledSite({
      "/": html("Home", { links: ["/docs/"] }),
      otherwise: ({ url }) =>
        url.startsWith("/docs/") ? article("Docs", { main: link("a/", "A") + link("b/", "B") }) : { status: 404 },
    });
    const { notes } = await site.crawl();
    expect(site.by("verdict")).toEqual({
      "/": "listed",
      "/docs/": "listed",
      "/docs/a/": "variant",
      "/docs/b/": "variant",
    });
    expect(notes).toMatchObject([{ kind: "trap" }]);
  });
});
