import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { unmatchedPatterns } from "./unmatched";

freshDataFolder();

const PATHS = [
  ...["/", "/about/", "/contact", "/private/a", "/private/b", "/tag/x", "/author/ann", "/en/drafts/one", "/café/menu"],
  ...["/files/report.pdf", "/shop?sort=price", "/shop?page=2&colour=red", "/item/12", "/item/345"],
];

test.each([
  ["/private/", "/private/*"],
  ["/private", "/private/*"],
  ["private", "/private/*"],
  ["^/private/.*$", "/private/*"],
  ["^\\/private\\/", "/private/*"],
  ["https://example.test/private/", "/private/*"],
  ["example.test/private/*", "/private/*"],
  ["'/private/*'", "/private/*"],
  ["/Private/*", "/private/*"],
  ["/privte/*", "/private/*"],
  ["/about", "/about/*"],
  ["/contact/", "/contact"],
  ["drafts/*", "*/drafts/*"],
  ["/café/", "/café/*"],
  [".pdf", "*.pdf"],
  [".*\\.pdf$", "*.pdf"],
  ["?sort=", "*?sort=*"],
  ["*?colour=*", "*colour=*"],
  ["/item/\\d+", "/item/*"],
  ["/item/[0-9]{2,3}", "/item/*"],
  ["^/(tag|author)/", "/tag/* /author/*"],
  ["/tag/*,/author/*", "/tag/* /author/*"],
  ["/nowhere/*", ""],
  [".*", ""],
])("%s matches nothing, and probably means '%s'", async (pattern, meant) => {
  const [found] = await unmatchedPatterns(await fetchedSite(PATHS), [pattern]);
  expect(found.message).toContain(pattern);
  expect(found.suggestions.map((guess) => guess.pattern).join(" ")).toBe(meant);
});

test("a pattern that matches is not reported, and a site in a folder is offered its folder", async () => {
  const site = await fetchedSite(["/blog/", "/blog/tag/a", "/blog/tag/b"], "https://example.test/blog/");
  const found = await unmatchedPatterns(site, ["blog/tag/*", "https://example.test/blog/tag/a", "/tag/*"]);
  expect(found).toMatchObject([{ pattern: "/tag/*", suggestions: [{ pattern: "/blog/tag/*", matches: 2 }] }]);
});
