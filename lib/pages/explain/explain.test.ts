import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, idsOf } from "@/e2e/support/fetched-pages";
import { storedSite } from "@/e2e/support/listed-pages";
import { COMMAND_LINE as actor } from "../../activity/record";
import { getSite } from "../../sites/site";
import { chooseUrls } from "../choices/choices";
import { addRule } from "../rules/rules";
import { pageDetails, similarUrls } from "./details";
import { explainUrl } from "./explain";

freshDataFolder();

test("any pasted address gets an answer", async () => {
  const stored = await fetchedSite({ "/blog/é/": { noindex: "<meta>" } }, "https://example.test/blog/");
  await addRule(stored, { pattern: "/blog/tag/*", action: "skip" }, actor);
  const site = { ...stored, robotsTxt: "User-agent: *\nDisallow: /blog/private" };
  const answers = [
    [" <HTTP://www.Example.test/blog/%c3%a9/?utm_source=x#top> ", "Marked noindex", "<meta>"],
    ["example.test/blog/é/", "Marked noindex", "<meta>"],
    ["blog/é/", "Marked noindex", "<meta>"],
    ["/blog/private/x", "Blocked by robots.txt", "Disallow: /blog/private"],
    ["/blog/tag/x", "Excluded by rule", "/blog/tag/*"],
    ["/blog/orphan", "Not found by a crawl", undefined],
    ["/shop/", "Outside this site", undefined],
    ["https://elsewhere.test/blog/", "Outside this site", undefined],
    ["javascript:alert(1)//", "Not a usable URL", undefined],
    [`/blog/${"x".repeat(2047)}`, "Not a usable URL", undefined],
  ];
  for (const [typed, label, evidence] of answers) {
    const answer = explainUrl(site, typed);
    expect([answer.label, answer.evidence], typed).toEqual([label, evidence]);
  }
  expect(similarUrls(site.id, "/Blog/%C3%A9?x=1")).toMatchObject([{ path: "/blog/%C3%A9/" }]);
});

test("the answer tells a verdict from what is published", async () => {
  const stored = await storedSite({ "/a": {}, "/b": {} });
  const explain = (path) => explainUrl(getSite(stored.id), path);
  expect(explain("/a").sentence).toContain("nothing has been published yet");
  await stored.publish();
  await stored.put({ "/b": { verdict: "noindex" }, "/c": {} });
  expect(explain("/a")).toMatchObject({ label: "In sitemap", sentence: "This page is in the sitemap." });
  expect(explain("/b").sentence).toContain("still in the published sitemap");
  expect(explain("/c").label).toBe("In next sitemap");
});

test("an excluded page says what else would keep it out, and only to its own site", async () => {
  const site = await fetchedSite({ "/a": { noindex: "<meta>" } });
  await chooseUrls(site, { paths: ["/a"] }, { kind: "exclude" }, actor);
  expect(explainUrl(site, "/a")).toMatchObject({ verdict: "excluded", otherReason: { verdict: "noindex" } });
  const other = await fetchedSite([], "https://other.test/");
  expect(() => pageDetails(other, idsOf(site, "/a")[0])).toThrow("no-such-page");
});
