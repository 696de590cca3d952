import { expect, test } from "vitest";
import { crawledSite, html, moved, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { sitemapHolding } from "../publish/versions/page-file";
import { askSite } from "./live-answer";

freshDataFolder();

test("gives what the site says now, of any URL, and stores nothing", async () => {
  const web = await crawledSite(withHome({ "/a": html("A") }));
  await web.crawl();
  await web.publish();
  const before = web.by("verdict");
  const ask = (text) => askSite(web.site(), text);
  Object.assign(web.pages, {
    "/a": { headers: { "x-robots-tag": "noindex" }, body: html("A", { head: '<link rel="canonical" href="/b">' }) },
    "/old": moved("/unlinked", 302),
    "/unlinked": html("Unlinked"),
    "/robots.txt": textFile("User-agent: Googlebot\nDisallow: /unl\n\nUser-agent: *\nDisallow: /private"),
  });
  expect(await ask("/a?utm_source=mail")).toMatchObject({
    robots: { agent: "Googlebot", allowed: true },
    answer: { status: 200, content: { noindex: expect.stringMatching(/x-robots-tag/i), canonical: "/b" } },
    judgement: { verdict: "noindex" },
  });
  expect(await ask(`${web.origin}/old`)).toMatchObject({
    steps: [{ status: 302 }, { url: `${web.origin}/unlinked`, status: 200 }],
    judgement: { verdict: "robots", evidence: expect.stringContaining("Disallow: /unl") },
  });
  expect(await ask("/private")).toMatchObject({
    robots: { agent: "Mapwright", allowed: false },
    steps: [{ status: undefined }],
  });
  expect(web.timesAsked("/private")).toBe(0);
  await expect(ask("https://elsewhere.test/")).rejects.toThrow("another site");
  web.pages["/robots.txt"] = { status: 503, headers: { "retry-after": "60" } };
  expect((await ask("/a")).problem.message).toContain("robots.txt could not be read");
  expect(web.by("verdict")).toEqual(before);
  expect(sitemapHolding(web.site(), web.page("/a").id).name).toBe("sitemap-pages-1.xml");
});
